"""Exact numbers, read as people write them and written as readers expect them."""

import re
from decimal import Decimal
from fractions import Fraction

from .errors import InputError, quoted

MAX_DIGITS = 30

# Ђ and Ј are what € and £ become in a Windows file with too few letters to tell its code page by.
_SIGNS = "$€£¥₹₽₩₺₴₪₱฿₫₸₮ЂЈ"
_CODES = (
    "usdt?|eur|gbp|chf|cad|aud|nzd|brl|mxn|ars|rub|uah|pln|czk|huf|ron|sek|nok|dkk|inr|jpy|cny|"
    r"krw|php|tl|zł|kč|kr\.?|ft|lei|rs\.?|fr\.|руб\.?|р\.|грн\.?|円|元|원|euros?"
)
CURRENCY = rf"(?:(?:us|ca|au|nz|hk|mx|[acrst])?[{_SIGNS}]|{_CODES})"
MULTIPLIER = "[kmкм]"

_MULTIPLES = {"": 1, "k": 10**3, "к": 10**3, "m": 10**6, "м": 10**6}
_DRESSED = re.compile(
    rf"(?:{CURRENCY} *)*(?P<sign>[+-]?)(?:{CURRENCY} *)?"
    r"(?P<digits>(?:[0-9]|(?<!\w)\.)(?:.*[0-9])?\.??)"
    rf"(?:[.,:][-–])? ?(?P<multiple>{MULTIPLIER}\b|)(?: *{CURRENCY})*",
    re.I,
)
_PLAIN = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?|[0-9]+/0*[1-9][0-9]*")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[ ',.])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<decimals>[0-9]+))?"
)
_LAKHS = re.compile(r"[1-9][0-9]?(,[0-9]{2})+,[0-9]{3}(\.[0-9]+)?")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+")
_LONGEST_TEXT = 200
TYPOGRAPHY = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u2009": " ", "’": "'", "−": "-"})


def parse_number(text: str) -> Fraction:
    """One number. A comma before exactly three digits groups thousands; a lone point never does.

    >>> [str(parse_number(n)) for n in ("2'500", "2,500", "1 234,50 €", "75/2", "2,5", "12.5k")]
    ['2500', '2500', '2469/2', '75/2', '5/2', '12500']
    """
    if sum(c.isdigit() for c in text) > MAX_DIGITS:
        raise InputError(f"{quoted(text)} has more than {MAX_DIGITS} digits")
    plain = text.translate(TYPOGRAPHY).strip()
    dressed = _DRESSED.fullmatch(plain) if len(plain) <= _LONGEST_TEXT else None
    number = _digits(dressed["digits"], text) if dressed else None
    if dressed is None or number is None:
        raise InputError(f"{quoted(text)} is not a number; write it like 2500, 2.5 or 75/2")
    number *= _MULTIPLES[dressed["multiple"].lower()]
    return _within_limit(-number if dressed["sign"] == "-" else number, text)


def _digits(digits: str, text: str) -> Fraction | None:
    if _PLAIN.fullmatch(digits):
        return Fraction(digits)
    if grouped := _GROUPED.fullmatch(digits):
        return Fraction(re.sub(r"\D", "", grouped["whole"]) + "." + (grouped["decimals"] or "0"))
    if _LAKHS.fullmatch(digits):
        return Fraction(digits.replace(",", ""))
    if re.fullmatch(r"[1-9][0-9]{3,},[0-9]{3}", digits):
        raise InputError(
            f"the comma in {quoted(text)} is ambiguous: "
            f"write {digits.replace(',', '')} or {digits.replace(',', '.')}"
        )
    return Fraction(digits.replace(",", ".")) if _DECIMAL_COMMA.fullmatch(digits) else None


def is_number(text: str) -> bool:
    try:
        parse_number(text)
    except InputError:
        return False
    return True


def exact_number(value: object) -> Fraction:
    """A JSON or Python value as the fraction that its digits say: 0.1 is 1/10."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | str):
        raise InputError("must be a number")
    return parse_number(str(value))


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
