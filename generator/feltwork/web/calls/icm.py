"""The ICM tool: `feltwork icm`, with each player's share of the chips beside that of the prizes."""

from ...formats.errors import located
from ...formats.lists.reader import read_bounties, read_prizes, read_stacks
from ...icm.record import listed_record
from ..views.icm import IcmView, icm_view
from ..views.parts.pasted import proof_with_lists

__all__ = ["show"]


def show(
    stacks: str = "", payouts: str = "", all_in: str = "", bounties: str = "", knockout: str = ""
) -> IcmView:
    """Prize equities, the pressure between each two players, and one all-in if it is named."""
    with located("stacks"):
        chips = read_stacks(stacks)
    with located("payouts"):
        prizes = read_prizes(payouts)
    with located("bounties"):
        heads = read_bounties(bounties) if bounties.strip() else None
    record = listed_record(chips, prizes, all_in, heads, knockout)
    flags = {"stacks": stacks, "payouts": payouts, "all_in": all_in}
    flags |= {"bounties": bounties, "knockout": knockout}
    lists = {"stacks": chips, "payouts": prizes} | ({"bounties": heads} if heads else {})
    return icm_view(record, proof_with_lists(record, "icm", flags, lists))
