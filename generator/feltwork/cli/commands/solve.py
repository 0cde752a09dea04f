"""`feltwork solve`: the equilibrium of a heads-up flop, turn or river."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from ...formats.errors import InputError, located
from ..flags.blame import blaming
from ..output import JsonFlag, console, errors, print_json, progress
from ..stopping import INTERRUPTED, stop_requests

if TYPE_CHECKING:
    from ...solver.postflop.solution import Solution
    from ...solver.postflop.solver import Progress

app = typer.Typer()

_FLAGS = ("target", "threads", "max_iterations", "runouts", "line", "memory")


@app.command()
def solve(
    spot_file: Annotated[
        Path, Argument(metavar="SPOT", help="A spot file, or a solution that --save wrote.")
    ],
    target: Annotated[
        float | None, Option(help="Exploitability to reach, in % of the pot. Default: 0.1.")
    ] = None,
    threads: Annotated[int | None, Option(help="Default: one for each core.")] = None,
    line: Annotated[str, Option(help="The decision to show, such as 'x b8 c 9c'.")] = "",
    max_iterations: Annotated[int, Option(help="Stop here, even short of the target.")] = 10_000,
    save: Annotated[
        Path | None, Option(help="Write the solution here, to open later in place of the spot.")
    ] = None,
    locks: Annotated[
        Path | None,
        Option(help="Try a file's locks in a saved solution: solves only their subtree."),
    ] = None,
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
    from ...solver.postflop.saved import check_destination, save_solution
    from ...solver.postflop.solution import Solution
    from ...solver.postflop.subtree import locked_subtree, read_locks
    from ..flags.spot_or_solution import read_spot_or_solution
    from ..reports.solve import print_report

    given = read_spot_or_solution(spot_file)
    saved, spot = (given, given.spot) if isinstance(given, Solution) else (None, given)
    threads = min(usable_cores(), solver.MAX_THREADS) if threads is None else threads
    stopped, goal = False, 0.1 if target is None else target
    with blaming(spot_file, _FLAGS):
        check_line(spot, line)
        if memory is not None and not 0 < memory < math.inf:
            raise InputError("must be more than 0", "memory")
        if not 0 <= goal <= 100:
            raise InputError(f"must be from 0 to 100, not {goal:g}", "target")
        if saved:
            _refuse(
                "is for a spot file, and this is a saved solution",
                save=save is not None,
                checkpoint=checkpoint is not None,
                runouts=runouts is not None,
                estimate=estimate,
            )
            runouts = saved.holdem.runouts
        if locks and not saved:
            raise InputError("is for a saved solution; a spot file holds its own locks", "--locks")
        if certificate:
            _refuse("cannot be used with --locks", certificate=locks is not None)
            _refuse(
                "needs a file of its own", certificate=_is_among(certificate, spot_file, checkpoint)
            )
            check_certifiable(spot, runouts)
        if estimate:
            _print_estimate(solver.estimate_memory(spot, threads, runouts), as_json)
            return
        if save:
            _refuse("needs a file of its own", save=_is_among(save, checkpoint, certificate))
            check_destination(save)
        run = partial(solver.solve, spot, runouts=runouts, checkpoint=checkpoint)
        if saved and locks:
            with located(file=locks):
                subtree = locked_subtree(saved, read_locks(locks))
            with located("line"):
                run, line = partial(subtree.solve), subtree.own_line(line)
        if saved and not locks:
            is_within = saved.solver.gap(saved.score) <= goal / 100
            solution = saved if target is None else replace(saved, converged=is_within)
        else:
            limit = None if memory is None else int(memory * 1e9)
            run = partial(run, goal, threads, max_iterations=max_iterations, memory_limit=limit)
            solution, stopped = _watched(run, goal, max_iterations)
        record = solve_record(solution, line, timed=not untimed)
    if save and not stopped:
        save_solution(solution, save)
    if certificate:
        write_certificate(solution, certificate)
    if as_json:
        print_json(record)
    else:
        print_report(solution, record, line)
    if stopped:
        later = (
            "The same command goes on from here." if checkpoint else "--checkpoint keeps a solve."
        )
        unsaved = f" {save} was not written." if save else ""
        errors.print(f"Stopped after {solution.iterations:,} iterations.{unsaved} {later}")
        raise typer.Exit(INTERRUPTED)
    if saved and not locks:
        if target is not None:
            verdict = "meets" if solution.converged else "does not meet"
            errors.print(
                f"Nothing was solved: the saved solution {verdict} the target of {goal:g}%."
            )
    elif goal and not solution.converged:
        errors.print(f"The target of {goal:g}% was not reached in {max_iterations:,} iterations.")


def _is_among(path: Path, *others: Path | None) -> bool:
    return any(
        path.samefile(other)
        if path.exists() and other.exists()
        else path.resolve() == other.resolve()
        for other in others
        if other
    )


def _refuse(cause: str, **given: bool) -> None:
    for flag, is_given in given.items():
        if is_given:
            raise InputError(cause, f"--{flag}")


def _print_estimate(size: int, as_json: bool) -> None:
    from ...solver.postflop.room import size_text

    if as_json:
        print_json({"format": 1, "memory_bytes": size})
    else:
        console.print(f"Solving this needs about {size_text(size)} of memory.")


def _watched(run: Callable[..., "Solution"], target: float, limit: int) -> tuple["Solution", bool]:
    """Solve under a progress bar. Also says whether the user stopped it short of its target."""
    visible = errors.is_terminal
    with stop_requests() as stop, progress("Solving") as show:

        def report(state: "Progress") -> bool:
            if visible:  # updating the bar can cost more than a small river's iterations
                gap = f", {state.gap:.2%} of the pot" if state.measured_at else ""
                show(state.share_done(target / 100, limit), f"{state.iterations:,}{gap}")
            return not stop.is_set()

        show(0, "(the first solve on a machine compiles for some seconds)")
        solution = run(report=report)
    return solution, stop.is_set() and not solution.converged
