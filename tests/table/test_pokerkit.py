"""Seeded random hands, played here and in pokerkit side by side."""

import random
from collections import Counter
from fractions import Fraction

import pokerkit
import pytest

from feltwork.table.pots import split_pots
from feltwork.table.setup import Table
from feltwork.table.state import FOLD

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

AUTOMATIC = (
    pokerkit.Automation.ANTE_POSTING,
    pokerkit.Automation.BET_COLLECTION,
    pokerkit.Automation.BLIND_OR_STRADDLE_POSTING,
    pokerkit.Automation.CARD_BURNING,
    pokerkit.Automation.HOLE_DEALING,
    pokerkit.Automation.BOARD_DEALING,
)


def deal(rng):
    seats = rng.randint(2, 10)
    ante, bb_ante = rng.choice([(0, 0), (1, 0), (0, 2)])
    stacks = [rng.choice([rng.randint(5, 25), rng.randint(25, 200)]) for _ in range(seats)]
    table = Table(
        tuple(map(Fraction, stacks)), (Fraction(1), Fraction(2)), Fraction(ante), Fraction(bb_ante)
    )
    ours = table.start()
    # pokerkit numbers its seats in the order of play after the flop.
    theirs = pokerkit.NoLimitTexasHoldem.create_state(
        AUTOMATIC, not bb_ante, (0, 2) if bb_ante else ante, (1, 2), 2,
        [stacks[seat] for seat in ours.order], seats,
    )  # fmt: skip
    return ours, theirs


def play_both(rng, seen):
    ours, theirs = deal(rng)
    while not ours.is_over:
        if ours.actor is None:
            ours = ours.next_street()
            continue
        assert ours.actor == ours.order[theirs.actor_index]
        assert ours.to_call == theirs.checking_or_calling_amount
        assert ours.pot == theirs.total_pot_amount
        assert bool(ours.to_call) == theirs.can_fold()
        seen[ours.why_no_raise] += 1
        # The one difference: pokerkit lets a player who checked raise an all-in of less than a
        # big blind. That is no full bet, so here it reopens nothing.
        if not (0 < ours.top_bet < ours.big_blind and ours.answered[ours.actor] == 0):
            assert (ours.min_raise_to is not None) == theirs.can_complete_bet_or_raise_to()
        roll = rng.random()
        if ours.min_raise_to is not None and roll < 0.35:
            assert ours.min_raise_to == theirs.min_completion_betting_or_raising_to_amount
            to = min(ours.min_raise_to + rng.choice([0, 0, 3, 8, 20]), ours.all_in_to)
            ours = ours.act(ours.wager(to))
            theirs.complete_bet_or_raise_to(int(to))
        elif ours.to_call and roll > 0.7:
            ours = ours.act(FOLD)
            theirs.fold()
        else:
            ours = ours.act(ours.passive)
            theirs.check_or_call()
    return ours, theirs


def test_legal_actions_and_pots_agree():
    seen = Counter()
    for seed in range(400):
        ours, theirs = play_both(random.Random(seed), seen)
        if len(ours.live) > 1:
            pots = [(pot.chips, set(pot.seats)) for pot in split_pots(ours)]
            assert pots == [
                (pot.amount, {ours.order[index] for index in pot.player_indices})
                for pot in theirs.pots
            ], seed
            seen["side pots"] += len(pots) > 1
    assert seen["side pots"] > 50
    assert seen["a short all-in does not reopen the betting"] > 5
