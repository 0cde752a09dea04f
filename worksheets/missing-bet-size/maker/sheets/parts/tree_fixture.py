"""A tree spec inside a fixture."""

from typing import Annotated

from ...formats.errors import InputError
from ...formats.records import Parsed, dump
from ...tree.spec import TreeSpec, load_spec


def printable_tree(data: object) -> TreeSpec:
    """A sheet's answers must follow from the rules that it prints, or that it can name."""
    spec = load_spec(data)
    if spec.overrides:
        raise InputError("a worksheet's tree is given by its sizes and rules alone", "overrides")
    if spec.preflop.jam_or_fold:
        raise InputError("leaves no size to ask about", "preflop.jam_or_fold")
    if spec.table.street != "preflop":
        raise InputError("a worksheet's tree starts preflop", "table.street")
    return spec


SheetTree = Annotated[TreeSpec, Parsed(printable_tree, dump, dict[str, object])]
