"""B2: the rivers after a turn, as a few games between levels of strength.

Rivers of one rank share a game, unless a suit brings a flush. So there are 13 to 35 games.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ....cards.evaluator import combo_strengths
from ....cards.ladders import rungs_of
from ....compiled.program import LANES
from ...shares import Floats
from . import fields as f
from .buckets import standings
from .slots import Seating
from .workspace import Contents, floats, of_seat, room, words

# The share of both ranges above each level. They are closest at the top, where raises come from.
_ABOVE = np.arange(f.LEVEL_COUNT - 1, 0, -1) / f.LEVEL_COUNT
_BELOW = 1 - _ABOVE * (0.15 + 0.85 * _ABOVE)


def river_contents(board: tuple[int, ...], seating: Seating, sheets: int) -> Contents:
    """What a workspace needs to play the rivers after so many sheets of leaves."""
    games = _games(board, seating.names.tolist())
    sizes = np.array([len(rivers) for rivers in games])
    starts = np.cumsum(sizes) - sizes
    combos = np.concatenate([slots.combos for slots in seating.slots])
    strengths = combo_strengths([[*board, card] for rivers in games for card in rivers])[:, combos]
    # [combo, game]: how many of its rivers the combo does not hold.
    seen: Floats = np.add.reduceat(strengths > 0, starts, dtype=np.float64).T
    both = np.concatenate([slots.weights for slots in seating.slots])
    cells, below = standings(rungs_of(np.maximum.reduceat(strengths, starts)), both)
    levels = np.searchsorted(_BELOW, below).take(cells) + f.LEVEL_COUNT * np.arange(len(games))
    # Two combos meet on the product of these many rivers.
    weights = seen / np.sqrt(sizes)

    contents: Contents = {f.RIVER_GAMES: len(games)}
    for seat, own in enumerate(np.split(np.arange(len(combos)), [len(seating.slots[0].combos)])):
        tables: Contents = {
            f.RIVER_PLACES: words(LANES * levels[own]),
            f.RIVER_WEIGHTS: floats(weights[own]),
            f.RIVER_REGRETS: room(sheets, len(games), f.LEVEL_COUNT, f.RIVER_ACTIONS, LANES),
        }
        contents |= of_seat(seat, tables)
    return contents


def _games(board: tuple[int, ...], names: Sequence[int]) -> list[list[int]]:
    """Each game's rivers, in the order of the cards' new `names`."""
    suits = Counter(card % 4 for card in board)
    games: dict[tuple[int, int | None], list[int]] = {}
    for card in sorted(set(range(52)) - set(board), key=names.__getitem__):
        rank, suit = divmod(card, 4)
        games.setdefault((rank, suit if suits[suit] > 1 else None), []).append(card)
    return list(games.values())
