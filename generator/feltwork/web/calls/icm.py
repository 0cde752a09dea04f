"""The ICM tool: `feltwork icm`, with each player's share of the chips beside that of the prizes."""

from ...formats.columns import column
from ...formats.errors import located
from ...icm.record import icm_record
from ..views.icm import IcmView, icm_view
from ..views.parts.proof import proof

__all__ = ["show"]


def show(stacks: str = "", payouts: str = "", all_in: str = "") -> IcmView:
    """Prize equities, the pressure between each two players, and one all-in if it is named."""
    with located("stacks"):
        chips = column(stacks)
    with located("payouts"):
        prizes = column(payouts)
    record = icm_record(chips.text, prizes.text, all_in)
    names = chips.labels if len(chips.labels) == len(record.stacks) else ()
    flags = {"stacks": chips.text, "payouts": prizes.text, "all_in": all_in}
    return icm_view(record, names, chips.notes + prizes.notes, proof(record, ["icm"], flags))
