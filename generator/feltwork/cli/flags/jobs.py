"""The flags of every command that runs a list of jobs."""

from typing import Annotated

import typer

WorkersFlag = Annotated[
    int | None,
    typer.Option("--workers", min=1, help="Local processes to use. Default: one a core."),
]
SchedulerFlag = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead."),
]
