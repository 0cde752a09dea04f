"""Draw a folder's pages and questions again from its stored record, computing nothing.

The verifier has checked that record by code of its own. It then compares these files with the
folder's, so that no word or stroke can have been changed since they were written.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import fields
from fractions import Fraction
from typing import Any

from ..formats.records import load
from .class_sets.drawing import Variant
from .class_sets.files import HEADER, PARTS, VARIANTS, Collection, Header
from .kind import find_kind
from .kinds.paper.sources import NAMED, PAPER, Sheet
from .page.render import render_pages
from .record import RESULTS, Record, questions_of, quiz_file

# No person writes so long a fraction, so the reader of people's numbers would refuse it.
_LONG_FRACTION = re.compile(r"(?=.{25})-?\d+(/\d+)?")


def redraw(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files that hold words, for a worksheet or a class set."""
    if HEADER in files:
        return _class_set(files)
    stored = json.loads(files[RESULTS])
    parts = [name for name in stored["attachments"] if stored["kind"] == PAPER and name != NAMED]
    record = stored_record(stored, {name: _sheet(files[name]) for name in parts})
    drawn = render_pages(record) | quiz_file(record)
    return {name: text.encode() for name, text in drawn.items()}


def _class_set(files: Mapping[str, bytes]) -> dict[str, bytes]:
    header = load(Header, json.loads(files[HEADER]))
    collection = Collection(header.students)
    sheets = list(map(_sheet, files.get(PARTS, b"").splitlines()))
    for index, line in enumerate(files[VARIANTS].splitlines()):
        variant = json.loads(line)
        attached = variant["attachments"]
        parts = {name: sheets[number - 1] for name, number in attached.items() if sheets}
        record = stored_record(variant["record"] | {"attachments": attached | parts}, parts)
        collection.add(Variant(index, variant["inputs"], record, questions_of(record)))
    made = collection.files(record, header.seed)
    return {name: data for name, data in made.items() if not name.endswith(".py")}


def _sheet(data: bytes) -> Sheet:
    stored = json.loads(data)
    return Sheet.of(stored_record(stored["record"] | {"attachments": stored["attachments"]}))


def stored_record(stored: dict[str, Any], parts: Mapping[str, Sheet] | None = None) -> Record:
    """`parts` are a paper's, by the names of their files."""
    written = _exact(stored["results"])
    if parts:
        for part in written["parts"]:
            part["worksheet"] = parts[f"part-{part['number']}.json"]
    results: Any = load(find_kind(stored["kind"]).results, written)
    head = {field.name: stored[field.name] for field in fields(Record)}
    return Record(**head | {"results": results})


def _exact(data: Any) -> Any:
    """Stored numbers as fractions, which `load` takes as they are."""
    if isinstance(data, dict):
        return {key: _exact(part) for key, part in data.items()}
    if isinstance(data, list):
        return list(map(_exact, data))
    is_long = isinstance(data, str) and _LONG_FRACTION.fullmatch(data)
    return Fraction(data) if is_long or isinstance(data, float) else data
