"""The chart page's nodes, against `feltwork advise`."""

import shlex

import pytest

from feltwork.cards.deck import CLASS_NAMES
from feltwork.cards.ranges import parse_range
from feltwork.formats.errors import InputError
from feltwork.web.calls.charts import usual_lines
from feltwork.web.dispatch import call


def chart(line, players="8", stack="40"):
    return call("charts.show", {"players": players, "stack": stack, "line": line})


@pytest.mark.parametrize("line", ["", "f f f f f r f", "r f f f f r f f"])
def test_a_node_has_the_figures_of_its_command(cli, line):
    node = chart(line)
    advice = cli(*shlex.split(node["command"])[1:], "--json").json
    rows, aces = node["strategy"], CLASS_NAMES.index("AA")
    assert rows["seat"] == advice["actor"]
    for action in rows["actions"]:
        token, hand = action["token"], advice["hands"]["AsAh"]
        assert action["share"] == pytest.approx(advice["actions"].get(token, 0), abs=1e-3)
        assert action["shares"][aces] == pytest.approx(hand["strategy"].get(token, 0), abs=0.01)
        assert action["ev"][aces] == pytest.approx(hand["ev"][token], abs=0.006)
    copied = {copy["label"]: parse_range(copy["text"]).total for copy in rows["copies"]}
    assert copied["Fold"] == pytest.approx(rows["actions"][0]["combos"], abs=0.7)


def test_a_line_takes_the_sizes_of_another_stack_as_far_as_it_goes():
    assert chart("f f f f f r2 f")["line"] == "f f f f f r2.3 f"
    assert chart(chart("f f f f f r2.3 f")["moves"], stack="20")["line"] == "f f f f f r2 f"
    cut = chart("f c c", stack="20")
    assert (cut["line"], cut["problem"]) == ("f", "This tree lacks the rest of that line.")


def test_the_strip_runs_on_through_the_folds_and_an_ending_has_the_ranges_that_are_in():
    turns = chart("r", players="3")["turns"]
    assert [turn["seat"] for turn in turns] == ["BTN", "SB", "BB"]
    assert [action["label"] for action in turns[0]["actions"]] == ["Fold", "Limp", "Raise 2"]
    end = chart("r f c", players="3")
    assert (end["strategy"], [each["seat"] for each in end["ranges"]]) == (None, ["BTN", "BB"])


def test_every_open_and_every_first_answer_to_one_is_written_by_the_build():
    lines = set(usual_lines("mtt8", "40", 1 / 500))
    for opener in range(7):
        for folds in range(7 - opener):
            assert chart(" ".join("f" * opener + "r" + "f" * folds))["line"] in lines
    assert len(lines) < 500


def test_a_stack_that_the_library_lacks_is_refused():
    with pytest.raises(InputError, match="no such table or stack"):
        chart("", stack="41")
