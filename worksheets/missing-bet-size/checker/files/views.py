"""Check what a reader sees, in HTML, SVG, Markdown and CSV, against the record.

In markup, each number sits in an element that names its key in results.json and how it is shown:
`<span data-key="results.share" data-as="percent:2">21.59%</span>`. Any other digit is a fault.
"""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from ..audit import leaves
from ..reading import UnreadableError, has_digit
from .figures import check_figures
from .looks import check_looks
from .markup import Element

ACTION_WORDS = {"f": "Fold", "x": "Check", "c": "Call", "b": "Bet", "r": "Raise to", "a": "All-in"}
DEED_WORDS = {
    "f": "folds",
    "x": "checks",
    "c": "calls",
    "b": "bets",
    "r": "raises to",
    "a": "goes all-in",
}


def fixed(value: Fraction, places: int) -> str:
    """Round half away from zero.

    >>> fixed(Fraction(-24691, 20), 1)
    '−1,234.6'
    """
    whole, part = divmod(int(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    sign = "−" if value < 0 and (whole or part) else ""
    return f"{sign}{whole:,}" + (f".{part:0{places}}" if places else "")


def short(value: Fraction, most_places: int) -> str:
    """The exact decimal if it is short, and otherwise one marked as rounded.

    >>> short(Fraction(75, 2), 4), short(Fraction(10, 3), 4)
    ('37.5', '≈3.33')
    """
    for places in range(most_places + 1):
        if (value * 10**places).denominator == 1:
            return fixed(value, places)
    return "≈" + fixed(value, 2)


def show(value: Any, style: str) -> str:
    """How a value of the record must read in the given style."""
    if style == "text":
        return str(value)
    if style in ("action", "deed"):
        words = ACTION_WORDS if style == "action" else DEED_WORDS
        size = short(Fraction(value[1:]), 4) if value[1:] else ""
        return f"{words[value[0]]} {size}".strip()
    if style == "suits":
        cards = re.findall(r"(\S)([shdc])", value)
        return " ".join(rank + "♠♥♦♣"["shdc".index(suit)] for rank, suit in cards)
    number = Fraction(str(value))
    match style.split(":"):
        case ["fraction"]:
            return str(number).replace("-", "−")
        case ["amount"]:
            return short(number, 4)
        case ["percent"]:
            return short(100 * number, 2) + "%"
        case ["odds"]:
            return short((1 - number) / number, 2) + " to 1"
        case ["percent", places] if len(places) == 1:
            return fixed(100 * number, int(places)) + "%"
        case ["fixed", places] if len(places) == 1:
            return fixed(number, int(places))
        case ["signed", places] if len(places) == 1:
            text = fixed(number, int(places))
            return "+" + text if number > 0 and text.strip("0.") else text
    raise UnreadableError(f"a number is shown in the unknown style {style!r}")


def check_markup(page: Element, values: Mapping[str, Any], file_names: Iterable[str]) -> list[str]:
    """The faults of one HTML, SVG or Markdown file."""
    problems = [*check_looks(page), *check_figures(page, values)]
    names = sorted(filter(has_digit, file_names), key=len, reverse=True)

    def forbid_digits(text: str) -> None:
        for name in names:
            text = text.replace(name, "")
        if has_digit(text):
            word = next(word for word in text.split() if has_digit(word))
            problems.append(f"shows {word!r}, which is tagged with no key")

    def visit(element: Element) -> None:
        if (key := element.attributes.get("data-key")) is not None:
            if key not in values:
                problems.append(f"shows {key}, which results.json does not hold")
                return
            expected = show(values[key], element.attributes.get("data-as", "text"))
            if element.text().split() != expected.split():
                problems.append(f"shows {element.text()} for {key}, which is {expected}")
        elif not element.checked and element.tag != "style":
            for child in element.children:
                if isinstance(child, str):
                    forbid_digits(child)
                else:
                    visit(child)

    visit(page)
    return problems


def check_table(data: bytes, rows: list[dict[str, Any]]) -> list[str]:
    """The faults of a CSV file that should hold `rows`, one column for each value."""
    header, *lines = list(csv.reader(io.StringIO(data.decode("utf-8"), newline=""))) or [[]]
    if len(lines) != len(rows):
        return [f"has {len(lines)} rows where results.json has {len(rows)}"]
    flat = [{key[1:]: value for key, value in leaves("", row).items()} for row in rows]
    columns = {name for row in flat for name in row}
    decimals = {f"{name}_decimal" for name in columns}
    if len(set(header)) < len(header):
        return ["has a column twice"]
    if rows and (not columns <= set(header) <= columns | decimals):
        return ["does not have the columns of results.json"]
    problems = []
    for number, (row, line) in enumerate(zip(flat, lines, strict=True), start=2):
        if len(line) != len(header):
            problems.append(f"line {number} has {len(line)} cells, not {len(header)}")
        for column, cell in zip(header, line, strict=False):
            allowed = _cells(row, column)
            if cell not in allowed:
                problems.append(f"line {number} has {cell} for {column}, which is {allowed[0]}")
    return problems


def _cells(row: dict[str, Any], column: str) -> list[str]:
    """The ways in which this cell may be written."""
    if column not in row and (exact := row.get(column.removesuffix("_decimal"))) is not None:
        text = fixed(Fraction(exact), 6).replace(",", "").replace("−", "-")
        return [text.rstrip("0").rstrip(".")]
    value = row.get(column)
    if value is None or isinstance(value, bool):
        return [{None: "", True: "true", False: "false"}[value]]
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        # A leading apostrophe stops a spreadsheet from running text as a formula.
        return [value, "'" + value] if re.fullmatch(r"-\d+(/\d+)?", value) else ["'" + value]
    return [str(value)]
