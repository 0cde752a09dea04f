"""Weighted ranges, read from the notations of common tools and written back as compact text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import gcd, lcm

from ..formats.errors import InputError, quoted
from .deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES, COMBOS, RANKS
from .patterns import pattern_combos

MAX_CHARACTERS = 100_000
MAX_DECIMALS = 40

_ZERO, _ONE = Fraction(0), Fraction(1)
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤–—−{}", "cdhscdhs---  ", "\ufeff\ufe0e\ufe0f\u200b")
_NUMBER = re.compile(r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|\d+/0*[1-9]\d*)", re.I | re.A)
# Monker puts a line "weight;EV" under each hand.
_MONKER_LINE = re.compile(
    r"(?<=\w)[ \t]*[\r\n]+([01]\.\d+|(?:[01]|\d[\d.]*[eE]-\d+)(?=;[-\d]))(?:;\S*)?(?!\S)"
)
_DECIMAL_COMMA = re.compile(r"(?<=:)0,(?!([2-9])\1\b)(\d+)(?![^\s,;])")
_TOKEN = re.compile(r"\[[^\[\]\s]*\]|[^\s,;()\[\]]+(?:(?<=[%\d.])\()?|[()\[\]]")
# Power-Equilab's "60: AJs, ATs": a percentage that holds until the next one.
_LEVEL = re.compile(
    r"(?<![^\s,;])(\d+(?:\.\d+)?)%?:(?=[2-9]{2}(?![\d.%/e])|[2-9]?[TJQKA]|[2-9][cdhsx])", re.I
)
_HAND_AND_WEIGHT = re.compile(r"[2-9]{2}:[2-9]{2}(?![^\s,;])")
_TAG = re.compile(r"#\w+#")  # eval7's name for a range
_ENTRY = re.compile(r"([^:@]*)([:@]?)(.*)")

CLASS_COMBOS: dict[str, tuple[int, ...]] = {
    CLASS_NAMES[index]: tuple(combos)
    for index, combos in groupby(
        sorted(range(len(COMBOS)), key=COMBO_CLASS.__getitem__), key=COMBO_CLASS.__getitem__
    )
}
"""The combos of each of the 169 hand classes, in grid order."""


@dataclass(frozen=True, repr=False)
class Range:
    """A weight from 0 to 1 for each of the 1,326 combos, in the order of `COMBOS`."""

    weights: tuple[Fraction, ...]

    def __repr__(self) -> str:
        return f"Range({range_text(self)!r})"

    @property
    def combos(self) -> tuple[int, ...]:
        """The indices of the combos that have any weight."""
        return tuple(combo for combo, weight in enumerate(self.weights) if weight)

    @property
    def total(self) -> Fraction:
        """The number of combos, each counted by its weight."""
        return sum(filter(None, self.weights), _ZERO)

    def without(self, cards: Iterable[int]) -> "Range":
        """What is left when these cards are seen elsewhere."""
        gone = set(cards)
        pairs = zip(COMBOS, self.weights, strict=True)
        return Range(tuple(weight if gone.isdisjoint(combo) else _ZERO for combo, weight in pairs))

    def whole_weights(self) -> tuple[int, ...]:
        """The smallest whole numbers in the same proportions as the weights."""
        scale = lcm(*{weight.denominator for weight in self.weights})
        scaled = [weight.numerator * (scale // weight.denominator) for weight in self.weights]
        common = gcd(*scaled) or 1
        return tuple(weight // common for weight in scaled)


def parse_range(text: str) -> Range:
    """Read a range. Of two entries for one hand, the later wins.

    >>> hands = parse_range("AA, KK:0.5, [25]AQ[/25]")
    >>> len(hands.combos), hands.total
    (28, Fraction(13, 1))
    """
    weights = [_ZERO] * len(COMBOS)
    for combos, weight in _entries(_tokens(text)):
        for combo in combos:
            weights[combo] = weight
    if lcm(*{weight.denominator for weight in weights}) > 10**MAX_DECIMALS:
        raise InputError(f"the weights are finer than {MAX_DECIMALS} decimal places; round them")
    return Range(tuple(weights))


def dialect_notes(text: str) -> list[str]:
    """Warnings about the parts of a readable range that other tools read differently.

    >>> dialect_notes("87s+")
    ['87s+ is 87s alone, as + raises only the kicker; for the connectors above it write AKs-87s']
    """
    tokens = _tokens(text)
    notes = []
    for token in dict.fromkeys(tokens):
        match = re.match(r"([3-9TJQK])([2-9TJQ])([SO]?)\+", token.upper())
        if match and RANKS.index(match[1]) == RANKS.index(match[2]) + 1:
            suffix = match[3].lower()
            hand = match[1] + match[2] + suffix
            notes.append(
                f"{hand}+ is {hand} alone, as + raises only the kicker;"
                f" for the connectors above it write AK{suffix}-{hand}"
            )
    first: dict[int, Fraction] = {}
    entries = ((combo, weight) for combos, weight in _entries(tokens) for combo in combos)
    if any(first.setdefault(combo, weight) != weight for combo, weight in entries):
        notes.append("some hands are given two weights; the later one counts")
    return notes


def range_text(hands: Range) -> str:
    """Compact text that reads back as the same range.

    >>> range_text(parse_range("AA KK QQ 99 88 AK AQs@50 AJs@50 7h6h"))
    'QQ+,99-88,AKs,AQs-AJs:0.5,AKo,7h6h'
    """
    if all(weight == 1 for weight in hands.weights):
        return "random"
    even: dict[str, Fraction] = {}
    singles = []
    for name, combos in CLASS_COMBOS.items():
        if len({hands.weights[combo] for combo in combos}) == 1:
            even[name] = hands.weights[combos[0]]
        else:
            singles += [(COMBO_NAMES[combo], hands.weights[combo]) for combo in reversed(combos)]
    spans = [
        (_span_text(list(run), ladder[0]), weight)
        for ladder in _ladders()
        for weight, run in groupby(ladder, key=lambda name: even.get(name, _ZERO))
    ]
    entries = (name + _weight_text(weight) for name, weight in spans + singles if weight)
    return ",".join(entries) or "none"


def _tokens(text: str) -> list[str]:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a range has at most {MAX_CHARACTERS:,} characters, not {len(text):,}")
    text = re.sub(r"[^\S\r\n]+", " ", text.translate(_PLAIN))
    text = " ".join(_MONKER_LINE.sub(r":\1", re.sub(r"\s*[\r\n]\s*", "\n", text)).split())
    text = re.sub(r" ?([-:@]) ?| (?=[+%])|(?<=[%\d]) (?=\()", r"\1", _TAG.sub("", text))
    text = _spaced_levels(text)
    if match := _DECIMAL_COMMA.search(text):
        raise InputError(
            f"the comma in {quoted(match[0])} is ambiguous: write a weight with a point,"
            " or put a space before the next hand"
        )
    tokens = _TOKEN.findall(text)
    if not tokens:
        raise InputError("the range is empty; write hands like JJ+,AKs, or random")
    return tokens


def _spaced_levels(text: str) -> str:
    """Each of Power-Equilab's percentages as a token of its own, `60=`."""
    if "=" in text:
        raise InputError('a range has no "="; write a weight like AKs:0.5')
    levels = list(_LEVEL.finditer(text))
    if all(_HAND_AND_WEIGHT.match(text, level.start()) for level in levels):
        return text  # 99:55 may as well be nines, with a weight that lacks its % sign
    for level in levels:
        if re.search(r"\d,\d$", text[max(level.start() - 2, 0) : level.end(1)]):
            raise InputError(f"the comma before {quoted(level[0])} is ambiguous: write a point")
        if 0 < _number(level[1]) <= 1 and "%" not in level[0]:
            raise InputError(f"{quoted(level[0])} is ambiguous: before hands, write a percentage")
    return _LEVEL.sub(r"\1= ", text)


def _entries(tokens: Sequence[str]) -> Iterator[tuple[set[int], Fraction]]:
    """Each entry's combos and weight. `[50]…[/50]`, `50%(…)` and `0.5(…)` scale those inside."""
    opener, share, level = "", _ONE, _ONE
    known: dict[str, set[int]] = {}
    for token in tokens:
        try:
            if token == ")" or token.startswith("[/"):
                if not opener or (token == ")") != opener.endswith("("):
                    raise InputError("closes nothing")
                if token[2:-1] and _percent(token[2:-1]) != share:
                    raise InputError(f"does not match {opener}")
                opener, share = "", _ONE
            elif token in ("(", "[", "]"):
                raise InputError("a weighted group looks like [50]AKs[/50] or 50%(AKs)")
            elif token.endswith(("]", "(")):
                if opener:
                    raise InputError(f"opens before {opener} is closed")
                opener, share = token, _group_share(token)
            elif token.endswith("="):
                level = _percent(token[:-1])
            else:
                pattern, sign, number = _ENTRY.findall(token)[0]
                if pattern not in known:
                    known[pattern] = pattern_combos(pattern)
                yield known[pattern], level * share * _weight(sign, number)
        except InputError as error:
            raise InputError(f"{quoted(token.replace('=', ':'))}: {error.cause}") from None
    if opener:
        closer = ")" if opener.endswith("(") else f"[/{opener[1:]}"
        raise InputError(f'"{opener}" is not closed; add {closer}')


def _group_share(opener: str) -> Fraction:
    number = opener.strip("[](")
    if opener.endswith(("]", "%(")):
        return _percent(number)
    if _number(number) > 1:
        raise InputError(f"a weight before a bracket is at most 1; did you mean {number}%?")
    return _number(number)


def _weight(sign: str, number: str) -> Fraction:
    if not sign:
        return _ONE
    if sign == "@" or number.endswith("%"):
        return _percent(number)
    weight = _number(number)
    if weight > 1:
        hint = f"; did you mean {float(weight / 100):g}?" if weight <= 100 else ""
        raise InputError(f"a weight after a colon is at most 1{hint}")
    return weight


def _percent(text: str) -> Fraction:
    percent = _number(text.removesuffix("%"))
    if percent > 100:
        raise InputError("a percentage is at most 100")
    return percent / 100


def _number(text: str) -> Fraction:
    if not text:
        raise InputError("the weight is missing")
    if len(text) > 3 * MAX_DECIMALS:
        raise InputError(f"the weight is finer than {MAX_DECIMALS} decimal places; round it")
    if not _NUMBER.fullmatch(text):
        raise InputError("the weight is not a number")
    number = Fraction(text)
    if number < 0:
        raise InputError("a weight cannot be negative")
    return number


def _ladders() -> Iterator[list[str]]:
    """The runs of classes that `+` climbs, each from its top: pairs, suited, offsuit."""
    falling = RANKS[::-1]
    yield [rank + rank for rank in falling]
    for suffix in "so":
        for at, high in enumerate(falling[:-1]):
            yield [high + low + suffix for low in falling[at + 1 :]]


def _span_text(run: Sequence[str], top: str) -> str:
    if len(run) == 1:
        return run[0]
    return f"{run[-1]}+" if run[0] == top else f"{run[0]}-{run[-1]}"


def _weight_text(weight: Fraction) -> str:
    if weight == 1:
        return ""
    digits = weight * 10**MAX_DECIMALS
    if digits.denominator != 1:
        return f":{weight}"
    return f":0.{digits.numerator:0{MAX_DECIMALS}}".rstrip("0")
