"""Plays the library's all-ins with real cards, and compares the results with its stored EVs.

    python tests/benchmarks/preflop_simulation.py [DEALS]

Every seat is dealt from one deck, the folded ones too. Nothing here uses the solver's equities.
"""

import sys
from typing import NamedTuple

import numpy as np

from feltwork.cards.deck import COMBO_CLASS
from feltwork.cards.evaluator import hand_strengths
from feltwork.cards.tables import CARD_BITS, COMBO_BITS, COMBO_CARDS
from feltwork.solver.preflop.library import library_solution

CLASS = np.array(COMBO_CLASS)
# Each line ends with the action that is measured.
LINES = (
    (2, 10, "a"),
    (2, 10, "a c"),
    (3, 10, "a"),
    (3, 10, "a c c"),
    (8, 10, "a"),
    (8, 10, "f f f f f a"),
    (8, 10, "a f f f f f f c"),
    (8, 20, "f f f f r2 f f a"),
    (8, 30, "f f f r2 f c f a"),
    (8, 10, "f f f f f a c c"),
    (8, 10, "a f f c f f f c"),
)


class Comparison(NamedTuple):
    stored: float
    played: float
    error: float  # the standard error of `played`
    by_class: float  # the root mean square of the classes' own differences, less the noise
    multiway: float  # the share of deals that end with three or more all-in
    pot: float  # on average


def deal(weights, count, random):
    """[deal, seat]: combos drawn by each seat's weights, with no card twice."""
    dealt = []
    while sum(map(len, dealt)) < count:
        hands, used = np.empty((count, 0), np.int64), np.zeros(count, np.int64)
        for row in weights[:, CLASS]:
            combos = random.choice(len(row), len(hands), p=row / row.sum())
            free = COMBO_BITS[combos] & used == 0
            hands, used = np.column_stack([hands, combos])[free], (used | COMBO_BITS[combos])[free]
        dealt.append(hands)
    return np.concatenate(dealt)[:count]


def boards_for(hands, random):
    used = np.bitwise_or.reduce(COMBO_BITS[hands], axis=1)
    boards = np.zeros((len(hands), 5), np.uint8)
    for column in boards.T:
        due = np.arange(len(hands))
        while len(due):
            column[due] = random.integers(0, 52, len(due))
            due = due[CARD_BITS[column[due]] & used[due] != 0]
        used |= CARD_BITS[column]
    return boards


def play_out(point, hands, hero, random):
    """[won back, pot, players at the end] for each deal. All the stacks are equal."""
    state, results = point.state, np.zeros((len(hands), 3))
    if not len(hands):
        return results
    if point.tokens:
        running = np.cumsum(point.strategy[:-1, CLASS[hands[:, state.actor]]], axis=0)
        chosen = np.sum(running <= random.random(len(hands)), axis=0)
        for action, token in enumerate(point.tokens):
            taking = chosen == action
            results[taking] = play_out(point.child(token), hands[taking], hero, random)
        return results
    boards = boards_for(hands, random)
    strengths = np.array(
        [hand_strengths(np.hstack([COMBO_CARDS[hands[:, seat]], boards])) for seat in state.live]
    )
    winners = strengths == strengths.max(axis=0)
    results[:, 0] = float(state.pot) * winners[state.live.index(hero)] / winners.sum(axis=0)
    results[:, 1:] = float(state.gathered().pot), len(state.live)
    return results


def compare(solution, line, deals, seed=0):
    random = np.random.default_rng(seed)
    *before, token = line.split()
    decision, point = solution.at(" ".join(before)), solution.at(line)
    hero = decision.state.actor
    hands = deal(point.reach, deals, random)
    won, pots, players = play_out(point, hands, hero, random).T
    played, held = won - float(decision.state.stacks[hero]), CLASS[hands[:, hero]]
    stored = decision.ev[decision.tokens.index(token)][held]
    counts = np.bincount(held)
    means = np.bincount(held, played - stored) / np.maximum(counts, 1)
    noise = np.var(played - stored)
    squared = (np.sum(counts * means**2) - np.count_nonzero(counts) * noise) / deals
    error, by_class = np.sqrt(noise / deals), np.sqrt(max(squared, 0))
    return Comparison(
        stored.mean(), played.mean(), error, by_class, np.mean(players > 2), pots.mean()
    )


def main(deals=500_000):
    print("| table | line | multiway | stored EV | played | difference | of the pot | by class |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for players, stack, line in LINES:
        found = compare(library_solution(players, stack), line, deals)
        difference = found.stored - found.played
        print(
            f"| {players}, {stack} bb | `{line}` | {found.multiway:.0%} | {found.stored:.3f} "
            f"| {found.played:.3f} ± {found.error:.3f} | {difference:+.3f} "
            f"| {difference / found.pot:+.2%} | {found.by_class:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
