"""A hand's accounts, and the moves that may follow (static/tools/ledger.js)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from ...cards.deck import cards_text
from ...formats.errors import InputError
from ...formats.numbers import decimal_text, percent_text, trimmed_text
from ...formats.records import dump
from ...table.ledger import Hand, Ledger, Row
from ...table.line import Played, parse_action, play
from ...table.state import Move, State
from .parts.actions import ActionView, MoveView, action_view, move_view
from .parts.amounts import amount_text
from .parts.felt import SeatView
from .parts.offer import Offer, offer
from .parts.proof import Proof

_SUGGESTED = ("f", "x", "c", "b33%", "b50%", "b100%", "r3x", "a")
_COMPARED = (Fraction(1, 4), Fraction(1, 2), Fraction(1))


@dataclass(frozen=True)
class ShareView:
    exact: str
    percent: str


@dataclass(frozen=True, kw_only=True)
class EntryView:
    street: str
    seat: str | None
    event: str
    cards: str | None
    chips: str | None  # the event says which way they go
    pot: str
    behind: str | None
    break_even: ShareView | None


@dataclass(frozen=True)
class PotView:
    chips: str
    seats: Sequence[str]  # those who can win it


@dataclass(frozen=True, kw_only=True)
class TurnView:
    """What the player to act faces."""

    seat: str
    to_call: str
    min_raise_to: str | None
    is_raise: bool
    break_even: ShareView | None


@dataclass(frozen=True, kw_only=True)
class LedgerView:
    proof: Proof
    notes: Sequence[str]  # on how the stacks were read
    board: str
    total_pot: str
    seats: Sequence[SeatView]
    rows: Sequence[EntryView]
    pots: Sequence[PotView]
    uncalled: str | None
    next: TurnView | None
    over: bool
    moves: Sequence[MoveView]
    undo: str | None  # the line less its last step
    worksheets: Sequence[Offer]


def ledger_view(hand: Hand, ledger: Ledger, notes: Sequence[str], proof: Proof) -> LedgerView:
    played = play(hand.start()[1], hand.line)
    return LedgerView(
        proof=proof,
        notes=notes,
        board=cards_text(played.board),
        total_pot=amount_text(ledger.total_pot),
        seats=[_seat(ledger, played.state, seat) for seat in range(len(ledger.seats))],
        rows=[_entry(ledger, row) for row in ledger.rows],
        pots=[
            PotView(amount_text(chips), [ledger.seats[seat] for seat in seats])
            for chips, seats in zip(ledger.pots, ledger.eligible, strict=True)
        ],
        uncalled=amount_text(ledger.uncalled) if ledger.uncalled else None,
        next=_turn(ledger, played.state),
        over=played.state.is_over,
        moves=[move_view(action, hand.line) for action in _actions(played.state)],
        undo=" ".join(step.token for step in played.steps[:-1]) if played.steps else None,
        worksheets=list(_worksheets(hand, ledger, played)),
    )


def _worksheets(hand: Hand, ledger: Ledger, played: Played) -> Iterator[Offer]:
    """The pots of a showdown from the blinds, and the price of the last bet after the flop."""
    if hand.stacks and ledger.result and len(played.state.live) > 1 and not hand.rake:
        written = dump(hand)
        keys = ("stacks", "blinds", "ante", "bb_ante", "straddles", "line", "winners")
        yield offer("The pots", "side-pots", {k: written[k] for k in keys if getattr(hand, k)})
    bets = [step for step in played.steps if step.action and step.action.move is Move.BET]
    if bets:
        before, unit = bets[-1].before, played.state.big_blind
        called = min(bets[-1].after.top_bet, before.effective_to)
        sizes = sorted({called, *(share * before.pot for share in _COMPARED)})
        fixture = {
            "pot": decimal_text(before.pot / unit),
            "bets": [decimal_text(size / unit) + "bb" * (size < unit) for size in sizes],
            "equity": "30%",
        }
        yield offer("The price of the last bet", "pot-odds", fixture)


def _seat(ledger: Ledger, state: State, seat: int) -> SeatView:
    stacks = ledger.rows[-1].stacks if ledger.rows else state.stacks
    net = ledger.result.net[seat] if ledger.result else None
    return SeatView(
        name=ledger.seats[seat],
        behind=_plate_text(stacks[seat]),
        folded=seat not in state.live,
        net=None if net is None else "+" * (net > 0) + _plate_text(net),
    )


def _plate_text(chips: Fraction) -> str:
    """A seat has no room for a fraction beside its decimal, and the rows give both."""
    return exact if "/" not in (exact := decimal_text(chips)) else trimmed_text(chips)


def _entry(ledger: Ledger, row: Row) -> EntryView:
    words = {"deal": "Deal", "uncalled": "Uncalled, returned", "win": "Wins"}
    if row.event in ("bet", "raise"):
        words[row.event] = action_view(row.token).label
    return EntryView(
        street=row.street.capitalize(),
        seat=None if row.seat is None else ledger.seats[row.seat],
        event=words.get(row.event, row.event.capitalize()),
        cards=row.token if row.event == "deal" and row.token != "/" else None,
        chips=amount_text(abs(row.chips)) if row.chips else None,
        pot=amount_text(row.pot),
        behind=None if row.seat is None else amount_text(row.stacks[row.seat]),
        break_even=_share(row.break_even),
    )


def _turn(ledger: Ledger, state: State) -> TurnView | None:
    if not (due := ledger.next):
        return None
    return TurnView(
        seat=ledger.seats[due.seat],
        to_call=amount_text(due.to_call),
        min_raise_to=amount_text(due.min_raise_to) if due.min_raise_to else None,
        is_raise=state.top_bet > 0,
        break_even=_share(due.break_even),
    )


def _share(share: Fraction | None) -> ShareView | None:
    return None if share is None else ShareView(str(share), percent_text(share))


def _actions(state: State) -> list[ActionView]:
    """Those of a few usual moves that the rules allow."""
    if state.actor is None:
        return [] if state.is_over else [ActionView("/", "Next street", None)]
    actions = {}
    for token in _SUGGESTED[0 if state.to_call else 1 :]:
        with suppress(InputError):
            action = parse_action(token, state)
            state.act(action)
            actions[action.token] = action_view(action.token)
    return list(actions.values())
