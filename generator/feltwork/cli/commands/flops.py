"""`feltwork flops`: one spot over many flops, as tables and a chart."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from ...formats.errors import InputError, located
from ..flags.blame import blaming
from ..flags.jobs import SchedulerFlag, WorkersFlag
from ..output import JsonFlag, console, plain_table, print_json, progress

if TYPE_CHECKING:
    from ...solver.flop_report import FlopReport, Selection
    from ...solver.flops import Flop

app = typer.Typer()

_FLAGS = ("line", "runouts", "scheduler", "target", "workers")


@app.command()
def flops(
    spot_file: Annotated[Path, Argument(metavar="SPOT", help="A spot file that is on a flop.")],
    out: Annotated[Path, Option(help="The folder for the report, and for its finished jobs.")],
    boards: Annotated[str | None, Option(help="Flops, such as 'Ks7h2d,9h8h4c'.")] = None,
    boards_file: Annotated[Path | None, Option(help="A file of flops, one a line.")] = None,
    sample: Annotated[int | None, Option(help="Take a weighted sample of this many.")] = None,
    every: Annotated[bool, Option("--all", help="Take all 1,755 flops.")] = False,
    seed: Annotated[int, Option(help="Which sample.")] = 0,
    line: Annotated[str | None, Option(help="The decision. Default: the first choice.")] = None,
    target: Annotated[float, Option(help="Exploitability to reach, in % of the pot.")] = 0.5,
    runouts: Annotated[
        int | None, Option(help="Deal only this many cards a street: quick, but sampled.")
    ] = None,
    workers: WorkersFlag = None,
    scheduler: SchedulerFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Solve a spot on a list or a sample of flops. A stopped run goes on where it was."""
    from ...formats.atomic import write_file
    from ...sheets.flop_files import flop_files
    from ...solver.flop_report import flop_report
    from ...table.state import Street
    from ...tree.spot import read_spot

    spot = read_spot(spot_file)
    if spot.street is not Street.FLOP:
        raise InputError(
            "must be a flop; each of the report's takes its place", "board", str(spot_file)
        )
    if not 0 < target <= 100:
        raise InputError("must be more than 0, and at most 100", "--target")
    chosen, selection = _chosen(boards, boards_file, sample, every, seed)
    with blaming(spot_file, _FLAGS), progress("Solving") as show:
        report = flop_report(
            spot,
            chosen,
            selection,
            out / "jobs",
            line=line,
            target=target,
            runouts=runouts,
            workers=workers,
            scheduler=scheduler,
            report=show,
        )
    files = flop_files(report)
    for name, text in files.items():
        write_file(out / name, text)
    if as_json:
        print_json(report)
    else:
        _print_report(report)
        console.print(f"Wrote {', '.join(files)} in {out}.", soft_wrap=True)


def _chosen(
    boards: str | None, boards_file: Path | None, sample: int | None, every: bool, seed: int
) -> "tuple[tuple[Flop, ...], Selection]":
    from ...solver.flops import all_flops, parse_flops, sample_flops
    from ..flags.flop_file import typed_flops

    if sum([boards is not None, boards_file is not None, sample is not None, every]) != 1:
        raise InputError("choose the flops with one of --boards, --boards-file, --sample and --all")
    if boards_file is not None:
        with located(file=boards_file):
            return parse_flops(typed_flops(boards_file)), "list"
    if boards is not None:
        with located("--boards"):
            return parse_flops(boards), "list"
    with located("--sample"):
        return (all_flops(), "all") if sample is None else (sample_flops(sample, seed), "sample")


def _print_report(report: "FlopReport") -> None:
    where = f"after {report.line}" if report.line else "at the start"
    console.print(
        f"{report.actor.upper()} {where}, over {len(report.flops):,} flops ({report.label})"
    )
    table = plain_table("texture", "flops", "weight", "OOP equity", "OOP wins", *report.tokens)
    for row in (report.average, *report.textures):
        shares = (row.weight, row.oop_equity, row.oop_value, *row.actions.values())
        table.add_row(row.name, f"{row.flops:,}", *(f"{share:.1%}" for share in shares))
    console.print(table)
    console.print(f"Exploitable for {report.average.exploitability:.2%} of the pot on average.")
    if report.left_out:
        console.print(f"Left out, as the ranges cannot be dealt: {', '.join(report.left_out)}")
