"""Files in and out: which kind a file is, and what each format cannot hold."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from ..cards.ranges import Range
from ..formats.errors import InputError, located, quoted
from ..formats.records import json_text, load
from ..formats.text import MAX_FILE_BYTES, decode, parse_json, read_json
from .monker_export import MonkerExport
from .monker_import import import_range, import_tree
from .pio import import_pio, pio_text
from .spec import TreeSpec, load_spec
from .spot import Spot

MAX_IMPORT_BYTES = 110_000_000
UNVERIFIED = "the format is inferred from sample files: verify an import in Monker before bulk use"


class Format(Enum):
    JSON = "json"
    MONKER = "monker"
    PIO = "pio"


@dataclass(frozen=True)
class Export:
    chunks: Iterable[bytes]
    notes: list[str]
    nodes: int | None = None


def load_source(data: object) -> TreeSpec | Spot:
    """A tree spec, or a spot, which is told by its board or its ranges."""
    is_spot = isinstance(data, dict) and ("board" in data or "ranges" in data)
    return load(Spot, data) if is_spot else load_spec(data)


def read_source(path: Path) -> TreeSpec | Spot:
    with located(file=path):
        return load_source(read_json(path))


def unused_overrides(source: TreeSpec | Spot) -> list[str]:
    unused = {} if isinstance(source, Spot) else source.unused_overrides
    return [f"the override at {quoted(o.line)} is not used: {why}" for o, why in unused.items()]


def export(source: TreeSpec | Spot, to: Format) -> Export:
    notes = unused_overrides(source)
    if to is Format.JSON:
        return Export([json_text(source).encode()], notes)
    if to is Format.PIO:
        if not isinstance(source, Spot):
            raise InputError("PioSOLVER's text needs a board and ranges, so give it a spot file")
        text, notes = pio_text(source)
        return Export([text.encode()], notes)
    lost: dict[str, object]
    if isinstance(source, Spot):
        lost = {"board or ranges": True, "rake": source.rake, "locks": source.locks}
        lost["tournament"] = source.tournament
    else:
        lost = {"rake": source.table.rake}
    notes += [f"the file holds no {name}" for name in lost if lost[name]]
    monker = MonkerExport(source.tree())
    return Export(monker.chunks(), [*notes, *monker.notes, UNVERIFIED], monker.nodes)


def import_file(data: bytes, name: str) -> tuple[TreeSpec | Spot | Range, list[str]]:
    """What a file holds, told by its content, and what could not be kept of it."""
    is_binary = data.startswith((b"\0\0\0", b"PK\3\4")) and not data.startswith(b"\0\0\xfe\xff")
    if is_binary or name.lower().endswith(".tree") or len(data) > MAX_FILE_BYTES:
        return import_tree(data)
    if not (text := decode(data).strip()):
        raise InputError("is empty")
    if text.startswith("{") or name.lower().endswith(".json"):
        return load_source(parse_json(text)), []
    if "#Range0#" in text or "#Board#" in text or text.startswith(("#Type#", "#TreeBuilding#")):
        return import_pio(text)
    if name.lower().endswith(".rng") or text.split()[:1] == ["AA"]:
        return import_range(text, name)
    raise InputError("is not a tree spec, a spot, a Monker .tree or .rng, or PioSOLVER's tree text")
