"""The text of a formula as a tree. It is parsed here, and never reaches Python's own parser."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from ....formats.errors import InputError, quoted
from ....formats.numbers import parse_number

MOST_CHARACTERS, MOST_TOKENS, MOST_DEPTH = 500, 200, 30
NAME = r"[^\W\d]\w*"
KEYWORDS = ("and", "or", "not", "true", "false")
# What a word processor or a spreadsheet makes of a sign.
SIGNS = {"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "**": "^", "==": "=", "!=": "≠"}
SIGNS |= {"<>": "≠", "<=": "≤", ">=": "≥"}
COMPARISONS = ("=", "≠", "<", "≤", ">", "≥")

_TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:\s*%)?)|(?P<name>{NAME})"""
    r"""|(?P<text>['‘’"“”][^'‘’"“”]*['‘’"“”])|(?P<sign>\*\*|[=!<>]=|<>|\S)"""
)
_NOT, _COMPARE, _NEGATE = 3, 4, 7
_BINDING = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "^": 8}
_BINDING |= dict.fromkeys(COMPARISONS, _COMPARE)
_HINTS = {
    ",": "write a number with a point and no commas, as 2.5 or 1000",
    ";": "part the values of a function with commas",
    "%": "a percentage is a number and its sign, as 35%",
    "'": "is its closing quote missing?",
    "{": "a formula names its values without curly brackets",
}

Value = Fraction | bool | str | tuple[Fraction, ...]


@dataclass(frozen=True)
class Token:
    sort: str  # number, name, text or sign
    text: str


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Call:
    """A function or an operator. A list is the call of `[`."""

    function: str
    arguments: "tuple[Tree, ...]"


Tree = Call | Name | Fraction | bool | str


@dataclass(frozen=True)
class Formula:
    tokens: tuple[Token, ...]
    tree: Tree

    @property
    def names(self) -> list[str]:
        return [node.name for node in nodes(self.tree) if isinstance(node, Name)]


def nodes(tree: Tree) -> Iterator[Tree]:
    yield tree
    for argument in tree.arguments if isinstance(tree, Call) else ():
        yield from nodes(argument)


@lru_cache(maxsize=1024)
def parse_formula(text: str) -> Formula:
    """
    >>> parse_formula("= -pot ÷ 50%").tree.arguments
    (Call(function='-', arguments=(Name(name='pot'),)), Fraction(1, 2))
    """
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"has {len(text):,} characters; a formula has at most {MOST_CHARACTERS}")
    tokens = tuple(map(_token, _TOKEN.finditer(text.strip().removeprefix("="))))
    if not tokens:
        raise InputError("is empty; write a formula such as bet / (pot + 2 * bet)")
    if len(tokens) > MOST_TOKENS:
        raise InputError(f"has over {MOST_TOKENS} parts; name some of them under formulas")
    try:
        return Formula(tokens, _Parser(tokens).whole())
    except InputError as error:
        raise InputError(f"in {quoted(text)}, {error.cause}") from None


def _token(match: re.Match[str]) -> Token:
    if match["name"] and match[0].lower() in KEYWORDS:
        return Token("sign", match[0].lower())
    if match["text"]:
        return Token("text", match[0][1:-1])
    return Token(str(match.lastgroup), SIGNS.get(match[0], "".join(match[0].split())))


class _Parser:
    """Pratt's method: an operator takes what follows until one binds less tightly."""

    def __init__(self, tokens: tuple[Token, ...]) -> None:
        self._left = list(reversed(tokens))
        self._depth = 0

    def whole(self) -> Tree:
        tree = self._expression(0)
        if self._left:
            raise self._stray(self._left[-1])
        return tree

    def _expression(self, tighter_than: int) -> Tree:
        self._depth += 1
        if self._depth > MOST_DEPTH:
            raise InputError(f"brackets and signs are nested over {MOST_DEPTH} deep")
        tree = self._operand(tighter_than)
        while (binding := _BINDING.get(sign := self._sign(), 0)) > tighter_than:
            self._left.pop()
            tree = Call(sign, (tree, self._expression(_NEGATE if sign == "^" else binding)))
            if binding == _COMPARE and self._sign() in COMPARISONS:
                raise InputError("compare two things at a time, as a < b and b < c")
        self._depth -= 1
        return tree

    def _operand(self, tighter_than: int) -> Tree:
        if not self._left:
            raise InputError("a value is missing at the end")
        match token := self._left.pop():
            case Token("number", digits):
                if re.match("0[0-9]", digits):
                    raise InputError(f"{quoted(digits)} starts with a zero; {_HINTS[',']}")
                return parse_number(digits.removesuffix("%")) / (100 if "%" in digits else 1)
            case Token("text", text):
                return text
            case Token("name", name) if self._takes("("):
                return Call(name.lower(), self._values(")"))
            case Token("name", name):
                return Name(name)
            case Token("sign", "true" | "false"):
                return token.text == "true"
            case Token("sign", "-" | "+"):
                return Call(token.text, (self._expression(_NEGATE),))
            case Token("sign", "not") if tighter_than <= _NOT:
                return Call("not", (self._expression(_NOT),))
            case Token("sign", "["):
                return Call("[", self._values("]"))
            case Token("sign", "("):
                inner = self._expression(0)
                self._close(")")
                return inner
        raise self._stray(token)

    def _values(self, closer: str) -> tuple[Tree, ...]:
        values = [self._expression(0)]
        while self._takes(","):
            values.append(self._expression(0))
        self._close(closer)
        return tuple(values)

    def _close(self, closer: str) -> None:
        if not self._left:
            raise InputError(f"a closing {closer} is missing")
        if not self._takes(closer):
            raise self._stray(self._left[-1])

    def _sign(self) -> str:
        return self._left[-1].text if self._left and self._left[-1].sort == "sign" else ""

    def _takes(self, sign: str) -> bool:
        if found := self._sign() == sign:
            self._left.pop()
        return found

    @staticmethod
    def _stray(token: Token) -> InputError:
        if token.sort != "sign" or token.text == "(":
            hint = "write * to multiply, and put cards and ranges in 'quotes'"
            return InputError(f"a sign is missing before {quoted(token.text)}; {hint}")
        hint = f"; {_HINTS[token.text]}" if token.text in _HINTS else ""
        return InputError(f"{quoted(token.text)} is out of place{hint}")
