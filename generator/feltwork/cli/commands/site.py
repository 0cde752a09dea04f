"""`feltwork init` and `site`: a course folder, and its web site."""

from pathlib import Path
from typing import Annotated

import typer

from ...formats.errors import InputError
from ..output import JsonFlag, console, errors, plain_table, print_json, progress

site = typer.Typer(no_args_is_help=True)
app = typer.Typer()
app.add_typer(site, name="site", help="Build the course's web site, or look at it while you write.")


@app.command()
def init(
    folder: Annotated[Path | None, typer.Argument(help="A new or empty folder.")] = None,
    name: Annotated[str, typer.Option(help="The site's name.")] = "My poker course",
    lesson: Annotated[
        list[str] | None, typer.Option(help="Include our lesson or section of this name, or all.")
    ] = None,
    tool: Annotated[
        list[str] | None, typer.Option(help="Include our tool of this name, or all.")
    ] = None,
    hold_keys: Annotated[
        bool, typer.Option("--hold-keys", help="Publish no worksheet's key.")
    ] = False,
    list_: Annotated[
        bool, typer.Option("--list", help="List our lessons and tools, and start nothing.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Start a course of your own: lessons and their worksheets, the table and the trainer."""
    from ...site.course import Plan, start_course

    if list_:
        _list_library(json)
        return
    if not folder:
        raise InputError("name a new folder for the course")
    with progress("Generating") as report:
        files = start_course(folder, Plan(name, lesson or (), tool or (), hold_keys), report)
    if json:
        print_json({"folder": str(folder), "files": [str(path) for path in files]})
    else:
        console.print(
            f"Started a course in {folder}. There, run: feltwork site serve", soft_wrap=True
        )


def _list_library(json: bool) -> None:
    from ...site.library import offered, source
    from ...site.navigation import read_entry

    sections = {section: offered(section) for section in ("lessons", "tools")}
    if json:
        print_json({section: list(pages) for section, pages in sections.items()})
        return
    table = plain_table("flag", "section", "title", labels=3)
    for section, pages in sections.items():
        for name, page in pages.items():
            title = read_entry(page, source(page)).title
            table.add_row(f"--{section[:-1]} {name}", "".join(page.split("/")[1:-1]), title)
    console.print(table)


@site.command()
def build(json: JsonFlag = False) -> None:
    """Build the site that mkdocs.yml describes, into site/."""
    from ...site.build import build_site

    with errors.status("Building the site"):
        built = build_site()
    for note in built.notes:
        errors.print(note)
    if json:
        print_json(built)
    else:
        console.print(f"Built {built.pages} pages in {built.folder}", soft_wrap=True)


@site.command()
def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port on this computer.")] = 8000,
) -> None:
    """Show the site on this computer, and rebuild it when a page or a worksheet changes."""
    from logging import StreamHandler

    from ...site.build import serve_site

    serve_site(port, StreamHandler())
