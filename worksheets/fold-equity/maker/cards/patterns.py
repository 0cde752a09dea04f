"""The hands that one entry of a range names: `KTs`, `88+`, `A6s-A3s`, `Qh9d`."""

import re
from dataclasses import dataclass, replace
from itertools import product

from ..formats.errors import InputError, quoted
from .deck import COMBOS, RANKS, SUITS, combo_index

ACE = 12

_EVERYTHING = {"random", "any", "all", "xx", "100%"}
_RANK = "([2-9tjqka])"
_CLASS = re.compile(f"{_RANK}{_RANK}([so]?)")
_COMBO = re.compile(f"{_RANK}([cdhs]){_RANK}([cdhs])")
_ANY_KICKER = re.compile(f"{_RANK}x([so]?)")
_SUIT_VARIABLES = re.compile(f"{_RANK}([xy]){_RANK}([xy])")
_SUIT_PAIRS = {
    "": frozenset(product(range(4), range(4))),
    "s": frozenset((suit, suit) for suit in range(4)),
    "o": frozenset((a, b) for a in range(4) for b in range(4) if a != b),
}


@dataclass(frozen=True)
class _Hand:
    """Two ranks, and the suits that they may take, the higher rank's first."""

    high: int
    low: int
    suits: frozenset[tuple[int, int]]

    def combos(self) -> set[int]:
        pairs = ((self.high * 4 + a, self.low * 4 + b) for a, b in self.suits)
        return {combo_index(first, second) for first, second in pairs if first != second}


def pattern_combos(pattern: str) -> set[int]:
    """The indices of the combos that a pattern names, in any letter case.

    >>> [len(pattern_combos(pattern)) for pattern in ("KT", "88+", "JTs-76s", "Qh9d", "Axs")]
    [16, 42, 20, 1, 48]
    """
    if pattern.lower() in _EVERYTHING:
        return set(range(len(COMBOS)))
    if pattern.lower() == "none":
        return set()
    if pattern.endswith("%"):
        raise InputError("tools disagree on which hands are the top share; list the hands")
    hands = _hands(pattern.lower().replace("10", "t"))
    return {combo for hand in hands for combo in hand.combos()}


def _hands(pattern: str) -> list[_Hand]:
    if match := _ANY_KICKER.fullmatch(pattern):
        rank, suits = _rank(match[1]), _SUIT_PAIRS[match[2]]
        return [_Hand(rank, kicker, suits) for kicker in range(rank)]
    if "-" in pattern:
        ends = pattern.split("-")
        if len(ends) != 2 or not all(ends):
            raise InputError("a span has two ends, as in 99-55")
        return _span(_hand(ends[0]), _hand(ends[1]))
    if pattern.endswith("+"):
        hand = _hand(pattern[:-1])
        if hand.high == hand.low:
            return _span(hand, replace(hand, high=ACE, low=ACE))
        return _span(hand, replace(hand, low=hand.high - 1))
    return [_hand(pattern)]


def _span(first: _Hand, second: _Hand) -> list[_Hand]:
    bottom, top = sorted((first, second), key=lambda hand: (hand.high, hand.low))
    if (top.high == top.low) != (bottom.high == bottom.low):
        raise InputError("a span cannot join a pair and an unpaired hand")
    if top.suits != bottom.suits:
        raise InputError("the ends of a span need the same suits")
    if top.high == bottom.high:
        return [replace(top, low=low) for low in range(bottom.low, top.low + 1)]
    gap = top.high - top.low
    if gap != bottom.high - bottom.low:
        raise InputError("the ends share neither their top card (A6s-A3s) nor their gap (JTs-76s)")
    return [replace(top, high=low + gap, low=low) for low in range(bottom.low, top.low + 1)]


def _hand(text: str) -> _Hand:
    if match := _SUIT_VARIABLES.fullmatch(text):
        text = match[1] + match[3] + ("s" if match[2] == match[4] else "o")
    if match := _CLASS.fullmatch(text):
        low, high = sorted((_rank(match[1]), _rank(match[2])))
        if high == low and match[3] == "s":
            raise InputError("a pair cannot be suited")
        return _Hand(high, low, _SUIT_PAIRS["o" if high == low else match[3]])
    if match := _COMBO.fullmatch(text):
        cards = sorted((_rank(match[at]), SUITS.index(match[at + 1])) for at in (1, 3))
        (low, low_suit), (high, high_suit) = cards
        if cards[0] == cards[1]:
            raise InputError(f"holds {RANKS[high]}{SUITS[high_suit]} twice")
        return _Hand(high, low, frozenset({(high_suit, low_suit)}))
    raise InputError(_why_no_hand(text))


def _rank(letter: str) -> int:
    return RANKS.index(letter.upper())


def _why_no_hand(text: str) -> str:
    if re.fullmatch(f"(?:{_RANK}[cdhs]){{4,6}}|{_RANK}{{4,6}}", text):
        return "more than two cards: that is Omaha, or a comma is missing"
    if re.fullmatch(f"(?:{_RANK}[cdhs]?|{_RANK}{{3}}|(?:{_RANK}[cdhs]){{3}})", text):
        return "a hand has two cards, as in AKs or AhKh"
    if re.fullmatch(f"{_RANK}{_RANK}.", text):
        return f"no such suffix: {quoted(text[2])}; s is suited and o is offsuit"
    if re.fullmatch(f"{_RANK}[a-z]{_RANK}[a-z]", text):
        return "no such suit; the suits are c, d, h and s"
    if re.fullmatch(r"\w\w[so]?", text):
        wrong = next(letter for letter in text.upper() if letter not in RANKS)
        return f"no such rank: {quoted(wrong)}; the ranks are 2 to 9, T, J, Q, K and A"
    return "not a hand; write hands like JJ+, A9s, KQo, 76s-54s or AhKh"
