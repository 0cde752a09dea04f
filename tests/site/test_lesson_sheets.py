"""What the sheets of our lessons say in words, and so no verifier reads."""

import json
from pathlib import Path

import pytest

from feltwork.cards.deck import parse_cards
from feltwork.cards.ranking import Category, best_hand

WORKSHEETS = Path(__file__).parents[2] / "worksheets"


def fixture(name):
    return json.loads((WORKSHEETS / name / "inputs.json").read_bytes())


def deals(name, letter):
    """The board and both hands of a problem, as printed and in every variant."""
    sheet = fixture(name)
    names = [f"{part}_{letter}" for part in ("board", "hand", "his_hand")]
    [varied] = (items for key, items in sheet["vary"].items() if f"cards.{names[0]}" in key)
    return [[sheet["cards"][each] for each in names], *varied]


def kind(*cards):
    return best_hand(parse_cards("".join(cards))).category.name.lower()


def test_each_example_of_a_rank_is_that_rank():
    cards = fixture("hand-ranks")["cards"]
    for name in (category.name.lower() for category in Category):
        assert kind(cards[name]) == name
    assert kind(cards["wheel"]) == "straight"


def test_five_cards_are_named_as_the_evaluator_names_them():
    names = {1: "high_card", 5: "straight", 6: "flush"}
    sheet = fixture("hand-ranks")
    printed = sheet["cards"]["five_cards"], sheet["numbers"]["rank"]
    for cards, rank in [printed, *sheet["vary"]["cards.five_cards,numbers.rank"]]:
        assert kind(cards) == names[rank]


@pytest.mark.parametrize(
    ("name", "letter", "kinds"),
    [
        ("hand-ranks", "b", {"flush", "full_house"}),
        ("hand-ranks", "c", {"two_pair"}),
        ("hand-ranks", "d", {"pair"}),
        ("hand-ranks", "e", {"straight"}),
        ("start-test", "g", {"straight", "flush"}),
        ("start-test", "h", {"two_pair", "three_of_a_kind"}),
        ("counting-test", "a", {"two_pair"}),
    ],
)
def test_a_showdown_has_the_hands_that_its_working_names(name, letter, kinds):
    for board, yours, his in deals(name, letter):
        assert {kind(board, yours), kind(board, his)} == kinds


@pytest.mark.parametrize(
    ("name", "letter", "kinds"),
    [
        ("counting-outs", "a", {"straight"}),
        ("counting-outs", "b", {"straight", "flush"}),
        ("counting-outs", "c", {"flush"}),
        ("counting-test", "g", {"straight", "flush"}),
    ],
)
def test_a_draw_wins_only_with_the_hands_that_its_working_names(name, letter, kinds):
    for board, yours, his, *_ in deals(name, letter):
        board, yours, his = map(parse_cards, (board, yours, his))
        rivers = [(*board, card) for card in range(52) if card not in board + yours + his]
        made = [(best_hand(river + yours), best_hand(river + his)) for river in rivers]
        assert {ours.category.name.lower() for ours, theirs in made if ours >= theirs} == kinds


def test_the_variance_sheet_prints_its_table_above_its_questions():
    page = (WORKSHEETS / "variance" / "worksheet.html").read_text("utf-8")
    assert "15.9%" in page[: page.index('class="question')]  # one deviation, from any table
