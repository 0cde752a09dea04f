"""What two strategies win against each other, and what each player could gain by leaving his.

Ranges and values are lists with one number for each of a player's holdings. A holding's value is
summed over the opposing holdings that it can meet, each counted by how often it gets there.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum

from .cards import Strength, strength
from .spot_game import Game, Place
from .spot_tree import IP, OOP, RIVER

Numbers = list[float]
# By line, then by token: the share of each of the actor's holdings that takes the action.
Strategy = dict[str, dict[str, Numbers]]
# Holdings in order, each as its strength, its owner and its place in his range.
Ladder = list[tuple[Strength, int, int]]


@dataclass(frozen=True)
class Verdict:
    """By seat: what the strategies win, and how much more a best response would."""

    values: tuple[float, ...]
    gains: tuple[float, ...]


class Replay:
    """Every deal of a game, played out by a strategy."""

    def __init__(self, game: Game, strategy: Strategy) -> None:
        self.game, self.strategy = game, strategy
        self.cards = [[(h[:2], h[2:]) for h in weights] for weights in game.ranges]
        self.start = [[float(w) for w in weights.values()] for weights in game.ranges]
        self._ranked: dict[tuple[str, ...], Strength] = {}
        self._sorted: dict[tuple[str, ...], tuple[Ladder, Ladder]] = {}

    def verdict(self) -> Verdict:
        deals = self.deals(self.start)
        values, gains = [], []
        for seat in (OOP, IP):
            played, best = self.values(seat, self.game.start, self.start[1 - seat])
            values.append(dot(self.start[seat], played) / deals)
            gains.append(dot(self.start[seat], best) / deals - values[seat])
        return Verdict(tuple(values), tuple(gains))

    def values(self, seat: int, place: Place, opposing: Numbers) -> tuple[Numbers, Numbers]:
        """Each holding's value if the seat keeps to its strategy, and if it plays its best."""
        nothing = [0.0] * len(self.cards[seat])
        if not any(opposing):
            return nothing, nothing
        if place.node.actor == seat:
            return self._choose(seat, place, opposing)
        if place.node.actor is not None:
            parts = [
                self.values(seat, place.after(token), times(opposing, shares))
                for token, shares in self.strategy[place.line].items()
            ]
        elif place.node.folded is None and place.node.street < RIVER:
            parts = [self._deal(seat, place, opposing, card) for card in place.unseen]
        else:
            ending = self._ending(seat, place, opposing)
            return ending, ending
        return added(played for played, _ in parts), added(best for _, best in parts)

    def ranges_at(self, place: Place) -> list[Numbers]:
        """How much of each player's holdings gets to a place."""
        ranges, here = list(self.start), self.game.start
        for token in place.tokens:
            if (actor := here.node.actor) is None:
                ranges = [self.without(seat, ranges[seat], token) for seat in (OOP, IP)]
            else:
                ranges[actor] = times(ranges[actor], self.strategy[here.line][token])
            here = here.after(token)
        return ranges

    def deals(self, ranges: list[Numbers]) -> float:
        """The weight of all the ways to deal these two ranges together."""
        return dot(ranges[OOP], self.met(OOP, ranges[IP]))

    def without(self, seat: int, numbers: Numbers, card: str) -> Numbers:
        """Nothing for the holdings that have this card."""
        return [0.0 if card in c else n for c, n in zip(self.cards[seat], numbers, strict=True)]

    def met(self, seat: int, opposing: Numbers) -> Numbers:
        """For each holding, the opposing weight that shares no card with it."""
        same = dict(zip(self.cards[1 - seat], opposing, strict=True))
        with_card: dict[str, float] = defaultdict(float)
        for (high, low), weight in same.items():
            with_card[high] += weight
            with_card[low] += weight
        total = fsum(opposing)
        # The same two cards are taken away twice, so they are put back once.
        return [
            total - with_card[a] - with_card[b] + same.get((a, b), 0) for a, b in self.cards[seat]
        ]

    def showdown(
        self, seat: int, board: tuple[str, ...], opposing: Numbers, payoffs: tuple[float, ...]
    ) -> Numbers:
        """Values on a whole board, from the payoffs of a win, a tie and a loss."""
        win, tie, loss = payoffs
        weaker, stronger = (self._passed(seat, way, opposing) for way in self._ladders(seat, board))
        return [
            win * below + loss * above + tie * (met - below - above)
            for below, above, met in zip(weaker, stronger, self.met(seat, opposing), strict=True)
        ]

    def _passed(self, seat: int, ladder: Ladder, opposing: Numbers) -> Numbers:
        """For each holding, the opposing weight that comes before it and shares no card with it."""
        passed, total = [0.0] * len(self.cards[seat]), 0.0
        with_card: dict[str, float] = defaultdict(float)
        for _, owner, index in ladder:
            high, low = self.cards[owner][index]
            if owner == seat:
                passed[index] = total - with_card[high] - with_card[low]
            else:
                total += opposing[index]
                with_card[high] += opposing[index]
                with_card[low] += opposing[index]
        return passed

    def _ladders(self, seat: int, board: tuple[str, ...]) -> tuple[Ladder, Ladder]:
        """All holdings, weakest first and strongest first. Among equals the seat's come first."""
        if board not in self._sorted:
            rungs = [
                (self._strength([high, low, *board]), owner, index)
                for owner in (OOP, IP)
                for index, (high, low) in enumerate(self.cards[owner])
                if high not in board and low not in board
            ]
            self._sorted[board] = sorted(rungs), sorted(rungs, key=lambda r: (r[0], -r[1]))
        ladders = self._sorted[board]
        return ladders[seat], ladders[1 - seat][::-1]

    def _strength(self, cards: list[str]) -> Strength:
        """Ranking is slow. A suit that makes no flush plays no part, so many hands rank alike."""
        suits = [card[1] for card in cards]
        shape = tuple(sorted(card if suits.count(card[1]) >= 5 else card[0] for card in cards))
        if shape not in self._ranked:
            self._ranked[shape] = strength(cards)
        return self._ranked[shape]

    def _choose(self, seat: int, place: Place, opposing: Numbers) -> tuple[Numbers, Numbers]:
        shares = self.strategy[place.line]
        after = {token: self.values(seat, place.after(token), opposing) for token in shares}
        played = added(times(shares[token], after[token][0]) for token in shares)
        best = [max(options) for options in zip(*(b for _, b in after.values()), strict=True)]
        locked = self.game.locked(place)
        for index, holding in enumerate(self.game.ranges[seat]):
            if holding in locked:
                best[index] = fsum(shares[t][index] * after[t][1][index] for t in shares)
        return played, best

    def _deal(
        self, seat: int, place: Place, opposing: Numbers, card: str
    ) -> tuple[Numbers, Numbers]:
        chance = 1 / (len(place.unseen) - 4)  # the players hold four of the unseen cards
        dealt = [weight * chance for weight in self.without(1 - seat, opposing, card)]
        played, best = self.values(seat, place.after(card), dealt)
        return self.without(seat, played, card), self.without(seat, best, card)

    def _ending(self, seat: int, place: Place, opposing: Numbers) -> Numbers:
        win, _, loss = payoffs = self.game.payoffs(seat, place.node)
        if place.node.folded is None:
            return self.showdown(seat, place.board, opposing, payoffs)
        payoff = loss if place.node.folded == seat else win
        return [payoff * met for met in self.met(seat, opposing)]


def times(first: Numbers, second: Numbers) -> Numbers:
    return [a * b for a, b in zip(first, second, strict=True)]


def dot(first: Numbers, second: Numbers) -> float:
    return fsum(times(first, second))


def added(lists: Iterable[Numbers]) -> Numbers:
    return [fsum(column) for column in zip(*lists, strict=True)]
