"""What an author's texts must print, and how the working of a formula must read."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ...claims import listed
from ...files.views import show
from .formulas import ADD, COMPARE, MULTIPLY, QUOTES, Calculator, ends_a_value, is_name, tokens_of

FIELD = r"\{\{|\}\}|\{([^{}]*?)(?::\s*([a-z]+(?::[0-9])?)\s*)?\}"
LONGEST_FRACTION = 11


def shown(value: Any, style: str = "") -> str:
    """
    >>> shown((Fraction(1, 2), Fraction(1, 5)), "percent"), shown(True)
    ('50% and 20%', 'yes')
    """
    if isinstance(value, tuple):
        return listed(shown(number, style) for number in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if style == "both":
        percentage = show(value, "percent:2")
        is_long = len(str(value)) > LONGEST_FRACTION
        return percentage if is_long else f"{show(value, 'fraction')}\u00a0({percentage})"
    usual = {"": "text" if isinstance(value, str) else "amount"}
    return show(value, (usual | {"fixed": "fixed:2", "signed": "signed:2"}).get(style, style))


def figure(number: Fraction, style: str) -> str:
    """A number within a working."""
    if style or not show(number, "amount").startswith("≈"):
        return shown(number, style)
    is_long = len(str(number)) > LONGEST_FRACTION
    return "≈" + show(number, "fixed:4") if is_long else show(number, "fraction")


def names_in(formula: Any) -> list[str]:
    tokens = tokens_of(formula)
    return [token for at, token in enumerate(tokens) if is_name(tokens, at)]


def bare(formula: Any) -> str | None:
    """The one name or constant that is the whole formula, if it is so short."""
    inner = [token for token in tokens_of(formula) if token not in ("(", ")")]
    return inner[0] if len(inner) == 1 else None


class Writer(Calculator):
    def __init__(self, formulas: Mapping[str, Any]) -> None:
        super().__init__({})
        self.formulas = formulas
        self.styles: dict[str | None, str] = {}

    def filled(self, text: str | None) -> str | None:
        def fill(field: re.Match[str]) -> str:
            if field[1] is None:
                return field[0][0]
            return shown(self.value(field[1]), field[2] or self.styles.get(bare(field[1]), ""))

        return None if text is None else re.sub(FIELD, fill, text).strip()

    def working(self, goals: Mapping[str, Any], style: str) -> str:
        """The named formulas that the goals need, and then the goals."""
        needed: set[str] = set()
        waiting = [name for formula in goals.values() for name in names_in(formula)]
        while waiting:
            if (name := waiting.pop()) in self.formulas and name not in needed:
                needed.add(name)
                waiting += names_in(self.formulas[name])
        ends = [bare(formula) for formula in goals.values()]
        steps = [
            f"{name.replace('_', ' ')} = {self._step(formula, style if name in ends else '')}"
            for name, formula in self.formulas.items()
            if name in needed
        ]
        for label, formula in goals.items():
            if bare(formula) is None or (label and names_in(formula)):
                steps.append((label and f"{label}: ") + self._step(formula, style))
        return "; ".join(steps) + "." if steps else ""

    def _step(self, formula: Any, style: str) -> str:
        value = self.value(formula)
        forms = [self._set_out(formula, {}), self._set_out(formula, self.values)]
        if isinstance(value, bool):
            return f"{', that is '.join(dict.fromkeys(forms))}: {shown(value)}"
        end = figure(value, style) if isinstance(value, Fraction) else shown(value)
        return " = ".join(dict.fromkeys([*(forms[:1] if bare(formula) else forms), end]))

    def _set_out(self, formula: Any, values: Mapping[str, Any]) -> str:
        tokens, text = tokens_of(formula), ""
        for at, token in enumerate(tokens):
            if is_name(tokens, at) and isinstance(values.get(token), Fraction):
                number = figure(values[token], self.styles.get(token, ""))
                text += f"({number})" if values[token] < 0 or "/" in number else number
            elif token in (*ADD, *MULTIPLY, *COMPARE, "and", "or"):
                text += f" {token} " if at and ends_a_value(tokens[at - 1]) else token
            else:
                text += token.strip(QUOTES).replace("_", " ") + " " * (token in (",", "not"))
        return text
