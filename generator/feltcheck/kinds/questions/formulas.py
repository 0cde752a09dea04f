"""Work a formula out by cutting it at its loosest sign, again and again. No Python is run."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil, comb, floor, isqrt, lcm
from typing import Any

from ...poker.cards import read_cards
from ...poker.exact_equity import exact_equity
from ...poker.prizes import prize_equity
from ...poker.ranges import read_range, without
from ...reading import UnreadableError

# Above the generator's, so that whatever it accepts passes. They bound a stranger's folder.
MOST_TOKENS, MOST_BITS, MOST_WORK = 200, 30_000, 4_000_000
QUOTES = "'‘’\"“”"
TOKEN = rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]|[0-9.]+(?:\s*%)?|\w+|\*\*|[<>=!]=|<>|\S"
SPELLINGS = {"*": "×", "·": "×", "/": "÷", "-": "−", "–": "−", "**": "^", "==": "=", "!=": "≠"}
SPELLINGS |= {"<>": "≠", "<=": "≤", ">=": "≥"}
WORDS = ("and", "or", "not", "true", "false")
COMPARE = {"=": operator.eq, "≠": operator.ne, "<": operator.lt, "≤": operator.le}
COMPARE |= {">": operator.gt, "≥": operator.ge}
ADD = {"+": operator.add, "−": operator.sub}
MULTIPLY = {"×": operator.mul, "÷": operator.truediv}

Tokens = Sequence[str]


def tokens_of(formula: Any) -> list[str]:
    """
    >>> tokens_of("=MIN(2*x, 50 %) AND TRUE")
    ['MIN', '(', '2', '×', 'x', ',', '50%', ')', 'and', 'true']
    """
    found = re.findall(TOKEN, plain(formula).strip().removeprefix("="))
    if len(found) > MOST_TOKENS:
        raise UnreadableError("inputs.json holds a formula that is too long to check")
    found = [token if token[0] in QUOTES else "".join(token.split()) for token in found]
    return [t.lower() if t.lower() in WORDS else SPELLINGS.get(t, t) for t in found]


def plain(written: Any) -> str:
    """Text as it is, and a number of the JSON as its shortest decimal."""
    if isinstance(written, str | int):
        return str(written)
    if abs(written.adjusted()) > 100:
        raise UnreadableError("inputs.json holds a number that is too long to check")
    text = f"{written:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def ends_a_value(token: str) -> bool:
    return token not in ("and", "or", "not") and bool(re.search(rf"[\w.%)\]{QUOTES}]$", token))


def is_name(tokens: Tokens, at: int) -> bool:
    is_word = re.match(r"[^\W\d]", tokens[at]) and tokens[at] not in WORDS
    return bool(is_word) and "(" not in tokens[at + 1 : at + 2]


def outside_brackets(tokens: Tokens) -> Iterator[int]:
    depth = 0
    for at, token in enumerate(tokens):
        depth += (token in ("(", "[")) - (token in (")", "]"))
        if depth == 0:
            yield at


class Calculator:
    """
    >>> str(Calculator({"bet": Fraction(55)}).value("bet / (110 + 2 * bet) - 2^-2"))
    '0'
    """

    def __init__(self, values: dict[str, Any]) -> None:
        self.values, self.work = values, 0
        self.called: dict[tuple[Any, ...], Any] = {}

    def value(self, formula: Any) -> Any:
        return self.of(tokens_of(formula))

    def of(self, tokens: Tokens) -> Any:
        value = self._cut(tokens)
        self._charge(1)
        if isinstance(value, Fraction):
            size = max(abs(value.numerator), value.denominator).bit_length()
            self._charge(size // 200 if size <= MOST_BITS else MOST_WORK)
        return value

    def _cut(self, tokens: Tokens) -> Any:
        between = [at for at in outside_brackets(tokens) if at and ends_a_value(tokens[at - 1])]

        def places(*signs: str) -> list[int]:
            return [at for at in between if tokens[at] in signs]

        if found := places("or"):
            return self.of(tokens[: found[-1]]) or self.of(tokens[found[-1] + 1 :])
        if found := places("and"):
            return self.of(tokens[: found[-1]]) and self.of(tokens[found[-1] + 1 :])
        if tokens[0] == "not":
            return not self.of(tokens[1:])
        for signs in (COMPARE, ADD, MULTIPLY):
            if found := places(*signs):
                at = found[-1]
                return signs[tokens[at]](self.of(tokens[:at]), self.of(tokens[at + 1 :]))
        if tokens[0] in ADD:
            return ADD[tokens[0]](0, self.of(tokens[1:]))
        if found := places("^"):
            return self._power(self.of(tokens[: found[0]]), self.of(tokens[found[0] + 1 :]))
        return self._single(tokens[0]) if len(tokens) == 1 else self._bracketed(tokens)

    def _single(self, token: str) -> Any:
        if token[0] in QUOTES:
            return token[1:-1]
        if token[0] in "0123456789.":
            return Fraction(token.removesuffix("%")) / (100 if token.endswith("%") else 1)
        return token == "true" if token in WORDS else self.values[token]

    def _bracketed(self, tokens: Tokens) -> Any:
        if tokens[0] == "(":
            return self.of(tokens[1:-1])
        inside = tokens[1:-1] if tokens[0] == "[" else tokens[2:-1]
        commas = [-1, *(at for at in outside_brackets(inside) if inside[at] == ","), len(inside)]
        parts = [inside[commas[n] + 1 : commas[n + 1]] for n in range(len(commas) - 1)]
        name = tokens[0].lower()
        if name == "if":
            return self.of(parts[1] if self.of(parts[0]) else parts[2])
        given = tuple(self.of(part) for part in parts)
        if name == "[":
            return given
        if (name, *given) not in self.called:
            self._charge(WORK[name](*given) if name in WORK else 0)
            self.called[(name, *given)] = Fraction(FUNCTIONS[name](*given))
        return self.called[(name, *given)]

    def _power(self, base: Fraction, exponent: Fraction) -> Fraction:
        size = max(abs(base.numerator), base.denominator).bit_length()
        self._charge(MOST_WORK if size * abs(exponent) > MOST_BITS else 0)
        return base ** whole(exponent, -MOST_BITS, MOST_BITS)

    def _charge(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise UnreadableError("inputs.json holds formulas that take too long to check")


def whole(number: Fraction, least: int, most: int) -> int:
    if number.denominator != 1 or not least <= number <= most:
        raise UnreadableError(f"a formula needs a whole number from {least} to {most}")
    return int(number)


def flat(values: Sequence[Any]) -> list[Fraction]:
    return [n for value in values for n in (value if isinstance(value, tuple) else [value])]


def rounded(number: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    """Half goes away from zero."""
    step = Fraction(1, 10 ** whole(places, 0, 12))
    return floor(abs(number) / step + Fraction(1, 2)) * step * (-1 if number < 0 else 1)


def root(number: Fraction, places: Fraction | None = None) -> Fraction:
    if places is None:
        found = Fraction(isqrt(number.numerator * number.denominator), number.denominator)
        if found * found != number:
            raise UnreadableError("a formula takes a square root that is no fraction")
        return found
    step = Fraction(1, 10 ** whole(places, 0, 12))
    below = isqrt(floor(number / step**2)) * step
    return below if (below + step / 2) ** 2 > number else below + step


@lru_cache(maxsize=1024)
def equity(ours: str, theirs: str, board: str = "") -> Fraction:
    return exact_equity(weights(ours), weights(theirs), read_cards(board))


def equity_work(ours: str, theirs: str, board: str = "") -> int:
    first, second = (without(weights(hands), read_cards(board)) for hands in (ours, theirs))
    if read_cards(board):
        return 10_000 + len(first) * len(second)
    return 10_000 * len({hand[::2] for hand in first}) * len({hand[::2] for hand in second})


def icm_work(stacks: Sequence[Fraction], *_: Any) -> int:
    digits = max(sum(stacks), 1) * lcm(*(stack.denominator for stack in stacks))
    return 40 << len(stacks) if digits <= 10**12 else MOST_WORK


weights = lru_cache(maxsize=256)(read_range)
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": lambda *values: min(flat(values)),
    "max": lambda *values: max(flat(values)),
    "sum": lambda *values: sum(flat(values)),
    "abs": abs,
    "floor": floor,
    "ceil": ceil,
    "round": rounded,
    "sqrt": root,
    "choose": lambda n, k: comb(whole(n, 0, 5_000), whole(k, 0, 5_000)),
    "item": lambda numbers, place: numbers[whole(place, 1, len(numbers)) - 1],
    "combos": lambda hands, *seen: sum(without(weights(hands), read_cards("".join(seen))).values()),
    "equity": equity,
    "icm": lambda stacks, prizes, n: prize_equity(stacks, prizes, whole(n, 1, len(stacks)) - 1),
}
WORK: dict[str, Callable[..., int]] = {
    "sum": lambda *values: sum(n.denominator.bit_length() for n in flat(values)) ** 2 // 10**7,
    "choose": lambda *_: 200,
    "combos": lambda *_: 5_000,
    "equity": equity_work,
    "icm": icm_work,
}
