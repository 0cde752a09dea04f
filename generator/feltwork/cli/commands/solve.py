"""`feltwork solve`: the equilibrium of a heads-up flop, turn or river."""

import math
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from ...formats.errors import InputError
from ..flags.blame import blaming
from ..output import JsonFlag, console, errors, print_json, progress

if TYPE_CHECKING:
    from ...solver.postflop.solver import Progress

app = typer.Typer()

_INTERRUPTED = 130
_FLAGS = ("target", "threads", "max_iterations", "runouts", "line", "memory")


@app.command()
def solve(
    spot_file: Annotated[Path, Argument(metavar="SPOT", help="A spot file.")],
    target: Annotated[float, Option(help="Exploitability to reach, in % of the pot.")] = 0.1,
    threads: Annotated[int | None, Option(help="Default: one for each core.")] = None,
    line: Annotated[str, Option(help="The decision to show, such as 'x b8 c 9c'.")] = "",
    max_iterations: Annotated[int, Option(help="Stop here, even short of the target.")] = 10_000,
    checkpoint: Annotated[
        Path | None, Option(help="Keep the solve in this file, and go on from it if it exists.")
    ] = None,
    certificate: Annotated[
        Path | None, Option(help="Write a turn or river's strategies here, for feltwork verify.")
    ] = None,
    runouts: Annotated[
        int | None, Option(help="Deal only this many cards a street: quick, but sampled.")
    ] = None,
    memory: Annotated[float | None, Option(help="The most GB to use. Default: all free.")] = None,
    estimate: Annotated[bool, Option("--estimate", help="Only say what memory it needs.")] = False,
    untimed: Annotated[
        bool, Option("--untimed", help="Leave out the time, so that every run prints the same.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Solve a heads-up spot for every combo and runout, with any locks, rake and ICM."""
    from ...solver.certificate import check_certifiable, write_certificate
    from ...solver.jobs import usable_cores
    from ...solver.postflop import solve as solver
    from ...solver.postflop.record import check_line, solve_record
    from ...solver.postflop.room import size_text
    from ...tree.spot import read_spot
    from ..reports.solve import print_report

    spot = read_spot(spot_file)
    threads = min(usable_cores(), solver.MAX_THREADS) if threads is None else threads
    with blaming(spot_file, _FLAGS):
        check_line(spot, line)
        if memory is not None and not 0 < memory < math.inf:
            raise InputError("must be more than 0", "memory")
        if certificate:
            check_certifiable(spot, runouts)
        if estimate:
            size = solver.estimate_memory(spot, threads, runouts)
            if as_json:
                print_json({"format": 1, "memory_bytes": size})
            else:
                console.print(f"Solving this needs about {size_text(size)} of memory.")
            return
        with _stop_requests() as stop, progress("Solving") as show:

            def report(state: "Progress") -> bool:
                gap = f", {state.gap:.2%} of the pot" if state.measured_at else ""
                show(state.share_done(target / 100, max_iterations), f"{state.iterations:,}{gap}")
                return not stop.is_set()

            show(0, "(the first solve on a machine compiles for some seconds)")
            solution = solver.solve(
                spot,
                target,
                threads,
                max_iterations=max_iterations,
                runouts=runouts,
                checkpoint=checkpoint,
                memory_limit=None if memory is None else int(memory * 1e9),
                report=report,
            )
        record = solve_record(solution, line, timed=not untimed)
    if certificate:
        write_certificate(solution, certificate)
    if as_json:
        print_json(record)
    else:
        print_report(solution, record)
    if stop.is_set() and not solution.converged:
        later = (
            "The same command goes on from here." if checkpoint else "--checkpoint keeps a solve."
        )
        errors.print(f"Stopped after {solution.iterations:,} iterations. {later}")
        raise typer.Exit(_INTERRUPTED)
    if target and not solution.converged:
        errors.print(f"The target of {target:g}% was not reached in {max_iterations:,} iterations.")


@contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """Ctrl-C, or a polite kill, asks to stop after this iteration. A second one is not asked."""
    stop = threading.Event()
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def ask(*_: object) -> None:
        stop.set()
        restore()

    for number in before:
        signal.signal(number, ask)
    try:
        yield stop
    finally:
        restore()
