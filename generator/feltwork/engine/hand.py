"""The record of `feltwork advise` for a whole hand, from the first action to the river."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from ..cards.deck import cards_text
from ..formats.errors import InputError
from ..solver.preflop.solution import Solution
from ..table.state import Street
from ..tree.spot import Spot
from .advice import Advice, HandAdvice, advice_of, rounded_shares
from .course import Course, follow_hand
from .preflop_advice import SeatRange, combo_advice, decision_summary, ending_summary, seat_ranges
from .request import Hand, new_hand, next_hand

__all__ = [
    "Course",
    "Earlier",
    "Hand",
    "HandRecord",
    "advise_hand",
    "earlier_decisions",
    "follow_hand",
    "hand_record",
    "new_hand",
    "next_hand",
    "street_spot",
]

_ESTIMATES = {
    Street.PREFLOP: "Prize money shifts these EVs by a rough estimate (I3, I6).",
    Street.FLOP: "On the flop, prize money is an estimate, right in direction (I5, I6).",
}


class HandRecord(Advice):
    players: int
    stack: str  # the largest, in the solution that answered
    street: str
    next: Literal["action", "cards", "end"]
    cards_due: int
    header: str | None  # "BTN", or once he has adapted, "BTN vs BB"
    vs: list[str]
    estimate: str | None  # I6's label, where prize money is only estimated
    reached: bool  # false after a preflop action that no hand takes
    left_out: str | None  # why the tree lacks an action here
    ranges: dict[str, SeatRange]  # until the engine takes over on the flop: of those who are in


class _Play(TypedDict):
    summary: list[str]
    options: list[str]
    actions: dict[str, float]
    hands: dict[str, HandAdvice]


@dataclass(frozen=True)
class Earlier:
    """A decision that the line has passed. Its advice is that of the same hand with this `line`."""

    line: str
    street: str
    actor: str
    token: str


def advise_hand(hand: Hand, solution: Solution | None = None) -> HandRecord:
    """What the player to act does at the end of a hand's line, or else what comes next."""
    return hand_record(follow_hand(hand, solution))


def hand_record(course: Course) -> HandRecord:
    state, point = course.played.state, course.position.point
    advice, ranges = _play(course)
    actor = None if course.actor is None else state.names[course.actor]
    vs = [state.names[seat] for seat in course.vs]
    is_over = course.is_stopped or state.is_over
    due = 0 if actor or is_over else Street(state.street + 1).board_size - state.street.board_size
    estimate = _ESTIMATES.get(state.street) if actor and course.position.players.pressure else None
    summary = [*course.notes, *advice["summary"]]
    if estimate and not any("I6" in sentence for sentence in summary):
        summary.append(estimate)
    table = point.solution.summary.spec.table
    return HandRecord(
        format=1,
        label="heuristic",
        players=table.players,
        stack=str(max(table.all_stacks)),
        line=course.played.text,
        street=state.street.label,
        board=cards_text(course.played.board),
        pot=str(state.pot if state.actor is not None else state.gathered().pot),
        to_call=str(state.to_call),
        next="action" if actor else "cards" if due else "end",
        cards_due=due,
        actor=actor,
        header=f"{actor} vs {', '.join(vs)}" if vs else actor,
        vs=vs,
        estimate=estimate,
        reached=not course.position.unreached,
        left_out=point.left_out or None,
        summary=summary,
        ranges=ranges,
        options=advice["options"],
        actions=advice["actions"],
        hands=advice["hands"],
    )


def _play(course: Course) -> tuple[_Play, dict[str, SeatRange]]:
    if course.followed:
        return advice_of(course.followed), {}
    choice, position = course.choice, course.position
    ranges, how = seat_ranges(position, course.played.board)
    summary = decision_summary(choice) if choice else [ending_summary(position), how]
    play = _Play(
        summary=[sentence for sentence in summary if sentence],
        options=list(position.point.tokens),
        actions=rounded_shares(choice.position.frequencies(choice.strategy)) if choice else {},
        hands=combo_advice(choice) if choice else {},
    )
    return play, ranges


def earlier_decisions(hand: Hand) -> list[Earlier]:
    """Each action of the line, with the line before it."""
    steps = follow_hand(hand).played.steps
    tokens = [step.token for step in steps]
    return [
        Earlier(" ".join(tokens[:at]), state.street.label, state.names[state.actor], tokens[at])
        for at, state in enumerate(step.before for step in steps)
        if state.actor is not None
    ]


def street_spot(hand: Hand) -> Spot:
    """The start of the current street, with the ranges and the tournament that got there."""
    if not (followed := follow_hand(hand).followed):
        raise InputError("must bring two players to a flop, with chips to play for", "line")
    return followed.street_spot
