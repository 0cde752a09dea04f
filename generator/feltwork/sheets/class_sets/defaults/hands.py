"""Other hands to decide in the same spots: about as close as the fixture's, and of every action.

The spots stay as they are, so a coach's notes stay true and stored solves serve.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from ....cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES, RANKS, combo_index, parse_cards
from ....cards.ranges import CLASS_COMBOS, parse_range
from ...parts.grid import Grid
from ..vary import Json

if TYPE_CHECKING:  # it needs NumPy, and the exact kinds must not
    from ...parts.solved import SolvedDecision, Study

_CLASSES_FOR_EACH, _COMBOS_OF_EACH = 12, 3
# A hand that comes to the decision less often, beside the commonest, makes a poor question.
_LEAST_WEIGHT = 0.3


@dataclass(frozen=True)
class _Choice:
    """One decision of a fixture. Every mapping is by class."""

    key: str  # of its list of hands
    hands: Sequence[str]
    actor: str
    grids: Sequence[Grid]  # more than one, where the sheet compares solves
    names: Mapping[str, Sequence[str]]  # what the fixture may write
    leads: Mapping[str, float] = field(default_factory=dict)  # of the best EV over the next

    @property
    def plays(self) -> dict[str, str]:
        """The favourite move in each grid, of each class that is fit to ask about."""
        moves = [
            {
                cell.hand: max(cell.shares, key=cell.shares.__getitem__)[0]
                for cell in grid.cells
                if cell.weight >= _LEAST_WEIGHT * max(each.weight for each in grid.cells)
            }
            for grid in self.grids
        ]
        fit = (hand for hand in moves[0] if self.names.get(hand) and all(hand in m for m in moves))
        return {hand: "".join(each[hand] for each in moves) for hand in fit}


def chart_hands(fixture: Json, results: Any) -> Json:
    names = {hand: [hand] for hand in CLASS_NAMES}
    return _dealt_out(
        _Choice(
            f"charts.{place}.hands",
            asked["hands"],
            chart.actor,
            [chart.grid],
            names,
            {row.hand: _lead(row.ev) for row in results.hands if row.chart == place and row.ev},
        )
        for place, (asked, chart) in enumerate(zip(fixture["charts"], results.charts, strict=True))
    )


def pasted_hands(fixture: Json, results: Any) -> Json:
    """With no EVs to go by, a close hand is one near the edge of its action in the grid."""
    names, choices = {hand: [hand] for hand in CLASS_NAMES}, []
    for place, (asked, chart) in enumerate(zip(fixture["charts"], results.charts, strict=True)):
        choice = _Choice(
            f"charts.{place}.hands", asked.get("hands", ()), chart.actor, [chart.grid], names
        )
        choices.append(replace(choice, leads=_from_the_edge(choice.plays)))
    return _dealt_out(choices)


def _from_the_edge(plays: Mapping[str, str]) -> dict[str, float]:
    cells = [(hand, *divmod(CLASS_NAMES.index(hand), len(RANKS))) for hand in plays]
    return {
        hand: min(
            (
                abs(row - r) + abs(column - c)
                for other, r, c in cells
                if plays[other] != plays[hand]
            ),
            default=0,
        )
        for hand, row, column in cells
    }


def snapshot_hands(fixture: Json, results: Any) -> Json:
    choices = []
    for place, (asked, shot) in enumerate(
        zip(fixture["decisions"], results.decisions, strict=True)
    ):
        rows = [row for row in results.combos if row.decision == place]
        most = max(row.weight for row in rows)
        held = {row.cards for row in rows if row.weight >= _LEAST_WEIGHT * most}
        names = _by_class(c for c, name in enumerate(COMBO_NAMES) if {name, _class(name)} & held)
        leads = {_class(row.cards): _lead(row.ev) for row in rows}
        key = f"decisions.{place}.hands"
        choices.append(_Choice(key, asked["hands"], shot.actor, [shot.grid], names, leads))
    return _dealt_out(choices)


def solved_hands(fixture: Json, studies: Sequence[Study]) -> Json:
    views = zip(*(study.decisions for study in studies), strict=True)
    return _dealt_out(_solved(fixture, place, each) for place, each in enumerate(views))


def flop_hands(fixture: Json, results: Any) -> Json:
    return _dealt_out(
        _solved(fixture, n, study.decisions) for n, study in enumerate(results.studies)
    )


def _solved(fixture: Json, place: int, views: Sequence[SolvedDecision]) -> _Choice:
    actor = views[0].actor
    held = parse_range(fixture["spot"]["ranges"][actor.lower()]).without(
        parse_cards(views[0].board)
    )
    asked, grids = fixture["decisions"][place]["hands"], [view.grid for view in views]
    return _Choice(f"decisions.{place}.hands", asked, actor, grids, _by_class(held.combos))


def _dealt_out(each_choice: Iterable[_Choice]) -> Json:
    """A hand that several decisions ask about is there to be compared, so it changes in all."""
    choices = list(each_choice)
    plays = [choice.plays for choice in choices]
    slots: dict[tuple[str, str], dict[int, str]] = {}
    for at, choice in enumerate(choices):
        for place, hand in enumerate(choice.hands):
            slots.setdefault((choice.actor, hand), {})[at] = f"{choice.key}.{place}"
    taken = [set(map(_class, choice.hands)) for choice in choices]
    found = {slot: [_class(slot[1])] for slot in slots}

    def moves(hand: str, ats: Iterable[int]) -> str:
        return "".join(plays[at].get(hand, "") for at in ats)

    def written(hand: str, ats: Iterable[int]) -> list[str]:
        first, *rest = (choices[at].names.get(hand, ()) for at in ats)
        return [name for name in first if all(name in names for names in rest)][:_COMBOS_OF_EACH]

    for _ in range(_CLASSES_FOR_EACH - 1):
        for slot, ats in slots.items():
            own, leads = found[slot][0], choices[min(ats)].leads
            so_far = [moves(hand, ats)[:1] for hand in found[slot]]
            merits = {
                hand: (
                    (len(set(moves(hand, ats))) > 1) != (len(set(moves(own, ats))) > 1),
                    so_far.count(moves(hand, ats)[0]),
                    abs(leads.get(hand, 0.0) - leads.get(own, 0.0)),
                )
                for hand in plays[min(ats)]
                if all(hand in plays[at] and hand not in taken[at] for at in ats)
                and written(hand, ats)
            }
            if merits:
                found[slot].append(min(merits, key=merits.__getitem__))
                for at in ats:
                    taken[at].add(found[slot][-1])
    ranges = {}
    for slot, ats in slots.items():
        names = [name for hand in found[slot] for name in written(hand, ats)] or [slot[1]]
        ranges[", ".join(ats.values())] = [[n] * len(ats) for n in names] if len(ats) > 1 else names
    return ranges


def _lead(ev: Mapping[str, float]) -> float:
    best, second, *_ = [*sorted(ev.values(), reverse=True), 0.0]
    return best - second


def _by_class(combos: Iterable[int]) -> dict[str, list[str]]:
    held = set(combos)
    return {
        hand: [COMBO_NAMES[combo] for combo in reversed(own) if combo in held]
        for hand, own in CLASS_COMBOS.items()
    }


def _class(hand: str) -> str:
    """
    >>> _class("kdAh"), _class(" a5S")
    ('AKo', 'A5s')
    """
    if len(name := hand.strip()) <= 3:
        return name[:2].upper() + name[2:].lower()
    return CLASS_NAMES[COMBO_CLASS[combo_index(*parse_cards(hand))]]
