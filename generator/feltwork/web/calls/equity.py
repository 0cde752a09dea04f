"""The equity tool: `feltwork equity`, with a picture of each range and what it holds."""

from ...cards.cells import ranges_by_field
from ...cards.record import equity_record
from ...formats.errors import InputError
from ..views.equity import EquityView, equity_view
from ..views.parts.proof import proof

__all__ = ["show"]

_SAMPLES = 100_000


def show(
    range_1: str, range_2: str, others: str = "", board: str = "", dead: str = ""
) -> EquityView:
    """The equity of two ranges, and of one more for each line of `others`."""
    pasted = ranges_by_field({"range_1": range_1, "range_2": range_2})
    ranges = [*pasted.values(), *filter(str.strip, others.splitlines())]
    try:
        record = equity_record(ranges, board, dead, _SAMPLES)
    except InputError as error:
        if error.field.startswith("range ") and error.field not in ("range 1", "range 2"):
            raise InputError(str(error), "others") from None
        raise
    # Where the browser samples, the command line may count, and then the records differ.
    flags = {"board": record.board, "dead": record.dead}
    return equity_view(record, proof(record, ["equity", *ranges], flags) if record.exact else None)
