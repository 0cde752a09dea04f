"""Check a toy game's answers without algebra: play them, and look for any better reply.

Amounts are in pots until the end, and everything is exact.
"""

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise, permutations
from typing import Any

from ...audit import Audit
from ...reading import number, share
from .asked import questions, worked_key

__all__ = ["check", "questions", "worked_key"]

LABELS = ["exact", "bounded"]
Answers = dict[str, Fraction]
Band = tuple[str, str, dict[str, Fraction]]
# The first player's share of the pot, the cost of the usual mistake, and the picture's bands.
Played = tuple[Fraction, Fraction, list[Band]]

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)
OTHER_SIZES = [Fraction(quarters, 4) for quarters in range(1, 13)]
SOLVER_FREQUENCY, SOLVER_VALUE = 0.02, 0.002
OPERATORS = {ast.Add: operator.add, ast.Mult: operator.mul, ast.Div: operator.truediv}


def check(inputs: dict[str, Any], audit: Audit) -> None:
    pot, size = number(inputs["pot"]), share(inputs["bet"])
    play = GAMES[inputs["game"]]
    rows = audit.read("results.answers")
    answers = {row["name"]: Fraction(row["exact"]) for row in rows}
    value, slip, bands = play(answers, size, audit)
    any_size = play is not kuhn
    for index, row in enumerate(rows):
        key = f"results.answers.{index}"
        exact = evaluate(row["formula"], size) if any_size else answers[row["name"]]
        doubled = evaluate(row["formula"], 2 * size) if any_size else None
        formula = row["formula"] if any_size else None
        audit.expect(key, {**row, "formula": formula, "exact": exact, "doubled": doubled})
        audit.expect(f"{key}.solver", exact, within=SOLVER_FREQUENCY)
    for other in OTHER_SIZES if any_size else ():
        play({row["name"]: evaluate(row["formula"], other) for row in rows}, other, audit)
    net = (value - HALF) * pot
    expected = {
        "game": inputs["game"],
        "pot": pot,
        "bet": size * pot,
        "size": size,
        "doubled_bet": 2 * size * pot,
        "price": size / (1 + 2 * size),
        "defence": pot / (pot + size * pot),
        "average": HALF,
        "value": net,
        "bet_over_check": None if play is clairvoyance else -slip * pot,
        "slip": slip * pot,
        "slip_hand": (answers["call"] + answers["value"]) / 2 if play is zero_one else None,
        "bands": [
            {
                "seat": seat,
                "hand": hand,
                "parts": [{"plan": p, "share": x} for p, x in plans.items()],
            }
            for seat, hand, plans in bands
        ],
    }
    audit.expect("results", expected)
    audit.expect("terms.one", "1")
    audit.expect("results.solver_value", net, within=SOLVER_VALUE * float(pot))
    audit.recomputed("that no hand of either player has a better choice, in exact fractions")
    audit.recomputed("the game's value and the mistake's cost, by playing out the deals")
    if any_size:
        audit.recomputed(f"that the formulas give an equilibrium at {len(OTHER_SIZES)} more sizes")
    audit.cannot_check("that the solver's figures came from a solver; they lie near the exact ones")


def evaluate(formula: str, size: Fraction) -> Fraction:
    """
    >>> evaluate("(1 + 4s + 2s²) ÷ ((1 + 2s)(2 + s))", Fraction(1))
    Fraction(7, 9)
    """

    def value(node: ast.expr) -> Fraction:
        match node:
            case ast.Name("s"):
                return size
            case ast.Constant(int() as whole):
                return Fraction(whole)
            case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
                return Fraction(OPERATORS[type(sign)](value(left), value(right)))
        raise ValueError(f"{formula} is not a formula in s")

    text = re.sub(r"(?<=[\ds)])(?=[s(])", "*", formula.replace("s²", "ss").replace("÷", "/"))
    return value(ast.parse(text, mode="eval").body)


def clairvoyance(answers: Answers, size: Fraction, audit: Audit) -> Played:
    bluff, call = answers["bluff"], answers["call"]
    audit.require(answers.keys() == {"bluff", "call", "bluff_share"}, "an answer is unknown")
    audit.require(answers["bluff_share"] == bluff / (1 + bluff), "the bluffs' share is wrong")
    # Nothing is 0, the bluff-catcher 1 and the nuts 2.
    deals, plan = [(0, 1), (2, 1)], {("bet", 0): bluff, ("bet", 2): ONE, ("call", 1): call}
    value = _equilibrium(deals, plan, size, audit)
    slip = value - _worth(deals, plan | {("bet", 0): min(size, ONE), ("call", 1): ONE}, size)
    bands = [
        ("Bettor", "the nuts", {"bet": ONE}),
        ("Bettor", "nothing", {"bet": bluff, "check": 1 - bluff}),
        ("Caller", "bluff-catcher", {"call": call, "fold": 1 - call}),
    ]
    return value, slip, bands


def kuhn(answers: Answers, size: Fraction, audit: Audit) -> Played:
    audit.require(size == HALF and len(answers) == 4, "this is not Kuhn's game")
    deals, jack, queen, king = list(permutations(range(3), 2)), 0, 1, 2
    stab, call = answers["second_bluff"], answers["second_call"]
    for kings in (ZERO, ONE, HALF):
        bluff = kings * answers["first_bluffs_per_value"]
        answer = bluff + answers["first_call_less_bluff"]
        plan = {("bet", jack): bluff, ("bet", queen): ZERO, ("bet", king): kings}
        plan |= {("answer", jack): ZERO, ("answer", queen): answer, ("answer", king): ONE}
        plan |= {("stab", jack): stab, ("stab", queen): ZERO, ("stab", king): ONE}
        plan |= {("call", jack): ZERO, ("call", queen): call, ("call", king): ONE}
        value = _equilibrium(deals, plan, size, audit)
    queens = [deal for deal in deals if deal[0] == queen]
    slip = _worth(queens, plan, size) - _worth(queens, plan | {("bet", queen): ONE}, size)
    bands = [
        ("First", "king", {"bet": kings, "check-call": 1 - kings}),
        ("First", "queen", {"check-call": answer, "check-fold": 1 - answer}),
        ("First", "jack", {"bet": bluff, "check-fold": 1 - bluff}),
        ("Second", "jack, checked to", {"bet": stab, "check": 1 - stab}),
        ("Second", "queen, bet into", {"call": call, "fold": 1 - call}),
    ]
    return value, slip, bands


def _worth(
    deals: list[tuple[int, int]], plan: dict[tuple[str, int], Fraction], size: Fraction
) -> Fraction:
    """The first may bet, and be called. If he checks, the second may stab, and be answered."""
    total = ZERO
    for first, second in deals:
        checked_down, called = (ONE, 1 + size) if first > second else (ZERO, -size)
        bet, call = plan["bet", first], plan["call", second]
        stab, answer = plan.get(("stab", second), ZERO), plan.get(("answer", first), ZERO)
        total += bet * (call * called + 1 - call)
        total += (1 - bet) * (stab * answer * called + (1 - stab) * checked_down)
    return total / len(deals)


def _equilibrium(
    deals: list[tuple[int, int]],
    plan: dict[tuple[str, int], Fraction],
    size: Fraction,
    audit: Audit,
) -> Fraction:
    """Try every other way to play each hand."""
    value = _worth(deals, plan, size)
    audit.require(all(0 <= chance <= 1 for chance in plan.values()), "a frequency is impossible")
    for choices, side in ((("bet", "answer"), 1), (("call", "stab"), -1)):
        for hand in range(3):
            for way in ((ZERO, ZERO), (ZERO, ONE), (ONE, ZERO), (ONE, ONE)):
                change = {(c, hand): x for c, x in zip(choices, way, strict=True)}
                other = {choice: change.get(choice, chance) for choice, chance in plan.items()}
                gain = side * (_worth(deals, other, size) - value)
                audit.require(gain <= 0, f"at a bet of {size} pots, a player can do better")
    return value


def zero_one(answers: Answers, size: Fraction, audit: Audit) -> Played:
    """Between two thresholds every value is a straight line, so its ends tell all."""
    bluff, call, value = answers["bluff"], answers["call"], answers["value"]
    cuts = [ZERO, bluff, call, value, ONE]
    audit.require(cuts == sorted(cuts) and len(answers) == 3, "the thresholds are out of order")

    def betting(hand: Fraction) -> Fraction:
        beaten = max(hand - call, ZERO)
        return call + beaten * (1 + size) - (1 - call - beaten) * size

    def calling(hand: Fraction) -> Fraction:
        beaten = min(hand, bluff) + max(hand - value, ZERO)
        return beaten * (1 + size) - (bluff + 1 - value - beaten) * size

    worth = ZERO
    for low, high in pairwise(cuts):
        bets, calls, middle = high <= bluff or low >= value, low >= call, (low + high) / 2
        for hand in (low, high):
            # A checked hand wins as often as its own number.
            gains = [
                (betting(hand) - hand) * (-1 if bets else 1),
                calling(hand) * (-1 if calls else 1),
            ]
            audit.require(max(gains) <= 0, f"at a bet of {size} pots, a player can do better")
        worth += (high - low) * (betting(middle) if bets else middle)
    between = (call + value) / 2
    bands = [
        ("Bettor", "worst to best", {"bluff": bluff, "check": value - bluff, "bet": 1 - value}),
        ("Caller", "worst to best", {"fold": call, "call": 1 - call}),
    ]
    return worth, between - betting(between), bands


GAMES: dict[str, Callable[[Answers, Fraction, Audit], Played]] = {
    "clairvoyance": clairvoyance,
    "kuhn": kuhn,
    "zero-one": zero_one,
}
