"""The ledger tool: `feltwork ledger`, worded for a page, with the moves that may follow."""

from ...formats.columns import column
from ...formats.errors import InputError, located
from ...table.ledger import Ledgers, build_ledger
from ...table.written import written_hand
from ..views.ledger import LedgerView, ledger_view
from ..views.parts.proof import proof

__all__ = ["show"]


def show(start: str = "", **flags: str) -> LedgerView:
    """The ledger of the hand that the command's flags describe, from the blinds or the "flop"."""
    for needed in ("pot", "stack") if start == "flop" else ("stacks", "blinds"):
        if needed not in flags:
            raise InputError("is missing", needed)
    if "stacks" in flags:
        with located("stacks"):
            flags["stacks"] = column(flags["stacks"]).text
    hand = written_hand(flags)
    ledger = build_ledger(hand)
    return ledger_view(hand, ledger, proof(Ledgers((ledger,)), ["ledger"], flags))
