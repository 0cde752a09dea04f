"""Range notation, read by asking of every holding in the deck whether an entry names it."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations

from .cards import DECK, RANKS, SUITS, spell

# Weight by holding, such as {"AhKd": Fraction(1, 2)}. Holdings of no weight are left out.
Weights = dict[str, Fraction]

HOLDINGS = tuple(spell(pair) for pair in combinations(DECK, 2))
EVERYTHING = ("random", "any", "all", "xx", "100%")
NUMBER = r"[0-9.]+(?:/[0-9]+|[eE][-+]?[0-9]+)?"
# "[50]AKs[/50]", "50%(AKs)" and "0.5(AKs)" give their weight to all the entries inside.
GROUP = re.compile(rf"\[({NUMBER})%?\](.*?)\[/.*?\]|({NUMBER})\s*(%?)\s*\((.*?)\)", re.DOTALL)
# "60: AJs, ATs" gives a percentage to all the entries up to the next such.
LEVEL = re.compile(
    r"(?<![^\s,;])([0-9.]+)\s*%?\s*:\s*(?=[TJQKA]|[2-9][TJQKACDHSX]|[2-9]{2}(?![0-9./E]|\s*%))",
    re.IGNORECASE,
)
HAND = re.compile(r"([2-9TJQKA])([CDHSXY]?)([2-9TJQKA])([CDHSXYO]?)")
ANY_KICKER = re.compile(r"([2-9TJQKA])X([SO]?)")
TYPOGRAPHY = str.maketrans("♣♦♥♠♧♢♡♤–—−{}", SUITS * 2 + "---  ", "\ufeff\ufe0e\ufe0f\u200b")


def read_range(text: str) -> Weights:
    """The weight of each holding in a range. Of two entries for one holding, the later wins.

    >>> weights = read_range("QQ+, AKs:0.5, AsAh:0")
    >>> len(weights), sum(weights.values())
    (21, Fraction(19, 1))
    """
    weights: Weights = {}
    for entry, weight in _entries(text):
        if not 0 <= weight <= 1:
            raise ValueError(f'the weight of "{entry}" is outside 0 to 1')
        weights.update(dict.fromkeys(_named_by(entry), weight))
    return {holding: weights[holding] for holding in HOLDINGS if weights.get(holding)}


def without(weights: Weights, cards: Iterable[str]) -> Weights:
    """The holdings that use none of these cards."""
    gone = set(cards)
    return {h: weight for h, weight in weights.items() if h[:2] not in gone and h[2:] not in gone}


def hand_class(holding: str) -> str:
    """The cell of the 13 × 13 grid that a holding belongs to.

    >>> hand_class("AhKh"), hand_class("AhKd"), hand_class("7s7c")
    ('AKs', 'AKo', '77')
    """
    if holding[0] == holding[2]:
        return holding[0] * 2
    return holding[0] + holding[2] + ("s" if holding[1] == holding[3] else "o")


def _entries(text: str) -> Iterator[tuple[str, Fraction]]:
    # Monker writes a hand on one line, and "weight;EV" or a bare weight on the next.
    below = rf"\s*[\r\n]\s*(?:((?=[01]|[0-9.]+[eE]-){NUMBER});[-0-9]\S*|([01]\.[0-9]+);?(?!\S))"
    text = re.sub(below, r":\1\2", text.translate(TYPOGRAPHY))
    parts = ["100", *LEVEL.split(re.sub(r"#\w+#", "", text))]
    for percent, part in zip(parts[::2], parts[1::2], strict=True):
        yield from _grouped(part, Fraction(percent) / 100)


def _grouped(text: str, scale: Fraction) -> Iterator[tuple[str, Fraction]]:
    done = 0
    for group in GROUP.finditer(text):
        yield from _listed(text[done : group.start()], scale)
        share = Fraction(group[1] or group[3]) / (100 if group[1] or group[4] else 1)
        yield from _listed(group[2] or group[5] or "", scale * share)
        done = group.end()
    yield from _listed(text[done:], scale)


def _listed(text: str, scale: Fraction) -> Iterator[tuple[str, Fraction]]:
    text = re.sub(r"\s*([:@-])\s*|\s+(?=[+%])", r"\1", text)
    for entry in re.split(r"[,;\s]+", text):
        if ":" in entry:
            name, weight = entry.split(":", 1)
            percent = weight.endswith("%")
            yield name, scale * Fraction(weight.removesuffix("%")) / (100 if percent else 1)
        elif "@" in entry:
            name, weight = entry.split("@", 1)
            yield name, scale * Fraction(weight.removesuffix("%")) / 100
        elif entry:
            yield entry, scale


@cache
def _named_by(entry: str) -> Iterable[str]:
    if entry.lower() in EVERYTHING:
        return HOLDINGS
    first, dash, last = entry.upper().replace("10", "T").partition("-")
    if first == "NONE":
        return []
    if kickers := ANY_KICKER.fullmatch(first):
        return [] if first[0] == "2" else _named_by(f"{first[0]}2{kickers[2]}+")
    high, low, suits = _hand(first if dash else first.removesuffix("+"))
    if dash:
        other_high, other_low, other_suits = _hand(last)
    elif first.endswith("+"):
        other_high, other_low = (12, 12) if high == low else (high, high - 1)
        other_suits = suits
    else:
        other_high, other_low, other_suits = high, low, suits
    same_gap = high - low == other_high - other_low
    same_top = high == other_high and high not in (low, other_low)
    if suits != other_suits or not (same_gap or same_top):
        raise ValueError(f'the ends of "{entry}" do not belong together')

    def is_named(holding: str) -> bool:
        top, kicker = RANKS.index(holding[0]), RANKS.index(holding[2])
        in_line = top - kicker == high - low if same_gap else top == high
        in_span = min(low, other_low) <= kicker <= max(low, other_low)
        return (
            in_line and in_span and (holding[1::2] == suits or hand_class(holding).endswith(suits))
        )

    return tuple(filter(is_named, HOLDINGS))


def _hand(text: str) -> tuple[int, int, str]:
    """Higher rank, lower rank, and the two suits, or "s", "o" or "" for both."""
    if not (match := HAND.fullmatch(text)):
        raise ValueError(f'"{text}" is not a hand')
    low, high = sorted((RANKS.index(match[1]), RANKS.index(match[3])))
    suits = (match[2] + match[4]).lower()
    if len(suits) == 2 and set(suits) <= set(SUITS):
        return high, low, spell([match[1] + suits[0], match[3] + suits[1]])[1::2]
    suits = {"xx": "s", "yy": "s", "xy": "o", "yx": "o"}.get(suits, suits)
    if suits not in ("", "s", "o") or (high == low and suits == "s"):
        raise ValueError(f'"{text}" is not a hand')
    return high, low, "" if high == low else suits
