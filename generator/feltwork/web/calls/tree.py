"""The tree builder: the `feltwork tree` commands, worded for a page.

The page holds a spec as its differences from the defaults, and passes that to every call.
"""

import base64
import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from math import inf

from ...cards.ranges import Range, range_text
from ...formats.errors import located
from ...formats.records import json_text
from ...tree import exchange
from ...tree.editing import with_edit, without_edits
from ...tree.estimate import rough_text
from ...tree.form import with_fields
from ...tree.outline import Outline
from ...tree.spec import TreeSpec, load_spec
from ...tree.spot import Spot
from ..typed import typed_size
from ..views.encoding import Json
from ..views.tree import CountView, ExportView, TreeView, UploadView, tree_view

__all__ = ["count", "edit", "export", "forget", "read", "show"]

_SLICE = 100  # decisions worked out in one call, so that a click never waits long for the count
_BLOCK_BYTES = 1 << 20


def show(spec: Json, line: str = "", changes: Mapping[str, str | bool] | None = None) -> TreeView:
    """The form's texts and the nodes along a line, after any `changes` to the form."""
    return tree_view(with_fields(_spec(spec), changes) if changes else _spec(spec), line)


def edit(spec: Json, line: str, at: str, add: str = "", remove: str = "") -> TreeView:
    """Add, remove or replace an action at a node. With neither, undo that node's edits."""
    before = _spec(spec)
    after = (
        with_edit(before, at, typed_size(add), remove)
        if add or remove
        else without_edits(before, at)
    )
    return tree_view(after, line)


def forget(spec: Json, line: str) -> TreeView:
    """Drop the overrides that the tree no longer uses."""
    before = _spec(spec)
    kept = tuple(each for each in before.overrides if each not in before.unused_overrides)
    return tree_view(replace(before, overrides=kept), line)


def count(spec: Json, whole: bool = False) -> CountView:
    """The size so far. Until it is `done`, each call takes the count further."""
    outline = _outline(_spec(spec))
    size, exact = outline.count_so_far(inf if whole else _SLICE)
    done = exact or not outline.is_worth_going_on
    sampled = outline.hopeless_size if done and not exact else None
    nodes = rough_text(sampled) if sampled else f"{'' if exact else 'at least '}{size.nodes:,}"
    return CountView(
        headline=f"{nodes.capitalize()} nodes",
        note=f"{size.decisions:,} decisions" if exact else "too many to count",
        label="exact" if exact else "sampled" if sampled else "bounded",
        done=done,
    )


def export(spec: Json, progress: Callable[[str], None]) -> ExportView:
    """The Monker file, sent through `progress` in blocks of Base64."""
    result = exchange.export(_spec(spec), exchange.Format.MONKER)
    block = bytearray()
    for chunk in result.chunks:
        block += chunk
        if len(block) >= _BLOCK_BYTES:
            progress(base64.b64encode(block).decode())
            block.clear()
    progress(base64.b64encode(block).decode())
    return ExportView(result.nodes, [*_count_notes(_spec(spec), result.nodes), *result.notes])


def _count_notes(spec: TreeSpec, written: int | None) -> list[str]:
    counted = _outline(spec).count_so_far(inf)[0].nodes
    if written in (None, counted):
        return []
    return [
        f"the page counts {counted:,} nodes and the file holds {written:,}: Monker stores sizes "
        "rounded, which shifts later pots, so in some lines a size meets an all-in or another size "
        "where here it does not, or the other way round"
    ]


def read(name: str, content: str) -> UploadView:
    """An uploaded file, in Base64."""
    with located(file=name):
        found, notes = exchange.import_file(base64.b64decode(content), name)
        if isinstance(found, Range):
            return UploadView(notes, range=range_text(found))
        if isinstance(found, Spot):
            notes.append("the builder shows the sizes; spot.json keeps the rest of the spot")
            return UploadView(notes, page=tree_view(_spot_spec(found), ""), spot=json_text(found))
    return UploadView(notes, page=tree_view(found, ""))


def _spot_spec(spot: Spot) -> TreeSpec:
    chips = {"pot": spot.pot / spot.bb, "stack": spot.stack / spot.bb}
    spec = load_spec({"table": {"players": 2, "street": spot.street.label, **chips}})
    return replace(spec, postflop=spot.tree().rules.postflop)


def _spec(data: Json) -> TreeSpec:
    return _parsed(json.dumps(data, sort_keys=True))


@lru_cache(maxsize=4)
def _parsed(text: str) -> TreeSpec:
    return load_spec(json.loads(text))


_counting: list[tuple[TreeSpec, Outline]] = []


def _outline(spec: TreeSpec) -> Outline:
    if not _counting or _counting[0][0] is not spec:
        _counting[:] = [(spec, Outline(spec.tree()))]
    return _counting[0][1]
