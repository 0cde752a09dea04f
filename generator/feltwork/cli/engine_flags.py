"""The flags that `advise` and `grade` share."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..engine.assumptions import Assumptions, preset
from ..formats.errors import located

if TYPE_CHECKING:
    from ..tree.spot import Spot

LineFlag = Annotated[str, typer.Option(help='The actions so far, at any sizes: "x b60%".')]
ProfileFlag = Annotated[
    list[str] | None,
    typer.Option(help="SEAT=tight or loose, passive or aggressive: ip=loose,passive. Repeatable."),
]
PresetFlag = Annotated[str, typer.Option(help="The rules' numbers: default or classic.")]
DonkFlag = Annotated[
    bool, typer.Option("--donk-bets", help="Let the first player bet into the aggressor.")
]
DefenceFlag = Annotated[
    float, typer.Option(help="From 0.8 to 1.2: a factor on how much of a range answers a bet.")
]


def assumptions(name: str, donk_bets: bool, defence: float) -> Assumptions:
    """A preset, as the flags change it."""
    return replace(preset(name), donk_bets=donk_bets, defence=defence)


def read_engine_spot(path: Path) -> "Spot":
    """A spot file that the engine can play. If it cannot, the error names the file."""
    from ..engine.situation import check_street
    from ..engine.stakes import Stakes
    from ..tree.spot import read_spot

    with located(file=path):
        spot = read_spot(path)
        check_street(spot)
        Stakes(spot)
    return spot
