"""A worksheet that a page offers to make (static/parts/worksheet.js)."""

from collections.abc import Mapping
from dataclasses import dataclass

from ....formats.records import json_text


@dataclass(frozen=True)
class Offer:
    label: str
    inputs: str  # the text of its inputs.json


def offer(label: str, kind: str, fixture: Mapping[str, object]) -> Offer:
    """An item of a view's `worksheets`, for which the page shows "Make a worksheet"."""
    return Offer(label, json_text({"format": 1, "kind": kind, **fixture}))
