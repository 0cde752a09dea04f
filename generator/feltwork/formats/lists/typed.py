"""A list on one line: where one entry ends and the next begins."""

import re
from fractions import Fraction

from ..errors import InputError, quoted
from ..numbers import CURRENCY, TYPOGRAPHY, is_number, parse_number
from .amounts import UNIT, is_amount, read_numbers, written

_SIGN = "[$€£¥₹₽]"
# From the clearest down. A comma or a space alone may also belong to a number.
_CLEAR_SEPARATORS = (
    r"\s*[;|\t\n][;\s]*",
    r" *, +| +,",
    rf",(?={_SIGN})|(?<={_SIGN}|%),(?!$)",
    r" +[/-] +",
)
# $500,300,200 and $70,30 are lists, though each could be read as one number.
_MONEY_LIST = re.compile(r"(?<![\d,. ])\d{3}([, ][1-9]\d\d)+\D*$|^[$£]\d+,\d\d?$")
_LOOSE_PART = re.compile(rf"(?<=\d) (?=(?:{UNIT}|{CURRENCY})(?: |,|$))| ?(?=[x×*] ?\d)", re.I)


def split_entries(text: str) -> list[str]:
    """The entries of a typed list, each as it was written.

    >>> [split_entries(text) for text in ("100,13", "5,000 3,000", "480,75 €", "50/30/20")]
    [['100', '13'], ['5,000', '3,000'], ['480,75 €'], ['50', '30', '20']]
    """
    text = re.sub(" +", " ", text.translate(TYPOGRAPHY)).strip().strip(",;|")
    if not text:
        raise InputError("is empty; write numbers like 5000,3000,2000")
    for separator in _CLEAR_SEPARATORS:
        if re.search(separator, text):
            return [entry.strip(', "') for entry in re.split(separator, text)]
    if re.search(CURRENCY, text, re.I) and is_number(text) and not _MONEY_LIST.search(text):
        return [text]
    if re.fullmatch(r"[\d.]+%?(([/-])[\d.]+%?)(\2[\d.]+%?)+|[\d.]+%?[/-][\d.]+%", text):
        return re.split("[/-]", text)
    return _by_commas_or_spaces(re.sub(r"(?<=[x×*]) (?=\d)", "", _LOOSE_PART.sub("", text)))


def _by_commas_or_spaces(text: str) -> list[str]:
    splits = [text.split(mark) for mark in ", " if mark in text] or [[text]]
    sound = [pieces for pieces in splits if all(map(is_amount, pieces))]
    # A piece such as "000" is the tail of a grouped number, not a number of its own.
    readings = [p for p in sound if len(p) == 1 or not any(re.match("0[0-9]", one) for one in p)]
    if len(readings) == 1 or not sound:
        return (readings or splits)[0]
    if not readings and is_number(text):
        return [text]
    both = " or ".join(quoted("; ".join(pieces)) for pieces in readings)
    raise InputError(
        f"{quoted(text)} is ambiguous: "
        + (f"it is {both}" if both else "its commas or spaces may group digits or part numbers")
        + "; put a semicolon between the numbers"
    )


def parse_numbers(text: str) -> tuple[Fraction, ...]:
    """A few plain numbers, such as the straddles."""
    return tuple(map(parse_number, split_entries(text)))


def parse_blinds(text: str) -> tuple[Fraction, ...]:
    """Blinds as a lobby writes them, or as a list.

    >>> [list(map(str, parse_blinds(text))) for text in ("2/5", "0,5/1", "1k/2k", "1/2,1")]
    [['2', '5'], ['1/2', '1'], ['1000', '2000'], ['1/2', '1']]
    """
    sides = re.split("[/–-]", text)
    if len(sides) < 2 or not all(map(is_number, sides)):
        return parse_numbers(text)
    if len(sides) > 2 and not re.search("[,; ]", text.strip()):
        raise InputError(
            f"the third amount of {quoted(text)} may be an ante or a straddle; give it separately"
        )
    listed = [written(entry).number for entry in re.split(r"[,; ]+", text.strip())]
    if len(listed) == 2 and all(map(is_number, listed)):
        small, big = map(parse_number, listed)
        if len(sides) > 2 or small < big <= 4 * small:
            return small, big
    is_round = "." not in sides[0] and sides[1].strip().endswith(".000")  # 500/1.000
    return tuple(read_numbers([side.strip() for side in sides], typed=is_round)[0])
