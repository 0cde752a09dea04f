"""Hands named as a player would name them."""

import pytest

from feltwork.cards.deck import combo_index, parse_board, parse_cards
from feltwork.cards.holdings import holdings


@pytest.mark.parametrize(
    ("board", "hand", "words"),
    [
        ("Kd8c3s", "AhKh", "top pair, top kicker"),
        ("Ad8c3s", "AhKh", "top pair, top kicker"),
        ("Kd8c3s", "KhQh", "top pair"),
        ("Kd8c3s", "AhAs", "overpair"),
        ("Kd8c3s", "9h9s", "middle pocket pair"),
        ("Kd8c3s", "2h2s", "underpair"),
        ("Kd8c3s", "Ah8h", "second pair"),
        ("Kd8c3s", "Ah3h", "bottom pair"),
        ("Kd8c3s", "KhKs", "top set"),
        ("Kd8c3s", "8h8s", "set"),
        ("Kd8c3s", "8h3h", "two pair"),
        ("Kd8c3s", "QdJd", "queen high with a backdoor flush draw"),
        ("KdKc7s", "Ah7h", "second pair"),
        ("KdKc7s", "AhQh", "ace high"),
        ("KdKc7s", "Kh2h", "trips"),
        ("KdKc7s", "7h7d", "full house"),
        ("KdKc7s", "KhKs", "quads"),
        ("7d7c7s7h", "Kh2h", "king high"),
        ("KdKc7s7h", "4s4h", "counterfeited pair"),
        ("KdKc7s7h", "9s9h", "middle pocket pair"),
        ("KdKc7s3h", "7d3d", "second pair"),
        ("KhKd7s7cQd", "4s4h", "the board plays"),
        ("5c6d7h8s9c", "AsAd", "the board plays"),
        ("5c6d7h8s9c", "Ts2d", "straight"),
        ("AhJh4h", "Kh2h", "nut flush"),
        ("AhJh4h", "Qh2h", "flush"),
        ("AhJh4h", "Kh2c", "king high with a nut flush draw"),
        ("AhJh4h2h", "KcKd", "middle pocket pair"),
        ("9h8h2c", "JhTh", "jack high with a flush draw and an open-ended straight draw"),
        ("9h8h7h", "JhTh", "straight flush"),
        ("9h8h7c", "JhTh", "straight with a flush draw"),
        ("Jh8d5c", "9s7s", "nine high with a double gutshot"),
        ("QhJd2c", "AsKs", "ace high with a gutshot"),
        ("4h3dKc", "5s2s", "five high with an open-ended straight draw"),
        ("4h3dKc", "As2s", "ace high with a gutshot"),
        ("QhJd2c", "KsTs", "king high with an open-ended straight draw"),
        # Only the board has the draw.
        ("9h8d7c6s", "AsAd", "overpair"),
        ("9h8d7c6s", "Js2d", "jack high with a gutshot"),
        ("9h8h2c3dKs", "JhTh", "jack high"),
    ],
)
def test_names(board, hand, words):
    assert str(holdings(parse_board(board))[combo_index(*parse_cards(hand))]) == words


def test_a_range_splits_into_classes_as_counting_by_hand_says(cli):
    record = cli("range", "random", "--board", "Kd8c3s", "--json").json
    made = {name: int(weight) for name, weight in record["made"].items()}
    assert (made["set"], made["two pair"], made["top pair"], made["overpair"]) == (9, 27, 120, 6)
    assert sum(made.values()) == record["combos"] == 49 * 48 // 2


def test_a_range_that_the_board_empties_is_refused(cli):
    run = cli("range", "KK", "--board", "KsKhKd")
    assert (run.code, run.err) == (2, "range: no hand is left, with KsKhKd on the board\n")
