"""The replay against values known from the literature, and against dealing every hand by itself."""

import random
from fractions import Fraction

import pytest

from feltcheck.poker.best_response import Replay
from feltcheck.poker.cards import strength
from feltcheck.poker.spot_game import read_game

SHOVES = {"oop": {"bet": ["a"]}, "ip": {"bet": ["a"]}}
# Equal pairs block each other, so these are the three cards of Kuhn poker.
KUHN = {
    "board": "2c3d7h8s9c",
    "pot": 2,
    "stack": 1,
    "ranges": {"oop": "QsQh,KsKh,AsAh", "ip": "QsQh,KsKh,AsAh"},
    "sizes": {"river": SHOVES},
}


def strategy_of(game, weight):
    strategy = {}
    for place in game.start.decisions():
        tokens = list(place.node.children)
        plays = [[weight() for _ in tokens] for _ in game.ranges[place.node.actor]]
        strategy[place.line] = {t: [p[i] / sum(p) for p in plays] for i, t in enumerate(tokens)}
    return strategy


def test_uniform_kuhn_poker_has_its_known_nash_conv():
    game = read_game(KUHN)
    verdict = Replay(game, strategy_of(game, lambda: 1)).verdict()
    assert 2 * sum(verdict.gains) == pytest.approx(11 / 12)
    assert 2 * verdict.values[0] - 1 == pytest.approx(1 / 8)


def test_kuhns_equilibrium_has_no_gain_and_its_known_value():
    def mix(yes, no, *shares):
        return {yes: list(shares), no: [1 - share for share in shares]}

    strategy = {
        "": mix("a", "x", 0, 0, 0),
        "x": mix("a", "x", 1 / 3, 0, 1),
        "a": mix("c", "f", 0, 1 / 3, 1),
        "x a": mix("c", "f", 0, 1 / 3, 1),
    }
    verdict = Replay(read_game(KUHN), strategy).verdict()
    assert verdict.gains == pytest.approx((0, 0), abs=1e-12)
    assert 2 * verdict.values[0] - 1 == pytest.approx(-1 / 18)


def test_a_best_response_keeps_to_a_lock():
    lock = {"line": "a", "strategy": {"f": "QQ+:1/2"}}
    free, locked = (read_game({**KUHN, "locks": locks}) for locks in ([], [lock]))
    gains = [Replay(g, strategy_of(g, lambda: 1)).verdict().gains[1] for g in (free, locked)]
    # Facing half of the hands' bets, coin flips lose half of 1, 1 and 3 antes, in a pot of 2.
    assert gains[0] - gains[1] == pytest.approx((1 + 1 + 3) / 3 / 2 / 2 / 2)


def dealt_one_by_one(game, strategy):
    """OOP's value, by playing each pair of holdings through the tree on each river."""

    def play(place, held):
        node = place.node
        if node.actor is not None:
            index = list(game.ranges[node.actor]).index(held[node.actor])
            shares = strategy[place.line]
            return sum(shares[t][index] * play(place.after(t), held) for t in shares)
        if node.folded is None and node.street == 4:
            rivers = [card for card in place.unseen if card not in "".join(held)]
            return sum(play(place.after(card), held) for card in rivers) / len(rivers)
        if node.folded is None:
            ours, theirs = (strength([h[:2], h[2:], *place.board]) for h in held)
            won = (ours > theirs) + (ours == theirs) / 2
        else:
            won = node.folded
        called = node.paid + min(node.bets)
        return float((won * (node.rules.pot + 2 * called) - called) / node.rules.pot)

    deals = {
        (a, b): float(game.ranges[0][a] * game.ranges[1][b])
        for a in game.ranges[0]
        for b in game.ranges[1]
        if len({a[:2], a[2:], b[:2], b[2:]}) == 4
    }
    return sum(w * play(game.start, held) for held, w in deals.items()) / sum(deals.values())


def test_the_sweep_agrees_with_dealing_every_pair_of_hands():
    game = read_game(
        {
            "board": "Jh9h4c2s",
            "pot": 10,
            "stack": 20,
            "ranges": {"oop": "AhKh,AsKs:0.5,JdTd,5h3h", "ip": "AhKh:0.25,AdKd,JdJc,Th8h"},
            "sizes": {
                "turn": {"oop": {"bet": ["50%"]}, "ip": {"raise": ["a"]}},
                "river": {"ip": {"bet": ["a"]}},
            },
        }
    )
    strategy = strategy_of(game, random.Random(3).random)
    verdict = Replay(game, strategy).verdict()
    assert verdict.values[0] == pytest.approx(dealt_one_by_one(game, strategy), abs=1e-12)
    assert sum(verdict.values) == pytest.approx(1)


def test_rake_is_taken_from_called_chips_up_to_its_cap():
    game = read_game({**KUHN, "pot": 20, "stack": 50, "rake": {"percent": 5, "cap": 3}})
    assert game.payoffs(0, game.start.follow("a f").node)[0] == 19 / 20
    assert game.payoffs(0, game.start.follow("a c").node) == (67 / 20, 8.5 / 20, -50 / 20)


def test_a_bubble_call_needs_ten_seventeenths():
    tournament = {"payouts": [70, 30], "others": [10]}
    game = read_game({**KUHN, "stack": 10, "tournament": tournament})
    now, win, loss = (game.worth(0, Fraction(n), Fraction(-n)) for n in (0, 10, -10))
    assert (win, (now - loss) / (win - loss)) == (Fraction(170, 3), Fraction(10, 17))
