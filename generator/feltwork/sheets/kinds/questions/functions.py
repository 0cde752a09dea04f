"""What a formula can call, and what each call costs of a sheet's allowance of work."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, comb, floor, isqrt, lcm
from typing import Any

from ....cards.deck import COMBOS, parse_board, parse_cards
from ....cards.ranges import Range, parse_range
from ....formats.errors import InputError
from ....formats.numbers import rounded_text
from ....icm.exact import icm_values
from .formula import Value

MOST_BITS = 10_000  # some 3,000 digits, which nine stacks under ICM can need
MOST_PLACES, MOST_CHOSEN_FROM, MOST_PLAYERS, MOST_CHIPS = 12, 5_000, 9, 10**12
TOO_LONG = "makes a number of over 3,000 digits"
Numbers = tuple[Fraction, ...]


@dataclass(frozen=True)
class Function:
    """`takes` matches a letter for each value: a number, a list, text or a verdict.

    `cost` is in steps, of which the verifier's plain Python takes some 200,000 a second.
    """

    usage: str
    takes: str
    run: Callable[..., Value | int]
    cost: Callable[..., int] | None = None


def bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _whole(number: Fraction, what: str, least: int, most: int) -> int:
    if number.denominator != 1 or not least <= number <= most:
        raise InputError(f"{what} must be a whole number from {least:,} to {most:,}")
    return int(number)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise InputError("a power must be whole; for a square root, use sqrt(x, places)")
    if abs(exponent) > MOST_BITS or (bits(base) - 1) * abs(exponent) > MOST_BITS:
        raise InputError(TOO_LONG)
    return base ** int(exponent)


def _round(number: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    return Fraction(rounded_text(number, _whole(places, "the places", 0, MOST_PLACES)))


def _sqrt(number: Fraction, places: Fraction | None = None) -> Fraction:
    """
    >>> str(_sqrt(Fraction(9, 4))), float(_sqrt(Fraction(2), Fraction(3)))
    ('3/2', 1.414)
    """
    if number < 0:
        raise InputError("takes the square root of a negative number")
    if places is not None:
        scale = 10 ** _whole(places, "the places", 0, MOST_PLACES)
        return Fraction((isqrt(floor(4 * number * scale**2)) + 1) // 2, scale)
    root = Fraction(isqrt(number.numerator), isqrt(number.denominator))
    if root**2 != number:
        raise InputError("that square root is no fraction; round it, as sqrt(x, 4)")
    return root


def _choose(among: Fraction, taken: Fraction) -> int:
    return comb(
        *(_whole(n, "each number in choose()", 0, MOST_CHOSEN_FROM) for n in (among, taken))
    )


def _item(numbers: Numbers, place: Fraction) -> Fraction:
    return numbers[_whole(place, "the place in the list", 1, len(numbers)) - 1]


def _over_all(gather: Callable[[list[Fraction]], Any]) -> Callable[..., Any]:
    return lambda *values: gather([n for v in values for n in (v if isinstance(v, tuple) else [v])])


def _sum(numbers: list[Fraction]) -> Fraction:
    total = Fraction(0)
    for number in numbers:
        if bits(total := total + number) > MOST_BITS:
            raise InputError(TOO_LONG)
    return total


_range = lru_cache(maxsize=256)(parse_range)


def _combos(hands: str, *seen: str) -> Fraction:
    return _range(hands).without(parse_cards(" ".join(seen))).total


@lru_cache(maxsize=256)
def _live(hands: str, board: str) -> Range:
    return _range(hands).without(parse_board(board))


@lru_cache(maxsize=4096)
def _equity(ours: str, theirs: str, board: str = "") -> Fraction:
    from ....cards.equity import equities  # NumPy is slow to load, and most sheets do without

    result = equities([_range(ours), _range(theirs)], parse_board(board))
    if result.error:
        raise InputError("that equity cannot be counted exactly; name fewer single suits")
    return result.equity[0]


@lru_cache(maxsize=4096)
def _equity_cost(ours: str, theirs: str, board: str = "") -> int:
    """After the flop, each pair of combos is a step. Before it, each pair of ranks is many."""
    first, second = (_live(hands, board).combos for hands in (ours, theirs))
    if parse_board(board):
        return 10_000 + len(first) * len(second)
    ranks = [{(COMBOS[c][0] // 4, COMBOS[c][1] // 4) for c in held} for held in (first, second)]
    return 100_000 + 10_000 * len(ranks[0]) * len(ranks[1])


_icm_values = lru_cache(maxsize=64)(icm_values)


def _icm(stacks: Numbers, payouts: Numbers, player: Fraction) -> Fraction:
    if not 2 <= len(stacks) <= MOST_PLAYERS:
        raise InputError(f"icm() takes 2 to {MOST_PLAYERS} stacks, not {len(stacks)}")
    if max(sum(stacks), 1) * lcm(*(stack.denominator for stack in stacks)) > MOST_CHIPS:
        raise InputError("the stacks in icm() have too many digits; round them")
    return _item(_icm_values(stacks, payouts), player)


def _arithmetic(sign: str, run: Callable[..., Any]) -> Function:
    return Function(f"number {sign} number", "nn", run)


OPERATORS = {
    "+": Function("number + number", "nn?", lambda a, b=0: a + b),
    "-": Function("number - number", "nn?", lambda a, b=None: -a if b is None else a - b),
    "*": _arithmetic("*", operator.mul),
    "/": _arithmetic("/", operator.truediv),
    "^": _arithmetic("^", _power),
    "<": _arithmetic("<", operator.lt),
    "≤": _arithmetic("<=", operator.le),
    ">": _arithmetic(">", operator.gt),
    "≥": _arithmetic(">=", operator.ge),
    "=": Function("two values of one sort", r"(.)\1", operator.eq),
    "≠": Function("two values of one sort", r"(.)\1", operator.ne),
    "not": Function("not condition", "v", operator.not_),
    "[": Function("[number, number, …]", "n+", lambda *numbers: numbers),
}
FUNCTIONS = {
    "min": Function("min(numbers or lists)", "[nl]+", _over_all(min)),
    "max": Function("max(numbers or lists)", "[nl]+", _over_all(max)),
    "sum": Function("sum(numbers or lists)", "[nl]+", _over_all(_sum)),
    "abs": Function("abs(number)", "n", abs),
    "floor": Function("floor(number)", "n", floor),
    "ceil": Function("ceil(number)", "n", ceil),
    "round": Function("round(number, places)", "nn?", _round),
    "sqrt": Function("sqrt(number, places)", "nn?", _sqrt),
    "choose": Function("choose(n, k)", "nn", _choose, lambda among, taken: 200),
    "item": Function("item(list, place)", "ln", _item),
    "combos": Function("combos(range, cards seen, …)", "t+", _combos, lambda *texts: 5_000),
    "equity": Function("equity(range, range, board)", "ttt?", _equity, _equity_cost),
    "icm": Function(
        "icm(stacks, payouts, player)",
        "lln",
        _icm,
        lambda stacks, payouts, player: 40 << min(len(stacks), MOST_PLAYERS),
    ),
}
