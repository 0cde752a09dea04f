"""The verifier's replay refuses what the rules forbid."""

import pytest

from feltcheck.poker.betting import Hand, tokens


def replay(line):
    hand = Hand({"stacks": [10, 100, 13, 100], "blinds": [1, 2]})
    for token in tokens(line):
        hand.play(token)
    return hand


@pytest.mark.parametrize("line", ["x", "/", "r3", "c c c c", "c c c f", "a c a c r40", "f f f x"])
def test_an_illegal_action_is_refused(line):
    replay(line.rpartition(" ")[0])
    with pytest.raises(ValueError, match="the line"):
        replay(line)


def test_cards_end_a_street_however_they_are_written():
    assert tokens("c Ks 7h 2d x 10♠ a Ac") == ["c", "/", "x", "/", "a", "/"]
    assert replay("c c c x Ks7h2d b50% r3x").actor == 0
