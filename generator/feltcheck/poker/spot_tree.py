"""The betting tree of a heads-up spot, built again from the spot's sizes and limits."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..reading import number
from .sizes import USUAL_BETS, Size, amount_text, capped, read_size, size_order

SEATS = ("oop", "ip")
OOP, IP = 0, 1
# Streets go by the number of cards on the board.
STREETS = {3: "flop", 4: "turn", 5: "river"}
FLOP, RIVER = 3, 5
ZERO = Fraction(0)


@dataclass(frozen=True)
class Rules:
    pot: Fraction
    stack: Fraction
    big_blind: Fraction
    sizes: dict[tuple[int, int, str], list[Size]]  # by street, seat, and bet, raise or donk
    limits: dict[str, Fraction]


@dataclass(frozen=True)
class Node:
    """A moment of the hand. With no actor, the street is over."""

    rules: Rules = field(repr=False)
    street: int
    leader: int | None  # who made the last bet of the street before
    actor: int | None = OOP
    paid: Fraction = ZERO  # by each player, on earlier streets
    bets: tuple[Fraction, Fraction] = (ZERO, ZERO)
    wagers: int = 0  # the bets and raises of this street
    raiser: int | None = None
    folded: int | None = None

    @property
    def pot(self) -> Fraction:
        return self.rules.pot + 2 * self.paid + sum(self.bets)

    @property
    def to_call(self) -> Fraction:
        return max(self.bets) - min(self.bets)

    @property
    def all_in(self) -> Fraction:
        """A player's total for this street when he has nothing left."""
        return self.rules.stack - self.paid

    @cached_property
    def children(self) -> dict[str, "Node"]:
        """What each action leads to, by its token."""
        if self.actor is None:
            return {}
        top, other = max(self.bets), 1 - self.actor
        if self.to_call:
            children = {
                "f": replace(self, actor=None, folded=self.actor),
                "c": replace(self, actor=None, bets=(top, top)),
            }
        else:
            children = {"x": replace(self, actor=IP if self.actor == OOP else None)}
        for total in self._totals():
            bets = (total, top) if self.actor == OOP else (top, total)
            children[self._token(total)] = replace(
                self, actor=other, bets=bets, wagers=self.wagers + 1, raiser=self.actor
            )
        return children

    @cached_property
    def dealt(self) -> "Node":
        """The next street. After an all-in nobody acts on it."""
        paid = self.paid + self.bets[OOP]
        actor = OOP if paid < self.rules.stack else None
        return Node(self.rules, self.street + 1, self.raiser, actor, paid)

    def endings(self) -> Iterator["Node"]:
        """Every fold and showdown from here on."""
        if self.actor is not None:
            for child in self.children.values():
                yield from child.endings()
        elif self.folded is None and self.street < RIVER:
            yield from self.dealt.endings()
        else:
            yield self

    def token(self, written: str) -> str:
        """The token of an action that may be written by its size: `b50%` is `b8`."""
        word = written.strip().lower()
        if word[0] in "br":
            return self._token(min(self.total(read_size(word[1:], in_line=True)), self.all_in))
        return "c" if word == "a" and max(self.bets) == self.all_in else word

    def _token(self, total: Fraction) -> str:
        return "a" if total == self.all_in else ("r" if self.to_call else "b") + amount_text(total)

    def _totals(self) -> list[Fraction]:
        """The bets or raises on offer, from the smallest up."""
        limits, top = self.rules.limits, max(self.bets)
        if self.actor is None or top == self.all_in:
            return []
        spr = (self.all_in - top) / (self.pot + self.to_call)
        if self.wagers >= limits.get("raise_cap", self.wagers + 1):
            return [self.all_in] if spr <= limits.get("shove_spr", spr) else []
        cell = "raise" if top else "donk" if (self.actor, self.leader) == (OOP, IP) else "bet"
        least = top + max(self.to_call, self.rules.big_blind)
        most = self.all_in * limits.get("all_in_percent", 100) / 100
        sizes = self.rules.sizes[self.street, self.actor, cell]
        lifted = [max(self.total(size), least) for size in sizes]
        totals = {self.all_in if total > most else total for total in lifted}
        if totals and spr <= limits.get("add_all_in_spr", -1):
            totals.add(self.all_in)
        kept: list[Fraction] = []
        for total in sorted(totals, reverse=True):
            if not kept or 100 * total < (100 - limits.get("merge_percent", 0)) * kept[0]:
                kept.insert(0, total)
        return kept

    def total(self, size: Size) -> Fraction:
        unit, amount = size
        top, called_pot = max(self.bets), self.pot + self.to_call
        if unit.startswith("e"):
            bet = self._geometric(called_pot, self.all_in - top, int(amount))
            return top + capped(bet, unit, called_pot)
        return {
            "%": top + amount / 100 * called_pot,
            "x": amount * top,
            "bb": amount * self.rules.big_blind,
            "": amount,
            "a": self.all_in,
        }[unit]

    def _geometric(self, pot: Fraction, behind: Fraction, bets: int) -> Fraction:
        """The least bet, in hundredths of a big blind, whose share of the pot gets it all in."""
        streets, step = bets or RIVER - self.street + 1, self.rules.big_blind / 100
        growth = float(1 + 2 * behind / pot) ** (1 / streets)
        bet = max(0, int(float(pot) * (growth - 1) / 2 / step) - 1) * step
        while (1 + 2 * bet / pot) ** streets < 1 + 2 * behind / pot:
            bet += step
        return min(bet, behind)


def first_node(spot: dict[str, Any], street: int) -> Node:
    """The first decision of a spot.

    >>> sizes = {"river": {"oop": {"bet": ["50%"]}, "ip": {"raise": ["3x", "a"]}}}
    >>> list(first_node({"pot": 16, "stack": 64, "sizes": sizes}, 5).children["b8"].children)
    ['f', 'c', 'r24', 'a']
    """
    sizes = {}
    for cards, name in STREETS.items():
        usual = {"bet": USUAL_BETS[name], "raise": ["55%"]}
        listed = spot.get("sizes", {}).get(name, {"oop": {**usual, "donk": []}, "ip": usual})
        for seat, side in enumerate(listed.get(position, {}) for position in SEATS):
            cells = {"bet": side.get("bet", []), "raise": side.get("raise", [])}
            cells["donk"] = cells["bet"] if side.get("donk") is None else side["donk"]
            for cell, written in cells.items():
                sizes[cards, seat, cell] = sorted({*map(read_size, written)}, key=size_order)
    limits = {name: number(n) for name, n in spot.get("limits", {}).items() if n is not None}
    pot, stack, big_blind = number(spot["pot"]), number(spot["stack"]), number(spot.get("bb", 1))
    if min(pot, stack, big_blind) <= 0:
        raise ValueError("the pot, the stack and the big blind must be more than 0")
    leader = SEATS.index(spot["initiative"]) if spot.get("initiative") else None
    return Node(Rules(pot, stack, big_blind, sizes, limits), street, leader)
