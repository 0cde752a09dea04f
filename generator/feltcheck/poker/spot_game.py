"""A spot file as a game: its cards, its places, its locks, and what each ending pays."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..reading import number
from .cards import DECK, read_cards
from .prizes import prize_equity
from .ranges import Weights, read_range, without
from .spot_tree import RIVER, SEATS, ZERO, Node, first_node

ANY_CARD = "/"
# A locked hand's shares need only come this close to 1.
LOCK_ROUNDING = Fraction(11, 1000)

Shares = dict[str, dict[str, Fraction]]  # by holding, then by token


@dataclass(frozen=True)
class Place:
    """A node of the tree, with the cards that have come and the way there."""

    node: Node
    board: tuple[str, ...]
    tokens: tuple[str, ...] = ()

    @property
    def line(self) -> str:
        return " ".join(self.tokens)

    @cached_property
    def unseen(self) -> list[str]:
        return [card for card in DECK if card not in self.board]

    def after(self, token: str) -> "Place":
        """The place after an action or, where the street is over, after a card."""
        if self.node.actor is None:
            return Place(self.node.dealt, (*self.board, token), (*self.tokens, token))
        return Place(self.node.children[token], self.board, (*self.tokens, token))

    def follow(self, line: str) -> "Place":
        """The end of a line as a person writes it: `x b50% c 9c`."""
        place = self
        for word in line.split():
            if place.node.actor is not None:
                place = place.after(place.node.token(word))
            else:
                place = place.after(word if word == ANY_CARD else read_cards(word)[0])
        return place

    def decisions(self) -> Iterator["Place"]:
        """Every place from here on at which somebody acts."""
        node = self.node
        if node.actor is not None:
            yield self
            for token in node.children:
                yield from self.after(token).decisions()
        elif node.folded is None and node.street < RIVER:
            for card in self.unseen:
                yield from self.after(card).decisions()


@dataclass(frozen=True)
class Game:
    """Two games are equal when they are played alike, however their spots were written."""

    start: Place
    ranges: tuple[Weights, ...]
    rake: tuple[Fraction, Fraction | None]  # a share of the called pot, and its cap
    stacks: tuple[Fraction, ...]  # OOP's, IP's, and in a tournament everyone else's
    payouts: tuple[Fraction, ...]  # none outside a tournament
    locks: tuple[tuple[tuple[str, ...], Shares], ...]
    _payoffs: dict[tuple[int, Fraction], tuple[float, ...]] = field(
        default_factory=dict, compare=False
    )

    def worth(self, seat: int, ours: Fraction, theirs: Fraction) -> Fraction:
        """What it is worth to a seat if he and his opponent end with so many chips more."""
        if not self.payouts:
            return ours
        stacks = [self.stacks[seat] + ours, self.stacks[1 - seat] + theirs, *self.stacks[2:]]
        return prize_equity(stacks, self.payouts, 0)

    def pot_worth(self, seat: int) -> Fraction:
        """What winning the starting pot is worth, over losing it."""
        pot = self.start.node.rules.pot
        return self.worth(seat, pot, ZERO) - self.worth(seat, ZERO, pot)

    def payoffs(self, seat: int, node: Node) -> tuple[float, ...]:
        """For a win, a tie and a loss if the hand ends here. The starting pot counts as 1."""
        called = node.paid + min(node.bets)
        if (seat, called) not in self._payoffs:
            self._payoffs[seat, called] = self._pay(seat, called)
        return self._payoffs[seat, called]

    def _pay(self, seat: int, called: Fraction) -> tuple[float, ...]:
        first_pot = self.start.node.rules.pot
        pot = first_pot + 2 * called
        share, cap = self.rake
        pot -= share * pot if cap is None else min(share * pot, cap)
        nothing, unit = self.worth(seat, ZERO, first_pot), self.pot_worth(seat)
        return tuple(
            float((self.worth(seat, won - called, pot - won - called) - nothing) / unit)
            for won in (pot, pot / 2, ZERO)
        )

    def locked(self, place: Place) -> Shares:
        """The holdings whose play is fixed here. Of two locks on one holding, the later holds."""
        any_card = tuple(ANY_CARD if token in place.board else token for token in place.tokens)
        fitting = [shares for line, shares in self.locks if line in (place.tokens, any_card)]
        return {holding: play for shares in fitting for holding, play in shares.items()}


def read_game(spot: dict[str, Any], boards: tuple[int, ...] = (4, 5)) -> Game:
    """The game of a spot's JSON."""
    board = tuple(read_cards(spot["board"]))
    if len(board) not in boards:
        raise ValueError("only turn and river spots can be checked")
    start = Place(first_node(spot, len(board)), board)
    ranges = tuple(without(read_range(spot["ranges"][seat]), board) for seat in SEATS)
    rake, tournament = spot.get("rake") or {}, spot.get("tournament") or {}
    behind = [tournament.get("behind", {}).get(seat) or spot["stack"] for seat in SEATS]
    cap = None if rake.get("cap") is None else number(rake["cap"])
    return Game(
        start,
        ranges,
        rake=(number(rake.get("percent", 0)) / 100, cap),
        stacks=tuple(map(number, [*behind, *tournament.get("others", [])])),
        payouts=tuple(map(number, tournament.get("payouts", []))),
        locks=tuple(_lock(start, lock, ranges) for lock in spot.get("locks", [])),
    )


def _lock(
    start: Place, lock: dict[str, Any], ranges: tuple[Weights, ...]
) -> tuple[tuple[str, ...], Shares]:
    place = start.follow(lock["line"])
    node, shares = place.node, Shares()
    if node.actor is None:
        raise ValueError(f'nobody is to act after "{place.line}"')
    for written, hands in lock["strategy"].items():
        for holding, share in read_range(hands).items():
            if holding in ranges[node.actor]:
                play = shares.setdefault(holding, dict.fromkeys(node.children, ZERO))
                play[node.token(written)] += share
    for holding, play in shares.items():
        left, unnamed = 1 - sum(play.values()), [token for token in play if not play[token]]
        if left > LOCK_ROUNDING:
            if len(unnamed) != 1:
                raise ValueError(f"the locked shares of {holding} do not add up to 1")
            play[unnamed[0]] += left
        shares[holding] = {token: share / sum(play.values()) for token, share in play.items()}
    return place.tokens, shares
