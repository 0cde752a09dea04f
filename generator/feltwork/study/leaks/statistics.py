"""A player's statistics: each is a count over its chances, as trackers define them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...table.history.replay import RecordedHand
from ...table.line import Step
from ...table.state import Move, Street
from .intervals import Interval, share_interval

STATISTICS = {
    "vpip": "Put chips in (VPIP)",
    "pfr": "Raised before the flop",
    "three_bet": "3-bet",
    "fold_to_three_bet": "Folded to a 3-bet",
    "steal": "Tried a steal",
    "c_bet": "C-bet the flop",
    "wtsd": "Went to showdown",
    "wsd": "Won at showdown",
    "wwsf": "Won after a flop",
}

# The first letters of the tokens that count toward each statistic that the library has.
_COUNTED = {"vpip": "cra", "pfr": "ra", "three_bet": "ra", "fold_to_three_bet": "f", "steal": "ra"}
_STEALERS = ("CO", "BTN", "SB")


class Chance(NamedTuple):
    statistic: str
    is_taken: bool
    step: int | None = None  # of the hand, for a chance that came before the flop


@dataclass(frozen=True)
class Statistic:
    count: int
    chances: int
    share: float | None
    interval: Interval | None
    library: float | None  # how often the library's range does it, in the same spots
    library_chances: int  # those of the chances that the library has a line for


@dataclass
class Count:
    """A statistic while the hands are being read."""

    count: int = 0
    chances: int = 0
    library: float = 0.0
    library_chances: int = 0

    def add(self, chance: Chance, frequencies: Mapping[str, float] | None) -> None:
        """`frequencies` are the library's at that decision, by token."""
        self.count += chance.is_taken
        self.chances += 1
        if frequencies is not None:
            self.library_chances += 1
            for token, share in frequencies.items():
                self.library += share * (token[0] in _COUNTED[chance.statistic])

    def statistic(self) -> Statistic:
        if not self.chances:
            return Statistic(0, 0, None, None, None, 0)
        low, high = share_interval(self.count, self.chances)
        return Statistic(
            self.count,
            self.chances,
            round(self.count / self.chances, 4),
            (round(low, 4), round(high, 4)),
            round(self.library / self.library_chances, 4) if self.library_chances else None,
            self.library_chances,
        )


def is_raise(step: Step) -> bool:
    """A bet or a raise. One that nobody can call is only a call."""
    action, state = step.action, step.before
    return action is not None and action.is_wager and state.effective_to > state.top_bet


def preflop_steps(hand: RecordedHand) -> Sequence[Step]:
    steps = hand.played.steps
    return steps[: next((at for at, step in enumerate(steps) if not step.action), len(steps))]


def chances(hand: RecordedHand, hero: int) -> Iterator[Chance]:
    """Every chance that a seat had in a hand: at most one for each statistic."""
    preflop, end = preflop_steps(hand), hand.played.state
    own = [at for at, step in enumerate(preflop) if step.before.actor == hero]
    raises = [at for at, step in enumerate(preflop) if is_raise(step)]
    if own or end.live != (hero,):  # else it is a walk
        is_in = any(_move(preflop[at]) in (Move.CALL, Move.RAISE) for at in own)
        yield Chance("vpip", is_in, own[0] if own else None)
    if own:
        yield from _raising(preflop, own, raises)
    after = preflop[-1].after if preflop else hand.start
    if hero not in after.live or len(after.live) < 2 or after.actor is not None:
        return
    if raises and raises[-1] in own:
        yield from _c_bet(hand.played.steps[len(preflop) + 1 :], hero)
    if not end.is_over:
        return
    is_shown = hero in end.live and len(end.live) > 1
    yield Chance("wtsd", is_shown)
    if hand.payout or hero not in end.live:
        has_won = bool(hand.payout and hand.payout.won[hero])
        yield Chance("wwsf", has_won)
        if is_shown:
            yield Chance("wsd", has_won)


def _raising(steps: Sequence[Step], own: list[int], raises: list[int]) -> Iterator[Chance]:
    """`own` and `raises` are places among the steps."""
    faced = {at: sum(earlier < at for earlier in raises) for at in own}
    could = [at for at in own if at in raises or steps[at].before.min_raise_to is not None]
    if could:
        yield Chance("pfr", any(at in raises for at in own), could[0])
    for at in [at for at in could if faced[at] == 1][:1]:
        yield Chance("three_bet", at in raises, at)
    if raises and raises[0] in own:
        for at in [at for at in own if faced[at] == 2][:1]:
            yield Chance("fold_to_three_bet", _move(steps[at]) is Move.FOLD, at)
    first, state = own[0], steps[own[0]].before
    is_first_in = all(_move(step) is Move.FOLD for step in steps[:first])
    if is_first_in and first in could and state.names[state.actor or 0] in _STEALERS:
        yield Chance("steal", first in raises, first)


def _c_bet(steps: Sequence[Step], hero: int) -> Iterator[Chance]:
    for step in steps:
        if step.before.street is not Street.FLOP or step.before.top_bet:
            return
        if step.before.actor == hero:
            yield Chance("c_bet", is_raise(step))
            return


def _move(step: Step) -> Move | None:
    return step.action.move if step.action else None
