"""A coach's own questions: the formulas against known values, and the two evaluators together."""

import json
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltcheck.audit import audit_record
from feltcheck.folder import verify_folder
from feltcheck.kinds.questions.formulas import Calculator
from feltcheck.reading import UnreadableError
from feltwork.formats.errors import InputError
from feltwork.formats.records import json_text
from feltwork.sheets.class_sets.folder import generate_class_set
from feltwork.sheets.folder.generate import generate_folder, new_folder
from feltwork.sheets.kinds.questions.formula import parse_formula
from feltwork.sheets.kinds.questions.scope import Scope
from feltwork.sheets.record import build_record, questions_of
from feltwork.sheets.redraw import redraw
from feltwork.site.lessons import lesson_markdown
from feltwork.site.worksheets import read_worksheet
from tests.release.test_manual import blocks

VALUES = {"pot": Fraction(110), "bet": Fraction(55), "raise": Fraction(-1, 3)}


def fixture(*questions, **keys):
    numbers = {"pot": 110, "bet": 55}
    return {"format": 1, "kind": "questions", "numbers": numbers, "questions": [*questions]} | keys


def number(answer, **keys):
    return {"ask": "How much?", "answer": answer, "unit": "ratio"} | keys


def generated(folder, inputs):
    new_folder("questions", folder, inputs)
    generate_folder(folder)
    report = verify_folder(folder, redraw)
    assert report.ok, report.text()
    return json.loads((folder / "questions.json").read_bytes())["questions"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("=bet ÷ (pot + 2 × bet)", "1/4"),
        ("10 - 4 - 3 + 24 / 4 / 2", "6"),
        ("-2^2 + 2**-1 + 2^3^2", "1017/2"),
        ("0.1 + 0.2 - 30 %", "0"),
        ("IF(not pot < bet and (false or bet <> 5), raise, 1 / 0)", "-1/3"),
        ("round(-2.5) + round(1/8, 2) + floor(-0.5) + ceil(0.5) + abs(-1)", "-187/100"),
        ("sqrt(9/4) + sqrt(2, 3) + sqrt(6.25, 0)", "2957/500"),
        ("max([1, 7], 3) + min(2, 5) + sum([1, 2], 3) + item([4, 5], 2)", "20"),
        ("1 - choose(38, 2) / choose(47, 2)", "378/1081"),
        ("combos('AK', 'Ks7h2d', ‘Ah’) + combos('QQ:0.5')", "12"),
        ("equity('KhKd', 'AA:0.25,QQ', '2c3d7h8sJc')", "4/5"),
        ("equity('AsKd', 'AhKh', '2h7h9c3s')", "35/88"),
        ("icm([5000, 3000, 2000], [50, 30, 20], 3)", "202/7"),
    ],
)
def test_both_evaluators_give_the_known_value(formula, expected):
    assert Scope(dict(VALUES)).value(parse_formula(formula)) == Fraction(expected)
    assert Calculator(dict(VALUES)).value(formula) == Fraction(expected)


@pytest.mark.parametrize("ranges", ["'AhKh', 'QQ:0.5, Ad5d'", "'76s, 22', 'AKs', 'Kh8h5c'"])
def test_the_two_counts_of_an_equity_agree_to_the_last_board(ranges):
    formula = f"equity({ranges})"
    assert Scope().value(parse_formula(formula)) == Calculator({}).value(formula)


def joined(parts):
    signs = st.sampled_from(["+", " - ", "*", "/", "−", " × "])
    forms = ["({})", "-{}", "({})^2", "{}^-1", "abs({})", "round({}, 1)", "min({}, 3)"]
    forms += ["if({} >= 1 or not pot = bet, 2, bet)"]
    return st.one_of(
        st.tuples(parts, signs, parts).map("".join),
        st.builds(str.format, st.sampled_from(forms), parts),
    )


@settings(max_examples=150)
@given(st.recursive(st.sampled_from(["pot", "bet", "x", "2", ".5", "35%"]), joined, max_leaves=8))
def test_any_formula_that_is_accepted_has_the_verifiers_value_and_working(formula):
    inputs = fixture(number("y / 2"), number(formula), formulas={"x": "-pot / 3", "y": formula})
    try:
        record = build_record(inputs)
    except InputError as error:
        cause = error.cause
    else:
        cause = None
        assert not audit_record(json_text(inputs).encode(), json_text(record).encode()).problems
    assert cause is None or re.search("by zero|15 digits", cause)


def test_the_manuals_example_marks_and_explains(tmp_path):
    price, call, concept = generated(tmp_path, json.loads(blocks("questions", "json")[0]))
    assert [answer["value"] for answer in price["answers"]] == ["3/10", "3/7"]
    assert "bet ÷ final pot = 15 ÷ 50 = 3/10" in price["working"]
    assert (call["name"], [answer["right"] for answer in call["answers"]]) == (
        "a-ii",
        [True, False],
    )
    assert [answer["mistake"][:9] for answer in concept["answers"]] == ["", "Confusing"]
    assert "are the author's" in verify_folder(tmp_path).text()


def test_a_lesson_asks_them_and_quotes_their_values(tmp_path):
    generated(
        tmp_path / "mine", fixture(number("blinds", name="half"), formulas={"blinds": "pot / 4"})
    )
    known = {"mine": read_worksheet(tmp_path / "mine")}
    page = lesson_markdown(
        '{{ r.values.blinds }} {{ ask("half") }}', "a.md", {"r": "mine"}, known, str
    )
    assert ">27.5<" in page
    assert 'data-value="55/2"' in page


def test_an_authors_digits_and_markup_stay_text_in_a_sheet_and_a_class_set(tmp_path):
    said = "<b>3-bet</b> & {{AA}} *now*"
    wrong = [{"answer": 4, "mistake": "The rule of 4 <i>", "feedback": said}]
    choices = [{"label": said, "right": True}, {"label": 2.5, "mistake": "A 4-bet."}]
    asked = number("pot", ask=said, wrong=wrong, within="1%"), {"ask": said, "choices": choices}
    inputs = fixture(
        *asked, limits=said, shuffle=1, vary={"shuffle": [1, 2], "numbers.pot": [8, 9]}
    )
    assert generated(tmp_path / "a", inputs)[0]["tolerance"] == "1/100"
    assert "&lt;b&gt;3-bet&lt;/b&gt; &amp; {AA}" in (tmp_path / "a/worksheet.html").read_text()
    generate_class_set(tmp_path / "a", 2, 1, tmp_path / "set")
    assert verify_folder(tmp_path / "set", redraw).problems == []


def test_shuffling_moves_the_right_choice_and_keeps_it_right():
    choices = [{"label": "Yes", "right": True}, {"label": "No"}, {"label": "Maybe"}]
    places = set()
    for shuffle in range(12):
        [asked] = questions_of(
            build_record(fixture({"ask": "?", "choices": choices}, shuffle=shuffle))
        )
        [place] = [n for n, answer in enumerate(asked.answers) if answer.right]
        assert ">Yes<" in asked.answers[place].label
        places.add(place)
    assert places == {0, 1, 2}


def test_a_record_of_another_formula_fails():
    record = json_text(build_record(fixture(number("bet / (pot + bet)", working="So."))))
    inputs = json_text(fixture(number("bet / (pot + 2 * bet)", working="So.")))
    [problem] = audit_record(inputs.encode(), record.encode()).problems
    assert problem.endswith("answer is 1/3, but should be 1/4")


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (fixture(number("bet / pott")), 'questions[0].answer: "pott" has no value; did you mean'),
        (fixture(number("if(true, 1, nope)")), '"nope" has no value'),
        (fixture(number("2 bet")), "write * to multiply"),
        (fixture(number("min(1,000, pot)")), "no commas"),
        (fixture(number("(pot + 1")), "a closing ) is missing"),
        (fixture(number("1 / (pot - 2 * bet)")), "divides by zero"),
        (fixture(number("pot > bet")), "gives true or false, where a number belongs"),
        (fixture(number("combos(77)")), "put cards and ranges in 'quotes'"),
        (fixture(number("equity('AsKs', 'AsQs', '2c3c4c')")), "no hand is left"),
        (fixture(number("100 * bet / pot", unit="share")), "Do not multiply by 100"),
        (fixture(number(1, ask="It is {answer}")), 'ask: "{answer}": "answer" has no value'),
        (fixture(number(1, ask="{pot:percnt}")), 'did you mean "percent"'),
        (fixture(number(1), formulas={"a": "b", "b": "a"}), "must stand below"),
        (fixture(number(1), require=["pot < bet"]), "that is 110 < 55"),
        (fixture(number(1, name="b"), number(2)), 'two questions are named "b"'),
        (fixture({"ask": "?", "choices": [{"label": "A"}, {"label": "B"}]}), "and 0 are"),
        (fixture(number("__import__('os')")), "is no function"),
        (fixture(number("pot.real")), "is out of place"),
        (fixture(number("9^9^9")), "over 3,000 digits"),
        (fixture(number("(" * 40 + "1" + ")" * 40)), "nested over 30 deep"),
        (fixture(number("1+" * 300 + "1")), "at most 500"),
        (fixture(number("equity('random', '22+, A2+')")), "steps of work"),
    ],
)
def test_a_fault_is_named(inputs, message):
    with pytest.raises(InputError) as raised:
        build_record(inputs)
    assert message in str(raised.value)


@pytest.mark.parametrize("formula", ["9^9^9", "equity('random', 'random')", "1+" * 300 + "1"])
def test_the_verifier_has_limits_of_its_own(formula):
    with pytest.raises(UnreadableError, match="too long"):
        Calculator({}).value(formula)
