"""The `vary` of a fixture that has none: its amounts and percentages, each near its own value."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor

from ...formats.errors import InputError
from ...table.sizes import parse_size
from .vary import SHARED_KEYS, Json, number_and_unit, written

# The rules of the game and the settings of a solve, which a class should have in common.
FIXED_KEYS = (
    *SHARED_KEYS,
    *("ante", "bb", "bb_ante", "blinds", "payouts", "players", "rake", "straddles"),
    *("decisions", "locks", "sizes", "target", "tree"),
    # These may look like numbers.
    *("calls", "hand", "hands", "jams", "names", "range", "ranges"),
)
_ROUND_STEPS = [Fraction(10) ** power * lead for power in range(-6, 30) for lead in (1, 5)]


def default_ranges(fixture: Json) -> Json:
    """From half to one and a half times each value, in round steps. A list keeps its order.

    >>> for key, steps in default_ranges({"pot": 40, "bets": ["1/2", "75%"]}).items():
    ...     print(key, *steps.values())
    pot 20 60 1
    bets.0 25% 62% 1%
    bets.1 63% 112% 1%
    """
    found = list(_numbers("", fixture))
    # The fewer the numbers, the finer each must be cut to give a class enough variants.
    pieces = 10 if len(found) > 3 else 30
    return {key: _steps(value, unit, others, pieces) for key, value, unit, others in found}


def _numbers(key: str, value: object) -> Iterator[tuple[str, Fraction, str, list[Fraction]]]:
    """Each number's key, value and unit, and the values in its list that have that unit."""
    if isinstance(value, dict):
        for name, part in value.items():
            if name not in FIXED_KEYS and not {".", ","} & set(name):
                yield from _numbers(f"{key}.{name}".removeprefix("."), part)
    elif isinstance(value, list):
        found = [each for n, part in enumerate(value) for each in _numbers(f"{key}.{n}", part)]
        for name, number, unit, others in found:
            is_item = name.rpartition(".")[0] == key
            yield name, number, unit, [f[1] for f in found if f[2] == unit] if is_item else others
    else:
        try:
            is_bet = isinstance(value, str) and re.search(r"(^|[._])bets?(\.\d+)?$", key)
            number, unit = number_and_unit(parse_size(str(value)) if is_bet else value)
        except InputError:
            return
        if number > 0:
            yield key, number, unit, []


def _steps(value: Fraction, unit: str, others: Sequence[Fraction], pieces: int) -> Json:
    low = max([value / 2, *((value + other) / 2 for other in others if other < value)])
    high = min([value * 3 / 2, *((value + other) / 2 for other in others if other > value)])
    # A whole number may be a count, and stays whole.
    finest = 1 if value.denominator == 1 else _ROUND_STEPS[0]
    step = max([Fraction(finest), *(s for s in _ROUND_STEPS if s * pieces <= high - low)])
    first, last = ceil(low / step) * step, floor(high / step) * step
    if last == high and last > first and any(other > value for other in others):
        last -= step  # the next item's range starts here
    return {"from": written(first, unit), "to": written(last, unit), "step": written(step, unit)}
