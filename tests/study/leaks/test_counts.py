"""Statistics and winnings, against an independent count and hands worked on paper."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from feltwork.cards.deck import CARD_NAMES
from feltwork.study.leaks.statistics import STATISTICS, chances
from feltwork.study.leaks.winnings import adjusted_net, outcome, seat_results
from feltwork.table.history.files import read_hands
from feltwork.table.setup import Table, seat_names
from feltwork.table.state import FOLD
from tests.study.leaks.hands import history, recorded
from tests.study.leaks.text_count import count_text


def wild_hand(rng):
    """With limps, short all-ins and raising wars, at a table of any size."""
    stacks = [rng.choice([3, 8, 25, 100, 100, 160]) for _ in range(rng.randint(2, 9))]
    deck, tokens = rng.sample(CARD_NAMES, 7), []
    state = Table(tuple(map(Fraction, stacks)), (Fraction(1, 2), Fraction(1))).start()
    while len(state.live) > 1 and (state.actor is not None or state.street < 3):
        if state.actor is None:
            dealt, state = state.street.board_size, state.next_street()
            tokens.append("".join(deck[dealt : state.street.board_size]))
            continue
        choices = [state.passive] * 2 + [FOLD] * 4 * bool(state.to_call)
        choices += [state.wager(state.min_raise_to + 1)] * 2 if state.min_raise_to else []
        action = rng.choice(choices)
        state, tokens = state.act(action), [*tokens, action.token]
    seats = seat_names(len(stacks))
    winner = seats[max(state.live, key=stacks.__getitem__)]
    return history(" ".join(tokens), rng.choice(seats), "".join(deck[5:]), stacks, winner=winner)


def test_the_statistics_equal_a_count_of_the_text():
    rng, seen = random.Random(1), Counter()
    for text in (wild_hand(rng) for _ in range(400)):
        [hand] = read_hands(text)
        found = [*chances(hand, hand.start.names.index(hand.source.hero))]
        assert sorted(chance[:2] for chance in found) == sorted(count_text(text).items()), text
        seen.update(chance[:2] for chance in found)
    assert len(seen) == 2 * len(STATISTICS), "each must have been both taken and passed up"


@pytest.mark.parametrize(
    ("line", "hero", "expected"),
    [
        ("f f f f f", "BB", {}),
        ("f f f a f f", "BB", {"vpip": False}),
        ("f f r2.5 r8 r20 f f f", "CO", {"vpip": True, "pfr": True, "steal": True}),
        ("c f f r4 f f f", "UTG", {"vpip": True, "pfr": False, "three_bet": False}),
    ],
    ids=["a walk", "no chance to raise", "a 4-bet comes first", "a limper faces one raise"],
)
def test_which_hands_are_chances(line, hero, expected):
    assert dict(chance[:2] for chance in chances(*recorded(line, hero, "7c2d"))) == expected


def test_all_ins_are_adjusted_for_each_side_pot_after_rake():
    """On the turn, a flush draw meets two sets."""
    line = "c c x 2h7h9c x x x Ks a a c 3d"
    more = {"stacks": (11, 31, 50), "rake": "3.65", "winner": "BB"}
    shows = {"BTN": "7c7d", "BB": "KcKd"}
    hand, hero = recorded(line, "SB", "AhQh", shows=shows, **more)
    # Nine hearts are left. The king and the nine fill both rivals up.
    assert adjusted_net(hand, hero) == (33 + 40) * Fraction(7, 42) * Fraction(95, 100) - 31
    assert outcome(hand, hero).net == -31
    unseen = recorded(line, "SB", "AhQh", shows={"BB": "KcKd"}, **more)
    on_the_river = recorded(
        "c c x 2h7h9c x x x Ks x x x 3d a a c", "SB", "AhQh", shows=shows, **more
    )
    assert adjusted_net(*unseen) is adjusted_net(*on_the_river) is None


def test_a_side_pot_has_its_own_equity():
    """The short stack has a set of kings. For the rest, queens need only miss two jacks."""
    shows = {"BTN": "KcKd", "BB": "JcJd"}
    more = {"stacks": (11, 31, 31), "shows": shows, "winner": "BB"}
    hand, hero = recorded("c c x 2h7s9c x x x Ks a c c 3d", "SB", "QcQd", **more)
    assert adjusted_net(hand, hero) == 0 * 33 + 40 * Fraction(40, 42) - 31


def test_results_by_seat():
    won, lost = (outcome(*recorded("f f f r2.5 f f", seat, "7c2d")) for seat in ("BTN", "BB"))
    button, big_blind, every = seat_results({"BB": [lost] * 10, "BTN": [won] * 30})
    assert (button.seat, button.won.total_bb, big_blind.won.per_100) == ("BTN", 45, -100)
    assert big_blind.won.interval is None
    # The mean is 0.875, and the variance 46.875 ÷ 39.
    assert (every.hands, every.adjusted.interval) == (40, (53.5, 121.5))
