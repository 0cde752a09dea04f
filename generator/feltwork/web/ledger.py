"""The ledger tool: `feltwork ledger`, worded for a page, with the moves that may follow."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from ..cards.deck import cards_text
from ..formats.columns import column
from ..formats.errors import InputError, located
from ..formats.numbers import decimal_text, percent_text
from ..formats.records import dump
from ..table.ledger import Hand, Ledger, Ledgers, Row, build_ledger
from ..table.line import Played, parse_action, play
from ..table.state import Move, State
from ..table.written import written_hand
from .proof import proof
from .sheet import offer
from .strategy import action_view

__all__ = ["show"]

_SUGGESTED = ("f", "x", "c", "b33%", "b50%", "b100%", "r3x", "a")
_COMPARED = (Fraction(1, 4), Fraction(1, 2), Fraction(1))


def show(start: str = "", **flags: str) -> dict[str, object]:
    """The ledger of the hand that the command's flags describe, from the blinds or the "flop"."""
    for needed in ("pot", "stack") if start == "flop" else ("stacks", "blinds"):
        if needed not in flags:
            raise InputError("is missing", needed)
    if "stacks" in flags:
        with located("stacks"):
            flags["stacks"] = column(flags["stacks"]).text
    hand = written_hand(flags)
    ledger = build_ledger(hand)
    played = play(hand.start()[1], hand.line)
    line = hand.line.split()
    return proof(Ledgers((ledger,)), ["ledger"], flags) | {
        "board": cards_text(played.board),
        "total_pot": decimal_text(ledger.total_pot),
        "seats": [_seat(ledger, played.state, seat) for seat in range(len(ledger.seats))],
        "rows": [_row(ledger, row) for row in ledger.rows],
        "pots": [
            {"chips": decimal_text(chips), "seats": [ledger.seats[seat] for seat in seats]}
            for chips, seats in zip(ledger.pots, ledger.eligible, strict=True)
        ],
        "uncalled": decimal_text(ledger.uncalled) if ledger.uncalled else None,
        "next": ledger.next
        and {
            "seat": ledger.seats[ledger.next.seat],
            "to_call": decimal_text(ledger.next.to_call),
            "min_raise_to": ledger.next.min_raise_to and decimal_text(ledger.next.min_raise_to),
            "is_raise": played.state.top_bet > 0,
            "break_even": _share(ledger.next.break_even),
        },
        "over": played.state.is_over,
        "moves": [
            move | {"line": " ".join([*line, str(move["token"])])} for move in _moves(played.state)
        ],
        "undo": " ".join(step.token for step in played.steps[:-1]) if played.steps else None,
        "worksheets": list(_worksheets(hand, ledger, played)),
    }


def _worksheets(hand: Hand, ledger: Ledger, played: Played) -> Iterator[dict[str, str]]:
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
            "bets": [decimal_text(size / unit) for size in sizes],
            "equity": "30%",
        }
        yield offer("The price of the last bet", "pot-odds", fixture)


def _seat(ledger: Ledger, state: State, seat: int) -> dict[str, object]:
    result = ledger.result
    stacks = ledger.rows[-1].stacks if ledger.rows else state.stacks
    return {
        "name": ledger.seats[seat],
        "behind": decimal_text(stacks[seat]),
        "folded": seat not in state.live,
        "net": result and ("+" if result.net[seat] > 0 else "") + decimal_text(result.net[seat]),
    }


def _row(ledger: Ledger, row: Row) -> dict[str, object]:
    words = {"deal": "Deal", "uncalled": "Uncalled, returned", "win": "Wins"}
    if row.event in ("bet", "raise"):
        words[row.event] = str(action_view(row.token)["label"])
    return {
        "street": row.street.capitalize(),
        "seat": None if row.seat is None else ledger.seats[row.seat],
        "event": words.get(row.event, row.event.capitalize()),
        "cards": row.token if row.event == "deal" and row.token != "/" else None,
        "chips": decimal_text(row.chips) if row.chips else None,
        "pot": decimal_text(row.pot),
        "behind": None if row.seat is None else decimal_text(row.stacks[row.seat]),
        "break_even": _share(row.break_even),
    }


def _share(share: Fraction | None) -> dict[str, str] | None:
    return None if share is None else {"exact": str(share), "percent": percent_text(share)}


def _moves(state: State) -> list[dict[str, object]]:
    """Those of a few usual moves that the rules allow."""
    if state.actor is None:
        return [] if state.is_over else [{"token": "/", "label": "Next street", "kind": None}]
    moves = {}
    for token in _SUGGESTED[0 if state.to_call else 1 :]:
        with suppress(InputError):
            action = parse_action(token, state)
            state.act(action)
            moves[action.token] = action_view(action.token)
    return list(moves.values())
