"""Keys that a course holds back: which worksheets, and the little of each that may be published."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ..formats.errors import InputError, quoted, suggestion
from ..sheets.kinds.paper.sources import NAMED
from .worksheets import Worksheet

SHEET = "worksheet.html"
KEY = '<section class="page" id="key">'


def holding(worksheets: Sequence[Worksheet], option: object) -> list[Worksheet]:
    """`option` is the plugin's `hold_keys`. A held worksheet keeps nothing but its questions."""
    held = _with_papers(_named(option, [sheet.name for sheet in worksheets]), worksheets)
    return [_questions_only(sheet) if sheet.name in held else sheet for sheet in worksheets]


def _named(option: object, known: Collection[str]) -> set[str]:
    if isinstance(option, bool):
        return set(known if option else ())
    if not isinstance(option, list):
        raise InputError("must be true, false or a list such as [pot-odds, outs]", "hold_keys")
    for name in map(str, option):
        if name not in known:
            cause = f"there is no generated worksheet {quoted(name)}; {suggestion(name, known)}"
            raise InputError(cause, "hold_keys")
    return set(map(str, option))


def _with_papers(held: set[str], worksheets: Sequence[Worksheet]) -> set[str]:
    """A paper has the answers of the worksheets that it names, and they have its."""
    parts = {
        sheet.name: set(json.loads(sheet.files[NAMED])["fixtures"])
        for sheet in worksheets
        if sheet.about.kind == "paper" and NAMED in sheet.files
    }
    held = held.union(*(named for paper, named in parts.items() if paper in held))
    return held | {paper for paper, named in parts.items() if named & held}


def _questions_only(sheet: Worksheet) -> Worksheet:
    """The cover, the README and the inputs all tell answers too."""
    questions, key, _ = sheet.files[SHEET].decode().partition(KEY)
    if not key:
        raise InputError(f"the key of {quoted(sheet.name)} cannot be found; generate it again")
    # The name of a value may tell which of several is the answer.
    plain = re.sub(r' data-key="[^"]*"', "", questions)
    return replace(sheet, files={SHEET: f"{plain}</body>\n</html>\n".encode()}, is_held=True)
