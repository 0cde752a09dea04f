"""Making a worksheet in the browser, from the same inputs.json as `feltwork generate`."""

from ...formats.errors import located
from ...formats.records import json_text
from ...formats.text import parse_json
from ...sheets.page.render import render_pages
from ...sheets.record import build_record
from ..views.sheet import SheetView

__all__ = ["make"]


def make(inputs: str, title: str | None = None) -> SheetView:
    """The printable page and the results of a fixture. A `title` replaces its own."""
    with located(file="inputs.json"):
        fixture = parse_json(inputs)
        if title is not None and isinstance(fixture, dict):
            fixture = _titled(fixture, title.strip())
            inputs = json_text(_with_exact_decimals(fixture))
        record = build_record(fixture)
    page = render_pages(record)["worksheet.html"]
    return SheetView(title=record.title, inputs=inputs, results=json_text(record), page=page)


def _titled(fixture: dict[str, object], title: str) -> dict[str, object]:
    head = {key: fixture[key] for key in ("format", "kind") if key in fixture}
    rest = {key: value for key, value in fixture.items() if key != "title"}
    return head | ({"title": title} if title else {}) | rest


def _with_exact_decimals(data: object) -> object:
    """JSON is read with its decimals exact, and they are written back as text to stay so."""
    if isinstance(data, dict):
        return {key: _with_exact_decimals(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_exact_decimals(item) for item in data]
    return data if data is None or isinstance(data, str | int) else str(data)
