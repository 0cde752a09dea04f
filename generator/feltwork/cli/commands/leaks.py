"""`feltwork leaks`: from a student's hands to where he loses, and on to exercises."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from ..flags.jobs import SchedulerFlag, WorkersFlag
from ..output import JsonFlag, console, errors, progress

if TYPE_CHECKING:
    from ...study.leaks.report import LeakReport

app = typer.Typer()


@app.command()
def leaks(
    files: Annotated[list[Path], Argument(help="Hand histories, or folders or zips of them.")],
    hero: Annotated[
        list[str] | None,
        Option(help="A player's name, or a hero's number; repeat it for one student's accounts."),
    ] = None,
    flops: Annotated[
        int, Option(min=0, help="How many of the largest pots to grade after the flop.")
    ] = 40,
    table: Annotated[str | None, Option(help="Grade on this table. Default: the nearest.")] = None,
    top: Annotated[int, Option(min=0, help="How many of the costliest decisions to show.")] = 10,
    worksheet: Annotated[
        Path | None, Option(help="A new folder, for a worksheet of fresh hands on a leak.")
    ] = None,
    leak: Annotated[int, Option(min=1, help="The number of the worksheet's leak.")] = 1,
    site: Annotated[
        str, Option(help="The address of your course's site, for the trainer's links.")
    ] = "http://127.0.0.1:8000/",
    names: Annotated[bool, Option("--names", help="Keep the players' names.")] = False,
    store: Annotated[Path, Option(help="The folder for finished jobs.")] = Path(".cache/leaks"),
    workers: WorkersFlag = None,
    scheduler: SchedulerFlag = None,
    json: JsonFlag = False,
) -> None:
    """Count a player's statistics, grade his decisions, and rank the spots in which he loses."""
    from ...solver.jobs import Job, run_jobs
    from ...solver.preflop.tables import table_format
    from ...study.leaks.postflop import grade
    from ...study.leaks.report import leak_report
    from ...study.leaks.tally import study_hands
    from ..flags.history_file import open_hands
    from ..reports.leaks import print_leaks, print_leaks_json

    def grader(inputs: Sequence[str]) -> list[bytes]:
        with progress("Grading the largest pots") as show:
            jobs = [Job(grade, each) for each in inputs]
            return run_jobs(jobs, store, workers=workers, scheduler=scheduler, report=show)

    only = table_format(table) if table else None
    with open_hands(files, names) as (hands, skipped):
        study = study_hands(hands, hero or (), only)
    report = leak_report(study, skipped, flops, grader, names)
    if json:
        print_leaks_json(report, site)
    else:
        print_leaks(report, site, top)
    if worksheet:
        _write_worksheet(report, leak, worksheet)
        said = f"Wrote and verified {worksheet / 'worksheet.html'}, for leak {leak}."
        (errors if json else console).print(said, soft_wrap=True)


def _write_worksheet(report: "LeakReport", number: int, folder: Path) -> None:
    from feltcheck.course import verify_course

    from ...sheets.folder.generate import generate_in_course, new_folder
    from ...sheets.redraw import redraw
    from ...study.leaks.exercises import worksheet

    kind, keys = worksheet(report, number)
    new_folder(kind, folder, keys)
    generate_in_course(folder)
    for checked in verify_course(Path(), [folder], redraw):
        if not checked.ok:
            errors.print(checked.text())
            raise typer.Exit(1)
