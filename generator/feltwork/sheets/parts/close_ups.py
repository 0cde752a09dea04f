"""A closer look at one of a sheet's many flops: hands to play, and what each range is made of."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import fsum

import numpy as np

from ...cards.deck import COMBOS, cards_text
from ...formats.errors import InputError, located
from ...solver.flop_play import FlopPlay
from ...solver.flop_report import PLACES, FlopSet
from ...solver.flops import Flop
from ...solver.postflop.game import PLAYERS, Floats
from ...table.setup import SPOT_SEATS
from ..page.pictures.buckets import bucket_panel
from ..page.pictures.canvas import Picture
from ..page.pictures.decisions import grid_panel
from ..page.tags import Ref
from ..questions import Option, Question, listed, pick
from .flop_hands import OTHERS, FlopHand, Rung, flop_hands
from .many_flops import FlopsFixture, hand_slice, scene_words
from .setting import Asked, rounded
from .solved import Study, check_asked, study
from .solved_questions import hand_questions

# A frequency has no bound on its error, so only one that stands this far out is asked for.
CLEAR_LEAD = 0.1
LEAST_GROUP = 0.03
GROUPS: dict[str, Callable[[FlopHand], bool]] = {
    "Two pair or better": lambda hand: hand.rung >= Rung.TWO_PAIR,
    "Overpairs": lambda hand: hand.rung is Rung.OVERPAIR,
    "Top pair": lambda hand: hand.rung >= Rung.WEAK_KICKER,
    "Lower pairs": lambda hand: hand.rung >= Rung.UNDERPAIR,
    "Draws": OTHERS["a draw"],
    "Ace high": lambda hand: hand.rung is Rung.ACE_HIGH,
    "The rest": lambda hand: True,
}
# The least equity of each, against the other range as the flop is dealt.
BUCKETS = {
    "Strong": Fraction(3, 4),
    "Good": Fraction(1, 2),
    "Weak": Fraction(1, 3),
    "Trash": Fraction(0),
}
# A hand that is exactly on an edge belongs above it, however its equity was rounded.
_HAIR = 1e-7


@dataclass(frozen=True)
class Group:
    """A hand is in the first group that it fits."""

    name: str
    share: float
    actions: dict[str, float]
    active: float  # how often it does anything but check or fold


@dataclass(frozen=True)
class Bucket:
    name: str
    least: Fraction  # its equity
    shares: tuple[float, ...]  # of OOP's and of IP's range, as the flop is dealt
    play: Group  # of the actor's hands in it, at the decision


@dataclass(frozen=True)
class CloseUp:
    flop: str
    equities: tuple[float, ...]  # OOP's and IP's, as the flop is dealt
    buckets: tuple[Bucket, ...]
    groups: tuple[Group, ...]
    quietest_bucket: str | None  # None where none stands out enough to be asked for


def asked_on_flops(fixture: FlopsFixture, chosen: FlopSet) -> Iterator[tuple[int, Asked]]:
    """Each decision's place among the flops, and its question."""
    flops = list(chosen.weights)
    boards = [flop.cards for flop in flops]
    for index, decision in enumerate(fixture.decisions):
        with located(f"decisions[{index}]"):
            if (board := tuple(sorted(decision.flop, reverse=True))) not in boards:
                cause = f"is not among this sheet's: {', '.join(map(cards_text, boards))}"
                raise InputError(cause, "flop")
            question = Asked(chosen.decision.line, decision.hands, decision.note)
            check_asked(fixture.on(flops[boards.index(board)]), question)
        yield boards.index(board), question


def studies(
    asked: Sequence[tuple[int, Asked]], plays: Sequence[FlopPlay], target: Fraction
) -> Iterator[Study]:
    for index, (place, question) in enumerate(asked):
        try:
            yield study(plays[place], (question,), target)
        except InputError as error:
            raise InputError(error.cause, f"decisions[{index}]") from None


def close_ups(
    asked: Sequence[tuple[int, Asked]], chosen: FlopSet, plays: Sequence[FlopPlay]
) -> Iterator[CloseUp]:
    flops = list(chosen.weights)
    for place, _ in asked:
        yield _close_up(replace(chosen, weights={flops[place]: 1.0}), plays[place])


def _close_up(alone: FlopSet, play: FlopPlay) -> CloseUp:
    equities = [np.nan_to_num(play.root.equity(player)) for player in PLAYERS]

    def means(values: Sequence[Floats]) -> tuple[float, ...]:
        parts = (play.root.presence(player) * values[player] for player in PLAYERS)
        return tuple(rounded(fsum(part.tolist()), PLACES) for part in parts)

    buckets, ceiling = [], np.inf
    for name, least in BUCKETS.items():
        floor = float(least) - _HAIR
        members = [((floor <= own) & (own < ceiling)).astype(np.float64) for own in equities]
        played = _group(name, alone, [play], [members[alone.decision.state.actor or 0]])
        buckets.append(Bucket(name, least, means(members), played))
        ceiling = floor
    return CloseUp(
        flop=cards_text(play.spot.board),
        equities=means(equities),
        buckets=tuple(buckets),
        groups=tuple(groups(alone, [play])),
        quietest_bucket=quietest([bucket.play for bucket in buckets]),
    )


def groups(chosen: FlopSet, plays: Sequence[FlopPlay]) -> Iterator[Group]:
    members = [_members(flop) for flop in chosen.weights]
    for name in GROUPS:
        if (group := _group(name, chosen, plays, [by_name[name] for by_name in members])).share:
            yield group


def _group(name: str, chosen: FlopSet, plays: Sequence[FlopPlay], parts: list[Floats]) -> Group:
    hands = hand_slice(chosen, plays, parts)
    return Group(name, hands.share, hands.actions, active(hands.actions))


def _members(flop: Flop) -> dict[str, Floats]:
    def group_of(hand: FlopHand) -> str:
        return next(name for name, fits in GROUPS.items() if fits(hand))

    members = {name: np.zeros(len(COMBOS), dtype=np.float64) for name in GROUPS}
    for hand in flop_hands(flop.cards):
        members[group_of(hand)][hand.combo] = 1
    return members


def active(actions: dict[str, float]) -> float:
    """The share of all but the first action, which is a check or a fold."""
    return rounded(fsum(list(actions.values())[1:]), PLACES)


def leader(scores: dict[str, float], lead: float) -> str | None:
    """The name with the best score, if it is more than `lead` ahead of the next."""
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return ranked[0] if ranked[1:] and scores[ranked[0]] - scores[ranked[1]] > lead else None


def quietest(among: Sequence[Group]) -> str | None:
    return leader({g.name: -g.active for g in among if g.share >= LEAST_GROUP}, CLEAR_LEAD)


def verb(r: Ref) -> str:
    return "continue" if r.scene.to_call else "bet"


def quietest_question(name: str, prompt: str, answer: Ref, among: Iterable[Ref]) -> Question:
    common = [group for group in among if not group.share < LEAST_GROUP]
    options = [Option(f"{group.name}", group.name, "Misjudging the hands") for group in common]
    working = listed(f"{group.name}: {group.active:percent:0}" for group in common)
    return pick(name, prompt, answer, options, f"{working}.")


def close_up_questions(r: Ref) -> Iterator[Question]:
    for letter, own, close in zip("abc", r.studies, r.close_ups, strict=False):
        yield from hand_questions(f"flop-{letter}", r.setting, own)
        if close.quietest_bucket:
            edges = listed(f"{b.name} from {b.least:percent:0}" for b in close.buckets)
            prompt = (
                f"{scene_words(r)} The flop is {close.flop:suits}. Sort your hands by equity: "
                f"{edges}. Which does the solver {verb(r)} least often?"
            )
            plays = [bucket.play for bucket in close.buckets]
            yield quietest_question(f"flop-{letter}-bucket", prompt, close.quietest_bucket, plays)


def close_up_pictures(r: Ref) -> Iterator[tuple[str, Picture]]:
    about = ("How ", r.scene.actor, " plays each hand on one flop.")
    for letter, own, close in zip("abc", r.studies, r.close_ups, strict=False):
        yield f"flop-{letter}.svg", grid_panel(about, own.decisions[0].grid)
        yield f"buckets-{letter}.svg", bucket_panel(close, [seat.upper() for seat in SPOT_SEATS])
