"""`feltwork icm`: what tournament stacks are worth in prize money."""

from typing import Annotated

import typer

from ..flags import typed_or_saved
from ..flags.event import BountiesFlag, KnockoutFlag
from ..output import JsonFlag, print_json

app = typer.Typer()


@app.command()
def icm(
    stacks: Annotated[str, typer.Option(help="Chips: 5000,3000,2000, 9000,3000x40 or a CSV.")],
    payouts: Annotated[str, typer.Option(help="Prizes from first down: 50,30,20, or a CSV.")],
    all_in: Annotated[str, typer.Option(help="Two players who play all-in, such as 2,1.")] = "",
    bounties: BountiesFlag = "",
    knockout: KnockoutFlag = "",
    as_json: JsonFlag = False,
) -> None:
    """Value tournament stacks by ICM, with bubble factors and bounties."""
    from ...icm.record import listed_record
    from ..reports.icm import print_icm

    chips, prizes = typed_or_saved.stacks(stacks), typed_or_saved.prizes(payouts)
    heads = typed_or_saved.bounties(bounties) if bounties else None
    record = listed_record(chips, prizes, all_in, heads, knockout)
    if as_json:
        typed_or_saved.tell(
            {"stacks": chips, "payouts": prizes} | ({"bounties": heads} if heads else {})
        )
        print_json(record)
    else:
        print_icm(record)
