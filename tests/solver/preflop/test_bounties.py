"""Three players with bounties, against a brute force that moves every chip and every bounty."""

from fractions import Fraction
from functools import cache
from itertools import permutations, product

import numpy as np
import pytest

from feltwork.cards.deck import CLASS_NAMES, COMBO_CLASS, COMBOS
from feltwork.cards.evaluator import hand_strengths
from feltwork.solver.preflop.outline import Ending, outline
from feltwork.solver.preflop.payoffs import Payer
from feltwork.solver.preflop.push_fold import PushFold
from feltwork.solver.preflop.tournament.event import Event, Prizes
from feltwork.table.pots import Rake
from feltwork.tree.spec import load_spec

STACKS, PAYOUTS, HEADS = (6, 9, 14), (50, 30, 20), (24, 8, 16)
EVENTS = list(product(("regular", "progressive"), ("proportional", "power")))


def game(knockout, model, stacks=STACKS):
    amounts = {"payouts": PAYOUTS, "bounties": HEADS}
    exact = {key: tuple(map(Fraction, listed)) for key, listed in amounts.items()}
    event = Event(**exact, knockout=knockout, bounty_model=model)
    return PushFold(stacks=tuple(map(Fraction, stacks)), event=event)


@cache
def money(knockout, model, all_in, ranks, before=STACKS):
    """Each player's worth after a hand, paid out half a blind at a time."""
    staked = [before[s] if s in all_in else (0, Fraction(1, 2), 1)[s] for s in range(3)]
    stacks, takers = (
        [Fraction(stack) - chips for stack, chips in zip(before, staked, strict=True)],
        {},
    )
    for level in (Fraction(n, 2) for n in range(1, 2 * max(before) + 1)):
        rivals = [seat for seat in all_in if staked[seat] >= level]
        winners = [seat for seat in rivals if ranks[seat] == min(ranks[r] for r in rivals)]
        for seat in winners:
            stacks[seat] += Fraction(sum(chips >= level for chips in staked), 2 * len(winners))
        takers |= dict.fromkeys(rivals, winners)
    heads, cash = list(map(Fraction, HEADS)), [Fraction(0)] * 3
    out = [seat for seat in range(3) if not stacks[seat]]
    for loser in out:
        for winner in takers[loser]:
            part = Fraction(HEADS[loser], len(takers[loser]))
            cash[winner] += part / 2 if knockout == "progressive" else part
            heads[winner] += part / 2 if knockout == "progressive" else 0
        heads[loser] = 0
    if model == "power":
        return [
            s * Fraction(sum(PAYOUTS + HEADS), sum(before)) + c
            for s, c in zip(stacks, cash, strict=True)
        ]
    worth = [c + s / sum(before) * sum(heads) for s, c in zip(stacks, cash, strict=True)]
    last = [o for o in permutations(out) if sorted(o, key=lambda seat: -before[seat]) == list(o)]
    for order, tail in product(permutations(set(range(3)) - set(out)), last):
        chance = Fraction(1, len(last))
        for place, seat in enumerate(order):
            chance *= stacks[seat] / sum(stacks[other] for other in order[place:])
        for seat, prize in zip((*order, *tail), PAYOUTS, strict=True):
            worth[seat] += chance * prize
    return worth


@pytest.mark.parametrize("stacks", [STACKS, (9, 9, 9), (14, 6, 6)])
@pytest.mark.parametrize(("knockout", "model"), EVENTS)
def test_every_ending_pays_what_brute_force_does_ties_included(knockout, model, stacks):
    table = game(knockout, model, stacks)
    flat = outline(table.spec().tree())
    payer = Payer(flat.states[0], Rake(), table.prizes)
    ends = [s.gathered() for s, to in zip(flat.after, flat.targets, strict=True) if to < 0]
    assert len(ends) == 7
    for end, ranks in product(ends, product(range(3), repeat=3)):
        live = list(end.live)
        found = payer.ranked(end, live, np.array([ranks])[:, live])[0] + table.prizes.before
        expected = money(knockout, model, end.live, ranks, stacks)
        assert found == pytest.approx(np.array(expected, float), abs=1e-8)
        if model == "proportional":
            assert sum(expected) == sum(PAYOUTS + HEADS)


def test_money_is_conserved_at_every_ending_of_a_whole_tree():
    spec = load_spec({"table": {"stacks": [11, 30, 18, 7], "bb_ante": 1}})
    amounts = {"payouts": (50, 30, 20), "bounties": (5, 20, 10, 40)}
    event = Event(
        **{k: tuple(map(Fraction, v)) for k, v in amounts.items()}, knockout="progressive"
    )
    flat, prizes = outline(spec.tree()), Prizes(event, spec.table)
    payer, seen = Payer(flat.states[0], Rake(), prizes), set()
    assert sum(prizes.before) == pytest.approx(175)
    for state, ending in zip(flat.after, flat.targets, strict=True):
        if ending < 0:
            seen.add(ending)
            end, live = state.gathered(), list(state.live)
            gains = payer.ranked(end, live, np.array(list(product(range(2), repeat=len(live)))))
            if ending == Ending.FLOP and end.with_chips == end.live:
                gains = payer.flop(end, live, prizes)
            assert np.abs(gains.sum(axis=1)).max() < 1e-7
    assert seen == set(Ending)


def test_a_solved_game_is_worth_what_dealing_real_cards_wins():
    table = game("progressive", "proportional")
    solution, rng, deals = table.solve(), np.random.default_rng(18), 200_000
    cards = np.argsort(rng.random((deals, 52)), axis=1)[:, :11]
    hands = [cards[:, 2 * seat : 2 * seat + 2] for seat in range(3)]
    strengths = np.array([hand_strengths(np.hstack([hand, cards[:, 6:]])) for hand in hands])
    ranks = np.sum(strengths > strengths[:, None], axis=1).T
    class_of, won = np.zeros((52, 52), int), np.zeros((deals, 3))
    for (one, other), hand in zip(COMBOS, COMBO_CLASS, strict=True):
        class_of[one, other] = class_of[other, one] = hand

    def play(point, dealt):
        if point.ending:
            for order in np.unique(ranks[dealt], axis=0):
                worth = money("progressive", "proportional", point.state.live, tuple(order))
                won[dealt[np.all(ranks[dealt] == order, axis=1)]] = np.array(worth, float)
            return
        shares = point.strategy[1, class_of[tuple(hands[point.state.actor][dealt].T)]]
        jams = rng.random(len(dealt)) < shares
        for token, taken in zip(point.tokens, (~jams, jams), strict=True):
            play(point.child(token), dealt[taken])

    play(solution.root, np.arange(deals))
    values = np.array(solution.summary.values) * table.prizes.units + table.prizes.before
    assert np.all(np.abs(won.mean(axis=0) - values) < 3 * won.std(axis=0) / np.sqrt(deals))
    assert max(solution.summary.gains) < 0.002


def test_a_bounty_widens_the_calls_of_those_who_can_win_it():
    hunted = game("regular", "proportional")
    plain = PushFold(stacks=hunted.stacks, event=Event(payouts=hunted.event.payouts))
    with_bounty, without = (table.solve().at("a f") for table in (hunted, plain))
    assert with_bounty.frequencies["c"] > without.frequencies["c"] + 0.2
    assert with_bounty.strategy[1, CLASS_NAMES.index("T7s")] == 1
