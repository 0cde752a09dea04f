"""A fixture with no `vary` gives variants that ask the same questions of other givens."""

import json
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

from feltcheck.folder import verify_folder
from feltwork.sheets.class_sets.defaults import default_ranges
from feltwork.sheets.class_sets.drawing import Draw
from feltwork.sheets.class_sets.folder import generate_class_set
from feltwork.sheets.class_sets.vary import read_space
from feltwork.sheets.folder.generate import find_folders
from feltwork.sheets.kind import Solving
from feltwork.sheets.record import every_question
from feltwork.sheets.redraw import redraw, stored_record

WORKSHEETS = Path(__file__).parents[2] / "worksheets"
# To draw a variant is to compute it, so of the slow kinds only one small sheet each is drawn.
SLOW = ("flop-report", "push-or-fold", "rule-of-thumb", "size-translation", "solved-spot")
SLOW += ("spot-comparison", "strategy-snapshot", "toy-game")
# A paper has no ranges of its own.
SHEETS = [f.name for f in find_folders(WORKSHEETS.parent) if not (f / "part-1.json").exists()]
DRAWN = ("node-lock", "river-value-and-bluffs", "solved-flop", "turn-under-icm")


@cache
def space_of(name):
    fixture = json.loads((WORKSHEETS / name / "inputs.json").read_bytes(), parse_float=str)
    record = stored_record(json.loads((WORKSHEETS / name / "results.json").read_bytes()))
    return read_space(fixture | {"vary": default_ranges(fixture, record)})


def variants(name, count, space=None):
    solving = Solving(WORKSHEETS / name, watch=lambda notes: pytest.fail("it solves a flop"))
    return list(islice(Draw(space or space_of(name), 1, 1, solving), count))


@pytest.mark.parametrize("name", SHEETS)
def test_every_worksheet_has_enough_variants_which_ask_what_it_asks(name):
    space = space_of(name)
    has_own_ranges = "vary" in json.loads((WORKSHEETS / name / "inputs.json").read_bytes())
    assert has_own_ranges or space.size >= 250
    if space.fixture(0)["kind"] not in SLOW or name in DRAWN:
        quiz = json.loads((WORKSHEETS / name / "questions.json").read_bytes())
        asked = {each["name"] for each in (*quiz["questions"], *quiz.get("too_close", ()))}
        [variant] = variants(name, 1, space)
        assert {each.name for each in every_question(variant.record)} == asked


def test_three_streets_stay_three():
    for variant in variants("geometric-sizing", 10):
        assert [len(problem.rounds) for problem in variant.record.results.problems] == [3, 3, 2]


def test_problems_that_differ_in_one_thing_go_on_doing_so():
    for variant in variants("exploits", 10):
        bluffs = [problem["bluff"] for problem in variant.inputs["problems"]]
        assert len({(bluff["pot"], bluff["bet"]) for bluff in bluffs}) == 1
        folds = [int(bluff["folds"].removesuffix("%")) for bluff in bluffs]
        assert folds[0] > folds[1] > folds[2]


def test_a_showdown_keeps_its_point_and_not_its_winner():
    drawn = [variant.record.results.problems for variant in variants("best-five-cards", 12)]
    assert {problems[1].hands[0].used for problems in drawn} == {0}  # the board plays
    assert {problems[2].winner for problems in drawn} == {"you", "he"}


def test_a_chart_asks_hands_of_more_than_one_action():
    drawn = variants("house-charts", 12)
    assert len({variant.record.results.charts[0].answers[0].usual for variant in drawn}) == 2


def test_a_set_verifies_and_is_rebuilt_from_the_ranges_that_it_keeps(tmp_path):
    generate_class_set(WORKSHEETS / "squeeze", 2, 1, tmp_path)
    assert verify_folder(tmp_path, redraw).problems == []
    assert generate_class_set(tmp_path, 2, 1).written == ()
