"""`feltwork generate`, `verify`, `pack`, `new` and `kinds`: worksheets."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ...formats.course import course_around, in_course
from ...formats.errors import InputError
from ..output import JsonFlag, console, errors, plain_table, print_json, progress
from ..stopping import INTERRUPTED, stop_requests

app = typer.Typer()

Folders = Annotated[
    list[Path] | None, typer.Argument(help="Default: all of worksheets/.", show_default=False)
]


@app.command()
def generate(
    folders: Folders = None,
    variants: Annotated[
        int | None, typer.Option(help="Make a class set of this many variants instead.")
    ] = None,
    roster: Annotated[
        Path | None, typer.Option(help="A CSV of students. Make a class set with one for each.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**64, help="Which class set. Default: 1.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The class set's folder. Default: class-sets/NAME-SEED.")
    ] = None,
    solve_again: Annotated[
        bool, typer.Option("--solve-again", help="Solve the flops that a folder has stored, anew.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Build each worksheet's results, pictures and pages from its inputs.json."""
    is_class_set = variants is not None or roster is not None
    if is_class_set and solve_again:
        raise InputError("--solve-again is for a worksheet; leave out --variants and --roster")
    if is_class_set:
        _generate_class_set(folders or [], variants, roster, 1 if seed is None else seed, out, json)
    elif seed is not None or out:
        raise InputError("--seed and --out belong to a class set; add --variants or --roster")
    else:
        _generate_worksheets(folders, solve_again, json)


def _generate_class_set(
    folders: list[Path],
    variants: int | None,
    roster: Path | None,
    seed: int,
    out: Path | None,
    json: bool,
) -> None:
    from ...sheets.class_sets.folder import generate_class_set
    from ...sheets.class_sets.roster import read_roster
    from ...sheets.folder.generate import find_folders

    chosen = folders or find_folders(Path())
    if len(chosen) != 1:
        raise InputError("a class set is made from one worksheet; name its folder")
    students = read_roster(roster) if roster else ()
    with progress("Variants") as report, in_course(course_around(chosen[0])):
        outcome = generate_class_set(chosen[0], variants, seed, out, report, students)
    if json:
        print_json({"folders": [outcome]})
    else:
        console.print(outcome.text(), soft_wrap=True)


@contextmanager
def _watching(folder: Path, notes: Sequence[str]) -> Iterator[Callable[[float, str], bool]]:
    """Show a folder's slow solves: on a bar or, where there is no terminal, a line a tenth."""
    errors.print("\n  ".join([f"{folder}: solving; stop with Ctrl-C, and go on later", *notes]))
    tenths = 0
    with stop_requests() as stop, progress("Solving") as bar:

        def show(share: float, note: str) -> bool:
            nonlocal tenths
            bar(share, note)
            if not errors.is_terminal and int(10 * share) > tenths:
                tenths = int(10 * share)
                errors.print(f"  {tenths}0%: {note}")
            return not stop.is_set()

        yield show


def _generate_worksheets(folders: list[Path] | None, solve_again: bool, json: bool) -> None:
    from ...sheets.folder.generate import (
        course_of,
        find_folders,
        generate_folder,
        write_course_manifest,
    )

    chosen = folders or find_folders(Path())
    if not chosen:
        raise InputError("holds no worksheet; start one with `feltwork new`", file="worksheets")
    outcomes = []
    for folder in chosen:
        try:
            outcomes.append(generate_folder(folder, solve_again, partial(_watching, folder)))
        except KeyboardInterrupt:
            errors.print(f"{folder}: stopped. The same command goes on from here.")
            raise typer.Exit(INTERRUPTED) from None
        except InputError as error:
            errors.print(str(error))
            continue
        if not json:
            console.print(outcomes[-1].text(), soft_wrap=True)
    for root in dict.fromkeys(filter(None, map(course_of, folders))) if folders else [Path()]:
        write_course_manifest(root)
    if len(outcomes) < len(chosen):
        raise typer.Exit(2)
    if json:
        print_json({"folders": outcomes})


@app.command()
def verify(
    folders: Folders = None,
    run_checkers: Annotated[
        bool,
        typer.Option("--run-checkers", help="Also run the check.py of each kind in ./kinds/."),
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Check every number of each worksheet, by code that shares nothing with the generator."""
    from feltcheck.course import summary, verify_course
    from feltcheck.kinds.questions.course import running_checkers
    from feltcheck.reading import UnreadableError

    from ...sheets.redraw import redraw

    try:
        with running_checkers(Path("kinds")) if run_checkers else nullcontext():
            reports = verify_course(Path(), folders or (), redraw)
    except UnreadableError as error:
        raise InputError(str(error)) from None
    if json:
        print_json(summary(reports))
    else:
        console.print("\n".join(report.text() for report in reports), soft_wrap=True)
    if not all(report.ok for report in reports):
        raise typer.Exit(1)


@app.command()
def pack(
    folder: Annotated[Path, typer.Argument(help="A generated worksheet.")],
    out: Annotated[Path, typer.Option(help="The copy: a new or empty folder.")],
    json: JsonFlag = False,
) -> None:
    """Copy a worksheet with the modules that its two scripts need, so that it stands alone."""
    from ...sheets.folder import packing

    written = packing.pack(folder, out)
    if json:
        print_json({"folder": str(out), "written": written})
    else:
        console.print(f"{out}: wrote {len(written)} files, which stand alone", soft_wrap=True)


@app.command()
def new(
    kind: Annotated[str, typer.Argument(help="One of those that `feltwork kinds` lists.")],
    folder: Annotated[Path, typer.Argument(help="Such as worksheets/my-spot.")],
    json: JsonFlag = False,
) -> None:
    """Start a worksheet: write a working inputs.json to edit."""
    from ...sheets.folder.generate import new_folder

    path = new_folder(kind, folder)
    if json:
        print_json({"inputs": str(path)})
    else:
        console.print(
            f"Wrote {path}. Edit it, then run: feltwork generate {folder}", soft_wrap=True
        )


@app.command()
def kinds(json: JsonFlag = False) -> None:
    """List the kinds of worksheet."""
    from ...sheets.kind import find_kind, kind_names

    if json:
        print_json({"kinds": kind_names()})
        return
    table = plain_table("kind", "what it teaches", labels=2)
    for name in kind_names():
        table.add_row(name, find_kind(name).summary)
    console.print(table)
