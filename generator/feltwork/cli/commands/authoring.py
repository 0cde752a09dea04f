"""`feltwork names` and `schema`: help with writing a lesson, a paper or a fixture."""

from pathlib import Path
from typing import Annotated

import typer

from ..output import JsonFlag, console, plain_table, print_json

app = typer.Typer()

_LONGEST_VALUE = 60


@app.command()
def names(
    folder: Annotated[Path, typer.Argument(help="A generated worksheet.")],
    every: Annotated[
        bool, typer.Option("--all", help="List every item of a list, and not just the first.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """List a worksheet's results, questions and pictures, as a lesson or a paper names them."""
    from ...sheets.names import names_in
    from ...site.worksheets import read_worksheet

    found = names_in(read_worksheet(folder).files, every)
    if json:
        print_json(found)
        return
    results = plain_table("result", "value", labels=2)
    for name, value in found.results.items():
        text = "none" if value is None else str(value)
        results.add_row(name, text[:_LONGEST_VALUE] + "…" * (len(text) > _LONGEST_VALUE))
    questions = plain_table("question", "asks", "answer", labels=3)
    questions.columns[0].no_wrap = True
    for asked in found.questions:
        questions.add_row(asked.name, asked.prompt, asked.answer)
    console.print(results, "", questions, "", f"pictures: {', '.join(found.pictures)}")


@app.command()
def schema(
    out: Annotated[Path | None, typer.Option(help="Write it to this file.")] = None,
    json: JsonFlag = False,
) -> None:
    """Print the JSON Schema of inputs.json, for every kind, so that an editor can complete one."""
    from ...formats.atomic import write_file
    from ...formats.records import json_text
    from ...sheets.schema import fixture_schema

    if not out:
        print_json(fixture_schema())
        return
    write_file(out, json_text(fixture_schema()))
    if json:
        print_json({"file": str(out)})
    else:
        console.print(f"Wrote {out}", soft_wrap=True)
