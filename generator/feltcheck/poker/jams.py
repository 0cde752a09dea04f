"""Jam or fold at a table: what going all-in gains each class of hand, given everyone's strategy.

A range is a list of weights, one for each class. Cards are removed between each two players, which
is exact heads-up. Pots of three are valued roughly, so each value comes with its doubt.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import permutations
from operator import mul
from typing import Any

from .betting import Hand, seat_names
from .bounties import Hunt
from .cards import CLASSES
from .classes import CLASS_OF, by_class
from .prizes import prize_equity

Row = list[float]
Seats = tuple[int, ...]

MOST_ALL_IN = 3
# How far a hand's value in a pot of three may be off, as a share of what is at stake in it.
THREE_WAY_DOUBT = 0.12
COMBOS = [Counter(CLASS_OF.values())[hand] for hand in CLASSES]


@cache
def combos_left() -> list[list[int]]:
    """[mine][his]: how many combos of his class can be dealt beside one of mine."""
    rows = []
    for held in map({hand: combo for combo, hand in CLASS_OF.items()}.__getitem__, CLASSES):
        left = Counter(h for c, h in CLASS_OF.items() if held[:2] not in c and held[2:] not in c)
        rows.append([left[his] for his in CLASSES])
    return rows


def chance_of(weights: Row) -> Row:
    """For each class of mine, the chance that another player holds a hand of this range."""
    return [sum(map(mul, left, weights)) / 1225 for left in combos_left()]


def average(values: Row, weights: Row) -> float:
    combos = list(map(mul, weights, COMBOS))
    return float(sum(map(mul, values, combos)) / sum(combos))


@dataclass(frozen=True)
class Stakes:
    """A table with its blinds and antes `posted`, and what it plays for."""

    stacks: list[Fraction]
    posted: Hand
    others: list[Fraction]
    prizes: list[Fraction]
    hunt: Hunt | None
    model: str

    def stacks_after(
        self, order: Seats, is_split: bool = False
    ) -> tuple[list[Fraction], list[tuple[int, int]]]:
        """Those in `order` are all-in, the best hand first. Also each (winner, loser) knockout."""
        hand = self.posted
        stacks = [Fraction(0) if seat in order else hand.behind[seat] for seat in hand.seats]
        staked = [hand.put_in[s] + hand.behind[s] - stacks[s] for s in hand.seats]
        dead, takers = hand.dead, dict[int, int]()
        while any(staked):
            rivals = [seat for seat in order if staked[seat]]
            layer = min(staked[seat] for seat in rivals)
            pot, dead = dead + sum(min(chips, layer) for chips in staked), Fraction(0)
            staked = [max(chips - layer, Fraction(0)) for chips in staked]
            for winner in rivals if is_split else rivals[:1]:
                stacks[winner] += pot / (len(rivals) if is_split else 1)
            takers |= dict.fromkeys(rivals, rivals[0])
        busts = [(takers[seat], seat) for seat in order if not stacks[seat]]
        return stacks, busts

    def money(self, seat: int, order: Seats, is_split: bool) -> float:
        stacks, busts = self.stacks_after(order, is_split)
        # Floats are many times quicker, and the model's arithmetic is the same.
        everyone: list[Any] = [float(stack) for stack in stacks + self.others]
        if not stacks[seat] and not (self.hunt and self.model == "power"):
            # Of two who bust at once, the larger stack finishes higher.
            out = sorted(self.stacks[loser] for _, loser in busts)
            last = [*self.prizes, *[Fraction(0)] * len(everyone)][: len(everyone)][::-1]
            won = [last[at] for at, stack in enumerate(out) if stack == self.stacks[seat]]
            return float(sum(won) / len(won))
        if self.hunt:
            return float(self.hunt.worth(self.model, everyone, self.prizes, seat, busts))
        return float(prize_equity(everyone, self.prizes, seat))


class JamOrFold:
    """`lines` holds each decision's shares of all-in, under its seat and those all-in before it."""

    def __init__(
        self, stakes: Stakes, for_prizes: bool, wins: Sequence[Row], lines: Mapping[str, str]
    ) -> None:
        self.stakes, self.for_prizes, self.lines = stakes, for_prizes, lines
        self.names = seat_names(len(stakes.stacks))
        losses = zip(*wins, strict=True)
        self.wins, self.losses = (
            [list(map(mul, row, left)) for row, left in zip(part, combos_left(), strict=True)]
            for part in (wins, losses)
        )

    def shares(self, seat: int, all_in: Seats) -> Row:
        name = " ".join(self.names[each] for each in (seat, *all_in))
        return list(by_class(self.lines[name]).values())

    def token(self, seat: int, all_in: Seats) -> str:
        """Going all-in is a call, unless someone behind could put in more than is in already."""
        hand = self.stakes.posted
        depths = [hand.bets[each] + hand.behind[each] for each in hand.seats]
        top = max((depths[each] for each in all_in), default=0)
        return "a" if min(depths[seat], max(depths[seat + 1 :], default=0)) > top else "c"

    def stake(self, seat: int) -> float:
        """The most that lies between winning and losing an all-in against one player."""
        rivals = (rival for rival in range(len(self.names)) if rival != seat)
        return max(self.worth(seat, (seat, r)) - self.worth(seat, (r, seat)) for r in rivals)

    def worth(self, seat: int, order: Seats, is_split: bool = False) -> float:
        if self.for_prizes:
            return self.stakes.money(seat, order, is_split)
        return float(self.stakes.stacks_after(order, is_split)[0][seat])

    def gains_over_a_fold(self, hero: int, all_in: Seats) -> tuple[Row, float]:
        """For each class, and the most by which any of them may be off."""
        ranges: dict[int, tuple[Row, Row]] = {}
        for seat in range(hero):
            before = tuple(each for each in all_in if each < seat)
            ranges[seat] = self.actions(seat, before, ranges)[seat in all_in]
        (fold, doubt), (jam, more) = (
            self.value(hero, hero + 1, entered, ranges) for entered in (all_in, (*all_in, hero))
        )
        return [j - f for j, f in zip(jam, fold, strict=True)], doubt + more

    def actions(
        self, seat: int, all_in: Seats, ranges: Mapping[int, tuple[Row, Row]]
    ) -> list[tuple[Row, Row]]:
        """The seat's folding range and its all-in range, each with its `chance_of`.

        Those before him have left him some hands more often than others.
        """
        dealt = [1.0] * len(CLASSES)
        for _, chances in ranges.values():
            most = max(chances)
            dealt = [weight * chance / most for weight, chance in zip(dealt, chances, strict=True)]
        jams = list(map(mul, dealt, self.shares(seat, all_in)))
        folds = [whole - part for whole, part in zip(dealt, jams, strict=True)]
        return [(weights, chance_of(weights)) for weights in (folds, jams)]

    def value(
        self, hero: int, seat: int, all_in: Seats, ranges: dict[int, tuple[Row, Row]]
    ) -> tuple[Row, float]:
        """The hero's worth by class, with `seat` to act, and its doubt."""
        last = len(self.names) - 1
        if hero not in all_in and not self.for_prizes:
            return [float(self.stakes.posted.behind[hero])] * len(CLASSES), 0.0
        if seat > last or len(all_in) == MOST_ALL_IN or (seat == last and not all_in):
            return self.ending(hero, all_in or (last,), ranges)
        branches = self.actions(seat, all_in, ranges)
        whole = [fold + jam for fold, jam in zip(branches[0][1], branches[1][1], strict=True)]
        values, doubt = [0.0] * len(CLASSES), 0.0
        for branch, entered in zip(branches, (all_in, (*all_in, seat)), strict=True):
            if any(branch[0]):
                chances = [part / total for part, total in zip(branch[1], whole, strict=True)]
                below, unsure = self.value(hero, seat + 1, entered, ranges | {seat: branch})
                values = [v + c * b for v, c, b in zip(values, chances, below, strict=True)]
                doubt += max(chances) * unsure
        return values, doubt

    def ending(
        self, hero: int, all_in: Seats, ranges: Mapping[int, tuple[Row, Row]]
    ) -> tuple[Row, float]:
        if len(all_in) == 1:
            return [self.worth(hero, all_in)] * len(CLASSES), 0.0
        worth = {order: self.worth(hero, order) for order in permutations(all_in)}
        spread = max(worth.values()) - min(worth.values())
        if len(all_in) > 2 and hero not in all_in:
            return [sum(worth.values()) / len(worth)] * len(CLASSES), spread / 2
        own = hero if hero in all_in else all_in[0]
        rivals = [seat for seat in all_in if seat != own]
        results = [self.showdown(ranges[rival]) for rival in rivals]
        if len(rivals) == 2:
            return three_way(hero, rivals, results, worth), THREE_WAY_DOUBT * spread
        won, lost, split = (
            worth[own, rivals[0]],
            worth[rivals[0], own],
            self.worth(hero, all_in, True),
        )
        values = [win * won + loss * lost + (1 - win - loss) * split for win, loss in results[0]]
        if own != hero:
            weights = list(map(mul, ranges[own][0], ranges[rivals[0]][1]))
            values = [average(values, weights)] * len(CLASSES)
        return values, 0.0

    def showdown(self, rival: tuple[Row, Row]) -> list[tuple[float, float]]:
        """Each class's chance of winning and of losing against a range."""
        weights, chances = rival
        return [
            (sum(map(mul, wins, weights)) / met, sum(map(mul, losses, weights)) / met)
            for wins, losses, met in zip(
                self.wins, self.losses, (1225 * c for c in chances), strict=True
            )
        ]


def three_way(
    hero: int,
    rivals: Sequence[int],
    results: Sequence[Sequence[tuple[float, float]]],
    worth: Mapping[Seats, float],
) -> Row:
    """The odds against beating each rival add up to those against beating both."""
    (a, b), values = rivals, []
    first, last = (
        (worth[hero, a, b] + worth[hero, b, a]) / 2,
        (worth[a, b, hero] + worth[b, a, hero]) / 2,
    )
    for against in zip(*results, strict=True):
        over_a, over_b = ((1 + win - loss) / 2 for win, loss in against)
        both = over_a * over_b / (over_a + over_b - over_a * over_b)
        second = (over_a - both) * worth[b, hero, a] + (over_b - both) * worth[a, hero, b]
        values.append(both * first + second + (1 - over_a - over_b + both) * last)
    return values
