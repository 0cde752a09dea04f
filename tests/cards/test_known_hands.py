"""Shares of pots among known hands, against a visit to every board."""

from fractions import Fraction

import pytest

from feltwork.cards.deck import parse_cards
from feltwork.cards.equity import equities
from feltwork.cards.known_hands import pot_shares
from feltwork.cards.ranges import parse_range


@pytest.mark.parametrize(
    ("hands", "board"),
    [
        ("AhKh QsQd", ""),
        ("7c6c 9c8c AcAd", ""),  # flush over flush, and straight flushes
        ("AsKd AhKc", ""),  # only flushes decide
        ("2s2h 2d2c 5s4s", "3sAs9d"),
    ],
)
def test_the_main_pot_and_a_side_pot(hands, board):
    names, cards = hands.split(), parse_cards(board)
    holes, ranges = [*map(parse_cards, names)], [*map(parse_range, names)]
    main, side, alone = pot_shares(holes, cards, [range(len(holes)), [0, 1], [1]])
    assert tuple(main) == equities(ranges, cards).equity
    # The short stack's cards are dead to the side pot.
    assert tuple(side) == equities(ranges[:2], cards, sum(holes[2:], ())).equity
    assert alone == [Fraction(1)]
