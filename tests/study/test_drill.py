"""Dealing and marking drills, with no page."""

from fractions import Fraction

import pytest

from feltwork.formats.errors import InputError
from feltwork.study.drill import dealt_drill, drill_at
from feltwork.study.marking import PREFLOP_LIMITS, mark, postflop_limits


@pytest.mark.parametrize(("topic", "raises"), [("open", 0), ("defend", 1), ("three-bet", 2)])
def test_a_dealt_drill_is_on_its_topic_and_can_be_asked_again(topic, raises):
    drill = dealt_drill(topic, seed=3, table="spin3", stack=Fraction(40))
    assert sum(token[0] in "ra" for token in drill.hand.line.split()) == raises
    assert drill_at(drill.hand, drill.cards).marks == drill.marks
    assert dealt_drill(topic, seed=3, table="spin3", stack=Fraction(40)).cards == drill.cards


@pytest.mark.parametrize(
    ("loss", "limits", "verdict"),
    [
        (0.05, PREFLOP_LIMITS, "close"),
        (0.06, PREFLOP_LIMITS, "mistake"),
        (1.0, PREFLOP_LIMITS, "blunder"),
        (1.0, postflop_limits(pot_bb=20), "close"),
        (4.9, postflop_limits(pot_bb=20), "mistake"),
        (5.0, postflop_limits(pot_bb=20), "blunder"),
    ],
)
def test_the_marks_are_those_of_the_manual(loss, limits, verdict):
    advice = {"strategy": {"c": 1.0}, "ev": {"f": 0.0, "c": loss}}
    assert mark(advice, "f", limits).verdict == verdict


def test_an_unknown_topic_is_named():
    with pytest.raises(InputError, match='did you mean "river"'):
        dealt_drill("rivr", seed=1, table="hu")
