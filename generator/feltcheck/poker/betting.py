"""Replay a line of no-limit betting, by moving chips between stacks and the pot."""

import re
from bisect import bisect_left
from fractions import Fraction
from typing import Any

from ..reading import number, share
from .sizes import GEOMETRIC, capped, read_size

STREETS = ("preflop", "flop", "turn", "river")
ZERO = Fraction(0)


def seat_names(players: int) -> list[str]:
    """The seats in preflop acting order.

    >>> seat_names(3), seat_names(6)[:2], seat_names(8)[:3]
    (['BTN', 'SB', 'BB'], ['UTG', 'HJ'], ['UTG', 'UTG1', 'LJ'])
    """
    names = ["UTG", "UTG1", "UTG2", "UTG3"][: max(players - 6, 0)]
    names += ["LJ", "HJ", "CO", "BTN", "SB", "BB"][-players:]
    return ["UTG", *names[1:]] if players == 6 else names


def tokens(line: str) -> list[str]:
    """The actions of a line, with `/` wherever cards are dealt."""
    card = r"(?:10|[2-9tjqka])[cdhs♣♦♥♠]\S*"
    spaced_flop = r"(?<!\S)" + r"\s+".join([r"(?:10|[2-9tjqka])[cdhs♣♦♥♠]\S?"] * 3) + r"(?!\S)"
    return re.sub(rf"{spaced_flop}|(?<!\S){card}", "/", line.lower()).split()


class Hand:
    """A hand in play, from a fixture's `stacks`, `blinds`, `ante`, `bb_ante` and `straddles`."""

    def __init__(self, table: dict[str, Any]) -> None:
        self.behind = [number(stack) for stack in table["stacks"]]
        self.seats = list(range(len(self.behind)))
        self.put_in = [ZERO for _ in self.seats]  # over the whole hand, the big-blind ante aside
        self.bets = [ZERO for _ in self.seats]  # on this street
        self.returned = [ZERO for _ in self.seats]
        self.folded: set[int] = set()
        self.street = 0
        small, self.big_blind = map(number, table["blinds"])
        straddles = [number(straddle) for straddle in table.get("straddles", ())]
        for seat in self.seats:
            self._bet(seat, number(table.get("ante", 0)))
        self.bets = [ZERO for _ in self.seats]  # an ante counts toward no call
        for seat, blind in [(-2, small), (-1, self.big_blind), *enumerate(straddles)]:
            self._bet(seat, max(blind - self.bets[seat], ZERO))  # a straddle includes a blind
        self.dead = min(number(table.get("bb_ante", 0)), self.behind[-1])
        self.behind[-1] -= self.dead
        self._open(len(straddles), max([self.big_blind, *straddles]))

    @classmethod
    def after_the_flop(cls, pot: Fraction, stack: Fraction, bb: Fraction, street: int) -> "Hand":
        """Two players at the start of a street. Seat 1 acts first."""
        hand = cls({"stacks": [stack, stack], "blinds": [0, 0]})
        hand.dead, hand.big_blind, hand.street = pot, bb, street
        hand._open(1, ZERO)
        return hand

    def _open(self, first: int, top: Fraction) -> None:
        self.waiting = self.seats[first:] + self.seats[:first]
        self.top, self.full_raise = top, max(top, self.big_blind)
        self.acted_at: dict[int, Fraction] = {}

    @property
    def pot(self) -> Fraction:
        return sum(self.put_in, self.dead)

    @property
    def live(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.folded]

    @property
    def actor(self) -> int | None:
        """The seat to act, or None when the street's betting is done."""
        able = [seat for seat in self.live if self.behind[seat]]
        for seat in self.waiting if len(self.live) > 1 else ():
            if seat in able and (self.to_call(seat) or self.can_be_called(seat)):
                return seat
        return None

    def to_call(self, seat: int) -> Fraction:
        alone = not any(self.behind[other] for other in self.live if other != seat)
        highest = max(self.bets[other] for other in self.live) if alone else self.top
        return min(highest - self.bets[seat], self.behind[seat])

    def can_be_called(self, seat: int) -> bool:
        """Whether a rival has chips beyond the present bet."""
        return any(self.bets[o] + self.behind[o] > self.top for o in self.live if o != seat)

    def is_reopened(self, seat: int) -> bool:
        return seat not in self.acted_at or self.top - self.acted_at[seat] >= self.full_raise

    def play(self, token: str) -> None:
        """One of `tokens`. An action that the rules forbid is a ValueError."""
        seat = self.actor
        if token == "/" and seat is None:
            self._deal()
            return
        if seat is None or token in (("/", "x") if self.to_call(seat) else ("/", "f", "c")):
            raise ValueError(f"the line cannot have {token} where it does")
        self.waiting = self.waiting[self.waiting.index(seat) + 1 :]
        whole = self.bets[seat] + self.behind[seat]
        if token == "f":
            self.folded.add(seat)
        elif token in ("x", "c") or (token == "a" and whole <= self.top):
            self._bet(seat, self.to_call(seat))
        else:
            total = whole if token == "a" else min(self.total(seat, token[1:]), whole)
            if not self.is_reopened(seat) or total < min(self.top + self.full_raise, whole):
                raise ValueError(f"the line's {token} is not a legal raise")
            self._bet(seat, total - self.bets[seat])
            self.full_raise, self.top = max(self.full_raise, total - self.top), total
            self.waiting = self.seats[seat + 1 :] + self.seats[:seat]
        self.acted_at[seat] = self.top

    def return_uncalled(self) -> None:
        *_, second, most = sorted(self.put_in)
        seat = self.put_in.index(most)
        self.returned[seat] += most - second
        self._bet(seat, second - most)

    def pots(self) -> list[tuple[list[Fraction], list[int]]]:
        """When the hand is over: what each seat has in each pot, and who can win that pot."""
        left, pots = list(self.put_in), []
        for level in sorted({self.put_in[seat] for seat in self.live}):
            rivals = [seat for seat in self.live if self.put_in[seat] >= level]
            slices = [min(chips, min(left[seat] for seat in rivals)) for chips in left]
            left = [chips - taken for chips, taken in zip(left, slices, strict=True)]
            pots.append((slices, rivals))
        pots[0][0][-1] += self.dead
        return pots

    def _bet(self, seat: int, chips: Fraction) -> None:
        chips = min(chips, self.behind[seat])
        self.behind[seat] -= chips
        self.bets[seat] += chips
        self.put_in[seat] += chips

    def _deal(self) -> None:
        self.return_uncalled()
        self.street += 1
        self.bets = [ZERO for _ in self.seats]
        # The small blind acts first, except heads-up, where it is the button.
        self._open(1 if len(self.seats) == 2 else len(self.seats) - 2, ZERO)

    def most_callable(self, seat: int) -> Fraction:
        """The highest total for the street that this seat can bet and another can match."""
        depths = {other: self.bets[other] + self.behind[other] for other in self.live}
        return min(depths.pop(seat), max(depths.values()))

    def total(self, seat: int, size: str) -> Fraction:
        pot = self.pot + self.to_call(seat)
        if GEOMETRIC.fullmatch(size):
            unit, bets = read_size(size)
            return self.top + capped(self._geometric(seat, pot, int(bets)), unit, pot)
        if size.endswith("%"):
            return self.top + share(size) * pot
        if size.endswith(("x", "×")):
            return number(size[:-1]) * self.top
        if size.endswith("bb"):
            return number(size[:-2]) * self.big_blind
        return self.bets[seat] + self.behind[seat] if size == "a" else number(size)

    def _geometric(self, seat: int, pot: Fraction, bets: int) -> Fraction:
        """The least hundredth of a big blind that is all-in in so many bets, or by the river."""
        whole, bets = self.bets[seat] + self.behind[seat], bets or 4 - self.street
        rival = max(self.bets[o] + self.behind[o] for o in self.live if o != seat)
        behind, step = min(whole, rival) - self.top, self.big_blind / 100

        def is_enough(steps: int) -> bool:
            return pot * (1 + 2 * steps * step / pot) ** bets >= pot + 2 * behind

        steps = bisect_left(range(int(behind / step) + 1), True, key=is_enough)
        return min(steps * step, behind)
