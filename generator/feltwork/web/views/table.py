"""The table at one step of a hand (static/tools/table.js)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ...cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES
from ...engine.edits import Edit
from ...engine.hand import Hand
from ...engine.hand_record import HandRecord, hand_record
from ...engine.replay import Replay, replay_hand
from ...sheets.parts.setting import MAX_ACTIONS
from ...study.marking import is_worth_asking
from ...table.state import Street
from ..link.hand import Keys, Linked, hand_file, line_of, write_keys
from .parts.award import awarded
from .parts.felt import FeltView
from .parts.offer import Offer, offer
from .parts.ranges import SeatRangeView, class_views, range_equities, seat_range_views
from .parts.scene import (
    ActionStep,
    ChoiceView,
    DealStep,
    choice_view,
    facing,
    felt_view,
    step_views,
)
from .parts.strategy import ClassView
from .parts.tables import TableOption, table_options
from .sliders import Sliders, plain_sliders

# How far down the range each of a sheet's hands lies. It has room for no more.
_SHEET_PLACES = (0.03, 0.2, 0.4, 0.6, 0.85)


@dataclass(frozen=True)
class WagerField:
    """The box for a size of one's own."""

    label: str
    example: str


@dataclass(frozen=True, kw_only=True)
class TableView:
    state: Keys  # of its link, in their plainest form
    at: int  # how many steps come before the decision that is shown
    tables: Sequence[TableOption]
    has_players: bool  # whether any seat has a profile or a stack class, for the next hand to keep
    felt: FeltView
    steps: Sequence[DealStep | ActionStep]
    street: str
    next: Literal["action", "cards", "end"]
    cards_due: int
    title: str
    vs: Sequence[str]
    facing: str | None
    summary: Sequence[str]
    estimate: str | None
    ranges: Sequence[SeatRangeView]
    solvable: bool
    painted: Sequence[str]  # the cells that the reader has painted here
    worksheets: Sequence[Offer]
    choice: ChoiceView
    made: Sequence[ClassView]
    draws: Sequence[ClassView]
    folds_to: Sequence[str]  # the seats that folds would bring into play
    wager: WagerField | None
    sliders: Sliders | None  # None where they take work, which `table.sliders` does


def table_view(linked: Linked) -> TableView:
    shown = linked.shown
    replay = replay_hand(shown)
    record, at = hand_record(replay), len(replay.played.steps)
    steps = linked.steps[:at] if replay.is_stopped else linked.steps
    edits = {k: edit for k, edit in linked.whole.edits.items() if len(k.split()) <= len(steps)}
    hand = replace(linked.whole, line=line_of(steps), edits=edits)
    estimate = record["estimate"]
    made, draws = class_views(replay.played.board, record["options"], record["hands"])
    felt = felt_view(hand, replay)
    if replay.played.state.is_over:
        felt = awarded(felt, replay.played.state, range_equities(replay, record), hand.game.rake)
    sentences = (*linked.notes, *record["summary"])
    return TableView(
        state=write_keys(hand, at),
        at=at,
        tables=table_options(),
        has_players=any(seat.traits for seat in felt.seats),
        felt=felt,
        steps=step_views(steps, {len(line.split()) for line in edits}),
        street=record["street"],
        next=record["next"],
        cards_due=record["cards_due"],
        title=_title(replay, record),
        vs=record["vs"],
        facing=record["actor"] and facing(replay),
        summary=[s for s in sentences if s != estimate],
        estimate=estimate,
        ranges=seat_range_views(replay, record),
        solvable=bool(record["actor"]) and replay.played.state.street >= Street.TURN,
        painted=_painted(edits.get(replay.played.text, Edit())),
        worksheets=_worksheets(shown, replay, record),
        choice=choice_view(replay, record),
        made=made,
        draws=draws,
        folds_to=_folds_to(replay),
        wager=_wager_field(replay),
        sliders=plain_sliders(shown, replay),
    )


def _worksheets(hand: Hand, replay: Replay, record: HandRecord) -> list[Offer]:
    """A sheet on this decision, with hands to get wrong from the top of the range to its bottom."""
    every = record["hands"]
    hands = {
        n: hand for n, hand in every.items() if is_worth_asking(hand, record["actions"])
    } or every
    if not hands or len(record["actions"]) > MAX_ACTIONS:
        return []
    one_each = {COMBO_CLASS[at]: name for at, name in enumerate(COMBO_NAMES) if name in hands}
    ranked = sorted(one_each.values(), key=lambda name: -hands[name]["equity"])
    picked = dict.fromkeys(ranked[int(place * len(ranked))] for place in _SHEET_PLACES)
    decision = {"line": replay.played.text, "hands": list(picked)}
    keys = {"hand": hand_file(replace(hand, line="")), "decisions": [decision]}
    return [offer("This decision", "strategy-snapshot", keys)]


def _title(replay: Replay, record: HandRecord) -> str:
    state = replay.played.state
    if record["actor"]:
        return f"{record['actor']} to act"
    if record["cards_due"]:
        return f"Deal the {Street(state.street + 1).label}"
    if len(state.live) == 1:
        return f"{state.names[state.live[0]]} takes the pot"
    return "The hand stops here" if replay.is_stopped else "Showdown"


def _painted(edit: Edit) -> list[str]:
    held = {COMBO_CLASS[combo] for hands in edit.paint.values() for combo in hands.combos}
    return [CLASS_NAMES[hand] for hand in sorted(held)]


def _folds_to(replay: Replay) -> list[str]:
    seats, point = [], replay.preflop.point
    while "f" in point.tokens and not (point := point.child("f")).ending:
        seats.append(point.seat)
    return seats if len(seats) > 1 else []


def _wager_field(replay: Replay) -> WagerField | None:
    """Before the flop there are only the tree's sizes."""
    state = replay.played.state
    if not replay.postflop or state.min_raise_to is None:
        return None
    return WagerField("Raise", "2.5x") if state.top_bet else WagerField("Bet", "60%")
