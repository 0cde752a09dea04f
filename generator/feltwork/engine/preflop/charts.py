"""A course's pasted charts, laid over the solved tree that plays the rest of their table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

from ...cards.ranges import Range
from ...formats.errors import InputError, located, quoted
from ...solver.preflop.course_tables import TABLES, CourseTable, course_table
from ...solver.preflop.library import library_solution
from ...solver.preflop.pasted import Chart
from ...solver.preflop.solution import Solution
from ...solver.preflop.tables import TableFormat
from ...table.line import action_words
from ..edits import Edit
from .translation import translate

# A size is played as the tree's nearest, unless one is more than this many times the other.
_NEAREST = Fraction(3, 2)


@dataclass(frozen=True, eq=False)
class ChartEdit(Edit):
    """Every hand, painted as the course's chart plays it."""

    note: str = ""  # on its sizes that the tree lacks

    def under(self, edit: Edit) -> Edit:
        """With the user's painted hands on top."""
        kept = [1 - sum(own) for own in zip(*(r.weights for r in edit.paint.values()), strict=True)]
        layers = dict(edit.paint)
        for token, hands in self.paint.items():
            rest = Range(tuple(w * max(k, 0) for w, k in zip(hands.weights, kept, strict=True)))
            layers[token] = _added(rest, layers.get(token))
        return replace(edit, paint=layers)


def chart_edits(table: TableFormat | None, stack: Fraction) -> Mapping[tuple[str, ...], ChartEdit]:
    """By the tree's own tokens. A table of the library has none."""
    if not isinstance(table, CourseTable) or not table.charts:
        return {}
    return _on_the_tree(table, table.nearest_stack(stack))


def playable_table(path: Path) -> CourseTable:
    """A file of the course's tables/, refused now if any of its charts cannot be played."""
    table = course_table(path)
    for stack in table.charts:
        _on_the_tree(table, stack)
    return table


@lru_cache(maxsize=4)
def _on_the_tree(table: CourseTable, stack: int) -> dict[tuple[str, ...], ChartEdit]:
    solution, edits = library_solution(table, stack), {}
    for chart in table.charts[stack]:
        with located(f"the chart after {quoted(chart.played.text)}", f"{TABLES}/{table.id}.json"):
            try:
                path, edit = _placed(chart, solution)
                if path in edits:
                    raise InputError("another chart differs from it only in sizes that it lacks")
            except InputError as error:
                remedy = 'solve a tree with your sizes, and name it in "based_on"'
                raise InputError(f"does not fit the tree: {error}. To play it, {remedy}") from None
        edits[path] = edit
    return edits


def _placed(chart: Chart, solution: Solution) -> tuple[tuple[str, ...], ChartEdit]:
    point = translate(solution, chart.played.text, _NEAREST).point
    paint: dict[str, Range] = {}
    notes = []
    for token in (token for token, shares in chart.shares.items() if any(shares)):
        own = translate(solution, f"{chart.played.text} {token}", _NEAREST).point.path[-1]
        paint[own] = _added(chart.hands(token), paint.get(own))
        if own != token:
            theirs, ours = action_words(token).lower(), action_words(own).lower()
            notes.append(f"The chart's {theirs} is played as the tree's {ours}.")
    return point.path, ChartEdit(paint=paint, note=" ".join(notes))


def _added(hands: Range, more: Range | None) -> Range:
    if more is None:
        return hands
    return Range(tuple(a + b for a, b in zip(hands.weights, more.weights, strict=True)))
