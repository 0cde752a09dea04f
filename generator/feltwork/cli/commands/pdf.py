"""`feltwork pdf`: a worksheet, a class set or the whole course, ready to print."""

from pathlib import Path
from typing import Annotated

import typer

from ...formats.errors import InputError, quoted
from ..output import JsonFlag, console, print_json, progress

app = typer.Typer()


@app.command()
def pdf(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Worksheets or class sets. Default: all of worksheets/, as a workbook."
        ),
    ] = None,
    workbook: Annotated[
        Path | None, typer.Option(help="Bind the worksheets into this one file.")
    ] = None,
    title: Annotated[str, typer.Option(help="The workbook's.")] = "Workbook",
    paper: Annotated[str, typer.Option(help="A4 or Letter.")] = "A4",
    one_sided: Annotated[
        bool, typer.Option("--one-sided", help="Give a class set no spare pages for duplex.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Write each folder's PDF beside its HTML, or bind several worksheets into a workbook."""
    from ...formats.atomic import replacing, write_file
    from ...sheets.folder.generate import find_folders
    from ...site.printing import PAPERS, folder_pdfs, workbook_pdf

    if (paper := paper.capitalize()) not in PAPERS:
        raise InputError(f"{quoted(paper)} is not {' or '.join(PAPERS)}", "paper")
    if not (chosen := folders or find_folders(Path())):
        raise InputError("holds no worksheet; start one with `feltwork new`", file="worksheets")
    written = []
    with progress("Printing") as report:
        if workbook or not folders:
            written.append(workbook := workbook or Path("workbook.pdf"))
            if workbook.suffix.lower() != ".pdf":
                raise InputError("must end in .pdf", "workbook")
            with replacing(workbook) as file:
                file.write(workbook_pdf(chosen, title, paper, report))
        for folder in () if workbook else chosen:
            for name, content in folder_pdfs(folder, paper, report, one_sided):
                write_file(folder / name, content)
                written.append(folder / name)
    if json:
        print_json({"files": [str(path) for path in written]})
    else:
        console.print("\n".join(f"Wrote {path}" for path in written), soft_wrap=True)
