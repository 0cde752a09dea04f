"""Three small poker games, solved by algebra.

Each game's worth to the first player is written as a polynomial in both players' frequencies. At
an equilibrium no mixed choice can be improved by a nudge, so every derivative is zero. Amounts
are in pots, and `s` is the bet.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import Any

import sympy

Expression = Any
HALF = sympy.Rational(1, 2)
s = sympy.Symbol("s", positive=True)


@dataclass(frozen=True)
class Derivation:
    """`value` is the first player's share of the pot; `slip` is what the usual mistake costs."""

    answers: dict[str, Expression]
    value: Expression
    slip: Expression


def clairvoyance() -> Derivation:
    """The bettor has the nuts or nothing, equally often, and the caller a bluff-catcher."""
    bluff, call = sympy.symbols("bluff call")
    worth = HALF * (1 + call * s) + HALF * bluff * ((1 - call) - call * s)
    found = _stationary(worth, [bluff, call])
    value = worth.subs(found)
    # Mistaken for a share of all bets, s ÷ (1 + s) means s bluffs for each value bet.
    overdone = worth.subs({bluff: sympy.Min(s, 1), call: 1})
    answers = {
        "bluff": found[bluff],
        "call": found[call],
        "bluff_share": found[bluff] / (1 + found[bluff]),
    }
    return Derivation(answers, value, value - overdone)


def kuhn() -> Derivation:
    """A king, a queen and a jack, one to each player, and one bet of half the pot."""
    names = sympy.symbols("first_value first_call second_bluff second_call first_bluff")
    first_value, first_call, second_bluff, second_call, first_bluff = names
    # Each list runs jack, queen, king. Nobody folds a king or calls with a jack.
    first_calls = [0, first_call, 1]
    second_bets, second_calls = [second_bluff, 0, 1], [0, second_call, 1]

    def worth(bets_queen: int) -> Expression:
        first_bets, total = [first_bluff, bets_queen, first_value], 0
        for mine, theirs in permutations(range(3), 2):
            shown = int(mine > theirs)
            called = shown * (1 + 2 * s) - s
            bet = second_calls[theirs] * called + 1 - second_calls[theirs]
            facing = first_calls[mine] * called
            check = second_bets[theirs] * facing + (1 - second_bets[theirs]) * shown
            total += first_bets[mine] * bet + (1 - first_bets[mine]) * check
        return sympy.expand(total / 6).subs(s, HALF)

    # The first player's bluffs stay free: his equilibria are a family.
    found = _stationary(worth(0), names[:-1], also=[first_bluff])
    answers = {
        "second_bluff": found[second_bluff],
        "second_call": found[second_call],
        "first_bluffs_per_value": first_bluff / found[first_value],
        "first_call_less_bluff": found[first_call] - first_bluff,
    }
    # He holds the queen one time in three.
    return Derivation(answers, worth(0).subs(found), 3 * (worth(0) - worth(1)).subs(found))


def zero_one() -> Derivation:
    """Each holds a number from 0 to 1. The first checks or bets; the second calls or folds."""
    hand, bluff, call, value = sympy.symbols("hand bluff call value")
    as_bluff = call - (1 - call) * s
    for_value = call + (hand - call) * (1 + s) - (1 - hand) * s
    pieces = [(as_bluff, 0, bluff), (hand, bluff, value), (for_value, value, 1)]
    worth = sympy.Add(*(_area(height, hand, low, high) for height, low, high in pieces))
    found = _stationary(worth, [bluff, call, value])
    between = (found[call] + found[value]) / 2
    answers = {"bluff": found[bluff], "call": found[call], "value": found[value]}
    return Derivation(
        answers, worth.subs(found), (hand - for_value).subs(found).subs(hand, between)
    )


def at(expression: Expression, size: Fraction) -> Fraction:
    """An expression's exact value for a bet of `size` pots."""
    number = sympy.cancel(sympy.sympify(expression).subs(s, sympy.Rational(size)))
    return Fraction(int(number.p), int(number.q))


def formula(expression: Expression) -> str:
    """An expression in `s` as a reader would write it, the same under any version of sympy.

    >>> formula(s / (2 * s**2 + 5 * s + 2)), formula(1 - s / (s + 1))
    ('s ÷ ((1 + 2s)(2 + s))', '1 ÷ (1 + s)')
    """
    above, below = (_factors(part) for part in sympy.fraction(sympy.cancel(expression)))
    divisor = "".join(below) if len(below) == 1 else f"({''.join(below)})"
    return f"{''.join(above)} ÷ {divisor}"


def _stationary(worth: Expression, unknowns: Any, also: Any = ()) -> dict[Expression, Expression]:
    slopes = [sympy.expand(sympy.diff(worth, name)) for name in (*unknowns, *also)]
    (found,) = sympy.linsolve(slopes, *unknowns)
    return dict(zip(unknowns, found, strict=True))


def _area(height: Expression, hand: Expression, low: Expression, high: Expression) -> Expression:
    rising = sympy.Poly(height, hand).integrate().as_expr()
    return rising.subs(hand, high) - rising.subs(hand, low)


def _factors(polynomial: Expression) -> list[str]:
    constant, factors = sympy.factor_list(polynomial, s)
    texts = [_terms(factor) for factor, power in factors for _ in range(power)]
    texts.sort(key=lambda text: (text.startswith("("), text))
    return texts if constant == 1 and texts else [str(constant), *texts]


def _terms(polynomial: Expression) -> str:
    coefficients = sympy.Poly(polynomial, s).all_coeffs()[::-1]
    terms = [
        (str(count) if count != 1 or not power else "") + ("", "s", "s²")[power]
        for power, count in enumerate(coefficients)
        if count
    ]
    return terms[0] if len(terms) == 1 else f"({' + '.join(terms)})"
