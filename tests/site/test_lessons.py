"""The course: every lesson has its parts, and every value of the syllabus is in a worksheet."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from mkdocs.utils.meta import get_data

from feltwork.formats.errors import InputError
from feltwork.site.lessons import lesson_markdown
from feltwork.site.worksheets import read_worksheet
from feltwork.web.dispatch import call

ROOT = Path(__file__).parents[2]
LESSONS = sorted(p for p in ROOT.glob("content/lessons/*/*.md") if p.name != "index.md")
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
CALLS = {"charts": "table.show", "solver": "solve.show", "trainer": "trainer.deal"}
NAMES_WITH_DIGITS = r"(?m)\[0, 1\]|\b\d-(bet|max)|UTG\+?\d|bb/100|`[^`]*`|\]\([^)]*\)|^ *\d+\. "
EXTRA = {"tree": {"spec": {}}, "trainer": {"seed": 1}}


def test_the_solver_opens_a_worksheets_own_game():
    known = {name: read_worksheet(ROOT / "worksheets" / name) for name in ("node-lock", "outs")}
    text = '{{ solver("Go", line="x") }}'
    page = lesson_markdown(text, "a.md", {"r": "node-lock"}, known, str)
    state = dict(parse_qsl(re.findall(r"solver\.md#([^)]*)&format", page)[0]))
    shares = [player["share"] for player in call("solve.show", state)["players"]]
    solved = json.loads(known["node-lock"].files["results.json"])["results"]["changed"]
    assert shares == pytest.approx(solved["values"], abs=1e-4)
    with pytest.raises(InputError, match="outs solves no spot"):
        lesson_markdown(text, "a.md", {"r": "outs"}, known, str)


def test_a_false_claim_names_its_line():
    known = {"pot-odds": read_worksheet(ROOT / "worksheets" / "pot-odds")}
    text = "# A\n{{ claim(r.pot > 1) }}Yes.\n{{ claim(r.pot|number * 2 < 1) }}"
    named = {"r": "pot-odds"}
    assert "\nYes." in lesson_markdown(text.rsplit("\n", 1)[0], "a.md", named, known, str)
    with pytest.raises(InputError, match=r"line 3 .* no longer bear out .*\* 2 < 1"):
        lesson_markdown(text, "a.md", named, known, str)


@each_lesson
def test_a_lesson_has_practice_and_no_number_of_its_own(lesson):
    text, meta = get_data(lesson.read_text("utf-8"))
    assert text.count("{{ ask(") >= (6 if meta.get("test") else 2)
    prose = re.sub(r"(?s)\{\{.*?\}\}|\{%.*?%\}", "", text)
    prose = re.sub(NAMES_WITH_DIGITS, "", prose)
    assert re.findall(r"\S*\d\S*", prose) == []


@each_lesson
def test_a_lessons_tool_takes_its_link(lesson):
    text, meta = get_data(lesson.read_text("utf-8"))
    known = {
        name: read_worksheet(ROOT / "worksheets" / name) for name in meta["worksheets"].values()
    }
    page = lesson_markdown(text, "lessons/a/b.md", meta["worksheets"], known, str)
    links = re.findall(r"tools/([\w-]+)\.md#?([^)]*)\)\{ \.fw-button", page)
    assert links or meta.get("test")
    for tool, state in links:
        arguments = {key: value for key, value in parse_qsl(state) if key != "format"}
        if arguments:
            assert call(
                CALLS.get(tool, f"{tool.replace('-', '_')}.show"), arguments | EXTRA.get(tool, {})
            )


@pytest.mark.parametrize(
    ("folder", "key", "expected"),
    [
        ("best-five-cards", "problems.0.winner", "split"),
        ("best-five-cards", "problems.1.winner", "split"),
        ("best-five-cards", "problems.2.winner", "you"),
        ("raise-sizes", "problems.0.by_multiple", "150"),
        ("raise-sizes", "problems.0.by_share", "160"),
        ("outs", "problems.0.turn", "9/47"),
        ("outs", "problems.0.river", "378/1081"),
        ("pot-odds", "example.equity_needed", "1/4"),
        ("fold-equity", "problems.0.ev", "16"),
        ("implied-odds", "problems.0.more_needed", "50"),
        ("combos", "problems.0.left", "9"),
        ("range-equity", "problems.1.after.equity", "4/5"),
        ("minimum-defence", "example.folds_needed", "1/3"),
        ("minimum-defence", "example.defence", "2/3"),
        ("clairvoyance-game", "answers.0.formula", "s ÷ (1 + s)"),
        ("clairvoyance-game", "answers.1.formula", "1 ÷ (1 + s)"),
        ("kuhn-poker", "value", "-1/18"),
        *(("zero-one-game", f"answers.{n}.exact", v) for n, v in enumerate(("1/9", "5/9", "7/9"))),
        *(("geometric-sizing", f"problems.0.rounds.{n}.size", "1") for n in range(3)),
        *(
            ("missing-bet-size", f"branches.{n}.break_even", value)
            for n, value in enumerate(("1/4", "3/11", "19/88"))
        ),
        ("missing-size-cost", "mapping", "9/16"),
        ("two-street-game", "values.wins_with_two", "27/44"),
        ("two-streets-solved", "solved.values.1", pytest.approx(27 / 44, abs=2e-4)),
        ("realisation", "problems.0.price", "3/11"),
        ("realisation", "problems.0.equity_needed", "15/44"),
        ("exploits", "problems.0.ev_in_pots", "1/5"),
        ("push-or-fold", "needs", "9/20"),
        *(("icm-deal", f"players.{n}.icm", v) for n, v in enumerate(("1075/28", "131/4", "202/7"))),
        ("bubble-factor", "faced.bubble_factor", "10/7"),
        ("bubble-factor", "faced.money.equity_needed", "10/17"),
        ("bubble-factor", "faced.risk_premium", "3/34"),
        ("satellite", "faced.money.equity_needed", "3/4"),
        ("variance", "problems.0.down", 0.3085),
    ],
)
def test_a_known_value_is_in_its_worksheet(folder, key, expected):
    value = json.loads((ROOT / "worksheets" / folder / "results.json").read_bytes())["results"]
    for step in key.split("."):
        value = value[int(step) if step.isdigit() else step]
    assert value == expected
