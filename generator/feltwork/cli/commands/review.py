"""`feltwork review`: from a hand in a history to its worksheet."""

from pathlib import Path
from typing import Annotated

import typer

from ...formats.errors import located, quoted
from ..output import JsonFlag, console, print_json

app = typer.Typer()


@app.command()
def review(
    file: Annotated[Path, typer.Argument(help="A hand history, or a folder or zip of them.")],
    folder: Annotated[Path, typer.Argument(help="A new folder, such as worksheets/my-hand.")],
    hand: Annotated[
        str, typer.Option(help="The site's number of the hand. Default: the hero's largest pot.")
    ] = "",
    seat: Annotated[str, typer.Option(help="The reader's seat. Default: the file's hero.")] = "",
    tree: Annotated[
        Path | None, typer.Option(help="A tree spec. Default: the default sizes, at this table.")
    ] = None,
    names: Annotated[bool, typer.Option("--names", help="Keep the players' names.")] = False,
    json: JsonFlag = False,
) -> None:
    """Make a worksheet of a hand that was played: its pot, its prices, and what the play cost."""
    from ...formats.text import read_json
    from ...sheets.folder.generate import generate_in_course, new_folder
    from ...sheets.kinds.hand_review.from_history import KIND, choose_among, review_fixture
    from ...sheets.record import build_record
    from ..flags.history_file import open_hands

    with open_hands([file], names) as (hands, _):
        ledger, count = choose_among(hands, hand)
    fixture = review_fixture(ledger, seat)
    # Nothing is written until the hand, and then the tree, are known to work.
    with located(file=f"{ledger.source.file}: the hand at line {ledger.source.line}"):
        build_record({"format": 1, "kind": KIND, **fixture})
    if tree:
        fixture["tree"] = read_json(tree)
        with located(file=tree):
            build_record({"format": 1, "kind": KIND, **fixture})
    new_folder(KIND, folder, fixture)
    generate_in_course(folder)
    if json:
        print_json({"folder": str(folder), "hand": ledger.source.id, "hero": fixture["hero"]})
        return
    if count > 1 and not hand:
        chosen = quoted(ledger.source.id)
        console.print(f"Of {count:,} hands, this is {chosen}. Choose another with --hand.")
    console.print(f"Wrote {folder / 'worksheet.html'}, for {fixture['hero']}.", soft_wrap=True)
