"""`feltwork tables`: the table formats of the preflop library, and solving a new one."""

from typing import Annotated

import typer
from typer import Option

from ...formats.errors import InputError
from ..flags.jobs import SchedulerFlag, WorkersFlag
from ..output import JsonFlag, console, errors, plain_table, print_json, progress

app = typer.Typer()


@app.command()
def tables(
    solve: Annotated[
        str, Option(metavar="ID", help="First solve this folder of the library, in place.")
    ] = "",
    workers: WorkersFlag = None,
    scheduler: SchedulerFlag = None,
    json: JsonFlag = False,
) -> None:
    """List the tables that `--table` can name: the library's, and those in tables/."""
    from ...engine.preflop.charts import playable_table
    from ...solver.preflop.course_tables import table_files
    from ...solver.preflop.tables import table_formats

    if solve:
        _solve(solve, workers, scheduler)
    found = list(table_formats())
    for path in table_files().values():
        try:
            found.append(playable_table(path))
        except InputError as error:
            errors.print(str(error))
    if json:
        keys = ("id", "name", "players", "default", "ante", "rake", "stacks")
        listed = [{key: getattr(table, key) for key in keys} for table in found]
        print_json({"format": 1, "tables": listed})
        return
    shown = plain_table("id", "table", "ante and rake", "stacks, bb")
    for table in found:
        stacks = " to ".join(map(str, sorted({table.stacks[0], table.stacks[-1]})))
        shown.add_row(table.id, table.name, table.terms, stacks)
    console.print(shown)


def _solve(name: str, workers: int | None, scheduler: str | None) -> None:
    from pathlib import Path
    from tempfile import TemporaryDirectory

    from ...formats.atomic import write_file
    from ...solver.jobs import run_jobs
    from ...solver.preflop.library import manifests
    from ...solver.preflop.packing import LIBRARY
    from ...solver.preflop.rebuild import table_jobs
    from ...solver.preflop.tables import table_formats, unsolved_format

    jobs = table_jobs(unsolved_format(name))
    with TemporaryDirectory() as store, progress("Solving") as show:
        solved = run_jobs(jobs, Path(store), workers=workers, scheduler=scheduler, report=show)
    files = {job.label: content for job, content in zip(jobs, solved, strict=True)}
    for path, content in (files | manifests(files)).items():
        write_file(LIBRARY / path, content)
    table_formats.cache_clear()
