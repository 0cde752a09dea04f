"""From a hand history to its review: one hand worked on paper, real files, and random hands."""

import json
import random
from fractions import Fraction

import pytest
import yaml

from feltcheck.audit import audit_record
from feltcheck.folder import verify_folder
from feltwork.formats.errors import InputError
from feltwork.formats.records import json_text
from feltwork.sheets.record import build_record
from feltwork.table.setup import Table
from feltwork.table.state import FOLD
from feltwork.web.dispatch import call
from tests.study.leaks.hands import history as written

HEAD = {"format": 1, "kind": "hand-review"}
SMALL = HEAD | {"stacks": [200, 200], "blinds": [1, 2], "line": "r6 c / b6 f", "hero": "SB"}
RANDOM_HANDS = 120


@pytest.fixture
def history(root):
    """The review tool's example: the big blind calls three bets, the last for all he has."""
    page = (root / "content/tools/review.md").read_text(encoding="utf-8")
    return yaml.safe_load(page.split("---\n")[1])["examples"][0]["args"]["history"]


def saved(tmp_path, text):
    (tmp_path / "hands.txt").write_text(text, encoding="utf-8")
    return tmp_path / "hands.txt"


def results(folder):
    return json.loads((folder / "results.json").read_bytes())["results"]


def test_a_hand_worked_on_paper(cli, history, tmp_path):
    assert cli("review", saved(tmp_path, history), tmp_path / "mine", "--json").json["hero"] == "BB"
    r = results(tmp_path / "mine")
    assert [street["pot"] for street in r["rounds"]] == ["13", "29", "81", "341"]
    # Of the river's bet of 220, the caller can match 130.
    assert [p["odds"]["needed"] for p in r["prices"]] == ["4/13", "8/29", "26/81", "130/341"]
    # The tree opens to 2.5 bb, and its nearest flop bet is 75% of 5.5 bb.
    assert [p["tree"]["needed"] for p in r["prices"][:2]] == ["3/11", "3/10"]
    flop = r["rounds"][1]
    assert (flop["depth"]["spr"], flop["tree"]["spr"], flop["pot_drift"]) == ("164/13", "15", "-1")
    assert verify_folder(tmp_path / "mine").ok


def test_the_key_says_what_was_right_and_what_the_play_cost(cli, tmp_path):
    """Five high calls a river bet of 4 bb, which it can hardly ever win."""
    line = "f f f r2.5 f c Ks9d4c b2 c 2h x x Jd x b4 c"
    folder = tmp_path / "mine"
    assert cli("review", saved(tmp_path, written(line, "BB", "5h3d")), folder).code == 0
    verdicts, page = results(folder)["verdicts"], (folder / "worksheet.html").read_text("utf-8")
    river = verdicts["graded"][-1]
    ev = {option["token"]: Fraction(option["ev"]) for option in river["options"]}
    assert -4 <= ev["c"] < -3.5
    assert (Fraction(river["loss"]), river["is_mistake"]) == (ev[river["best"]] - ev["c"], True)
    assert "is not graded" in page
    assert verdicts["ungraded"][0]["deed"]["move"] == "bet"
    assert json.loads((folder / "results.json").read_bytes())["labels"] == ["exact", "heuristic"]
    assert verify_folder(folder).ok

    inputs = json.loads((folder / "inputs.json").read_bytes())
    excused = (folder / "results.json").read_bytes().replace(b'mistake": true', b'mistake": false')
    assert audit_record(json.dumps(inputs).encode(), excused).problems
    for change in ({"line": line.replace("2h", "2s")}, {"cards": {"BB": "AhAd"}}):
        with pytest.raises(InputError, match='run "feltwork review" again'):
            build_record(inputs | change)


def test_an_all_in_stays_an_all_in(cli, tmp_path):
    shove = written("a f f f f f", "BB", "7c2d", stacks=(4.3, *(100,) * 5))
    assert cli("review", saved(tmp_path, shove), tmp_path / "mine").code == 0
    first = results(tmp_path / "mine")["tree"]["deeds"][0]
    assert (first["all_in"], first["street_total"]) == (True, "43/10")
    assert verify_folder(tmp_path / "mine").ok
    without = SMALL | {"stacks": [200] * 3, "line": "a f f"}
    assert build_record(without).results.tree.departure.deed.all_in


def test_names_are_kept_only_on_request(cli, history, tmp_path):
    for folder, flags in (("plain", ()), ("named", ("--names",))):
        assert cli("review", saved(tmp_path, history), tmp_path / folder, *flags).code == 0
        files = [path for path in (tmp_path / folder).iterdir() if path.is_file()]
        assert any(b"Player4" in path.read_bytes() for path in files) == bool(flags)


def test_a_hand_is_chosen_by_number_or_by_its_pot(cli, history, tmp_path):
    small = history.replace("#1001", "#7").split("*** FLOP")[0].replace("calls $4", "folds")
    small += "Uncalled bet ($4) returned to Player4\n*** SUMMARY ***\nTotal pot $5 | Rake $0\n"
    file = saved(tmp_path, "\n".join([small, history.replace("$341", "$340"), history]))
    run = cli("review", file, tmp_path / "largest", "--json")
    assert (run.json["hand"], "this hand is skipped" in run.err) == ("1001", True)
    chosen = cli("review", file, tmp_path / "seven", "--hand", "#7", "--seat", "btn", "--json").json
    assert (chosen["hero"], results(tmp_path / "seven")["total_pot"]) == ("BTN", "5")


@pytest.mark.parametrize(
    ("flag", "value", "message"),
    [("--hand", "5", 'hand: "5" is not the number'), ("--seat", "LJ", "seat: ")],
)
def test_a_bad_choice_writes_nothing(cli, history, tmp_path, flag, value, message):
    run = cli("review", saved(tmp_path, history), tmp_path / "mine", flag, value)
    assert (run.code, run.err.startswith(message)) == (2, True)
    assert not (tmp_path / "mine").exists()


def test_a_hand_leaves_a_tree_that_lacks_its_action():
    limped = SMALL | {"stacks": [200] * 6, "line": "c f f f f x / x x / x x / x x", "hero": "BB"}
    departure = build_record(limped).results.tree.departure
    assert (departure.deed.seat, departure.deed.move) == ("UTG", "call")
    assert departure.offered == ("f", "r2.5")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"line": "r6 c"}, "line: must be a whole hand"),
        ({"stated_pot": 18}, "stated_pot: differs from the pot that the line makes, 12"),
        ({"cards": {"SB": "AhKd", "BB": "AhAs"}}, "cards: Ah is dealt twice"),
        ({"line": "f", "hero": "BB", "equity": "30%"}, "equity: has no use"),
    ],
)
def test_a_bad_fixture_is_named(change, message):
    with pytest.raises(InputError, match=message):
        build_record(SMALL | change)


def test_every_real_history_that_is_read_gives_a_verified_review(cli, reference, tmp_path):
    expected = json.loads((reference / "hands/expected.json").read_text())
    for name, case in expected.items():
        run = cli("review", reference / "hands" / name, tmp_path / name, "--names")
        if "refuse" in case:
            assert (run.code, (tmp_path / name).exists()) == (2, False)
            continue
        assert Fraction(results(tmp_path / name)["total_pot"]) == Fraction(case["total_pot"]), name
        assert verify_folder(tmp_path / name).problems == [], name


def test_the_page_offers_the_fixture_that_the_command_writes(cli, history, tmp_path):
    shown = call("review.show", {"history": history})
    assert [price["needed"] for price in shown["prices"]] == ["30.8%", "27.6%", "32.1%", "38.1%"]
    cli("review", saved(tmp_path, history), tmp_path / "mine")
    made = json.loads((tmp_path / "mine/inputs.json").read_bytes())
    assert json.loads(shown["worksheets"][0]["inputs"]) | {"title": made["title"]} == made


def random_hand(rng):
    stacks = [rng.choice([3, 9, 40, 75, 200, 310]) for _ in range(rng.randint(2, 9))]
    forced = {"ante": rng.choice([0, 0, 1]), "bb_ante": rng.choice([0, 0, 2])}
    table = Table(
        stacks=tuple(map(Fraction, stacks)),
        blinds=(Fraction(1), Fraction(2)),
        **{name: Fraction(chips) for name, chips in forced.items()},
    )
    state, tokens = table.start(), []
    while not state.is_over:
        if state.actor is None:
            state, tokens = state.gathered().next_street(), [*tokens, "/"]
            continue
        choices = [state.passive] * 2 + [FOLD] * (3 * bool(state.to_call))
        if state.min_raise_to is not None:
            choices.append(
                state.wager(min(state.all_in_to, state.min_raise_to * rng.randint(1, 4)))
            )
        action = rng.choice(choices)
        state, tokens = state.act(action), [*tokens, action.token]
    played = {"line": " ".join(tokens), "hero": rng.choice(table.names)}
    return HEAD | {"stacks": stacks, "blinds": [1, 2]} | forced | played


def test_the_checker_agrees_on_random_hands():
    rng, reviewed = random.Random(1), 0
    for _ in range(RANDOM_HANDS):
        hand = random_hand(rng)
        if hand["line"].strip("/ "):
            record = json_text(build_record(hand)).encode()
            assert audit_record(json.dumps(hand).encode(), record).problems == [], hand
            reviewed += 1
    assert reviewed > RANDOM_HANDS / 2
