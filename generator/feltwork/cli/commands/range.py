"""`feltwork range`: count a range and draw it."""

from typing import Annotated

import typer

from ...formats.numbers import percent_text, rounded_text, trimmed_text
from ..flags import typed_or_saved
from ..output import JsonFlag, console, plain_table, print_json

app = typer.Typer()


@app.command("range")
def show_range(
    text: Annotated[str, typer.Argument(help='A range, as "TT+,AQs+,AKo:0.5", or its file.')],
    board: Annotated[str, typer.Option(help="Cards to remove, such as Ks7h2d.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Count a range's combos, and show what it holds on a board."""
    from ...cards.deck import COMBO_NAMES, parse_board
    from ...cards.record import range_record
    from ..reports.grid import range_grid

    record = range_record(typed_or_saved.hands(text), board)
    if as_json:
        print_json(record)
        return
    weights = [record.hands.get(name, 0) for name in COMBO_NAMES]
    console.print(range_grid(weights, parse_board(board)), "", sep="\n")
    console.print(record.text, soft_wrap=True)
    count = f"{record.combos:,} combo{'' if record.combos == 1 else 's'}"
    if record.weight != record.combos:
        count += f", {rounded_text(record.weight)} by weight"
    where = f" on {record.board}" if record.board else ""
    console.print(f"{count}: {record.share:.2%} of all hands{where}")
    for heading, classes in (("Made hand", record.made), ("Draw", record.draws)):
        if classes:
            table = plain_table(heading, "Combos", "Share")
            for name, weight in classes.items():
                table.add_row(name, trimmed_text(weight), percent_text(weight / record.weight, 1))
            console.print("", table)
    for note in record.notes:
        console.print(f"Note: {note}.")
