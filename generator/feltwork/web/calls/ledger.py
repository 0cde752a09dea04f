"""The ledger tool: `feltwork ledger`, worded for a page, with the moves that may follow."""

from ...formats.errors import InputError, located
from ...formats.lists.reader import read_stacks, what_was_read
from ...table.ledger import Ledgers, build_ledger
from ...table.written import in_acting_order, with_names, written_hand
from ..views.ledger import LedgerView, ledger_view
from ..views.parts.pasted import proof_with_lists

__all__ = ["show"]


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
    checked = proof_with_lists(record, "ledger", flags, lists)
    return ledger_view(hand, ledger, what_was_read(lists), checked)
