"""A hand as a site records it, and a tree that is walked beside it past the flop."""

from fractions import Fraction
from typing import Any

from ...poker.betting import ZERO, Hand, seat_names
from ...poker.sizes import amount_text
from ...poker.trees import Walk, filled
from ...reading import number


class Recorded(Hand):
    """A real table may lack its small blind, hold extra posts, and let any raise through."""

    def __init__(self, table: dict[str, Any]) -> None:
        self.has_small_blind = bool(number(table["blinds"][0]) or table.get("free_small_blind"))
        stacks = [number(stack) for stack in table["stacks"]]
        names = seat_names(len(stacks) + (not self.has_small_blind))
        self.names = [name for name in names if self.has_small_blind or name != "SB"]
        self.dead_posts: dict[int, Fraction] = {}  # paid after the ante, but before any blind
        for name, chips in table.get("dead_posts", {}).items():
            seat = self.seat_of(name)
            after_ante = max(stacks[seat] - number(table.get("ante", 0)), ZERO)
            self.dead_posts[seat] = min(number(chips), after_ante)
            stacks[seat] -= self.dead_posts[seat]
        super().__init__(table | {"stacks": stacks})
        for name, chips in table.get("live_posts", {}).items():
            self._bet(self.seat_of(name), number(chips))
        self.dead += sum(self.dead_posts.values(), number(table.get("added", 0)))

    def seat_of(self, name: str) -> int:
        return self.names.index(name.strip().upper())

    def play(self, token: str) -> None:
        if token == "f" and self.actor is not None:
            self.folded.add(self.actor)
            return
        self.full_raise = ZERO
        super().play(token)
        if token == "/" and not self.has_small_blind:
            self._open(len(self.seats) - 1, ZERO)


def share_of_pot(hand: Hand, seat: int, token: str) -> Fraction | None:
    """The size of a bet or raise, or None for any other action."""
    total = hand.total(seat, token[1:] or "a") if token[0] in "bra" else ZERO
    if total <= hand.top:
        return None
    callable_part = max(min(total, hand.most_callable(seat)) - hand.top, ZERO)
    return callable_part / (hand.pot + hand.to_call(seat))


class WholeWalk(Walk):
    """A walk that also knows what the tree offers after the flop."""

    def __init__(self, given: dict[str, Any]) -> None:
        super().__init__(given)
        self.postflop = filled(given)["postflop"]
        self.bettors: list[list[int]] = [[], [], [], []]  # on each street

    def take(self, token: str) -> None:
        if token[0] in "bra":
            self.bettors[self.hand.street].append(self.seat)
        self.play(token)

    def options(self) -> list[str]:
        hand, seat = self.hand, self.seat
        if not hand.street:
            return super().options()
        order = [1, 0] if len(hand.seats) == 2 else hand.seats[-2:] + hand.seats[:-2]
        later = [other for other in order[order.index(seat) + 1 :] if other in hand.live]
        is_last = not any(hand.behind[other] or hand.bets[other] for other in later)
        pot = self.postflop["three_bet" if len(self.bettors[0]) > 1 else "single_raised"]
        side = pot[("flop", "turn", "river")[hand.street - 1]]["ip" if is_last else "oop"]
        leads_into = any(o in later and hand.behind[o] for o in self.bettors[hand.street - 1][-1:])
        sizes = side["raise" if hand.top else "bet"]
        if leads_into and not hand.top and side["donk"] is not None:
            sizes = side["donk"]
        count = len(self.bettors[hand.street]) + 1
        return (["f", "c"] if hand.to_call(seat) else ["x"]) + [
            "a" if to >= self.effective() else ("r" if hand.top else "b") + amount_text(to)
            for to in self.wagers(sizes, self.postflop["limits"], count, ZERO)
        ]
