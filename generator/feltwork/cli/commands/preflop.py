"""`feltwork preflop`: export ranges and spots, solve a tree spec, and rebuild the library."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ...formats.atomic import write_file
from ...formats.errors import InputError, located
from ...formats.records import json_text
from ..flags import event
from ..flags.jobs import SchedulerFlag, WorkersFlag
from ..flags.preflop import PlayersFlag, SolutionFlag, StackFlag, TableFlag, chosen_solution
from ..output import JsonFlag, console, errors, print_json, progress

app = typer.Typer()
preflop = typer.Typer(help="Export, solve and rebuild preflop solutions.", no_args_is_help=True)
app.add_typer(preflop, name="preflop")


@preflop.command("range")
def export_range(
    line: Annotated[str, Option(help='Up to and with the action to export: "f f r2".')],
    table: TableFlag = None,
    players: PlayersFlag = None,
    stack: StackFlag = "",
    solution: SolutionFlag = None,
    seat: Annotated[str, Option(help="Whose range. Default: the last to act.")] = "",
    notation: Annotated[
        str, Option(help="compact, pio, gto+, monker, combos, or plain for no weights.")
    ] = "compact",
    json: JsonFlag = False,
) -> None:
    """Print the hands with which a seat plays a line, for pasting into another tool."""
    from ...solver.preflop.classes import range_share
    from ...solver.preflop.export import exported
    from ...solver.preflop.handover import seat_range

    solved, note = chosen_solution(table, players, stack, solution)
    name, weights, warning = seat_range(solved, line, seat)
    with located("notation"):
        text = exported(weights, notation.lower())
    notes = [sentence for sentence in (note, warning) if sentence]
    if json:
        share = round(range_share(weights), 6)
        print_json({"format": 1, "seat": name, "share": share, "range": text, "notes": notes})
        return
    for sentence in notes:
        errors.print(sentence)
    console.print(text, soft_wrap=True)


@preflop.command()
def spot(
    line: Annotated[str, Option(help='The preflop betting and the flop: "r2 f c Ks7h2d".')],
    table: TableFlag = None,
    players: PlayersFlag = None,
    stack: StackFlag = "",
    solution: SolutionFlag = None,
    out: Annotated[Path | None, Option(help="The file to write; else standard output.")] = None,
) -> None:
    """Write the spot file of a heads-up flop, with the ranges that the line gives."""
    from ...solver.preflop.handover import flop_spot, to_the_flop

    solved, note = chosen_solution(table, players, stack, solution)
    with located("line"):
        point, board = to_the_flop(solved, line)
        record = flop_spot(point, board)
    for sentence in filter(None, (note, point.warning)):
        errors.print(sentence)
    if out:
        write_file(out, json_text(record))
    else:
        print_json(record)


@preflop.command()
def solve(
    out: Annotated[Path, Option(help="The solution file to write.")],
    spec: Annotated[
        Path | None, Argument(help="A tree spec. Without one, the library's sizes.")
    ] = None,
    stacks: event.StacksFlag = "",
    blinds: event.BlindsFlag = "",
    ante: event.AnteFlag = "",
    bb_ante: event.BbAnteFlag = "",
    payouts: event.PayoutsFlag = "",
    others: event.OthersFlag = "",
    left: event.LeftFlag = "",
    field: event.FieldFlag = None,
    bounties: event.BountiesFlag = "",
    knockout: event.KnockoutFlag = "",
    bounty_model: event.BountyModelFlag = "",
    iterations: Annotated[int, Option(min=1, max=100_000, help="More for less error.")] = 400,
    json: JsonFlag = False,
) -> None:
    """Solve a tree as far as the flop, for chips or for prizes. `advise --solution` reads it."""
    from ...formats.atomic import replacing
    from ...solver.preflop.solve import solve
    from ...solver.preflop.tournament.event import Prizes
    from ...tree.spec import read_spec
    from ..reports.preflop import print_solved, solved_record

    table = {"stacks": stacks, "blinds": blinds, "ante": ante, "bb_ante": bb_ante}
    prizes = {"payouts": payouts, "others": others, "left": left}
    hunt = {"bounties": bounties, "knockout": knockout, "bounty_model": bounty_model}
    written = event.written_flags(field, **table, **prizes, **hunt)
    tree = written.spec(read_spec(spec) if spec else None)
    played_for = written.event(tree.table.all_stacks)
    worth = Prizes(played_for, tree.table) if played_for else None
    if spec and out.exists() and out.samefile(spec):
        raise InputError("is the spec itself; name another file", "--out")
    # The file is opened first, so that a place that cannot be written costs no solve.
    with replacing(out) as file, progress("Solving") as show, located(file=spec or ""):
        solution = solve(tree, iterations, worth, report=show)
        file.write(solution.to_bytes())
    if json:
        print_json(solved_record(solution))
    else:
        print_solved(solution, out)


@preflop.command()
def rebuild(
    out: Annotated[Path, Option(help="The folder for the library, and for its finished jobs.")],
    refit: Annotated[bool, Option("--refit", help="Solve the model's flops again too.")] = False,
    rounds: Annotated[
        int, Option(min=0, max=100, help="First teach the model this many rounds of new flops.")
    ] = 0,
    workers: WorkersFlag = None,
    scheduler: SchedulerFlag = None,
) -> None:
    """Solve the whole library again, and compare. A stopped run goes on where it was."""
    from ...solver.preflop.rebuild import differing, rebuild

    with progress("Solving") as show:
        files = rebuild(
            out / "jobs",
            refit=refit,
            rounds=rounds,
            workers=workers,
            scheduler=scheduler,
            report=show,
        )
    changed = differing(files)
    for name, content in files.items():
        write_file(out / name, content)
    console.print(f"Wrote {len(files)} files in {out}.", soft_wrap=True)
    if changed:
        console.print(f"These differ from the installed library: {', '.join(changed)}.")
        raise typer.Exit(0 if rounds else 1)
    console.print("They equal the installed library.")
