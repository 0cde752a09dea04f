"""Hand strengths against the known census, pokerkit, and each other."""

import random

import numpy as np
import pytest
from pokerkit import StandardHighHand

from feltwork.cards import kernels
from feltwork.cards.deck import COMBOS, cards_text, parse_cards
from feltwork.cards.evaluator import combo_strengths, hand_rank, hand_strengths, strength
from feltwork.cards.ranking import best_hand
from feltwork.cards.runouts import complete_boards, distinct_boards, suit_symmetries


def random_hands(count, size, seed):
    """Half come from a stripped deck, where flushes, straights and full houses are common."""
    rng = random.Random(seed)
    stripped = [card for card in range(52) if card // 4 in (0, 1, 2, 3, 4, 12)]
    two_suits = [card for card in range(52) if card % 4 < 2]
    decks = [range(52), stripped, range(52), two_suits]
    return [rng.sample(decks[at % 4], size) for at in range(count)]


def test_census_of_all_seven_card_hands():
    boards, repeats = distinct_boards(complete_boards(()), suit_symmetries([], []))
    assert (len(boards), repeats.sum()) == (134_459, 2_598_960)
    counts = np.zeros(7463, dtype=np.int64)
    for times in np.unique(repeats):
        for part in np.array_split(boards[repeats == times], 40):
            counts += times * np.bincount(kernels.combo_strengths(part).ravel(), minlength=7463)
    census = [0] * 9
    for value in range(1, 7463):
        # Seven cards split into a board and a combo in 21 ways.
        census[hand_rank(value).category] += counts[value] / 21
    assert census[:5] == [23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020]
    assert census[5:] == [4_047_644, 3_473_184, 224_848, 41_584]
    assert np.count_nonzero(counts[1:]) == 4_824


@pytest.mark.parametrize("size", [5, 6, 7])
def test_strengths_equal_pokerkit(size):
    hands = random_hands(300, size, seed=size)
    theirs = [StandardHighHand.from_game(cards_text(hand)).entry.index + 1 for hand in hands]
    assert hand_strengths(hands).tolist() == theirs
    assert [hand_rank(value) for value in theirs] == [best_hand(hand) for hand in hands]


@pytest.mark.parametrize("size", [3, 4, 5])
def test_every_route_gives_the_same_integers(size):
    boards = random_hands(200, size, seed=size)
    strengths = combo_strengths(boards)
    assert np.array_equal(strengths, kernels.combo_strengths(boards))
    for board, row in zip(boards[:8], strengths, strict=False):
        live = [set(board).isdisjoint(combo) for combo in COMBOS]
        hands = [[*board, *combo] for combo, free in zip(COMBOS, live, strict=True) if free]
        assert row[row > 0].tolist() == hand_strengths(hands).tolist()
        assert (combo_strengths(board) > 0).tolist() == live


def showdown(board, *hands):
    return [strength(parse_cards(board + hand)) for hand in hands]


def test_the_wheel_is_the_lowest_straight():
    seven_high, wheel, trips = showdown("3c4d5hKsKd", "7c6c", "As2d", "KcQd")
    assert seven_high > wheel > trips


def test_only_five_cards_count():
    assert len(set(showdown("KhKd7s7cQd", "4s4h", "Jc9c"))) == 1
    assert len(set(showdown("5c6d7h8s9c", "AsAd", "2h2d"))) == 1
