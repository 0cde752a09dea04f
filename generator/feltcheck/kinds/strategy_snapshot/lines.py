"""A snapshot's line played again: the betting, and each range as the actions have narrowed it."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from ...poker.betting import STREETS, Hand, seat_names, tokens
from ...poker.cards import read_cards
from ...poker.classes import CLASS_OF
from ...poker.ranges import Weights, read_range, without
from ...poker.sizes import amount_text
from ...poker.spot_game import Game
from ...poker.tables import Table
from ...reading import UnreadableError


def shares_of(written: dict[str, Any]) -> Weights:
    shares = {holding: Fraction(share) for holding, share in written.items()}
    if not all(0 <= share <= 1 for share in shares.values()):
        raise UnreadableError("choices.json holds a share that is outside 0 to 1")
    return shares


def times(weights: Weights, shares: Weights) -> Weights:
    return {holding: w * shares[holding] for holding, w in weights.items() if shares.get(holding)}


@dataclass
class Replay:
    """`ranges` are by seat. A spot has its stakes in `game`, and a whole hand in `table`."""

    hand: Hand
    names: list[str]
    ranges: list[Weights]
    board: list[str]
    game: Game | None = None
    table: Table | None = None
    line: list[str] = field(default_factory=list)
    steps: list[dict[str, Any]] = field(default_factory=list)
    entered: dict[str, float] = field(default_factory=dict)  # each seat's share of all hands
    before: Weights = field(default_factory=dict)  # the last actor's range, until he acted
    faced: Fraction = Fraction(0)  # the bet that he then faced
    staked: Fraction = Fraction(0)  # and his own

    @property
    def seat(self) -> int:
        if self.hand.actor is None:
            raise UnreadableError("a line ends, or goes on, where nobody is to act")
        return self.hand.actor

    @property
    def rival(self) -> int:
        return next(seat for seat in self.hand.live if seat != self.seat)

    def less_rake(self, pot: Fraction) -> Fraction:
        return self.table.less_rake(pot) if self.table else pot

    def payoffs(self, seat: int, bet: Fraction) -> list[float]:
        """A win, a tie and a loss in big blinds, once both have bet so much on this street."""
        hand = self.hand
        called = hand.put_in[seat] - hand.bets[seat] + bet
        if not self.game:
            pot = self.less_rake(hand.pot - sum(hand.bets) + 2 * bet)
            return [float(won - called) for won in (pot, pot / 2, 0)]
        node = self.game.start.node
        pots = self.game.payoffs(1 - seat, replace(node, paid=called))
        return [share * float(node.rules.pot / node.rules.big_blind) for share in pots]

    def play(self, line: str, chosen: dict[str, Any]) -> None:
        """`chosen` holds what each action keeps of a range."""
        cards = read_cards("".join(w for w in line.split() if re.match(r"(?i)(10|.)[cdhs♣♦♥♠]", w)))
        kept = iter([*chosen.get("preflop", ()), *chosen.get("kept", ())])
        for token in tokens(line):
            if token == "/":
                count = 1 if self.board else 3
                self._deal(cards[:count], chosen)
                del cards[:count]
            else:
                self._act(token, shares_of(next(kept)))
        if not self.board:
            self._note_entries()

    def _act(self, token: str, kept: Weights) -> None:
        hand, seat = self.hand, self.seat
        is_first, self.faced, self.staked = seat not in hand.acted_at, hand.top, hand.bets[seat]
        hand.play(token)
        if hand.top > self.faced:
            move = "r" if self.faced else "b"
            token = move + amount_text(hand.top) if hand.behind[seat] else "a"
        elif token == "a":
            token = "c"
        self.line.append(token)
        if self.board or token != "f" or not is_first:
            self.steps.append(
                {"street": STREETS[hand.street], "seat": self.names[seat], "token": token}
            )
        if not self.board:
            kept = {holding: kept.get(name, Fraction(0)) for holding, name in CLASS_OF.items()}
        self.before, self.ranges[seat] = self.ranges[seat], times(self.ranges[seat], kept)

    def _deal(self, cards: list[str], chosen: dict[str, Any]) -> None:
        if not self.board:
            self._note_entries()
        self.hand.play("/")
        if not self.board:
            for seat, text in zip((self.seat, self.rival), chosen["flop_ranges"], strict=True):
                self._take_to_the_flop(seat, read_range(text))
        self.board += cards
        self.line.append("".join(cards))
        self.steps.append(
            {"street": STREETS[self.hand.street], "seat": None, "token": self.line[-1]}
        )
        self.remove_blocked()

    def _take_to_the_flop(self, seat: int, written: Weights) -> None:
        product = self.ranges[seat]
        heaviest = max(product.values())
        for holding in CLASS_OF:
            if abs(written.get(holding, 0) - product.get(holding, 0) / heaviest) > 0.001:
                raise UnreadableError(f"the flop weight of {holding} is not its preflop shares'")
        self.ranges[seat] = written

    def remove_blocked(self) -> None:
        """Holdings that share a card with the board, or with all of the other range."""
        one, other = self.hand.live
        live = {seat: without(self.ranges[seat], self.board) for seat in (one, other)}
        for seat, theirs in ((one, live[other]), (other, live[one])):
            self.ranges[seat] = {
                holding: weight
                for holding, weight in live[seat].items()
                if any(not {holding[:2], holding[2:]} & {h[:2], h[2:]} for h in theirs)
            }

    def _note_entries(self) -> None:
        for seat in self.hand.live:
            if self.hand.actor is None or seat in self.hand.acted_at:
                self.entered[self.names[seat]] = float(
                    sum(self.ranges[seat].values()) / len(CLASS_OF)
                )


def from_spot(game: Game) -> Replay:
    """Heads-up the button is seat 0, so IP comes first."""
    rules, board = game.start.node.rules, list(game.start.board)
    hand = Hand.after_the_flop(rules.pot, rules.stack, rules.big_blind, len(board) - 2)
    replay = Replay(hand, ["IP", "OOP"], list(game.ranges[::-1]), board, game)
    replay.remove_blocked()
    return replay


def from_table(table: Table, stack: Fraction) -> Replay:
    ranges = [dict.fromkeys(CLASS_OF, Fraction(1))] * table.players
    return Replay(table.start(stack), seat_names(table.players), ranges, [], table=table)
