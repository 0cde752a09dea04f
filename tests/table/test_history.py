"""Hand histories: real ones, and small ones of our own with their pots worked on paper."""

import json
import random
from fractions import Fraction

import pytest

from feltwork.formats.errors import InputError
from feltwork.formats.records import dump, load
from feltwork.table.history.files import read_history
from feltwork.table.ledger import Hand, build_ledger

HAND = """\
PokerStars Hand #1:  Hold'em No Limit ($1/$2 USD) - 2026/01/01 12:00:00 ET
Table 'Felt' 6-max Seat #1 is the button
Seat 1: A ($200 in chips)
Seat 2: A: folds ($100 in chips)
Seat 3: <b> ($1,050.50 in chips)
Seat 4: D ($80 in chips) is sitting out
Seat 5: E ($90 in chips)
A: folds: posts small blind $1
<b>: posts big blind $2
*** HOLE CARDS ***
Dealt to A [Ah Kd]
E: folds
A: raises $4 to $6
A: folds: folds
E said, "E: bets $50"
<b>: calls $4
*** FLOP *** [Ks 7h 2d]
<b>: checks
A: bets $5
<b>: folds
Uncalled bet ($5) returned to A
A collected $12.50 from pot
*** SUMMARY ***
Total pot $13 | Rake $0.50
"""

HEADS_UP = """\
variant = "NT"
antes = [0, 2]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [100, 60]
actions = [
  "d dh p1 ????",
  "p2 cbr 5 # the button",
  "p1 cc",
  "d db Ks7h2d",
  "p1 cbr 7.5",
  "p2 f",
]
"""


def only(text, **options):
    history = read_history(text, **options)
    assert history.skipped == ()
    (hand,) = history.hands
    return hand


def edited(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def test_real_histories_give_their_pots_or_are_refused_by_name(cli, reference):
    expected = json.loads((reference / "hands" / "expected.json").read_text())
    for name, case in expected.items():
        run = cli("ledger", reference / "hands" / name, "--json", "--names")
        if "refuse" in case:
            assert (run.code, "Omaha is not no-limit" in run.err) == (2, True)
            continue
        (hand,) = run.json["hands"]
        assert Fraction(hand["total_pot"]) == Fraction(case["total_pot"]), name
        assert Fraction(hand["uncalled"]) == Fraction(case["uncalled"]), name
        for player, chips in (case["contributions"] or {}).items():
            seat = hand["source"]["players"].index(player)
            rows = [row for row in hand["rows"] if row["seat"] == seat and row["event"] != "win"]
            assert sum(Fraction(row["chips"]) for row in rows) == Fraction(chips), name
        as_fixture = dump(build_ledger(load(Hand, hand["hand"])))
        assert (as_fixture["line"], as_fixture["pots"]) == (hand["line"], hand["pots"])


def test_names_give_way_to_positions():
    hand = only(HAND)
    assert (hand.seats, hand.line) == (("CO", "BTN", "SB", "BB"), "f r6 f c Ks7h2d x b5 f")
    assert hand.result.net == (0, Fraction(13, 2), -1, -6)
    assert (hand.source.hero, dump(hand.source)["cards"]) == ("BTN", {"BTN": "AhKd"})
    assert "<b>" not in json.dumps(dump(hand))
    assert only(HAND, keep_names=True).source.players == ("E", "A", "A: folds", "<b>")


def test_a_returning_player_posts_one_live_and_one_dead_blind():
    hand = only(
        edited(
            HAND,
            ("*** HOLE", "E: posts small & big blinds $3\n*** HOLE"),
            ("E: folds\n", "E: checks\n"),
            ("calls $4\n", "calls $4\nE: folds\n"),
            ("Total pot $13", "Total pot $16"),
        )
    )
    assert (hand.total_pot, hand.line[:4]) == (16, "x r6")


def test_with_no_small_blind_the_button_still_acts_last():
    text = edited(
        HAND,
        ("A: folds: posts small blind $1\n", ""),
        ("A: folds: folds\n", ""),
        ("Total pot $13", "Total pot $12"),
    )
    assert only(text).seats == ("CO", "BTN", "BB")


def test_a_fold_to_no_bet_is_taken_as_recorded():
    text = edited(HAND, ("<b>: checks\nA: bets $5\n", ""))
    assert (only(text).line[-8:], only(text).uncalled) == ("Ks7h2d f", 0)


def test_a_straddle_moves_the_first_action():
    text = edited(
        HAND,
        ("*** HOLE", "E: straddle $4\n*** HOLE"),
        ("E: folds\nA: raises $4 to $6", "A: raises $4 to $8"),
        ("calls $4\n", "calls $6\nE: folds\n"),
        ("Total pot $13", "Total pot $21"),
    )
    assert only(text).line.startswith("r8 f c f ")


def test_phh_reverses_the_forced_bets_heads_up():
    hand = only(HEADS_UP)
    assert (hand.total_pot, hand.uncalled) == (12, Fraction(15, 2))
    assert hand.result.stacks == (55, 105)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("calls $4", "calls $3", 16, "the call should be 4"),
        ("bets $5\n<b>", "bets $500\n<b>", 19, "has only 194"),
        ("<b>: checks\n", "\n", 19, "it is BB's turn"),
        ("Ks 7h", "Ks Ks", 17, "holds Ks twice"),
        ("pot $13", "pot $14", 1, "a pot of 13, but the summary states 14"),
        ("*** SUMMARY ***", "", 1, "cut short"),
        ("Hold'em No", "Omaha Pot", 1, "Omaha is not no-limit hold'em"),
        ("Hold'em No Limit", "Hold'em Limit", 1, "Hold'em Limit is not"),
        ("PokerStars Hand", "okerStars Hand", 1, "is not the header"),
    ],
)
def test_a_broken_hand_is_reported_by_its_line_and_the_rest_are_read(old, new, line, cause):
    history = read_history("\n".join([HAND, edited(HAND, (old, new)), HAND]))
    assert [hand.source.line for hand in history.hands] == [1, 51]
    (skipped,) = history.skipped
    assert skipped.line == 25 + line
    assert cause in skipped.cause


def test_phh_sections_are_read_one_by_one():
    broken = edited(HEADS_UP, ("p1 cc", "p1 limps"))
    history = read_history(f"[1]\n{HEADS_UP}[2]\n{broken}[3]\n{HEADS_UP[:-2]}[4]\n{HEADS_UP}")
    assert [hand.source.id for hand in history.hands] == ["1", "4"]
    assert history.skipped[0].line == 24
    assert "not TOML" in history.skipped[1].cause


@pytest.mark.parametrize("text", [HAND, HEADS_UP], ids=["site", "phh"])
def test_damage_is_an_input_error_or_a_hand_that_adds_up(text):
    rng, refused = random.Random(1), 0
    for _ in range(400):
        place = rng.randrange(len(text))
        damage = rng.choice(["", "0", "9", "-", " ", "\n", ",", "[", "0.0"])
        try:
            (hand,) = read_history(text[:place] + damage + text[place + rng.randint(0, 3) :]).hands
        except InputError:
            refused += 1
        else:
            assert hand.total_pot == 13 or hand.source.stated_pot != 13
    assert refused > 50
