"""Cards as two-letter text, and hands ranked five cards at a time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
# The range grid, row by row: AA at the top left, and suited hands above the diagonal.
CLASSES = [
    a + b + "s" if RANKS.index(a) > RANKS.index(b) else b + a + "o" * (a != b)
    for a in reversed(RANKS)
    for b in reversed(RANKS)
]
CATEGORIES = (
    "high card",
    "pair",
    "two pair",
    "trips",
    "straight",
    "flush",
    "full house",
    "quads",
    "straight flush",
)
# A hand that is no straight or flush is known by how often its ranks repeat.
REPEATS = {
    (1, 1, 1, 1, 1): "high card",
    (2, 1, 1, 1): "pair",
    (2, 2, 1): "two pair",
    (3, 1, 1): "trips",
    (3, 2): "full house",
    (4, 1): "quads",
}

# The category's place in CATEGORIES, then the ranks that break ties. Higher wins.
Strength = tuple[int, ...]


def read_cards(text: str) -> list[str]:
    """Cards from text, in the order written.

    >>> read_cards("as, 10H 2c")
    ['As', 'Th', '2c']
    """
    letters = "".join(text.split()).replace("10", "T")
    letters = letters.translate(str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, ",[]\ufe0e\ufe0f"))
    cards = [letters[i].upper() + letters[i + 1 : i + 2].lower() for i in range(0, len(letters), 2)]
    for card in cards:
        if card not in DECK:
            raise ValueError(f'"{card}" in "{text}" is not a card')
        if cards.count(card) > 1:
            raise ValueError(f'"{text}" holds {card} twice')
    return cards


def spell(cards: Iterable[str]) -> str:
    """The one spelling of a holding: higher rank first, a pair in the suit order s, h, d, c.

    >>> spell(["Kd", "Ah"]), spell(["7c", "7s"])
    ('AhKd', '7s7c')
    """
    return "".join(sorted(cards, key=DECK.index, reverse=True))


def five_card_strength(cards: Sequence[str]) -> Strength:
    """The strength of exactly five cards."""
    count = Counter(RANKS.index(card[0]) + 2 for card in cards)
    ranks = sorted(count, key=lambda rank: (count[rank], rank), reverse=True)
    if ranks == [14, 5, 4, 3, 2]:
        ranks = [5, 4, 3, 2, 1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({card[1] for card in cards}) == 1
    if straight and flush:
        category = "straight flush"
    elif flush:
        category = "flush"
    elif straight:
        category = "straight"
    else:
        category = REPEATS[tuple(sorted(count.values(), reverse=True))]
    return (CATEGORIES.index(category), *ranks)


def strength(cards: Sequence[str]) -> Strength:
    """The strength of the best five among five to seven cards.

    >>> CATEGORIES[strength(read_cards("As2d 3c4d5hKsKd"))[0]]
    'straight'
    """
    return max(five_card_strength(five) for five in combinations(cards, 5))
