"""A sheet's named values, and formulas worked out from them within a fixed allowance."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from ....formats.errors import InputError, quoted, suggestion
from .formula import KEYWORDS, NAME, Call, Formula, Name, Tree, Value, nodes
from .functions import FUNCTIONS, MOST_BITS, OPERATORS, TOO_LONG, bits

MOST_STEPS = 1_500_000  # a count and not a clock, so that a sheet passes on every machine or none
LONGEST_NAME = 40
ANSWER = "answer"
_SORTS = {Fraction: "a number", tuple: "a list", str: "text", bool: "true or false"}
_LETTERS = {Fraction: "n", tuple: "l", str: "t", bool: "v"}
_BRANCHING = ("if", "and", "or")


@dataclass
class Scope:
    """
    >>> from .formula import parse_formula
    >>> scope = Scope({"pot": Fraction(110), "bet": Fraction(55)})
    >>> scope.number(parse_formula("bet / (pot + 2 × bet)"))
    Fraction(1, 4)
    """

    values: dict[str, Value] = field(default_factory=dict)
    styles: dict[str, str] = field(default_factory=dict)  # where a name is not shown plainly
    formulas: dict[str, Formula] = field(default_factory=dict)  # in order, worked out or not yet
    _steps: int = 0
    _done: dict[tuple[object, ...], Value] = field(default_factory=dict)

    def define(self, name: str, value: Value, style: str = "") -> None:
        if not re.fullmatch(NAME, name) or len(name) > LONGEST_NAME:
            raise InputError(
                f"a name has up to {LONGEST_NAME} letters, digits and underscores, "
                "and starts with a letter, as final_pot"
            )
        if name in self.values or name.lower() in (*KEYWORDS, ANSWER):
            raise InputError("that name is taken; choose another")
        self.values[name], self.styles[name] = value, style

    def value(self, formula: Formula) -> Value:
        for node in nodes(formula.tree):
            self._check(node)
        try:
            return self._evaluate(formula.tree)
        except ZeroDivisionError:
            raise InputError("divides by zero") from None

    def number(self, formula: Formula) -> Fraction:
        if not isinstance(value := self.value(formula), Fraction):
            raise InputError(f"gives {_SORTS[type(value)]}, where a number belongs")
        return value

    def holds(self, formula: Formula) -> bool:
        return _verdict(self.value(formula))

    def _check(self, node: Tree) -> None:
        """A slip of the pen is found even in a branch that these numbers do not take."""
        if isinstance(node, Name) and node.name not in self.values:
            if node.name in self.formulas:
                raise InputError(f"uses {quoted(node.name)}, so it must stand below that formula")
            hint = suggestion(node.name, self.values) if self.values else "add it under numbers"
            raise InputError(f"{quoted(node.name)} has no value; {hint}")
        if isinstance(node, Call) and node.function not in (*FUNCTIONS, *OPERATORS, *_BRANCHING):
            hint = suggestion(node.function, ["if", *FUNCTIONS])
            hint = "write * to multiply" if node.function in self.values else hint
            raise InputError(f"{quoted(node.function)} is no function; {hint}")
        if isinstance(node, Call) and node.function == "if" and len(node.arguments) != 3:
            raise InputError("if() takes a condition, a value if it holds, and a value if not")

    def _evaluate(self, tree: Tree) -> Value:
        match tree:
            case Name(name):
                return self.values[name]
            case Call("if", (condition, then, otherwise)):
                return self._evaluate(then if _verdict(self._evaluate(condition)) else otherwise)
            case Call("and", sides):
                return all(_verdict(self._evaluate(side)) for side in sides)
            case Call("or", sides):
                return any(_verdict(self._evaluate(side)) for side in sides)
            case Call(name, arguments):
                return self._call(name, [self._evaluate(argument) for argument in arguments])
            case _:
                return tree

    def _call(self, name: str, values: list[Value]) -> Value:
        function = FUNCTIONS.get(name) or OPERATORS[name]
        if not re.fullmatch(function.takes, "".join(_LETTERS[type(value)] for value in values)):
            given = ", ".join(_SORTS[type(value)] for value in values)
            hint = "; put cards and ranges in 'quotes'" if "t" in function.takes else ""
            raise InputError(f"needs {function.usage}, and has {given}{hint}")
        if (key := (name, *values)) in self._done:
            return self._done[key]
        self._spend(sum(map(_size, values)) + (function.cost(*values) if function.cost else 0))
        result = function.run(*values)
        value = (
            result if isinstance(result, bool) or not isinstance(result, int) else Fraction(result)
        )
        if isinstance(value, Fraction) and bits(value) > MOST_BITS:
            raise InputError(TOO_LONG)
        if function.cost:
            self._done[key] = value
        return value

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise InputError(
                f"takes the sheet to {self._steps:,} steps of work, over the {MOST_STEPS:,} that "
                "it may; use narrower ranges, or fewer equities"
            )


def _verdict(value: Value) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"has {_SORTS[type(value)]} where a condition belongs, such as ev > 0")
    return value


def _size(value: Value) -> int:
    if isinstance(value, tuple):
        return sum(map(_size, value))
    return 1 + (bits(value) // 100 if isinstance(value, Fraction) else 0)
