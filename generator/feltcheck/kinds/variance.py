"""Check the chances of being behind, by adding up the bell curve in thin strips."""

from collections.abc import Iterator
from fractions import Fraction
from math import exp, pi
from typing import Any

from ..audit import ROUNDING, Audit
from ..claims import Asked, Field, work_out
from ..reading import number
from ._short import lettered, right_answers

LABELS = ["heuristic"]
STRIPS = 2000
FLOAT_ERROR = 1e-14  # as a share of a figure


def tail(lead: float) -> float:
    """Half, less the area from the middle to `lead`. Beyond eight, nothing is left to round."""
    width = max(-8, min(lead, 8)) / STRIPS
    middles = ((strip + 0.5) * width for strip in range(STRIPS))
    return 0.5 - sum(exp(-x * x / 2) for x in middles) * width / float((2 * pi) ** 0.5)


def check(inputs: dict[str, Any], audit: Audit) -> None:
    rate, deviation = number(inputs["win_rate"]), number(inputs["deviation"])
    leads = {Fraction(halves, 2) for halves in range(5)}
    for index, hands in enumerate(map(number, inputs["hands"])):
        key, expected = f"results.problems.{index}", rate * hands / 100
        spread = float(deviation**2 * hands / 100) ** 0.5
        lead = float(expected) / spread
        given = {"type": "sample", "win_rate": rate, "deviation": deviation, "hands": int(hands)}
        sums = {
            "hundreds": hands / 100,
            "expected": expected,
            "spreads_added": deviation * hands / 100,
        }
        audit.expect(key, given | sums)
        audit.expect(key, {"down": tail(lead), "up": 1 - tail(lead)}, ROUNDING)
        audit.expect(f"{key}.lead", lead, ROUNDING + FLOAT_ERROR * abs(lead))
        audit.expect(f"{key}.spread", spread, 100 * ROUNDING + FLOAT_ERROR * spread)
        leads.add(Fraction(f"{round(lead, 4):.2f}"))
    table = [{"lead": lead, "down": tail(float(lead))} for lead in sorted(leads)]
    audit.expect("results.table", table, ROUNDING)
    audit.recomputed("each mean and deviation, and each chance by integrating the bell curve")
    audit.cannot_check("that results are normally distributed, which is an approximation")


def ask(p: Field) -> Iterator[Asked]:
    you = "You truly win" if Fraction(p.win_rate()) > 0 else "Your true win rate is"
    given = f"{you} {p.win_rate} … {p.deviation} … You play {p.hands} hands."
    yield work_out("expected", f"{given} … expect to win?", p.expected, "bb")
    yield work_out("spread", f"{given} What is the standard deviation …", p.spread, "bb")
    yield work_out("down", f"{given} … you are behind at the end?", p.down, "share")


def questions(r: Field) -> Iterator[Asked]:
    return lettered(r.problems, ask)


def worked_key(r: Field) -> Iterator[str]:
    return right_answers(questions(r))
