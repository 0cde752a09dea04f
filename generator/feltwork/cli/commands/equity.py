"""`feltwork equity`: all-in equity of hands and ranges."""

from typing import Annotated

import typer

from ..flags import typed_or_saved
from ..output import JsonFlag, console, plain_table, print_json, progress

app = typer.Typer()

_LONGEST_RANGE, _LONGEST_FRACTION = 24, 21


@app.command()
def equity(
    ranges: Annotated[list[str], typer.Argument(help="Two to ten hands, ranges or range files.")],
    board: Annotated[str, typer.Option(help="The flop, turn or river, such as Ks7h2d.")] = "",
    dead: Annotated[str, typer.Option(help="Cards that are out of the deck.")] = "",
    samples: Annotated[int, typer.Option(help="Deals to draw, if too many to count.")] = 1_000_000,
    seed: Annotated[int, typer.Option(help="The seed for those deals.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Each player's share of the pot if all go to showdown."""
    from ...cards.record import equity_record

    ranges = list(map(typed_or_saved.hands, ranges))
    with progress("Dealing") as report:
        record = equity_record(ranges, board, dead, samples, seed, lambda done: report(done, ""))
    if as_json:
        print_json(record)
        return
    extra = {}
    if record.error:
        extra["Error"] = [f"±{error:.3%}" for error in record.error]
    elif record.exact and all(len(str(share)) <= _LONGEST_FRACTION for share in record.exact):
        extra["Exact"] = [str(share) for share in record.exact]
    table = plain_table("Range", "Equity", *extra, "Wins", "Ties")
    for player, text in enumerate(record.ranges):
        table.add_row(
            text if len(text) <= _LONGEST_RANGE else text[: _LONGEST_RANGE - 1] + "…",
            f"{record.equity[player]:.2%}",
            *(column[player] for column in extra.values()),
            f"{record.wins[player]:.2%}",
            f"{record.ties[player]:.2%}",
        )
    console.print(table, "")
    where = f"on {record.board}" if record.board else "before the flop"
    if record.dead:
        where += f", with {record.dead} dead"
    if record.exact:
        console.print(f"Exact, {where}.")
    else:
        console.print(f"Sampled, {where}: {samples:,} deals, seed {seed}; ± is one standard error.")
    for note in record.notes:
        console.print(f"Note: {note}.")
