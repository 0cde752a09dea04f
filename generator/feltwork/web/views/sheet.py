"""A worksheet that was made in the browser (static/parts/worksheet.js)."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class SheetView:
    """Its title, and the texts of its inputs.json, results.json and worksheet.html."""

    title: str
    inputs: str
    results: str
    page: str
