"""Values and best responses from dense matrices of hand against hand, with none of the kernels'
shortcuts: no sweep, no merged suits, no skipped lines, float64, and exact ICM."""

from fractions import Fraction
from functools import cache

import numpy as np

from feltwork.cards.deck import COMBOS
from feltwork.cards.evaluator import hand_strengths
from feltwork.icm.exact import icm_values


class PlainResponse:
    """Results are in chips or prize money, as whole final stacks or prize equities."""

    def __init__(self, solution, is_locked=lambda view: False):
        self.spot, self.is_locked = solution.spot, is_locked
        self.combos = [np.flatnonzero(reach) for reach in solution.root.reach]
        self.cards = [np.array(COMBOS)[combos] for combos in self.combos]
        self.apart = (self.cards[0][:, None, :, None] != self.cards[1][None, :, None, :]).all(
            (2, 3)
        )
        self.paid, self.possible, self.outcomes = map(
            cache, (self.paid, self.possible, self.outcomes)
        )

    def worth(self, oop, ip):
        prizes = self.spot.tournament
        values = icm_values([oop, ip, *prizes.others], prizes.payouts) if prizes else (oop, ip)
        return float(values[0]), float(values[1])

    def paid(self, node, oop_halves):
        called, oop_share = min(node.state.put_in), Fraction(oop_halves, 2)
        pot = self.spot.pot + 2 * called
        if rake := self.spot.rake:
            pot -= min(pot * rake.percent / 100, rake.cap)
        oop, ip = (stack - called for stack in self.spot.behind)
        return self.worth(oop + pot * oop_share, ip + pot * (1 - oop_share))

    def possible(self, board):
        live = [~(cards[:, :, None] == board).any((1, 2)) for cards in self.cards]
        return self.apart & live[0][:, None] & live[1]

    def outcomes(self, board):
        """The chance that oop wins, ties and loses, for each pair of hands."""
        if len(board) < 5:
            later = (tuple(sorted((*board, card))) for card in range(52) if card not in board)
            return sum(map(self.outcomes, later)) / (48 - len(board))
        oop, ip = (hand_strengths([[*hand, *board] for hand in cards]) for cards in self.cards)
        return np.array([oop[:, None] > ip, oop[:, None] == ip, oop[:, None] < ip]) * self.possible(
            board
        )

    def walk(self, view, reach):
        """For each player: each hand's total by his strategy, and by a best response."""
        if view.next_cards:
            later = [self.walk(view.dealt(c), reach) for c in range(52) if c not in view.board]
            return [sum(each[p] for each in later) / (48 - len(view.board)) for p in (0, 1)]
        if view.actor is None:
            return self.ending(view, reach)
        actor, totals, shares = view.actor, [], []
        for token in view.tokens:
            shares.append(view.strategy[token][self.combos[actor]])
            narrowed = [r * shares[-1] if p == actor else r for p, r in enumerate(reach)]
            totals.append(self.walk(view.after(token), narrowed))
        own = np.array([total[actor] for total in totals])
        played, best = (own * np.array(shares)[:, None]).sum(axis=0)
        locked = np.broadcast_to(self.is_locked(view), len(COMBOS))[self.combos[actor]]
        results = [sum(total[1 - actor] for total in totals)] * 2
        results[actor] = np.array([played, np.where(locked, best, own[:, 1].max(axis=0))])
        return results

    def ending(self, view, reach):
        if len(view.state.live) == 2:
            chances = self.outcomes(tuple(sorted(view.board)))
            paid = [self.paid(view.node, halves) for halves in (2, 1, 0)]
        else:
            chances = [self.possible(view.board)]
            paid = [self.paid(view.node, 2 * (view.state.live == (0,)))]
        oop, ip = (
            sum(c * worth[p] for c, worth in zip(chances, paid, strict=True)) for p in (0, 1)
        )
        return [np.array([oop @ reach[1]] * 2), np.array([reach[0] @ ip] * 2)]

    def by_hand(self, view):
        """Each player's hands' expected worth from a view on, by his strategy and at best."""
        reach = [view.reach[p][self.combos[p]] for p in (0, 1)]
        possible = self.possible(view.board)
        met = possible @ reach[1], reach[0] @ possible
        with np.errstate(invalid="ignore"):
            return [total / met[p] for p, total in enumerate(self.walk(view, reach))], [
                reach[p] * met[p] for p in (0, 1)
            ]

    def score(self, root):
        """Each player's value and best-response gain, as shares of what the pot is worth to him."""
        worths, weights = self.by_hand(root)
        (oop, ip), pot = self.spot.behind, self.spot.pot
        ends = self.worth(oop + pot, ip), self.worth(oop, ip + pot)
        values, gains = [], []
        for player in (0, 1):
            played, best = np.nansum(worths[player] * weights[player], 1) / weights[player].sum()
            with_pot, without = ends[player][player], ends[1 - player][player]
            values.append((played - without) / (with_pot - without))
            gains.append((best - played) / (with_pot - without))
        return values, gains
