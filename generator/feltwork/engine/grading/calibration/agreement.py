"""How well the advice agrees with its own EVs, over seeded hands that the engine plays out."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from ....cards.deck import CARD_NAMES
from ...postflop.decision import Decision
from ...postflop.line import PostflopLine
from ...shares import ALL, Floats, mean

# A combo disagrees if it takes an action this often, for this many pots less than its best.
OFTEN, WIDE_GAP = 0.1, 0.02
# A line of a street is usual if it is reached this often. Far rarer ones are not followed.
USUAL, _RARE = 0.01, 0.001


class Visit(NamedTuple):
    """One decision."""

    street: str
    reach: float  # from the start of its street
    share: float  # of the range, that disagrees
    widest: float  # of any combo's gaps
    surprised: tuple[float, ...]  # the share again, in the answer to each bet that is not played


def gaps(decision: Decision) -> Floats:
    """In pots: the most that each combo gives up by an action which it often takes.

    That is against its best among the actions that the range plays.
    """
    situation = decision.situation
    played = [action for action in decision.strategy if decision.takes(action)]
    evs, shares = (np.array([by[a] for a in played]) for by in (decision.ev, decision.strategy))
    lost: Floats = np.max((evs.max(axis=0) - evs) * (shares >= OFTEN), axis=0)
    pot_bb = float(situation.state.pot / situation.state.big_blind)
    return lost * (situation.hero_deals > 0) / pot_bb


def _share(decision: Decision, lost: Floats) -> float:
    situation = decision.situation
    return mean(ALL * (lost > WIDE_GAP), situation.ranges[situation.hero])


def visits(start: PostflopLine) -> Iterator[Visit]:
    """Every line of this street. One of them, drawn by its chance, goes on to the next."""
    ends: list[tuple[PostflopLine, float]] = []

    def below(line: PostflopLine, reach: float) -> Iterator[Visit]:
        situation = line.situation
        if not (decision := line.decision):
            if len(situation.state.live) == 2 and min(situation.state.stacks):
                ends.append((line, reach))
            return
        unplayed = [a for a in decision.wagers if reach >= USUAL and a not in decision.strategy]
        surprised = tuple(_share(d, gaps(d)) for a in unplayed if (d := line.after(a).decision))
        street, lost = situation.state.street.label, gaps(decision)
        yield Visit(street, reach, _share(decision, lost), float(lost.max()), surprised)
        for action, shares in decision.strategy.items():
            if (onward := reach * mean(shares, situation.hero_deals)) >= _RARE:
                yield from below(line.after(action), onward)

    yield from below(start, 1.0)
    if ends and not start.situation.on_river:
        board = start.situation.board
        luck, steps = sha256(bytes(board)).digest(), np.cumsum([reach for _, reach in ends])
        line, _ = ends[int(np.searchsorted(steps, steps[-1] * luck[0] / 256))]
        deck = [name for card, name in enumerate(CARD_NAMES) if card not in board]
        yield from visits(line.then(deck[int.from_bytes(luck[1:5], "big") % len(deck)]))
