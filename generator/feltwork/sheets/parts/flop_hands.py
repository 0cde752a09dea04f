"""The classes of hand that a player names on a flop, with the made hands on one ladder."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from ...cards.deck import COMBOS, RANKS
from ...cards.holdings import Draw, Holding, Made, holdings

Rung = IntEnum(
    "Rung",
    "NO_PAIR KING_HIGH ACE_HIGH UNDERPAIR BOTTOM_PAIR UNDER_SECOND SECOND_PAIR UNDER_TOP "
    "WEAK_KICKER GOOD_KICKER TOP_KICKER OVERPAIR TWO_PAIR TRIPS SET STRAIGHT FLUSH FULL_HOUSE "
    "QUADS STRAIGHT_FLUSH",
)
_GOOD_KICKER = RANKS.index("T")
_FLUSH_DRAWS = {Draw.NUT_FLUSH, Draw.FLUSH}
_OPEN_ENDERS = {Draw.OPEN_ENDED, Draw.DOUBLE_GUTSHOT}
_STRAIGHT_DRAWS = {*_OPEN_ENDERS, Draw.GUTSHOT}


@dataclass(frozen=True)
class FlopHand:
    combo: int
    rung: Rung
    draws: frozenset[Draw]
    is_pocket_pair: bool
    overcards: int  # of a hand with no pair

    def has(self, draws: set[Draw]) -> bool:
        return not self.draws.isdisjoint(draws)


# The lowest and the highest rung of each class that can be "or better".
MADE: dict[str, tuple[Rung, Rung]] = {
    "no pair": (Rung.NO_PAIR, Rung.ACE_HIGH),
    "king high": (Rung.KING_HIGH, Rung.KING_HIGH),
    "ace high": (Rung.ACE_HIGH, Rung.ACE_HIGH),
    "one pair": (Rung.UNDERPAIR, Rung.OVERPAIR),
    "an underpair": (Rung.UNDERPAIR, Rung.UNDERPAIR),
    "bottom pair": (Rung.BOTTOM_PAIR, Rung.BOTTOM_PAIR),
    "second pair": (Rung.SECOND_PAIR, Rung.SECOND_PAIR),
    "top pair": (Rung.WEAK_KICKER, Rung.TOP_KICKER),
    "top pair with a weak kicker": (Rung.WEAK_KICKER, Rung.WEAK_KICKER),
    "top pair with a good kicker": (Rung.GOOD_KICKER, Rung.TOP_KICKER),
    "top pair with the top kicker": (Rung.TOP_KICKER, Rung.TOP_KICKER),
    "an overpair": (Rung.OVERPAIR, Rung.OVERPAIR),
    "two pair": (Rung.TWO_PAIR, Rung.TWO_PAIR),
    "trips": (Rung.TRIPS, Rung.TRIPS),
    "a set": (Rung.SET, Rung.SET),
    "three of a kind": (Rung.TRIPS, Rung.SET),
    "a straight": (Rung.STRAIGHT, Rung.STRAIGHT),
    "a flush": (Rung.FLUSH, Rung.FLUSH),
    "a full house": (Rung.FULL_HOUSE, Rung.FULL_HOUSE),
    "quads": (Rung.QUADS, Rung.QUADS),
    "a straight flush": (Rung.STRAIGHT_FLUSH, Rung.STRAIGHT_FLUSH),
}
OTHERS: dict[str, Callable[[FlopHand], bool]] = {
    "a pocket pair": lambda hand: hand.is_pocket_pair and hand.rung <= Rung.OVERPAIR,
    "a middle pocket pair": lambda hand: hand.rung in (Rung.UNDER_SECOND, Rung.UNDER_TOP),
    "two overcards": lambda hand: hand.overcards == 2,
    "an overcard": lambda hand: hand.overcards > 0,
    "a draw": lambda hand: hand.has(_FLUSH_DRAWS | _STRAIGHT_DRAWS),
    "a strong draw": lambda hand: hand.has(_FLUSH_DRAWS | _OPEN_ENDERS),
    "a combo draw": lambda hand: hand.has(_FLUSH_DRAWS) and hand.has(_STRAIGHT_DRAWS),
    "a flush draw": lambda hand: hand.has(_FLUSH_DRAWS),
    "the nut flush draw": lambda hand: Draw.NUT_FLUSH in hand.draws,
    "a backdoor flush draw": lambda hand: Draw.BACKDOOR_FLUSH in hand.draws,
    "a straight draw": lambda hand: hand.has(_STRAIGHT_DRAWS),
    "an open-ender": lambda hand: hand.has(_OPEN_ENDERS),
    "a gutshot": lambda hand: Draw.GUTSHOT in hand.draws,
    "air": lambda hand: hand.rung <= Rung.ACE_HIGH and not hand.has(_FLUSH_DRAWS | _STRAIGHT_DRAWS),
}


@lru_cache(maxsize=32)
def flop_hands(flop: tuple[int, ...]) -> tuple[FlopHand, ...]:
    """Every combo that the flop leaves.

    >>> from ...cards.deck import COMBO_NAMES, parse_board
    >>> {COMBO_NAMES[h.combo]: h.rung for h in flop_hands(parse_board("Kh7h2d"))}["9s9c"].name
    'UNDER_TOP'
    """
    board, hands = sorted((card // 4 for card in flop), reverse=True), []
    for combo, holding in enumerate(holdings(flop)):
        if holding:
            own = [card // 4 for card in COMBOS[combo]]
            rung = _rung(holding, own, board)
            above = sum(rank > board[0] for rank in own) if rung <= Rung.ACE_HIGH else 0
            hands.append(FlopHand(combo, rung, frozenset(holding.draws), own[0] == own[1], above))
    return tuple(hands)


def _rung(holding: Holding, own: list[int], board: list[int]) -> Rung:
    if holding.made is Made.MIDDLE_POCKET_PAIR:
        second = max(rank for rank in board if rank < board[0])
        return Rung.UNDER_TOP if own[0] > second else Rung.UNDER_SECOND
    if holding.made is Made.TOP_PAIR:
        kicker = sum(own) - board[0]
        if kicker == max(set(range(len(RANKS))) - set(board)):
            return Rung.TOP_KICKER
        return Rung.GOOD_KICKER if kicker >= _GOOD_KICKER else Rung.WEAK_KICKER
    return Rung[holding.made.name]
