"""`feltwork advise`: what the engine does with each combo, and why."""

from pathlib import Path
from typing import Annotated

import typer

from ...formats.errors import located
from ..engine_flags import DefenceFlag, DonkFlag, LineFlag, PresetFlag, ProfileFlag, assumptions
from ..output import JsonFlag, print_json

app = typer.Typer()


@app.command()
def advise(
    spot: Annotated[Path, typer.Argument(help="A spot file, on the river.")],
    line: LineFlag = "",
    profile: ProfileFlag = None,
    hand: Annotated[str, typer.Option(help='List each of these combos: "AQs,KhJh".')] = "",
    preset: PresetFlag = "default",
    donk_bets: DonkFlag = False,
    defence: DefenceFlag = 1.0,
    json: JsonFlag = False,
) -> None:
    """The engine's strategy for the player to act, with a reason for each combo."""
    from ...cards.ranges import parse_range
    from ...engine.advice import advise
    from ...tree.spot import read_spot
    from ..advice_report import print_advice

    with located("hand"):
        listed = parse_range(hand) if hand else None
    rules = assumptions(preset, donk_bets, defence)
    advice = advise(read_spot(spot), line, profile or (), rules)
    if json:
        print_json(advice)
    else:
        print_advice(advice, listed)
