"""Dealing and marking drills, with no page."""

from fractions import Fraction

import pytest

from feltwork.formats.errors import InputError
from feltwork.study.drill import dealt_drill, drill_at
from feltwork.study.marking import blunder_bb, mark


@pytest.mark.parametrize(("topic", "raises"), [("open", 0), ("defend", 1), ("three-bet", 2)])
def test_a_dealt_drill_is_on_its_topic_and_can_be_asked_again(topic, raises):
    drill = dealt_drill(topic, seed=3, table="spin3", stack=Fraction(40))
    assert sum(token[0] in "ra" for token in drill.hand.line.split()) == raises
    assert drill_at(drill.hand, drill.cards).marks == drill.marks
    assert dealt_drill(topic, seed=3, table="spin3", stack=Fraction(40)).cards == drill.cards


@pytest.mark.parametrize("topic", ["open", "defend", "three-bet", "river"])
def test_a_dealt_drill_can_be_got_wrong_and_the_engine_gets_it_right(topic):
    for seed in range(1 if topic == "river" else 6):
        drill = dealt_drill(topic, seed, table="hu", stack=Fraction(25))
        usual = [drill.marks[t] for t, share in drill.record["actions"].items() if share >= 0.02]
        assert {mark.is_right for mark in usual} == {True, False}
        assert all(mark.is_right for mark in drill.marks.values() if mark.share >= 0.1)


@pytest.mark.parametrize(
    ("loss", "share", "is_preflop", "verdict"),
    [
        (0.4, 0.0, True, "close"),
        (0.4, 0.1, True, "right"),
        (0.41, 0.9, True, "mistake"),
        (1.0, 0.15, True, "blunder"),
        (4.9, 0.0, False, "mistake"),
        (5.0, 0.0, False, "blunder"),
    ],
)
def test_the_marks_are_those_of_the_manual(loss, share, is_preflop, verdict):
    advice = {"strategy": {"f": share, "c": 1 - share}, "ev": {"f": 0.0, "c": loss}}
    marked = mark(advice | {"best": "c", "margin": 0.4}, "f", blunder_bb(20, is_preflop))
    assert (marked.verdict, marked.loss) == (verdict, loss)


def test_an_unknown_topic_is_named():
    with pytest.raises(InputError, match='did you mean "river"'):
        dealt_drill("rivr", seed=1, table="hu")
