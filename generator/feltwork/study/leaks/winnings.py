"""What a player won from each seat: as it fell, and with the luck of all-ins taken out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import fsum
from typing import NamedTuple

from ...cards.known_hands import pot_shares
from ...table.history.replay import RecordedHand
from ...table.pots import split_pots
from ...table.setup import MAX_SEATS, seat_names
from ...table.state import ZERO, Street
from .intervals import Interval, mean_interval

EVERY_SEAT = "All"
# With fewer, one large pot decides the mean, and its spread cannot be told from the hands.
LEAST_HANDS = 30


class Outcome(NamedTuple):
    """Of one hand, in big blinds."""

    net: float
    adjusted: float | None  # None unless it was an all-in of known hands, with cards to come


@dataclass(frozen=True)
class Winnings:
    total_bb: float
    per_100: float
    interval: Interval | None  # of that


@dataclass(frozen=True)
class SeatResults:
    seat: str
    hands: int  # whose payout is known
    all_ins: int
    won: Winnings
    adjusted: Winnings


def outcome(hand: RecordedHand, hero: int) -> Outcome | None:
    """None where the file does not say who won."""
    if (net := hand.net(hero)) is None:
        return None
    adjusted, big_blind = adjusted_net(hand, hero), hand.start.big_blind
    return Outcome(
        float(net / big_blind), None if adjusted is None else float(adjusted / big_blind)
    )


def adjusted_net(hand: RecordedHand, hero: int) -> Fraction | None:
    """His equity in each pot, after its part of the rake, less what he put in."""
    end, cards = hand.end, hand.source.cards
    if hero not in end.live or len(end.live) < 2 or not hand.payout or not hand.setup.stacks:
        return None
    street = next((s.before.street for s in hand.played.steps[::-1] if s.action), Street.PREFLOP)
    board = hand.played.board[: street.board_size]
    holes = [cards.get(end.names[seat], ()) for seat in end.live]
    if street is Street.RIVER or len(board) < street.board_size or not all(holes):
        return None
    pots = [pot for pot in split_pots(end) if hero in pot.seats]
    shares = pot_shares(holes, board, [[*map(end.live.index, pot.seats)] for pot in pots])
    worth = (pot.chips * of[pot.seats.index(hero)] for pot, of in zip(pots, shares, strict=True))
    after_rake = sum(worth, ZERO) * (1 - hand.payout.rake / end.pot)
    return after_rake + end.stacks[hero] - hand.setup.stacks[hero]


def seat_results(outcomes: Mapping[str, Sequence[Outcome]]) -> tuple[SeatResults, ...]:
    """Each seat in acting order, and then all of them."""
    rows = {seat: outcomes[seat] for seat in seat_names(MAX_SEATS) if seat in outcomes}
    if rows:
        rows[EVERY_SEAT] = [each for row in rows.values() for each in row]
    return tuple(
        SeatResults(
            seat,
            len(row),
            sum(each.adjusted is not None for each in row),
            _winnings([each.net for each in row]),
            _winnings([each.net if each.adjusted is None else each.adjusted for each in row]),
        )
        for seat, row in rows.items()
    )


def _winnings(results: Sequence[float]) -> Winnings:
    total, interval = fsum(results), None
    if len(results) >= LEAST_HANDS:
        low, high = mean_interval(results)
        interval = round(100 * low, 1), round(100 * high, 1)
    return Winnings(round(total, 2) + 0.0, round(100 * total / len(results), 1) + 0.0, interval)
