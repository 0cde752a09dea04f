"""What a combo holds on a board, in a player's words: "top pair with a flush draw".

A name says what the two cards add to the board. On K-K-7, A7 is second pair and AQ is ace high.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from .deck import COMBOS
from .evaluator import combo_strengths, hand_rank, strength
from .ranking import Category, HandRank

_RANK_WORDS = "deuce three four five six seven eight nine ten jack queen king ace"
_KING, _ACE = 11, 12


class Made(Enum):
    """Classes of made hand, the strongest first."""

    STRAIGHT_FLUSH = "straight flush"
    QUADS = "quads"
    FULL_HOUSE = "full house"
    FLUSH = "flush"
    STRAIGHT = "straight"
    SET = "set"
    TRIPS = "trips"
    TWO_PAIR = "two pair"
    OVERPAIR = "overpair"
    TOP_PAIR = "top pair"
    SECOND_PAIR = "second pair"
    MIDDLE_POCKET_PAIR = "middle pocket pair"
    THIRD_PAIR = "third pair"
    FOURTH_PAIR = "fourth pair"
    BOTTOM_PAIR = "bottom pair"
    UNDERPAIR = "underpair"
    ACE_HIGH = "ace high"
    KING_HIGH = "king high"
    NO_PAIR = "no pair"
    BOARD_PLAYS = "the board plays"


class Draw(Enum):
    """Classes of draw, the strongest first."""

    NUT_FLUSH = "nut flush draw"
    FLUSH = "flush draw"
    OPEN_ENDED = "open-ended straight draw"
    DOUBLE_GUTSHOT = "double gutshot"
    GUTSHOT = "gutshot"
    BACKDOOR_FLUSH = "backdoor flush draw"


@dataclass(frozen=True)
class Holding:
    """`made` and `draws` are for grouping. `name` is the made hand with its telling detail."""

    made: Made
    name: str
    draws: tuple[Draw, ...]

    def __str__(self) -> str:
        draws = [f"{'an' if draw is Draw.OPEN_ENDED else 'a'} {draw.value}" for draw in self.draws]
        return f"{self.name} with {' and '.join(draws)}" if draws else self.name


_BY_CATEGORY = {
    Category.STRAIGHT_FLUSH: Made.STRAIGHT_FLUSH,
    Category.FULL_HOUSE: Made.FULL_HOUSE,
    Category.FLUSH: Made.FLUSH,
    Category.STRAIGHT: Made.STRAIGHT,
}
_HIGH_CARDS = {_ACE: Made.ACE_HIGH, _KING: Made.KING_HIGH}
_PAIRS = (Made.TOP_PAIR, Made.SECOND_PAIR, Made.THIRD_PAIR, Made.FOURTH_PAIR)


def holdings(board: Sequence[int]) -> tuple[Holding | None, ...]:
    """What each of the 1,326 combos holds on a flop, turn or river; None where it is blocked.

    >>> from .deck import COMBO_NAMES, parse_board
    >>> print(holdings(parse_board("Kh7h2d"))[COMBO_NAMES.index("AhKs")])
    top pair, top kicker with a backdoor flush draw
    """
    return _holdings(tuple(board))


@lru_cache(maxsize=32)
def _holdings(board: tuple[int, ...]) -> tuple[Holding | None, ...]:
    board_alone = strength(board) if len(board) == 5 else None
    found: list[Holding | None] = []
    for hole, value in zip(COMBOS, combo_strengths(board).tolist(), strict=True):
        if not value:
            found.append(None)
            continue
        hand = hand_rank(value)
        made = Made.BOARD_PLAYS if value == board_alone else _made(hand, hole, board)
        draws = _draws(hand.category, hole, board) if len(board) < 5 else ()
        found.append(Holding(made, _name(made, hole, board), draws))
    return tuple(found)


def _made(hand: HandRank, hole: Sequence[int], board: Sequence[int]) -> Made:
    if hand.category in _BY_CATEGORY:
        return _BY_CATEGORY[hand.category]
    high, low = (card // 4 for card in hole)
    groups = {Category.HIGH_CARD: 0, Category.TWO_PAIR: 2}.get(hand.category, 1)
    own = [rank for rank in hand.ranks[:groups] if rank in (high, low)]
    if not own:
        return _HIGH_CARDS.get(high, Made.NO_PAIR)
    if hand.category is Category.FOUR_OF_A_KIND:
        return Made.QUADS
    if hand.category is Category.THREE_OF_A_KIND:
        return Made.SET if high == low else Made.TRIPS
    if len(own) == 2:
        return Made.TWO_PAIR
    ranks = {card // 4 for card in board}
    above = sum(rank > own[0] for rank in ranks)
    if high == low:
        return {0: Made.OVERPAIR, len(ranks): Made.UNDERPAIR}.get(above, Made.MIDDLE_POCKET_PAIR)
    return Made.BOTTOM_PAIR if above == len(ranks) - 1 > 1 else _PAIRS[above]


def _name(made: Made, hole: Sequence[int], board: Sequence[int]) -> str:
    held = {card // 4 for card in hole}
    ranks = {card // 4 for card in board}
    if made is Made.NO_PAIR:
        return f"{_RANK_WORDS.split()[max(held)]} high" if len(held) == 2 else "counterfeited pair"
    if made is Made.FLUSH and _holds_top_of_suit(hole, board, _longest_suit(hole, board)):
        return "nut flush"
    if made is Made.TOP_PAIR and max(set(range(13)) - ranks) in held:
        return "top pair, top kicker"
    if made is Made.SET and held <= {max(ranks), min(ranks)}:
        return "top set" if max(ranks) in held else "bottom set"
    return str(made.value)


def _draws(category: Category, hole: Sequence[int], board: Sequence[int]) -> tuple[Draw, ...]:
    if category >= Category.FLUSH:
        return ()
    may_improve = category < Category.STRAIGHT
    draws = [*_straight_draws(_rank_mask(hole), _rank_mask(board))] if may_improve else []
    suit = _longest_suit(hole, board)
    suited = sum(card % 4 == suit for card in (*hole, *board))
    if any(card % 4 == suit for card in hole):
        if suited == 4:
            draws.insert(0, Draw.NUT_FLUSH if _holds_top_of_suit(hole, board, suit) else Draw.FLUSH)
        elif suited == 3 and len(board) == 3:
            draws.append(Draw.BACKDOOR_FLUSH)
    return tuple(draws)


def _longest_suit(hole: Sequence[int], board: Sequence[int]) -> int:
    suits = [card % 4 for card in (*hole, *board)]
    return max(range(4), key=suits.count)


def _holds_top_of_suit(hole: Sequence[int], board: Sequence[int], suit: int) -> bool:
    return max(card for card in range(suit, 52, 4) if card not in board) in hole


def _rank_mask(cards: Sequence[int]) -> int:
    return sum({1 << card // 4 for card in cards})


@lru_cache(maxsize=128)
def _straight_draws(own: int, shared: int) -> tuple[Draw, ...]:
    """A rank is an out if it gives this hand a better straight than it gives the board."""
    held = own | shared
    outs = {
        rank
        for rank in range(13)
        if _best_straight(held | 1 << rank) > _best_straight(shared | 1 << rank)
    }
    if len(outs) < 2:
        return (Draw.GUTSHOT,) * len(outs)
    # The two ends of four ranks in a row lie five apart, with the ace also below the deuce.
    open_ended = any((out - 5) % 13 in outs for out in outs if out >= 4)
    return (Draw.OPEN_ENDED if open_ended else Draw.DOUBLE_GUTSHOT,)


def _best_straight(ranks: int) -> int:
    """For a mask of ranks: 0 without a straight, 1 for the wheel, and so on up to 10."""
    ranks = ranks << 1 | ranks >> _ACE
    return (ranks & ranks >> 1 & ranks >> 2 & ranks >> 3 & ranks >> 4).bit_length()
