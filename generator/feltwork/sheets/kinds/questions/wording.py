"""An author's text with its values filled in, and the working of a formula written out."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from ....formats.errors import InputError, quoted, suggestion
from ...page.tags import LONGEST_FRACTION, STYLES, Ref, plain
from ...questions import listed
from .formula import COMPARISONS, Call, Formula, Name, Token, Value, parse_formula
from .scope import Scope

LONGEST_TEXT = 3_000
_FIELD = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_STYLED = re.compile(r"^(.*?)(?::\s*([A-Za-z]+(?::[0-9])?)\s*)?$")
_PLAIN_STYLES = ("amount", "both", "fraction", "odds")
_STYLES_WITH_PLACES = ("fixed", "percent", "signed")
_SPACED = {"*": "×", "/": "÷", "-": "−", **{s: s for s in ("+", "and", "or", *COMPARISONS)}}


def filled(text: str, scope: Scope) -> str:
    """
    >>> filled("Call {bet}: {bet / 90:both}, {{AA}}", Scope({"bet": Fraction(30)})).split()
    ['Call', '30:', '1/3', '(33.33%),', '{AA}']
    """

    def fill(field: re.Match[str]) -> str:
        if field[0] in ("{{", "}}"):
            return field[0][0]
        if field[1] is None:
            raise InputError(f"has a lone {field[0]}; to print one, write it twice")
        try:
            source, style = _STYLED.findall(field[1])[0]
            formula = parse_formula(source)
            own = scope.styles.get(formula.tree.name) if isinstance(formula.tree, Name) else ""
            return shown(scope.value(formula), style or own or "")
        except InputError as error:
            raise InputError(f"{quoted(field[0])}: {error}") from None

    return within_limit(_FIELD.sub(fill, text).strip())


def within_limit(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise InputError(f"prints {len(text):,} characters; the limit is {LONGEST_TEXT:,}")
    return text


def fields_printed(text: str) -> dict[str, str]:
    """What stands in curly brackets, with its style if it has one."""
    inside = (_STYLED.findall(field)[0] for field in _FIELD.findall(text) if field)
    return {source.strip(): style for source, style in inside}


def shown(value: Value, style: str = "") -> str:
    if isinstance(value, tuple):
        return listed(shown(number, style) for number in value)
    if isinstance(value, str) and style == "suits" and re.fullmatch(r"(\w[shdc])+", value):
        return plain(STYLES[style](Ref(value)))
    if not isinstance(value, Fraction):
        if style:
            raise InputError(f"only a number can be shown as {style}")
        return value if isinstance(value, str) else "yes" if value else "no"
    name, *places = (style or "amount").split(":")
    if name not in (known := _STYLES_WITH_PLACES + (() if places else _PLAIN_STYLES)):
        raise InputError(f"{quoted(style)} is no style; {suggestion(name, known)}")
    if name == "odds" and not 0 < value <= 1:
        raise InputError("only a share above 0 and up to 100% has odds")
    return plain(STYLES[name](Ref(value), *map(int, places)))


def spoken(name: str) -> str:
    return name.replace("_", " ")


def working(goals: Mapping[str, Formula], scope: Scope, style: str) -> str:
    """Each goal by its label, after the named formulas that it rests on.

    >>> scope = Scope({"pot": Fraction(60), "bet": Fraction(30)})
    >>> working({"": parse_formula("bet/(pot+2*bet)")}, scope, "percent")
    'bet ÷ (pot + 2 × bet) = 30 ÷ (60 + 2 × 30) = 25%.'
    """
    needed = {name for formula in goals.values() for name in formula.names}
    for name, formula in reversed(scope.formulas.items()):
        needed.update(formula.names if name in needed else ())
    ends = {formula.tree.name for formula in goals.values() if isinstance(formula.tree, Name)}
    steps = [
        f"{spoken(name)} = {_step(formula, scope, style if name in ends else '')}"
        for name, formula in scope.formulas.items()
        if name in needed
    ]
    steps += [
        (f"{label}: " if label else "") + _step(formula, scope, style)
        for label, formula in goals.items()
        if isinstance(formula.tree, Call) or (label and isinstance(formula.tree, Name))
    ]
    return within_limit("; ".join(steps) + "." * bool(steps))


def _step(formula: Formula, scope: Scope, style: str) -> str:
    """In names, then in numbers, and then its value."""
    value = scope.value(formula)
    in_names, in_numbers = ("".join(_written(formula.tokens, s)) for s in (Scope(), scope))
    if isinstance(value, bool):
        return ", that is ".join(dict.fromkeys([in_names, in_numbers])) + f": {shown(value)}"
    end = _figure(value, style) if isinstance(value, Fraction) else shown(value)
    between = [in_numbers] if isinstance(formula.tree, Call) else []
    return " = ".join(dict.fromkeys([in_names, *between, end]))


def _written(tokens: tuple[Token, ...], scope: Scope) -> Iterator[str]:
    """The tokens as a textbook sets them, with each number that `scope` knows for its name."""
    follows_value = False
    for token, after in zip(tokens, [*tokens[1:], None], strict=True):
        value = scope.values.get(token.text) if after != Token("sign", "(") else None
        if token.sort == "name" and isinstance(value, Fraction):
            figure = _figure(value, scope.styles.get(token.text, ""))
            yield f"({figure})" if value < 0 or "/" in figure else figure
        elif token.sort != "sign":
            yield spoken(token.text)
        elif token.text in _SPACED:
            yield f" {_SPACED[token.text]} " if follows_value else _SPACED[token.text]
        else:
            yield token.text + " " * (token.text in (",", "not"))
        follows_value = token.sort != "sign" or token.text in (")", "]", "true", "false")


def _figure(number: Fraction, style: str) -> str:
    """Exactly, where that is short."""
    if style or 10**4 % number.denominator == 0:
        return shown(number, style)
    is_short = len(str(number)) <= LONGEST_FRACTION
    return shown(number, "fraction") if is_short else "≈" + shown(number, "fixed:4")
