"""`feltwork push-fold`: jam or fold, for chips or for prizes and bounties."""

from typing import Annotated

import typer
from typer import Option

from ...formats.errors import InputError, located
from ..flags import event
from ..output import JsonFlag, print_json, progress

app = typer.Typer()


@app.command("push-fold")
def push_fold(
    stack: Annotated[str, Option(help="Every seat's stack, before antes and blinds.")] = "",
    players: Annotated[int | None, Option(min=2, max=9, help="With --stack (2).")] = None,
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
    line: Annotated[str, Option(help='The decision whose grid is drawn: "f a".')] = "",
    json: JsonFlag = False,
) -> None:
    """Solve jam or fold: heads-up with no ante, unless told otherwise."""
    from ...solver.preflop.push_fold import push_fold_record, written_game
    from ...table.written import with_names
    from ..reports.preflop import print_push_fold

    if bool(stack) == bool(stacks):
        raise InputError("give --stack for equal stacks, or --stacks with one for each seat")
    table = {"stack": stack, "stacks": stacks, "blinds": blinds, "ante": ante, "bb_ante": bb_ante}
    prizes = {"payouts": payouts, "others": others, "left": left}
    hunt = {"bounties": bounties, "knockout": knockout, "bounty_model": bounty_model}
    written = event.written_flags(field, **table, **prizes, **hunt)
    seats = written.stacks() or (written.amount("stack"),) * (players or 2)
    if players not in (None, len(seats)):
        raise InputError(f"lists {len(seats)} for {players} players", "stacks")
    game = written_game(written, seats)
    with located("line"):
        game.spec().tree().follow(line)
    with progress("Solving") as show:
        solution = game.solve(show)
    record = push_fold_record(game, solution)
    if json:
        print_json(with_names(record, written.seated))
        return
    with located("line"):
        point = solution.at(line)
    print_push_fold(record, point)
