"""`feltwork grade`: what the engine's strategy loses against the solver."""

from pathlib import Path
from typing import Annotated

import typer

from ..engine_flags import (
    DefenceFlag,
    DonkFlag,
    LineFlag,
    PresetFlag,
    ProfileFlag,
    assumptions,
    read_engine_spot,
)
from ..output import JsonFlag, console, plain_table, print_json

app = typer.Typer()


@app.command()
def grade(
    spot: Annotated[Path, typer.Argument(help="A spot file, on the river.")],
    line: LineFlag = "",
    profile: ProfileFlag = None,
    preset: PresetFlag = "default",
    donk_bets: DonkFlag = False,
    defence: DefenceFlag = 1.0,
    json: JsonFlag = False,
) -> None:
    """The EV that each player loses by following the engine, if the other knows it."""
    from ...engine.grading import grade

    rules = assumptions(preset, donk_bets, defence)
    result = grade(read_engine_spot(spot), line, profile or (), rules)
    if json:
        print_json(result)
        return
    table = plain_table("Seat", "Solver's EV (bb)", "Engine's loss (bb)")
    for seat, loss in result.loss.items():
        table.add_row(seat, f"{result.value[seat]:.3f}", f"{loss:.3f}")
    console.print(table)
    console.print(
        f"\nTogether {result.total:.3f} bb, {result.total_pct:.1f}% of the pot. "
        f"Bounded: each loss is within {result.error:.3f} bb."
    )
