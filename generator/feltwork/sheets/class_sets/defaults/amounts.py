"""Ranges for a fixture's amounts and percentages, each near its own value."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from ....formats.errors import InputError
from ....table.sizes import parse_size
from ..vary import SHARED_KEYS, Json, number_and_unit, written

# The rules of the game and the settings of a solve, which a class should have in common.
FIXED_KEYS = (
    *SHARED_KEYS,
    *("ante", "bb", "bb_ante", "blinds", "payouts", "players", "rake", "straddles"),
    *("bounties", "prizes", "seats", "stated_pot", "streets"),
    *("decisions", "locks", "sizes", "target", "tree"),
    # These may look like numbers.
    *("calls", "hand", "hands", "jams", "line", "names", "range", "ranges"),
)
_ROUND_STEPS = [Fraction(10) ** power * lead for power in range(-6, 30) for lead in (1, 5)]
_BET = re.compile(r"(^|[._])bets?(\.\d+)?$")
_MAY_PASS_THE_POT = re.compile(r"bet|size|share|turn|recorded|substitutes|neighbours|realised")


@dataclass(frozen=True)
class _Found:
    key: str
    value: Fraction
    unit: str

    @property
    def family(self) -> tuple[str, str]:
        """Items of one list are of a family, and so is one key of several problems."""
        return re.sub(r"\.\d+", "", self.key), self.unit


def amount_ranges(fixture: Json) -> Json:
    """From half to one and a half times each value, in round steps. A family keeps its order.

    >>> for key, steps in amount_ranges({"pot": 40, "bets": ["1/2", "75%"]}).items():
    ...     print(key, *steps.values())
    pot 20 60 1
    bets.0 25% 62% 1%
    bets.1 63% 112% 1%

    Problems that share a value, so that something else can be compared, go on sharing it.

    >>> list(amount_ranges({"p": [{"pot": 9, "folds": "40%"}, {"pot": 9, "folds": "60%"}]}))
    ['p.0.pot, p.1.pot', 'p.0.folds', 'p.1.folds']
    """
    found = list(_numbers("", fixture))
    tied: dict[object, list[_Found]] = {}
    for each in found:
        is_item = each.key.rpartition(".")[2].isdigit()
        tied.setdefault(each if is_item else (each.family, each.value), []).append(each)
    # The fewer the numbers, the finer each must be cut to give a class enough variants.
    pieces = 10 if len(tied) > 3 else 30
    return {
        ", ".join(each.key for each in group): _steps(group[0], found, pieces)
        for group in tied.values()
    }


def _numbers(key: str, value: object) -> Iterator[_Found]:
    if isinstance(value, dict):
        for name, part in value.items():
            if name not in FIXED_KEYS and not {".", ","} & set(name):
                yield from _numbers(f"{key}.{name}".removeprefix("."), part)
    elif isinstance(value, list):
        for place, part in enumerate(value):
            yield from _numbers(f"{key}.{place}", part)
    else:
        try:
            is_bet = isinstance(value, str) and _BET.search(key) and not key.startswith("numbers.")
            number, unit = number_and_unit(parse_size(str(value)) if is_bet else value)
        except InputError:
            return
        if number > 0:
            yield _Found(key, number, unit)


def _steps(own: _Found, found: Sequence[_Found], pieces: int) -> Json:
    value, unit = own.value, own.unit
    others = [each.value for each in found if each.family == own.family]
    if unit and value <= 100 and not _MAY_PASS_THE_POT.search(own.key):
        others.append(Fraction(101))  # a chance
    low = max([value / 2, *((value + other) / 2 for other in others if other < value)])
    high = min([value * 3 / 2, *((value + other) / 2 for other in others if other > value)])
    # A whole number may be a count, and stays whole.
    finest = 1 if value.denominator == 1 else _ROUND_STEPS[0]
    step = max([Fraction(finest), *(s for s in _ROUND_STEPS if s * pieces <= high - low)])
    if own.key.endswith(("raise_to", "multiple")):
        low, step = max(low, Fraction(2)), Fraction(1, 10)  # the least raise
    elif value.denominator > 1 and (tidy := Fraction(1, 10)) <= min(value, high - low) / 5:
        step = max(step, tidy)
    first, last = ceil(low / step) * step, floor(high / step) * step
    if last == high and last > first and any(other > value for other in others):
        last -= step  # the next item's range starts here
    return {"from": written(first, unit), "to": written(last, unit), "step": written(step, unit)}
