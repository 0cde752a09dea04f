"""`feltwork tree`: explore, count, export and import betting trees."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ...formats.atomic import replacing, write_file
from ...formats.errors import InputError, located
from ...formats.lists.reader import read_stacks
from ...formats.numbers import decimal_text, rounded_text
from ...formats.records import json_text
from ...formats.text import read_bytes
from ..output import JsonFlag, console, errors, plain_table, print_json, progress

if TYPE_CHECKING:
    from ...tree.builder import Node
    from ...tree.spec import TreeSpec
    from ...tree.spot import Spot

app = typer.Typer()
tree = typer.Typer(help="Explore, count, export and import betting trees.", no_args_is_help=True)
app.add_typer(tree, name="tree")

Source = Annotated[
    Path | None, typer.Argument(metavar="[SPEC]", help="A tree spec or a spot; else the defaults.")
]
Players = Annotated[int | None, typer.Option(help="Seats, in place of the spec's (6).")]
Stack = Annotated[str, typer.Option(help="In big blinds (100), or one a seat: 100,40,100.")]
Out = Annotated[Path | None, typer.Option(help="The file to write; else standard output.")]


@tree.command()
def show(
    spec: Source = None,
    players: Players = None,
    stack: Stack = "",
    line: Annotated[str, typer.Option(help='The way to the node: "f f r2.5 c".')] = "",
    json: JsonFlag = False,
) -> None:
    """Show a node: who acts, his actions, and why any other is missing."""
    from ...tree.exchange import unused_overrides
    from ...tree.explore import describe

    source = _source(spec, players, stack)
    _warn(unused_overrides(source))
    with located("line"):
        node = source.tree().follow(line, getattr(source, "board", ()))
    if json:
        print_json(describe(node))
    else:
        _print_node(node)


@tree.command()
def count(
    spec: Source = None,
    players: Players = None,
    stack: Stack = "",
    exact: Annotated[
        bool, typer.Option("--exact", help="Go on counting a large tree, for up to minutes.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Count a tree's nodes on all streets, without building it."""
    from ...tree.estimate import rough_text
    from ...tree.exchange import unused_overrides
    from ...tree.outline import MAX_EFFORT, Outline

    source = _source(spec, players, stack)
    _warn(unused_overrides(source))
    outline = Outline(source.tree())
    with progress("Counting") as report:
        size, whole = outline.count_briefly()
        if exact and not whole and outline.is_worth_going_on:
            errors.print(f"By sampling, {rough_text(outline.sampled)} nodes. Counting on.")
        while exact and not whole and outline.is_worth_going_on:
            size, whole = outline.count_so_far(MAX_EFFORT // 100)
            report(outline.effort / MAX_EFFORT, f"{size.nodes:,} nodes so far")
    counted = f"{size.nodes:,} nodes, of which {size.decisions:,} are decisions"
    if json:
        record = {"nodes": size.nodes, "decision_nodes": size.decisions, "exact": whole}
        print_json(record | {"sampled_nodes": None if whole else outline.sampled})
    elif whole:
        console.print(f"Exactly {counted}.")
    else:
        rough = rough_text(max(outline.sampled, size.nodes))
        console.print(f"At least {counted}; {rough} nodes, by sampling.")
        more = "Add --exact to count on, for up to a few minutes."
        console.print(more if outline.is_worth_going_on else "It is too large to count to the end.")


@tree.command()
def export(
    spec: Source = None,
    players: Players = None,
    stack: Stack = "",
    to: Annotated[Literal["json", "monker", "pio"], typer.Option(help="The format.")] = "json",
    out: Out = None,
    json: JsonFlag = False,
) -> None:
    """Write a tree as canonical JSON or a Monker .tree, or a spot as PioSOLVER's text."""
    from ...tree import exchange

    if out is None and (to == "monker" or json):
        raise InputError(f"is needed with {'--json' if json else '--to monker'}", "--out")
    result = exchange.export(_source(spec, players, stack), exchange.Format(to))
    if out is None:
        sys.stdout.buffer.writelines(result.chunks)
        return _warn(result.notes)
    with replacing(out) as file:
        file.writelines(result.chunks)
        size = file.tell()
    if json:
        return print_json({"bytes": size, "nodes": result.nodes, "notes": result.notes})
    nodes = f"{result.nodes:,} nodes in " if result.nodes else ""
    console.print(f"Wrote {out}: {nodes}{size:,} bytes.", soft_wrap=True)
    return _warn(result.notes)


@tree.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A Monker .tree or .rng, or PioSOLVER's text.")],
    out: Out = None,
    json: JsonFlag = False,
) -> None:
    """Read another tool's file as a tree spec, a spot or a range."""
    from ...cards.ranges import Range, range_text
    from ...tree.exchange import MAX_IMPORT_BYTES, import_file
    from ...tree.spot import Spot

    with located(file=file):
        found, notes = import_file(read_bytes(file, MAX_IMPORT_BYTES), file.name)
    if isinstance(found, Range):
        kind, text = "range", range_text(found) + "\n"
    else:
        kind, text = "spot" if isinstance(found, Spot) else "spec", json_text(found)
    if out:
        write_file(out, text)
    if json:
        return print_json({kind: text.strip() if kind == "range" else found, "notes": notes})
    if out:
        console.print(f"Wrote {out}, a {kind}.", soft_wrap=True)
    else:
        sys.stdout.buffer.write(text.encode())
    return _warn(notes)


def _source(path: Path | None, players: int | None, stack: str) -> "TreeSpec | Spot":
    from ...tree.exchange import read_source
    from ...tree.spec import TreeSpec

    source = read_source(path) if path else TreeSpec()
    if players is None and not stack:
        return source
    if not isinstance(source, TreeSpec):
        raise InputError("--players and --stack change a tree spec, and this is a spot file")
    with located("stack"):
        stacks = read_stacks(stack).amounts if stack else ()
    return replace(source, table=source.table.reseated(players, stacks))


def _warn(notes: list[str]) -> None:
    sys.stdout.flush()
    for note in notes:
        errors.print(f"Note: {note}.")


def _print_node(node: "Node") -> None:
    from ...table.line import action_words
    from ...tree.explore import describe, ending

    view = describe(node)
    facts = [f"{view.street.capitalize()}, pot {decimal_text(view.pot)}"]
    facts += [f"{decimal_text(view.to_call)} to call"] * bool(view.to_call)
    facts += [] if view.spr is None else [f"SPR {rounded_text(view.spr)}"]
    console.print(", ".join(facts) + ".")
    stacks = ", ".join(f"{seat} {decimal_text(chips)}" for seat, chips in view.stacks.items())
    console.print(f"Behind: {stacks}.")
    if view.actor is None:
        console.print(ending(node) + " Add / or the cards to go on." * node.is_deal)
        return
    table = plain_table("token", f"{view.actor}, {view.position}", "why", labels=3)
    why = ({"c": "a cold call"} if view.cold_call else {}) | view.why
    for token in view.actions:
        table.add_row(token, action_words(token), why.get(token, ""))
    for token, reason in view.missing.items():
        table.add_row("-", f"No {action_words(token).lower()}", reason, style="dim")
    console.print()
    console.print(table)
