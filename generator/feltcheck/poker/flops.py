"""Flops: their textures, a sample of them, and what a holding is on one."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from .cards import CATEGORIES, DECK, RANKS, SUITS, five_card_strength

HEIGHTS = ("A-high", "K-high", "Q-high", "J-high", "T-high", "lower")
TEXTURES = (*HEIGHTS, "rainbow", "two-tone", "monotone", "unpaired", "paired", "trips")
STRAIGHTS = [set(("A" + RANKS)[low : low + 5]) for low in range(10)]
# Made hands from the weakest up. The three top pairs differ in their kickers.
LADDER = (
    *("less than king high", "king high", "ace high", "an underpair", "bottom pair"),
    *("a pair below second pair", "second pair", "a pair below top pair"),
    *("weak top pair", "good top pair", "best top pair", "an overpair", "two pair", "trips"),
    *("a set", "a straight", "a flush", "a full house", "quads", "a straight flush"),
)


def cards_of(text: str) -> list[str]:
    return [text[start : start + 2] for start in range(0, len(text), 2)]


def traits(flop: str) -> tuple[str, str, str]:
    """
    >>> traits("9h8h4c")
    ('lower', 'two-tone', 'unpaired')
    """
    return (
        f"{flop[0]}-high" if flop[0] in "AKQJT" else "lower",
        {3: "rainbow", 2: "two-tone", 1: "monotone"}[len(set(flop[1::2]))],
        {3: "unpaired", 2: "paired", 1: "trips"}[len(set(flop[::2]))],
    )


def is_connected(flop: str) -> bool:
    """Whether a straight is possible."""
    return any(len(set(flop[::2]) & straight) == 3 for straight in STRAIGHTS)


def sample(count: int, seed: int) -> list[str]:
    """The flops that a seed picks: even steps over the textures, golden ones over the ranks."""
    deals = sorted(_every_deal(), key=lambda flop: (traits(flop)[2], traits(flop)[1]))
    by_texture: dict[tuple[str, ...], list[str]] = {}
    for flop in deals:
        by_texture.setdefault(traits(flop)[1:], []).append(flop)
    noise = int(hashlib.sha256(f"flops {seed}".encode()).hexdigest(), 16)
    turn, start = divmod(noise, len(deals))
    taken = set()
    for step in range(count):
        alike = by_texture[traits(deals[(start + step * len(deals)) // count])[1:]]
        taken.add(alike[len(alike) * ((turn + step * 2_654_435_769) % 2**32) // 2**32])
    return sorted(taken, key=_every_deal().index)


@cache
def _every_deal() -> list[str]:
    """All 22,100, the highest ranks first, each spelled as its twin in the highest suits."""
    twin: dict[tuple[str, ...], str] = {}
    deals: Counter[str] = Counter()
    for cards in combinations(reversed(DECK), 3):
        shape = sorted("".join(c[0] for c in cards if c[1] == suit) for suit in SUITS)
        deals[twin.setdefault(tuple(shape), "".join(cards))] += 1
    return sorted(deals.elements(), key=lambda flop: [-RANKS.index(rank) for rank in flop[::2]])


@cache
def rung(holding: str, flop: str) -> int:
    """The place on LADDER of what a holding adds to a flop.

    >>> LADDER[rung("9s9c", "Kh7h2d")], LADDER[rung("As7c", "KhKd7d")]
    ('a pair below top pair', 'second pair')
    """
    category = CATEGORIES[five_card_strength(cards_of(holding + flop))[0]]
    if category not in ("high card", "pair", "two pair", "trips"):
        return LADDER.index(category if category == "quads" else f"a {category}")
    return LADDER.index(_below_a_straight(holding[::2], flop[::2]))


def _below_a_straight(own: str, board: str) -> str:
    ranks, hits = list(dict.fromkeys(board)), [rank for rank in own if rank in board]
    if own[0] == own[1]:
        above = sum(RANKS.index(rank) > RANKS.index(own[0]) for rank in ranks)
        pockets = ["an overpair", "a pair below top pair", "a pair below second pair"]
        return "a set" if hits else [*pockets[: len(ranks)], "an underpair"][above]
    if not hits:
        return {"A": "ace high", "K": "king high"}.get(own[0], "less than king high")
    if len(hits) == 2 or board.count(hits[0]) == 2:
        return "two pair" if len(hits) == 2 else "trips"
    if hits[0] != ranks[0]:
        return "second pair" if hits[0] == ranks[1] else "bottom pair"
    kicker, best = own.replace(hits[0], ""), [rank for rank in RANKS if rank not in board][-1]
    return ("best" if kicker == best else "good" if kicker in "AKQJT" else "weak") + " top pair"


@cache
def features(holding: str, flop: str) -> frozenset[str]:
    """The classes that a holding belongs to, other than its place on the ladder.

    >>> sorted(features("AhQh", "Jh7h2d") - {"a draw", "a strong draw", "an overcard"})
    ['a flush draw', 'the nut flush draw', 'two overcards']
    """
    made, own = rung(holding, flop), cards_of(holding)
    no_pair = made <= LADDER.index("ace high")
    outs = _straight_outs(holding[::2] + flop[::2]) if made < LADDER.index("a straight") else 0
    suit = max(holding[1::2], key=(holding + flop).count)
    suited = (holding + flop).count(suit) if made < LADDER.index("a flush") else 0
    nuts = [card for card in DECK if card[1] == suit and card not in cards_of(flop)][-1]
    over = no_pair * sum(RANKS.index(card[0]) > RANKS.index(flop[0]) for card in own)
    holds = {
        "a pocket pair": holding[0] == holding[2] and made <= LADDER.index("an overpair"),
        "a middle pocket pair": LADDER[made].startswith("a pair below"),
        "two overcards": over == 2,
        "an overcard": over >= 1,
        "a draw": suited == 4 or outs >= 1,
        "a strong draw": suited == 4 or outs >= 2,
        "a combo draw": suited == 4 and outs >= 1,
        "a flush draw": suited == 4,
        "the nut flush draw": suited == 4 and nuts in own,
        "a backdoor flush draw": suited == 3,
        "a straight draw": outs >= 1,
        "an open-ender": outs >= 2,
        "a gutshot": outs == 1,
        "air": no_pair and suited != 4 and not outs,
    }
    return frozenset(name for name in holds if holds[name])


def _straight_outs(ranks: Sequence[str]) -> int:
    """How many ranks complete a straight."""
    missing = (straight - set(ranks) for straight in STRAIGHTS)
    return len({rank for gap in missing if len(gap) == 1 for rank in gap})
