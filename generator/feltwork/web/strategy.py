"""One decision, laid out for the site's range grid (static/parts/strategy.js)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NotRequired, TypedDict

from ..cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES
from ..sheets.parts.grid import PLACES, strategy_grid
from ..table.line import action_words
from ..table.line import play as play_line
from ..table.setup import SPOT_SEATS

if TYPE_CHECKING:
    from ..engine.advice import HandAdvice
    from ..solver.postflop.record import SolveRecord
    from ..tree.spot import Spot

_COLOURS = {"f": "fold", "x": "passive", "c": "passive", "b": "bet", "r": "bet", "a": "all-in"}


class Play(TypedDict):
    """What one combo does, by action token: an item of `hands` in the record of `advise`."""

    weight: float
    strategy: Mapping[str, float]
    ev: NotRequired[Mapping[str, float]]
    hand: NotRequired[str]
    equity: NotRequired[float]
    why: NotRequired[str]


_ABSENT = Play(weight=0, strategy={})


def action_view(token: str) -> dict[str, object]:
    """An action's words and colour.

    >>> action_view("r7.5")
    {'token': 'r7.5', 'label': 'Raise to 7.5', 'kind': 'bet'}
    """
    return {"token": token, "label": action_words(token), "kind": _COLOURS[token[0]]}


def story(spot: Spot, line: str) -> list[str]:
    """Each step of a spot's line in words, as "OOP: Check" or a card."""
    return [
        step.token
        if (seat := step.before.actor) is None
        else f"{SPOT_SEATS[seat].upper()}: {action_words(step.token)}"
        for step in play_line(spot.start(), line, spot.board).steps
    ]


def solved_plays(record: SolveRecord, weight: float = 1, unit: float = 1) -> dict[str, Play]:
    """A solve's combos, with their weights and EVs scaled by these factors."""
    plays = {}
    for name, hand in record.hands.items():
        ev = {token: value * unit for token, value in hand.ev.items()}
        plays[name] = Play(
            weight=hand.weight * weight, strategy=hand.strategy, ev=ev, hand=hand.hand
        )
        if hand.equity is not None:
            plays[name]["equity"] = hand.equity
    return plays


def strategy_view(
    tokens: Sequence[str],
    hands: Mapping[str, Play] | Mapping[str, HandAdvice],
    words: Sequence[Mapping[str, object]] = (),
) -> dict[str, object]:
    """The actions, least aggressive first, and the 169 cells with their combos.

    `hands` is keyed by combo, as "AhKd"; a combo that is left out is not in the range.
    `words` take the place of each token's `action_view`.
    """
    plays = [hands.get(name, _ABSENT) for name in COMBO_NAMES]
    weights = [play["weight"] for play in plays]
    grid = strategy_grid(weights, {t: [p["strategy"].get(t, 0) for p in plays] for t in tokens})
    combos: list[list[tuple[Play | HandAdvice, list[str]]]] = [[] for _ in CLASS_NAMES]
    for name, hand, play in reversed(list(zip(COMBO_NAMES, COMBO_CLASS, plays, strict=True))):
        if twins := next((names for other, names in combos[hand] if other == play), None):
            twins.append(name)
        elif play["weight"] > 0:
            combos[hand].append((play, [name]))
    held = {cell.hand: cell for cell in grid.cells}

    def combos_taking(token: str) -> float:
        return _short(sum(play["weight"] * play["strategy"].get(token, 0) for play in plays))

    return {
        "actions": [
            {**said, "share": action.share, "combos": combos_taking(action.token)}
            for action, said in zip(grid.actions, words or map(action_view, tokens), strict=True)
        ],
        "cells": [
            {
                "name": name,
                "weight": held[name].weight if name in held else 0,
                "shares": list(held[name].shares.values()) if name in held else [],
                "combos": [_combo_view(names, play, tokens) for play, names in members],
            }
            for name, members in zip(CLASS_NAMES, combos, strict=True)
        ],
    }


def range_view(weights: Sequence[float]) -> list[dict[str, object]]:
    """The 169 cells of a range with no strategy, from its 1,326 weights."""
    held = {cell.hand: cell.weight for cell in strategy_grid(weights, {}).cells}
    return [{"name": name, "weight": held.get(name, 0), "shares": [1]} for name in CLASS_NAMES]


def _combo_view(
    names: Sequence[str], play: Play | HandAdvice, tokens: Sequence[str]
) -> dict[str, object]:
    """Combos that are alike in every figure are sent once, as all are before the flop."""
    values = play.get("ev", {})
    return {
        "cards": names[0],
        "twins": names[1:],
        "hand": play.get("hand"),
        "weight": _short(play["weight"]),
        "shares": [_short(play["strategy"].get(token, 0)) for token in tokens],
        "ev": [_short(values[token]) if token in values else None for token in tokens],
        "equity": _short(play["equity"]) if "equity" in play else None,
        "why": play.get("why"),
    }


def _short(number: float) -> float:
    return round(float(number), PLACES)
