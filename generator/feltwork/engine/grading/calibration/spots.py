"""Which spots are graded, which give frequencies, and which the engine may learn from.

The flops are seeded draws over the textures. No flop of the first two sets is learned from.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from itertools import cycle, product

from ....cards.deck import CARD_NAMES, parse_board
from ....solver.flops import Flop, sample_flops
from ....solver.preflop.handover import flop_spot
from ....solver.preflop.library import library_solution
from ....tree.spot import Spot
from ...config import CLASSIC
from ...replay import replay_spot

Board = tuple[int, ...]

# Each pot's table, the players out of and in position, and its line. `r` is the smallest raise.
POTS = {
    "BTN-BB": (8, ("BB", "BTN"), "f f f f f r f c"),
    "CO-BTN": (8, ("CO", "BTN"), "f f f f r c f f"),
    "UTG-BB": (8, ("BB", "UTG"), "r f f f f f f c"),
    "SB-BB": (8, ("SB", "BB"), "f f f f f f r c"),
    "limped": (2, ("BB", "SB"), "c x"),
    "3-bet": (8, ("BB", "BTN"), "f f f f f r f r c"),
    "3-bet, CO-BTN": (8, ("CO", "BTN"), "f f f f r r f f c"),
    "3-max BTN-BB": (3, ("BB", "BTN"), "r f c"),
    "heads-up": (2, ("BB", "SB"), "r c"),
    "limped, SB-BB": (8, ("SB", "BB"), "f f f f f f c x"),
}
FREQUENCY_POTS = tuple(POTS)[:6]
FREQUENCY_STACKS = (20, 40, 60)

_SHORT = (
    *(("BTN-BB", 20), ("BTN-BB", 15), ("UTG-BB", 20), ("UTG-BB", 15)),
    *(("SB-BB", 20), ("3-max BTN-BB", 15), ("3-max BTN-BB", 10), ("heads-up", 12)),
)
_DEEP = (("BTN-BB", 40), ("UTG-BB", 40), ("CO-BTN", 100), ("UTG-BB", 100), ("3-bet", 40))
_NAMED = (
    *(("3-bet", "As9h8h"), ("3-bet, CO-BTN", "QsJhTd")),
    *(("3-bet", "8s8h4h"), ("3-bet, CO-BTN", "7s6h5h")),
)
_LIMPED = (("limped", 10), ("limped", 15), ("limped", 20))
_GRADED_SEED, _FREQUENCY_SEED, _TRAINING_SEED = 31, 2, 3
_FREQUENCY_FLOPS, _LATER_SPOTS = 12, 16
_TRAINING_STACKS = (12, 20, 40, 100, 15, 30, 60)


@dataclass(frozen=True)
class Case:
    """A flop at the end of a line of the preflop library."""

    pot: str
    stack: int
    board: Board

    @property
    def seats(self) -> tuple[str, str]:
        return POTS[self.pot][1]

    def spot(self) -> Spot:
        players, _, line = POTS[self.pot]
        point = library_solution(players, self.stack).root
        for move in line.split():
            point = point.child(next(token for token in point.tokens if token[0] == move))
        return flop_spot(point, self.board)


@cache
def graded_cases() -> dict[str, tuple[Case, ...]]:
    """The spots whose EV loss is reported, by group."""
    flops = iter(_drawn(len(_SHORT + _DEEP + _LIMPED), _GRADED_SEED))
    short, deep, limped = (
        tuple(Case(pot, stack, next(flops).cards) for pot, stack in group)
        for group in (_SHORT, _DEEP, _LIMPED)
    )
    named = tuple(Case(pot, 100, parse_board(board)) for pot, board in _NAMED)
    return {"short": short, "deep": deep + named, "limped": limped}


def graded_spots(group: str) -> Iterator[tuple[Case, Spot]]:
    """A turn or a river follows a graded flop, after a small bet and a call or after two checks.

    Its ranges are those of the classic preset, so that both presets meet the same spots.
    """
    if group in graded_cases():
        yield from ((case, case.spot()) for case in graded_cases()[group])
        return
    cases = [case for flops in graded_cases().values() for case in flops][:_LATER_SPOTS]
    for index, case in enumerate(cases):
        spot = case.spot()
        unseen = (card for card in range(52) if card not in case.board)
        turn, river, *_ = sorted(unseen, key=lambda card: sha256(bytes([index, card])).digest())
        bet = "b25% c" if spot.initiative == "oop" else "x b25% c"
        line = f"{'x x' if index % 2 else bet} {CARD_NAMES[turn]}"
        line += f" x x {CARD_NAMES[river]}" * (group == "river")
        yield case, replay_spot(spot, line, (), CLASSIC).street_spot


def frequency_cases(most: int | None = None) -> list[Case]:
    """The same flops in each of the 18 situations."""
    flops = _drawn(_FREQUENCY_FLOPS, _FREQUENCY_SEED)[:most]
    situations = product(FREQUENCY_POTS, FREQUENCY_STACKS)
    return [Case(pot, stack, flop.cards) for pot, stack in situations for flop in flops]


def training_cases() -> Iterator[Case]:
    """Every pot at every depth in turn, each on a flop of its own."""
    measured = (*frequency_cases(), *(case for group in graded_cases().values() for case in group))
    taken = {tuple(Flop(case.board).ranks) for case in measured}
    flops = (flop for flop in _drawn(300, _TRAINING_SEED) if tuple(flop.ranks) not in taken)
    for pot, stack, flop in zip(cycle(POTS), cycle(_TRAINING_STACKS), flops):
        # With less, a 3-bet is all-in.
        yield Case(pot, max(stack, 25) if pot.startswith("3-bet") else stack, flop.cards)


def _drawn(count: int, seed: int) -> list[Flop]:
    """A sample, shuffled so that no pot gets only high or only low cards."""
    return sorted(sample_flops(count, seed), key=lambda flop: sha256(bytes(flop.cards)).digest())
