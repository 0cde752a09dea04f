"""`feltwork mark`: a class's responses, marked."""

from pathlib import Path
from typing import Annotated

import typer

from ...formats.errors import quoted
from ..output import JsonFlag, console, errors, plain_table, print_json

app = typer.Typer()

_MOST_QUERIES, _MOST_MISTAKES, _MOST_ABSENT = 20, 5, 20


@app.command()
def mark(
    folder: Annotated[Path, typer.Argument(metavar="SET", help="A class set, or one worksheet.")],
    responses: Annotated[
        Path, typer.Argument(help="A CSV with the columns student, variant, question and answer.")
    ],
    out: Annotated[
        Path | None, typer.Option(help="The folder for the marks. Default: marks/SET.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Mark a class: write a gradebook, each student's feedback and the commonest mistakes."""
    from ...sheets.folder.staging import edited_words
    from ...sheets.marking.files import mark_folder

    marked = mark_folder(folder, responses, out)
    for query in marked.queries[:_MOST_QUERIES]:
        who = f", {quoted(query.student)}" if query.student else ""
        errors.print(f"{responses}: row {query.row}{who}: {query.cause}")
    if more := len(marked.queries[_MOST_QUERIES:]):
        errors.print(f"and {more:,} more, which class.html lists")
    if json:
        print_json(marked)
        return
    table = plain_table("student", "variant", "right", "points")
    for each in marked.students:
        scores = f"{each.right} of {each.of}", f"{each.points} of {each.out_of}"
        table.add_row(each.name, str(each.variant), *scores)
    console.print(table)
    if marked.mistakes:
        table = plain_table("commonest mistakes", "students")
        for mistake in marked.mistakes[:_MOST_MISTAKES]:
            table.add_row(mistake.mistake, str(mistake.students))
        console.print("", table)
    absent = "; ".join(student.name for student in marked.absent[:_MOST_ABSENT])
    if more := len(marked.absent[_MOST_ABSENT:]):
        absent += f"; and {more:,} more, whom class.html lists"
    lines = [f"On the roster, and not marked: {absent}"] * bool(absent) + edited_words(
        marked.edited
    )
    lines.append(f"Wrote the gradebook, the feedback and the class's report in {marked.folder}")
    console.print("", *lines, sep="\n", soft_wrap=True)
