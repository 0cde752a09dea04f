"""Derive the range grid of a strategy, for the checkers of kinds that draw one."""

from collections.abc import Mapping
from fractions import Fraction

from ..audit import ROUNDING, Audit
from .cards import CLASSES
from .ranges import hand_class


def expect_grid(
    audit: Audit,
    key: str,
    weights: Mapping[str, float | Fraction],
    strategy: Mapping[str, Mapping[str, float | Fraction]],
    within: float = 0.0,
) -> None:
    """The grid at `key` must average `strategy[token][combo]` over combos such as `AhKd`."""
    combos_of: dict[str, list[str]] = {}
    for combo, weight in weights.items():
        if weight:
            combos_of.setdefault(hand_class(combo), []).append(combo)

    def held(combos: list[str]) -> float:
        return sum(float(weights[combo]) for combo in combos)

    def share(token: str, combos: list[str]) -> float:
        taken = sum(float(weights[c]) * float(strategy[token].get(c, 0)) for c in combos)
        return taken / (held(combos) or 1)

    everything = [combo for combos in combos_of.values() for combo in combos]
    grid = {
        "actions": [{"token": token, "share": share(token, everything)} for token in strategy],
        "cells": [
            {
                "hand": hand,
                "weight": held(combos_of[hand]) / {"": 6, "s": 4, "o": 12}[hand[2:]],
                "shares": {token: share(token, combos_of[hand]) for token in strategy},
            }
            for hand in CLASSES
            if hand in combos_of
        ],
    }
    audit.expect(key, grid, ROUNDING + within)
