import random
from fractions import Fraction

import pytest
from pokerkit import StandardHighHand

from feltcheck.poker.cards import DECK, read_cards, strength
from feltcheck.poker.ranges import read_range, without
from feltcheck.poker.showdown import range_equity
from feltwork.cards.deck import COMBO_NAMES
from feltwork.cards.ranges import parse_range


def strength_of(hand, board):
    return strength(read_cards(hand + board))


def test_the_wheel_is_the_lowest_straight():
    seven_high, wheel, trips = (strength_of(h, "3c4d5hKsKd") for h in ("7c6c", "As2d", "KcQd"))
    assert seven_high > wheel > trips


@pytest.mark.parametrize(
    ("board", "one", "other"), [("KhKd7s7cQd", "4s4h", "Jc9c"), ("5c6d7h8s9c", "AsAd", "2h2d")]
)
def test_only_five_cards_play(board, one, other):
    assert strength_of(one, board) == strength_of(other, board)


@pytest.mark.parametrize("deck", [DECK, DECK[-24:], DECK[::2]], ids=["full", "high", "two suits"])
def test_showdowns_agree_with_pokerkit(deck):
    rng = random.Random(1)
    for _ in range(60):
        cards = rng.sample(deck, 9)
        board, hands = "".join(cards[:5]), ["".join(cards[5:7]), "".join(cards[7:])]
        a, b = (strength_of(hand, board) for hand in hands)
        peer_a, peer_b = (StandardHighHand.from_game(hand, board) for hand in hands)
        assert (a > b, a == b) == (peer_a > peer_b, peer_a == peer_b)


def test_a_card_twice_is_named():
    with pytest.raises(ValueError, match="As twice"):
        read_cards("As As Kd Qc 7h")


@pytest.mark.parametrize(
    ("text", "combos", "weight"),
    [
        ("KT", 16, "16"),
        ("K9o+", 48, "48"),
        ("87s+", 4, "4"),
        ("99-55", 30, "30"),
        ("A6s-A3s", 16, "16"),
        ("JTs-76s", 20, "20"),
        ("tt+ aks ahqd", 35, "35"),
        ("AK,AKs,AhKh", 16, "16"),
        ("random", 1326, "1326"),
        ("AA,AA:0.5,72o:0.0", 6, "3"),
        ("3d3c: 1,3h3c: 0.25,Ks9s: 0.0625", 3, "21/16"),
        ("QQ+,[25]JJ-99,AQo[/25],AKs", 52, "59/2"),
        ("AA@100,KJs@40", 10, "38/5"),
        ("KK+, 40%(AJs+)", 24, "84/5"),
        ("AA\n1.0;9100.0\nA2s\n0.35;-120.0\nA2o\n0.0;-1000.0\n", 10, "37/5"),
    ],
)
def test_range_notation(text, combos, weight):
    weights = read_range(text)
    assert (len(weights), sum(weights.values())) == (combos, Fraction(weight))


@pytest.mark.parametrize(
    "text",
    ["AAs", "A1s", "AKx", "AKs-QTs", "AKs:50", "AKs:-0.1", "AKs:", "[50]AKs", "AsKsQdJd"],
)
def test_broken_notation_is_refused(text):
    with pytest.raises(ValueError, match=r"."):
        read_range(text)


@pytest.mark.parametrize(
    ("ours", "theirs", "equity"),
    [("KhKd", "AA:0.25,QQ", "4/5"), ("AsAh,QsQh", "AsKs,KdKc", "2/3"), ("AsKd", "AhKh", "1/2")],
)
def test_equity_counts_weights_card_removal_and_ties(ours, theirs, equity):
    board = read_cards("2c3d7h8sJc")
    ranges = (without(read_range(text), board) for text in (ours, theirs))
    assert range_equity(*ranges, board) == Fraction(equity)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "JJ KTs KTo KT",
            "Qh9d, 9hQd",
            "88+;A9s+",
            "AhQh+",
            "Kd2c+",
            "99-55",
            "A3s – A6s",
            "JTs-76s",
        ),
        *(
            "Axs",
            "Kx",
            "2x,3xo",
            "AxKx",
            "AxKy",
            "QxQy+",
            "KKo",
            "7h6h-JhTh",
            "5s5h+",
            "A♥K♥, 10♠9♠",
        ),
        *("random", "any", "xx", "100%", "none", "{AA,KK}", "QQ +", "\ufeffAA", "AA,AA:0.5"),
        *(
            "AKs:1/2",
            "AKs:50 %",
            "AKs@50",
            "AA:1e-2",
            "[50]AKs,QQ[/50]",
            "[50%]AA[/50%]",
            "[25]AA[/]",
        ),
        *("50% (AKs,QQ:0.5)", "AKs\n0.5;120.0\nQQ\n1.0;-3\n", "AKs\r\n0.5\r\n22;33", "AA\n22;33"),
    ],
)
def test_the_verifier_reads_every_notation_as_the_generator_does(text):
    weights = zip(COMBO_NAMES, parse_range(text).weights, strict=True)
    assert read_range(text) == {name: weight for name, weight in weights if weight}
