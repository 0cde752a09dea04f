"""`feltwork init` and `site`: a course folder, and its web site."""

from pathlib import Path
from typing import Annotated

import typer

from ..output import JsonFlag, console, errors, print_json

site = typer.Typer(no_args_is_help=True)
app = typer.Typer()
app.add_typer(site, name="site", help="Build the course's web site, or look at it while you write.")


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    name: Annotated[str, typer.Option(help="The site's name.")] = "My poker course",
    json: JsonFlag = False,
) -> None:
    """Start a course of your own: a worksheet, its lesson, the table and the trainer."""
    from ...site.course import start_course

    files = start_course(folder, name)
    if json:
        print_json({"folder": str(folder), "files": [str(path) for path in files]})
    else:
        console.print(
            f"Started a course in {folder}. There, run: feltwork site serve", soft_wrap=True
        )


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
