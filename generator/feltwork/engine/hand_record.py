"""The record of `feltwork advise` for a whole hand, from the first action to the river."""

from typing import Literal, TypedDict

from ..cards.deck import cards_text
from ..formats.errors import InputError
from ..solver.preflop.solution import Solution
from ..solver.preflop.tables import rake_words
from ..table.state import Street
from ..tree.spot import Spot
from .advice import Advice, ComboAdvice, advice_of, preflop_combos, rounded_shares, rules_of
from .explain.postflop_summary import FLOP_ESTIMATE
from .explain.preflop_summary import (
    PREFLOP_ESTIMATE,
    SOLVED_FOR_PRIZES,
    decision_summary,
    ending_summary,
)
from .explain.reason import Remark, in_order
from .hand import Hand
from .replay import Replay, replay_hand
from .seat_ranges import SeatRange, seat_ranges


class HandRecord(Advice):
    table: str | None  # its id, unless the solution is not the library's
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


class _StreetAdvice(TypedDict):
    summary: list[str]
    rules: list[str]
    options: list[str]
    actions: dict[str, float]
    hands: dict[str, ComboAdvice]


def advise_hand(hand: Hand, solution: Solution | None = None) -> HandRecord:
    """What the player to act does at the end of a hand's line, or else what comes next."""
    return hand_record(replay_hand(hand, solution))


def hand_record(replay: Replay) -> HandRecord:
    state, point = replay.played.state, replay.preflop.point
    advice, ranges = _street_advice(replay)
    actor = None if replay.actor is None else state.names[replay.actor]
    vs = [state.names[seat] for seat in replay.vs]
    is_over = replay.is_stopped or state.is_over
    due = 0 if actor or is_over else Street(state.street + 1).board_size - state.street.board_size
    estimate = _estimate(replay) if actor else None
    summary = [*replay.notes, *advice["summary"]]
    rules = (*advice["rules"], *["F5"] * replay.is_translated)
    if estimate and estimate.words not in summary:
        summary, rules = [*summary, estimate.words], rules + estimate.rules
    table = point.solution.summary.spec.table
    if table.rake:
        summary.append(f"The EVs count a {rake_words(table.rake)}, and none without a flop.")
    return HandRecord(
        format=1,
        label="heuristic",
        table=replay.table.id if replay.table else None,
        players=table.players,
        stack=str(max(table.all_stacks)),
        line=replay.played.text,
        street=state.street.label,
        board=cards_text(replay.played.board),
        pot=str(state.pot if state.actor is not None else state.gathered().pot),
        to_call=str(state.to_call),
        next="action" if actor else "cards" if due else "end",
        cards_due=due,
        actor=actor,
        header=f"{actor} vs {', '.join(vs)}" if vs else actor,
        vs=vs,
        estimate=estimate.words if estimate else None,
        reached=not replay.preflop.unreached,
        left_out=point.left_out or None,
        summary=summary,
        rules=list(in_order(rules)),
        ranges=ranges,
        options=advice["options"],
        actions=advice["actions"],
        hands=advice["hands"],
    )


def _estimate(replay: Replay) -> Remark | None:
    """How far prize money is only estimated on this street."""
    situation, street = replay.preflop, replay.played.state.street
    if not situation.pressure:
        return None
    if street is Street.PREFLOP:
        return SOLVED_FOR_PRIZES if situation.is_solved_for_prizes else PREFLOP_ESTIMATE
    return FLOP_ESTIMATE if street is Street.FLOP else None


def _street_advice(replay: Replay) -> tuple[_StreetAdvice, dict[str, SeatRange]]:
    if replay.postflop:
        return advice_of(replay.postflop), {}
    decision, situation = replay.preflop_decision, replay.preflop
    ranges, how = seat_ranges(situation, replay.played.board)
    remarks = (
        [*decision_summary(decision)] if decision else [ending_summary(situation), Remark(how)]
    )
    shares = rounded_shares(decision.situation.frequencies(decision.strategy)) if decision else {}
    advice = _StreetAdvice(
        summary=[remark.words for remark in remarks if remark.words],
        rules=rules_of(remarks),
        options=list(situation.point.tokens),
        actions=shares,
        hands=preflop_combos(decision) if decision else {},
    )
    return advice, ranges


def street_spot(hand: Hand) -> Spot:
    """The start of the current street, with the ranges and the tournament that got there."""
    if not (postflop := replay_hand(hand).postflop):
        raise InputError("must bring two players to a flop, with chips to play for", "line")
    return postflop.street_spot
