"""The ledger tool: `feltwork ledger`, worded for a page, with the moves that may follow."""

from ...formats.errors import InputError, located
from ...formats.lists.reader import read_stacks, what_was_read
from ...formats.numbers import decimal_text
from ...table.ledger import Hand, Ledger, Ledgers, build_ledger
from ...table.written import in_acting_order, with_names, written_hand
from ..views.ledger import LedgerView, ledger_view
from ..views.parts.pasted import proof_with_lists

__all__ = ["show"]

_AMOUNTS = ("blinds", "straddles", "ante", "bb_ante", "pot", "stack", "bb", "chip")


def show(start: str = "", **flags: str) -> LedgerView:
    """The ledger of the hand that the command's flags describe, from the blinds or the "flop"."""
    for needed in ("pot", "stack") if start == "flop" else ("stacks", "blinds"):
        if needed not in flags:
            raise InputError("is missing", needed)
    with located("stacks"):
        stacks = read_stacks(flags["stacks"]) if flags.get("stacks", "").strip() else None
    lists = {"stacks": in_acting_order(stacks)} if stacks else {}
    hand = written_hand(flags, stacks)
    ledger = build_ledger(hand)
    record = with_names(Ledgers((ledger,)), lists.get("stacks"))
    checked = proof_with_lists(record, "ledger", flags | _plain_flags(hand, ledger), lists)
    return ledger_view(hand, ledger, what_was_read(lists), checked)


def _plain_flags(hand: Hand, ledger: Ledger) -> dict[str, str]:
    """Without the currency signs, line breaks and per cents that shells read differently."""
    flags = {}
    for name in _AMOUNTS:
        if chips := getattr(hand, name):
            amounts = chips if isinstance(chips, tuple) else [chips]
            flags[name] = ", ".join(map(decimal_text, amounts))
    flags |= {"line": ledger.line, "winners": " ".join(hand.winners.split())}
    if rake := hand.rake:
        flags["rake"] = f"{decimal_text(rake.percent)}%"
        flags["rake_cap"] = "" if rake.cap is None else decimal_text(rake.cap)
    return flags
