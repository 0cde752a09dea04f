"""The values that an author names: given outright, or by formulas."""

import re
from fractions import Fraction
from typing import Any

from ...poker.cards import read_cards
from ...reading import number
from .texts import Writer


def given_number(written: Any) -> Fraction:
    """
    >>> str(given_number("35%")), str(given_number("2,500"))
    ('7/20', '2500')
    """
    text = str(written).strip()
    if re.fullmatch(r"-?[0-9]{1,3100}(/[1-9][0-9]{0,3099})?", text):
        return Fraction(text)  # which a course's own kind may make longer than a person would
    return number(text) / (100 if text.endswith("%") else 1)


def named_values(inputs: dict[str, Any]) -> Writer:
    sheet = Writer(inputs.get("formulas", {}))
    for name, written in inputs.get("numbers", {}).items():
        items = [
            str(each).strip() for each in (written if isinstance(written, list) else [written])
        ]
        numbers = tuple(map(given_number, items))
        sheet.values[name] = numbers if isinstance(written, list) else numbers[0]
        sheet.styles[name] = "percent" if all(each.endswith("%") for each in items) else ""
    for name, written in inputs.get("cards", {}).items():
        sheet.values[name], sheet.styles[name] = "".join(read_cards(written)), "suits"
    sheet.values |= {
        name: " ".join(text.split()) for name, text in inputs.get("ranges", {}).items()
    }
    sheet.values |= inputs.get("words", {})
    for name, formula in sheet.formulas.items():
        sheet.values[name] = sheet.value(formula)
    return sheet
