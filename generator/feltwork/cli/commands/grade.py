"""`feltwork grade`: what the engine's strategy loses against the solver."""

import typer

from ..flags.engine import EngineFlags, takes_engine_flags
from ..output import JsonFlag, console, plain_table, print_json, progress

app = typer.Typer()


@app.command()
@takes_engine_flags
def grade(flags: EngineFlags, json: JsonFlag = False) -> None:
    """The EV that each player loses on a street by following the engine, if the other knows it.

    The line must end at the start of that street. Hands that you paint are graded with the rest.
    A river takes a moment, a turn seconds and a flop minutes.
    """
    from ...engine.grading.grade import grade_line
    from ...solver.jobs import usable_cores
    from ..flags.engine_request import play_from_the_flop

    postflop = play_from_the_flop(flags)
    with progress("Solving") as show:
        result = grade_line(postflop, usable_cores(), show)
    if json:
        print_json(result)
        return
    table = plain_table("Seat", "Solver's EV (bb)", "Engine's loss (bb)")
    for name, (seat, loss) in zip(postflop.situation.state.names, result.loss.items(), strict=True):
        table.add_row(name, f"{result.value[seat]:.3f}", f"{loss:.3f}")
    console.print(table)
    console.print(
        f"\nTogether {result.total:.3f} bb, {result.total_pct:.1f}% of the pot. "
        f"Bounded: each loss is within {result.error:.3f} bb."
    )
