"""The verifier's ICM, against a walk through every finishing order."""

from fractions import Fraction
from itertools import permutations
from math import prod

from hypothesis import given
from hypothesis import strategies as st

from feltcheck.poker.prizes import place_chances, prize_equity


@given(st.lists(st.integers(1, 99).map(Fraction), min_size=1, max_size=5))
def test_counting_whom_a_player_outlasts_equals_walking_the_orders(stacks):
    walked = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chips = [stacks[player] for player in order]
        walked[order.index(0)] += prod(c / sum(chips[place:]) for place, c in enumerate(chips))
    assert place_chances(stacks, 0) == walked


def test_a_player_with_no_chips_takes_last_place():
    stacks = [Fraction(60), Fraction(40), Fraction(0)]
    assert [prize_equity(stacks, [50, 30, 20], player) for player in range(3)] == [42, 38, 20]
