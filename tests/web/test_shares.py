"""On every card the shares add up to 100%, agree with the words, and can be copied."""

import re
from functools import cache

import pytest

from feltwork.cards.ranges import parse_range
from feltwork.web.dispatch import call
from tests.engine.explain.reader import as_text
from tests.engine.explain.reader import shown as rounded

SPOT = {"board": "Kd8c3s2hJd", "pot": "12", "stack": "40", "line": "x b50%"}
RANGES = {"oop": "99-44, KTs-K2s, A8o, QJs, JTs, T9s, 54s", "ip": "QQ-44, A2s+, Q9s+, 97s+, 65s"}
CARDS = {
    "preflop": ("table.show", {"players": "2", "line": "r2"}),
    "profiled": ("table.show", {"players": "3", "stack": "30", "line": "r2 f", "BB": "loose"}),
    "river": ("table.show", {"players": "2", "line": "r2 c Ks7h2d x x 9c x x 4d x"}),
    "trainer": ("trainer.ask", {"players": "3", "line": "r2 f", "cards": "As5s"}),
    "engine": ("river.show", SPOT | RANGES),
    "solver": ("solve.show", SPOT | RANGES | {"bets": "50%", "raises": "3x"}),
}


@cache
def view(card):
    return call(*CARDS[card])


def shown(shares, places=0):
    """The sum of the percentages, each rounded by itself as the page prints it."""
    return round(sum(round(100 * share, places) for share in shares), places)


def combos(card):
    return [combo for cell in view(card)["strategy"]["cells"] for combo in cell["combos"]]


@pytest.mark.parametrize("card", CARDS)
def test_every_set_of_shares_adds_up(card):
    strategy, made = view(card)["strategy"], view(card).get("made", [])
    for actions in (strategy["actions"], view(card).get("options"), made):
        assert not actions or shown([each["share"] for each in actions], 1) == 100
    rows = [*strategy["cells"], *combos(card), *made]
    assert {shown(row["shares"]) for row in rows if row["shares"]} == {100}


@pytest.mark.parametrize("card", [card for card in CARDS if card != "solver"])
def test_a_reason_quotes_the_evs_of_its_table(card):
    for combo in combos(card):
        evs = {as_text(rounded(ev))[0] for ev in combo["ev"]}
        verdict = re.split(r"\.(?!\d)", combo["why"])[0].replace("would lose ", "−")
        quoted = re.findall(r"(?<!to )(?<![\d−])−?\d+\.\d\d", verdict)
        assert quoted
        assert set(quoted) <= evs | {"−0.00"}


def test_the_trainers_losses_are_the_differences_of_its_evs():
    marks = view("trainer")["marks"].values()
    best = max(rounded(mark["ev"]) for mark in marks)
    assert all(rounded(mark["loss"]) == best - rounded(mark["ev"]) for mark in marks)


@pytest.mark.parametrize("card", ["preflop", "profiled"])
def test_the_summary_quotes_the_tiles(card):
    quoted = re.findall(r"([\d.]+)%", view(card)["summary"][0])
    tiles = [f"{100 * option['share']:.1f}" for option in view(card)["options"] if option["share"]]
    assert quoted == tiles[::-1]


def test_the_trainers_marks_and_the_charts_add_up():
    assert shown(mark["share"] for mark in view("trainer")["marks"].values()) == 100
    rows = call("charts.show", {"players": "2", "stack": "20", "line": "r2"})["strategy"]
    assert shown([action["share"] for action in rows["actions"]], 1) == 100
    by_hand = zip(*(action["shares"] for action in rows["actions"]), strict=True)
    assert {shown(shares) for shares in by_hand} == {100}


@pytest.mark.parametrize("card", ["charts", "preflop", "solver"])
def test_the_whole_defence_is_one_range_to_copy(card):
    chart = {"players": "2", "stack": "20", "line": "r2"}
    strategy = (call("charts.show", chart) if card == "charts" else view(card))["strategy"]
    whole, *others, fold = strategy["copies"]
    assert (whole["label"], fold["label"]) == ("Whole defence", "Fold")
    defended = sum(action["combos"] for action in strategy["actions"][1:])
    assert parse_range(whole["text"]).total == pytest.approx(defended, abs=0.1)
    parts = sum(parse_range(other["text"]).total for other in others)
    assert parts == pytest.approx(defended, abs=0.1)
