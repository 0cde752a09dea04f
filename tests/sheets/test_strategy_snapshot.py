"""The snapshot kind beyond its committed folders: other stakes, bad fixtures, forged records."""

import json
import re

import pytest

from feltcheck.audit import audit_record
from feltcheck.files.questions import check_questions
from feltwork.formats.errors import InputError
from feltwork.sheets.kinds.strategy_snapshot.sheet import KIND
from feltwork.sheets.page.render import render_pages
from feltwork.sheets.record import build_record, data_files

EXAMPLE = {"format": 1, "kind": "strategy-snapshot", **KIND.example, "preset": "classic"}
ASKED = [
    {"line": "", "hands": ["KhJh"]},
    {"line": "x b33%", "hands": ["KhJh", "8s8h"], "profiles": ["IP=passive", "ip=tight"]},
    {"line": "b5 r3x", "hands": ["KhTh", "Ah9h"], "note": "<b>Mind</b> the price."},
]


def fixture(spot=(), **changes):
    return EXAMPLE | {"spot": EXAMPLE["spot"] | dict(spot)} | changes


def problems(inputs, files):
    encoded = {name: text.encode() for name, text in files.items()}
    attached = ("choices.json", encoded["choices.json"])
    return audit_record(json.dumps(inputs).encode(), encoded["results.json"], attached).problems


@pytest.fixture(scope="module")
def example_files():
    return data_files(build_record(EXAMPLE))


@pytest.mark.parametrize("preset", ["default", "classic"])
@pytest.mark.parametrize(
    ("spot", "words"),
    [
        ({"initiative": None, "bb": 2}, "with no rake"),
        ({"rake": {"percent": 5, "cap": 3}}, "The rake is 5% of the called pot, up to 3."),
        (
            {"tournament": {"payouts": [50, 30, 20], "others": [9, 70], "behind": {"ip": 90}}},
            "OOP has 40 behind and IP 90; the others have 9 and 70.",
        ),
    ],
    ids=["chips", "rake", "prizes"],
)
def test_the_checker_agrees_along_any_line(spot, words, preset):
    inputs = fixture(spot, decisions=ASKED, preset=preset)
    record = build_record(inputs)
    assert problems(inputs, data_files(record)) == []
    page = render_pages(record)["worksheet.html"]
    assert words in " ".join(re.sub("<[^>]*>", "", page).split())
    assert "&lt;b&gt;Mind" in page


@pytest.mark.parametrize("preset", ["default", "classic"])
def test_the_checker_follows_a_whole_hand(preset):
    opened = "r2 f"
    decisions = [
        {"line": opened, "hands": ["AhKh", "7s2h"], "profiles": ["btn=loose"]},
        {"line": "a f", "hands": ["9s9h"], "tournament": {"field": 20, "left": 4}},
        {"line": f"{opened} c Ks7h2d x b50%", "hands": ["Kh9h", "9s8s"]},
        {"line": f"{opened} c Ks7h2d x x 3c b2 r3x", "hands": ["Kh9h"]},
        {"line": f"{opened} c Ks7h2d x x 3c x x 9d", "hands": ["Kh9h", "6s4s"]},
    ]
    hand = {"players": 3, "stack": 12, "preset": preset, "profiles": {"SB": "tight"}}
    inputs = {"format": 1, "kind": "strategy-snapshot", "hand": hand, "decisions": decisions}
    files = data_files(build_record(inputs))
    assert problems(inputs, files) == []
    record = json.loads(files["results.json"])
    for row in (record["results"]["answers"][4], *record["results"]["combos"]):
        row["equity"] += 0.002 * (row["cards"] == "9s8s" and row["decision"] == 2)
    assert "equity" in problems(inputs, files | {"results.json": json.dumps(record)})[0]


def test_a_hand_that_the_engine_has_folded_is_named_and_not_asked():
    asked = {"line": "f f f f f r2 f c Qs8h3d x b50% c 5c", "hands": ["7c2c", "8c6d", "AcKc"]}
    inputs = {"format": 1, "kind": "strategy-snapshot", "hand": {"stack": 20}, "decisions": [asked]}
    record = build_record(inputs)
    files = data_files(record)
    assert [row["cards"] for row in json.loads(files["results.json"])["results"]["answers"]] == [
        "8c6d"
    ]
    assert "never gets here with" in render_pages(record)["worksheet.html"]
    assert problems(inputs, files) == []
    forged = files["results.json"].replace('"7c2c"', '"7d2d"')
    assert problems(inputs, files | {"results.json": forged})

    with pytest.raises(InputError, match="Qs9s is not in the range"):  # it is on the board
        build_record(inputs | {"decisions": [asked | {"hands": ["Qs9s"]}]})


@pytest.mark.parametrize(
    ("name", "old", "new", "found"),
    [
        ("results.json", r'("weight": )1\.0', r"\g<1>0.9", "weight"),
        ("results.json", r'("x": )20\.0', r"\g<1>20.1", "ev.x"),
        ("results.json", r"have \d+% equity", "have 61% equity", ".why is"),
        ("results.json", r"earns [\d.]+ bb", "earns 77.77 bb", ".why is"),
        ("results.json", r"earns \{ev\} bb", "earns 77.77 bb", "a number that is not a figure"),
        ("results.json", r'("called": )[\d.]+', r"\g<1>0.61", "figures.called"),
        ("results.json", r'("rival_ev": )[\d.]+', r"\g<1>7.0", "figures.rival_ev"),
        ("results.json", r'("role": )"[^"]+"', r'\1"fold"', "role is not one for"),
        ("results.json", r'(?s)("right": \{.*?)false', r"\1true", ".right."),
        ("results.json", r'("recomputed": )', r"\g<1>1", "evs.recomputed"),
        ("choices.json", r'("KhJh": )1\.0', r"\g<1>0.5", "equity"),
        ("choices.json", r'(?s)("continues": \{.*?: )[\d.]+', r"\g<1>0.01", ".ev."),
    ],
)
def test_a_forged_figure_is_found(example_files, name, old, new, found):
    forged = re.sub(old, new, example_files[name], count=1)
    assert forged != example_files[name]
    assert found in " ".join(problems(EXAMPLE, example_files | {name: forged}))


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (fixture(hand={"stack": 20}, preset=None), 'give either a "spot" or a "hand"'),
        (fixture(decisions=[]), "decisions: must hold 1 to 6"),
        (fixture(decisions=[{"line": "x x", "hands": ["AhKh"]}]), "line: ends where nobody"),
        (fixture(decisions=[{"line": "x", "hands": ["3h2h"]}]), "hands: 3h2h is not in the range"),
        (fixture(decisions=[ASKED[0] | {"profiles": ["ip=wild"]}]), "decisions[0].profile"),
    ],
)
def test_a_bad_fixture_is_named(inputs, message):
    with pytest.raises(InputError, match=re.escape(message)):
        build_record(inputs)


def test_the_page_and_the_readme_say_how_many_evs_are_recomputed():
    record = build_record(fixture(decisions=ASKED[:2]))
    rows = [*record.results.combos, *record.results.answers]
    held = sum(len(row.ev) for row in rows)
    # The classic preset values a river bet by the one answer that it expects.
    assert (record.results.evs.held, record.results.evs.recomputed) == (held, held)
    for name in ("worksheet.html", "README.md"):
        words = " ".join(re.sub("<[^>]*>", "", render_pages(record)[name]).split())
        assert f"recomputes {held} of the EVs" in words
        assert f"{record.results.evs.asked} of {held} EVs" in words


def test_aces_that_fold_before_the_flop_are_found():
    asked = {"line": "", "hands": ["KhKd"]}
    inputs = {"format": 1, "kind": "strategy-snapshot", "hand": {"stack": 20}, "decisions": [asked]}
    files = data_files(build_record(inputs))
    record = json.loads(files["results.json"])
    aces, worst = (
        next(r for r in record["results"]["combos"] if r["cards"] == h) for h in ("AA", "72o")
    )
    for part in ("share", "ev"):
        aces[part], worst[part] = worst[part], aces[part]
    found = problems(inputs, files | {"results.json": json.dumps(record)})
    assert "72o earns more than aces" in " ".join(found)


def test_a_hand_that_cannot_be_played_wrong_is_not_marked():
    """On a board that plays for everyone, a check and a bet both earn half the pot."""
    inputs = fixture({"board": "AsKsQsJsTs", "ranges": {"oop": "55", "ip": "44"}}, preset="default")
    inputs |= {"decisions": [{"line": "x", "hands": ["4h4d"]}, {"line": "b5", "hands": ["4h4d"]}]}
    files = data_files(build_record(inputs))
    quiz = json.loads(files["questions.json"])
    assert [question["name"] for question in quiz["too_close"]] == ["hand-a-a"]
    assert [question["name"] for question in quiz["questions"]] == ["price-b", "hand-b-a"]
    encoded = {name: text.encode() for name, text in files.items()}
    attached = ("choices.json", encoded["choices.json"])
    audit = audit_record(json.dumps(inputs).encode(), encoded["results.json"], attached)
    due = audit.values, audit.questions, audit.too_close
    assert check_questions(encoded["questions.json"], *due) == []
    quiz["questions"].insert(0, quiz.pop("too_close")[0])
    assert check_questions(json.dumps(quiz).encode(), *due)
