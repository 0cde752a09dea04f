"""No reason contradicts its figures or cites the other preset's rule, and a habit is named."""

import random
import re
from pathlib import Path
from string import Formatter

import pytest

from feltwork.engine.advice import advise
from feltwork.engine.config import CLASSIC
from feltwork.engine.explain.clauses import Clause
from feltwork.engine.explain.reason import FIGURES, Role
from tests.engine.explain.reader import check_hand, check_rules
from tests.engine.measures import advice, both, library
from tests.engine.seeded_cases import case, each_case

MANUAL = Path(__file__).parents[3] / "content" / "manual"
PROFILES = ("loose,passive", "tight", "aggressive", "loose", "tight,aggressive", "passive")


def check(record, traits=(), is_classic=False):
    check_rules(record, is_classic)
    for name, hand in {
        hand["why"]: (name, hand) for name, hand in record["hands"].items()
    }.values():
        try:
            check_hand(record, hand, traits)
        except AssertionError as fault:
            raise AssertionError(f"{record['line']}: {name}: {hand}") from fault


@each_case
def test_in_any_spot(seed):
    *_, (_, profiles, config), record = case(seed)
    own = [text.partition("=")[2] for text in profiles if text.startswith(f"{record['actor']}=")]
    check(record, own[0].split(",") if own else (), config is CLASSIC)


def walk(seed):
    """Each decision of a hand that the engine might play, with the traits of the player to act."""
    rng = random.Random(seed)
    seats = rng.sample(("BTN", "SB", "BB"), seed % 3)
    keys = {
        "players": 3,
        "stack": rng.choice([12, 20, 40]),
        "profiles": {seat: rng.choice(PROFILES) for seat in seats},
        "preset": "classic" if seed % 4 == 3 else "default",
        "tournament": {"field": 100, "left": 17} if seed % 5 == 4 else None,
    }
    line, deck = [], rng.sample([rank + suit for rank in "23456789TJQKA" for suit in "shdc"], 5)
    while (record := advice(" ".join(line), **keys))["next"] != "end":
        if record["next"] == "cards":
            line.append("".join(deck.pop() for _ in range(record["cards_due"])))
            continue
        yield record, keys["profiles"].get(record["actor"], "").split(","), keys["preset"]
        onward = {t: share for t, share in record["actions"].items() if t not in "fa" and share}
        if record["actor"] == "SB" and not record["board"] and "f" in record["actions"]:
            onward = {}
        last_resort = next(iter(record["actions"]))
        line.append(rng.choices([*onward], [*onward.values()])[0] if onward else last_resort)


@pytest.mark.parametrize("seed", range(5))
def test_along_whole_hands(seed):
    for record, traits, preset in walk(seed):
        check(record, [trait for trait in traits if trait], preset == "classic")


def costly(record):
    """The hands whose commonest action is marked wrong."""
    hands = record["hands"].values()
    return [h for h in hands if h["ev"][h["best"]] - h["figures"]["ev"] > h["margin"] + 1e-9]


@both
@pytest.mark.parametrize(
    ("line", "profile", "move", "habit"),
    [
        ("x b100%", "oop=loose", "c", "A loose player would call, .* too many hands"),
        ("x b25%", "oop=tight", "f", "A tight player would fold, .* folding too much"),
    ],
)
def test_a_costly_habit_is_named_with_its_cost(wide, config, line, profile, move, habit):
    record = advise(wide(), line, [profile], config)
    slips = [
        h for h in costly(record) if h["compares"][0] == move and (move == "f" or h["ev"]["c"] < 0)
    ]
    assert slips
    for hand in slips:
        cost, rival = re.match(rf"{habit}.* costs ([\d.]+) bb", hand["why"]), hand["compares"][1]
        assert float(cost[1]) == pytest.approx(hand["ev"][rival] - hand["ev"][move], abs=0.0101)
        is_short = hand["ev"][hand["best"]] - hand["ev"][rival] > hand["margin"] + 1e-9
        assert is_short == ("would earn more still" in hand["why"])
        assert "R3" in hand["rules"]


def test_a_habit_is_blamed_only_for_the_hands_that_it_moves():
    spot, line = library("BTN-BB", 40, "Qh9h4c"), "x b50%"
    tight = advise(spot, line, ["oop=tight"])
    assert any("has adjusted" in remark for remark in tight["summary"])
    # Any player folds six high with no draw, and only a tight one folds a gutshot with an overcard.
    assert "The opponent has adjusted to the habit of" in tight["hands"]["6s5d"]["why"]
    assert "The habit of folding too much costs" in tight["hands"]["KsJd"]["why"]


def test_a_loose_call_costs_what_a_fold_would_save(wide):
    hands = advise(wide(), "x b100%", ["oop=loose"])["hands"].values()
    bluffs = [h for h in hands if h["best"][0] in "ra" and "The habit of going on" in h["why"]]
    assert bluffs
    assert all(hand["compares"] == ["c", "f"] for hand in bluffs)


def test_a_bluff_catcher_that_beats_a_better_hand_by_its_blockers_says_so(polar):
    ranges = {"oop": "AA,JcTc,JcTd,JdTh,JhTs,Js8c,Js8d", "ip": "QQ,AsQs"}
    hand = advise(polar(ranges=ranges), "a")["hands"]["AsQs"]
    assert (hand["strategy"], "block his value hands" in hand["why"]) == ({"c": 1}, True)


@pytest.mark.parametrize("others", ["JJ", "AQs"])
def test_a_hand_that_blocks_nothing_is_not_said_to(polar, others):
    ranges = {"oop": "AA,JcTc,JcTd,JdTh,JhTs,Js8c,Js8d", "ip": f"QQ,{others}"}
    assert "block" not in advise(polar(ranges=ranges), "a")["hands"]["QsQh"]["why"]


def test_a_call_of_an_all_in_is_not_told_how_it_flops():
    record = advice("a", players=3, stack=20)
    calls = [hand["why"] for hand in record["hands"].values() if "c" in hand["strategy"]]
    assert calls
    assert not [why for why in calls if re.search("top pair|flop|nut flush", why)]


def test_a_surprise_on_an_earlier_street_is_placed_there(wide):
    spot = wide(board="Qs8d3d", initiative="ip")
    assert "here, so" in advise(spot, "b50%")["summary"][0]
    assert "on the flop, so" in advise(spot, "b50% c 2c")["summary"][0]


def test_a_habit_before_the_flop_is_named_with_its_cost():
    record = advice("a", players=2, stack=10, profiles={"BB": "loose"})
    assert costly(record)
    for hand in costly(record):
        cost = re.search(r"habit of playing too many hands costs ([\d.]+) bb", hand["why"])
        assert float(cost[1]) == pytest.approx(-hand["ev"]["c"], abs=0.0051)
        assert hand["rules"] == ["F1", "R1"]


def test_the_closed_forms_of_a_polar_river_are_the_figures(polar):
    """A pot-size bluff needs half the range to fold, and the call needs a third."""
    bluff = advise(polar(), config=CLASSIC)["hands"]["6s5s"]
    assert bluff["figures"]["needs_folds"] == 0.5
    catcher = advise(polar(), "a")["hands"]["QsQh"]
    assert (catcher["figures"]["price"], "beat only bluffs" in catcher["why"]) == (0.3333, True)


def test_no_clause_holds_a_digit_and_the_manual_lists_every_role_and_figure():
    for clause in Clause:
        assert not re.search(r"\d", "".join(text for text, *_ in Formatter().parse(clause)))
    page = (MANUAL / "reasons.md").read_text(encoding="utf-8")
    assert [name for name in (*Role, *FIGURES) if f"`{name}`" not in page] == []
