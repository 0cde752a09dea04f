"""The next deal at the same table."""

from feltwork.engine.hand import Hand, next_hand
from feltwork.formats.records import dump, load


def test_r5_next_moves_each_profile_one_seat():
    hand = load(Hand, {"players": 2, "stack": 20, "line": "r2", "profiles": {"SB": "loose"}})
    assert (dump(next_hand(hand))["profiles"], next_hand(hand).line) == ({"BB": "loose"}, "")
