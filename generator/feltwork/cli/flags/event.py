"""The flags that describe a tournament table: its stacks, blinds, prizes and bounties."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from ...formats.errors import InputError
from ...formats.lists.reader import Listed
from . import typed_or_saved

if TYPE_CHECKING:
    from ...solver.preflop.tournament.written import Written

StacksFlag = Annotated[str, Option(help="One a seat, in acting order: 12,8,20.")]
BlindsFlag = Annotated[str, Option(help="To give every amount in chips: 500/1000.")]
AnteFlag = Annotated[str, Option(help="Paid by every seat.")]
BbAnteFlag = Annotated[str, Option(help="Paid by the big blind alone.")]
PayoutsFlag = Annotated[str, Option(help="Prizes, to play for ICM: 50,30,20.")]
OthersFlag = Annotated[str, Option(help="With prizes: the stacks at other tables.")]
LeftFlag = Annotated[str, Option(help="Players left. Those not listed hold the mean stack.")]
FieldFlag = Annotated[
    int | None, Option(help="With --left: the entrants, for the usual prizes in buy-ins.")
]
BountiesFlag = Annotated[str, Option(help="The whole bounty on each head, or one for all.")]
KnockoutFlag = Annotated[
    str, Option(help="regular (the default), progressive, or mystery with the bounties left.")
]
BountyModelFlag = Annotated[str, Option(help="proportional (the default), or power.")]


def written_flags(field: int | None, **texts: str) -> "Written":
    """Read the lists among the flags, and say what was read."""
    from ...solver.preflop.tournament.written import Written

    lists = {n: typed_or_saved.stacks(texts[n], n) for n in ("stacks", "others") if texts[n]}
    if texts["payouts"]:
        lists["payouts"] = typed_or_saved.prizes(texts["payouts"])
    if texts["bounties"]:
        lists["bounties"] = typed_or_saved.bounties(texts["bounties"])
    typed_or_saved.tell(lists)
    if field is not None:
        usual = _usual_prizes(field, texts["left"])
        lists.setdefault("payouts", usual)
    return Written(texts, lists)


def _usual_prizes(field: int, left: str) -> Listed:
    from ...engine.assumptions import Assumptions
    from ...engine.tournament import TournamentStatus, usual_payouts
    from ...formats.records import load

    if not left:
        raise InputError("is needed with --field", "left")
    load(TournamentStatus, {"field": field, "left": left})
    return Listed(usual_payouts(field, Assumptions().paid_share))
