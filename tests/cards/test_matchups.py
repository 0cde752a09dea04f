"""Per-combo tallies against a comparison of every pair."""

import subprocess
import sys

import numpy as np
import pytest

from feltwork.cards.deck import parse_board, parse_cards
from feltwork.cards.evaluator import combo_strengths, live_combos
from feltwork.cards.matchups import Matchups
from feltwork.cards.runouts import complete_boards
from feltwork.cards.tables import COMBO_BITS

BOARDS = ["Td9d6h", "Qh8h3h", "7c7d7h", "KsKd9c4h", "2c3c4c8c", "9c8d7h6s5d", "2h3h4h7c8d"]


def random_weights(seed, share):
    rng = np.random.default_rng(seed)
    return rng.integers(1, 2**31, 1326, endpoint=True) * (rng.random(1326) < share)


def pair_by_pair(boards, villain, combo):
    strengths = combo_strengths(boards)
    mine = strengths[:, [combo]]
    met = villain * ((strengths > 0) & (mine > 0) & (COMBO_BITS & COMBO_BITS[combo] == 0))
    return [(met * (mine > strengths)).sum(), (met * (mine == strengths)).sum(), met.sum()]


def rows(tally):
    return np.stack([tally.wins, tally.ties, tally.total], axis=1)


@pytest.mark.parametrize("text", BOARDS)
def test_both_back_ends_equal_brute_force(text):
    board, dead = parse_board(text), parse_cards("As2d")
    villain, live = random_weights(len(text), 0.7), live_combos(board + dead)
    matchups = Matchups(board, dead, "numpy")
    counted = rows(matchups.showdown(villain))
    assert np.array_equal(counted, rows(Matchups(board, dead, "numba").showdown(villain)))
    assert not counted[~live].any()
    for combo in np.flatnonzero(live)[::150]:
        runouts = complete_boards(board, dead)
        assert counted[combo].tolist() == pair_by_pair(runouts, villain * live, combo)


@pytest.mark.parametrize("backend", ["numpy", "numba"])
def test_asking_for_some_combos_changes_nothing_for_them(backend):
    matchups = Matchups(parse_board("KsKd9c4h"), backend=backend)
    villain, hero = random_weights(1, 0.3), random_weights(2, 0.3)
    whole = rows(matchups.showdown(villain))
    assert np.array_equal(rows(matchups.showdown(villain, hero)), whole * (hero != 0)[:, None])
    assert not matchups.showdown(0 * villain).equity.any()


@pytest.mark.parametrize("weight", [0.5, -1, 2**31 + 1])
def test_weights_that_would_round_or_overflow_are_refused(weight):
    with pytest.raises(ValueError, match="whole numbers"):
        Matchups(parse_board("Td9d6h")).showdown([weight] * 1326)


def test_flop_equity_needs_no_numba():
    script = (
        "import sys; sys.modules['numba'] = None\n"
        "from feltwork.cards.record import equity_record\n"
        "print(equity_record(['9s9d', 'JhTh'], '9h8h2c').exact[0])"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "191/330\n", run.stderr
