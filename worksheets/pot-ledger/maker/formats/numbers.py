"""Exact numbers, read as people write them and written as readers expect them."""

import re
from decimal import Decimal
from fractions import Fraction

from .errors import InputError, quoted

MAX_DIGITS = 30

_CURRENCY = "$€£¥₹"
_PLAIN = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?|[0-9]+/0*[1-9][0-9]*")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[ ',.])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<decimals>[0-9]+))?"
)
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+")
_TYPOGRAPHY = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u2009": " ", "’": "'", "−": "-"})


def parse_number(text: str) -> Fraction:
    """One number. A comma before exactly three digits groups thousands; a lone point never does.

    >>> [str(parse_number(n)) for n in ("2'500", "2 500", "2,500", "1 234,50 €", "75/2", "2,5")]
    ['2500', '2500', '2500', '2469/2', '75/2', '5/2']
    """
    if sum(c.isdigit() for c in text) > MAX_DIGITS:
        raise InputError(f"{quoted(text)} has more than {MAX_DIGITS} digits")
    digits = text.translate(_TYPOGRAPHY).strip().strip(_CURRENCY + " ")
    sign = -1 if digits.startswith("-") else 1
    if digits.startswith(("-", "+")):
        digits = digits[1:].lstrip(_CURRENCY)
    if _PLAIN.fullmatch(digits):
        return _within_limit(sign * Fraction(digits), text)
    if grouped := _GROUPED.fullmatch(digits):
        whole = grouped["whole"].replace(grouped["mark"], "")
        return sign * Fraction(f"{whole}.{grouped['decimals'] or 0}")
    if re.fullmatch(r"[1-9][0-9]{3,},[0-9]{3}", digits):
        raise InputError(
            f"the comma in {quoted(text)} is ambiguous: "
            f"write {digits.replace(',', '')} or {digits.replace(',', '.')}"
        )
    if _DECIMAL_COMMA.fullmatch(digits):
        return sign * Fraction(digits.replace(",", "."))
    raise InputError(f"{quoted(text)} is not a number; write it like 2500, 2.5 or 75/2")


def exact_number(value: object) -> Fraction:
    """A JSON or Python value as the fraction that its digits say: 0.1 is 1/10."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | str):
        raise InputError("must be a number")
    return parse_number(str(value))


def parse_numbers(text: str) -> tuple[Fraction, ...]:
    """A list of numbers: typed with commas or spaces, or pasted from a spreadsheet.

    >>> [list(map(int, parse_numbers(t))) for t in ("100,13,100", "5,000; 3,000", "5,000 3,000")]
    [[100, 13, 100], [5000, 3000], [5000, 3000]]
    """
    text = text.translate(_TYPOGRAPHY).strip().strip(",;")
    if not text:
        raise InputError("is empty; write numbers like 5000,3000,2000")
    for clear_separator in (r"\s*[;\t\r\n][;\s]*", r", +"):
        if re.search(clear_separator, text):
            return tuple(parse_number(p.strip(',"')) for p in re.split(clear_separator, text))
    splits = [text.split(mark) for mark in (",", None) if len(text.split(mark)) > 1] or [[text]]
    readings, errors = set(), []
    for pieces in splits:
        try:
            numbers = tuple(parse_number(piece) for piece in pieces)
        except InputError as error:
            errors.append(error)
            continue
        # A piece such as "000" is the tail of a grouped number, not a number of its own.
        if len(pieces) == 1 or not any(re.match(r"0[0-9]", piece) for piece in pieces):
            readings.add(numbers)
    if len(readings) == 1:
        return readings.pop()
    if len(errors) == len(splits):
        raise errors[0]
    raise InputError(
        f"{quoted(text)} is ambiguous: its commas or spaces may group digits or part numbers; "
        "put a semicolon between the numbers"
    )


def _within_limit(number: Fraction, text: str) -> Fraction:
    if max(abs(number.numerator), number.denominator) > 10**MAX_DIGITS:
        raise InputError(f"{quoted(text)} has more than {MAX_DIGITS} digits")
    return number


def rounded_text(value: Fraction, places: int = 2) -> str:
    """A fixed number of decimals, with halves rounded away from zero as in school.

    >>> rounded_text(Fraction(1, 8)), rounded_text(Fraction(-1, 1000))
    ('0.13', '0.00')
    """
    units = int(abs(value) * 10**places + Fraction(1, 2))
    whole, decimals = divmod(units, 10**places)
    sign = "-" if value < 0 and units else ""
    return f"{sign}{whole}.{decimals:0{places}d}" if places else f"{sign}{whole}"


def trimmed_text(value: Fraction, places: int = 2) -> str:
    """At most that many decimals.

    >>> trimmed_text(Fraction(11, 8)), trimmed_text(Fraction(5, 2)), trimmed_text(Fraction(100), 0)
    ('1.38', '2.5', '100')
    """
    return decimal_text(Fraction(rounded_text(value, places)))


def decimal_text(value: Fraction) -> str:
    """The shortest exact decimal, or the fraction where there is none.

    >>> decimal_text(Fraction(75, 2)), decimal_text(Fraction(10, 3))
    ('37.5', '10/3')
    """
    for places in range(value.denominator.bit_length()):
        if 10**places % value.denominator == 0:
            return rounded_text(value, places)
    return str(value)


def written_number(value: Fraction) -> int | str:
    """An amount as a person would write it in a fixture.

    >>> written_number(Fraction(200)), written_number(Fraction(5, 2))
    (200, '2.5')
    """
    return int(value) if value.denominator == 1 else decimal_text(value)


def percent_text(share: Fraction, places: int = 2) -> str:
    """A share as a rounded percentage.

    >>> percent_text(Fraction(19, 88))
    '21.59%'
    """
    return rounded_text(share * 100, places) + "%"
