"""An answer as a student types it and a spreadsheet saves it, matched with the listed ones."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from string import ascii_lowercase

from ...formats.errors import InputError
from ...formats.numbers import TYPOGRAPHY, parse_number
from .key import Asked, Listed

_LONGEST = 2_000
_ROUNDING = Fraction(1, 2_000_000)  # answers.csv gives six decimals
_MONTH = "jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"\d+[-./ ]+({_MONTH})\w*\.?([-./ ]+\d+)?|({_MONTH})\w*[-./ ]+\d+"
    r"|\d\d?([-./])\d\d?\4(\d\d)?\d\d|\d{4}-\d\d-\d\d|\d\d?\.\d\d?\."
)
_HEDGE = re.compile(r"^([=≈~]|(about|approx\.?|approximately|around|roughly|ca\.?) )\s*")
_UNIT = re.compile(r"\s*(bbs?|big blinds?|blinds?|chips?|combos?|outs?|cards?|[x×])?\.?$")
_PERCENT = re.compile(r"\s*(%|per ?cent|pct|(percentage )?points?)$")
# A spreadsheet saves 3:1 as the time 03:01.
_ODDS = re.compile(r"(.+?) ?(?::|-?to-?) ?(.+?)(?::00)?(?: against| am)?")
_NOTATION = {"f": "fold", "x": "check", "c": "call", "b": "bet", "r": "raise", "a": "all in"}
_SYNONYMS = dict.fromkeys(("allin", "jam", "push", "shove"), "all in") | {"y": "yes", "n": "no"}
_FILLERS = ("to", "bb", "chips", "i", "d", "would", "go")
_SUITS = str.maketrans("♠♥♦♣", "shdc")


def listed_answer(text: str, question: Asked) -> Listed | None:
    """None for a number that is none of those listed. What cannot be read is an InputError."""
    if len(text) > _LONGEST:
        raise InputError("is too long to be an answer")
    text = _plain(text)
    if not question.is_number:
        return _choice(text, question)
    if label := next((a for a in question.answers if _plain(a.label) == text), None):
        return label
    slack = max(question.tolerance, _ROUNDING)
    near = (
        answer
        for value in readings(text, question.unit, question.on_paper)
        for answer in question.answers
        if abs(value - (answer.value or 0)) <= slack
    )
    return next(near, None)


def _plain(text: str) -> str:
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text.translate(TYPOGRAPHY))
    return " ".join(unicodedata.normalize("NFKC", spaced).replace("⁄", "/").casefold().split())


def readings(text: str, unit: str | None, bare_percent: bool = False) -> list[Fraction]:
    """What the text may mean, the likeliest first. Two readings differ a hundredfold or more.

    >>> [str(readings(text, "share")[0]) for text in ("1/4", "25 %", "0,25", "3:1", "25", "1 in 4")]
    ['1/4', '1/4', '1/4', '1/4', '1/4', '1/4']
    >>> [str(value) for value in readings("4.400 chips", "chips")]
    ['22/5', '4400']
    """
    if _DATE.fullmatch(text):
        raise InputError("is a date, which a spreadsheet makes of a fraction; type it as '1/4")
    # Of "1/4 (25%)" the first is taken, and of "20/80 = 25%" the last.
    text = re.sub(r"(?<=.) ?\(.*\)$", "", re.split(r"[=≈]", text)[-1].strip())
    text = _UNIT.sub("", _HEDGE.sub("", text), count=1)
    if (bare := _PERCENT.sub("", text)) != text:
        return [value / 100 for value in _numbers(bare)]
    if unit in ("share", "ratio") and (odds := _ODDS.fullmatch(text)):
        against, for_ = _numbers(odds[1])[0], _numbers(odds[2])[0]
        return [_over(for_, against + for_) if unit == "share" else _over(against, for_)]
    values = _numbers(text)
    if unit != "share":
        return values
    if abs(values[0]) > 1:
        return [value / 100 for value in values] + values
    return values + [value / 100 for value in values if bare_percent and "/" not in text]


def _numbers(text: str) -> list[Fraction]:
    text = re.sub(r"^([-+]?) ?,", r"\g<1>0,", re.sub(r"^[-–] ?", "-", text))
    if re.fullmatch(r"-?\d+(/[1-9]\d*)?", text):
        return [Fraction(text)]  # a key's fraction may be longer than any that a person writes
    if mixed := re.fullmatch(r"(-?)(\d+) (\d+/[1-9]\d*)", text):
        return [int(f"{mixed[1]}1") * (int(mixed[2]) + Fraction(mixed[3]))]
    if len(halves := re.split(r" ?(?:/|÷| in | out of ) ?", text)) == 2:
        return [_over(_numbers(halves[0])[0], _numbers(halves[1])[0])]
    # One mark before three digits may part decimals or thousands.
    if either := re.fullmatch(r"\D?([1-9]\d*)[.,](\d{3})", text):
        small = parse_number(re.sub(",", ".", text))
        return [small, small * 1000] if len(either[1]) <= 3 else [small]
    try:
        return [parse_number(text)]
    except InputError:
        raise InputError("is not a number") from None


def _over(part: Fraction, whole: Fraction) -> Fraction:
    if not whole:
        raise InputError("divides by nothing")
    return part / whole


def _choice(text: str, question: Asked) -> Listed:
    """An answer that names several options is right only if they all are."""
    named = [_option(text, question)]
    if text == _plain(question.right):
        named = [answer for answer in question.answers if answer.right]
    elif named == [None]:
        named = [_option(part.strip(), question) for part in re.split(r" or |/|;|, ", text)]
    found = [answer for answer in named if answer]
    if len(found) < len(named):
        options = ", ".join(answer.label for answer in question.answers)
        raise InputError(f"is not clearly one of: {options}")
    return next((answer for answer in found if not answer.right), found[0])


def _option(text: str, question: Asked) -> Listed | None:
    options = question.answers
    lettered = dict(zip(ascii_lowercase, options, strict=False))
    if exact := [answer for answer in options if _plain(answer.label) == text]:
        return exact[0]
    if (both := re.fullmatch(r"\(?([a-z])[).:] ?(.+)", text)) and both[1] in lettered:
        return lettered[both[1]] if _option(both[2], question) is lettered[both[1]] else None
    words = list(_words(text))
    fitting = [a for a in options if list(_words(a.label)) == words]
    fitting = fitting or [a for a in options if words and [*_words(a.label)][: len(words)] == words]
    by_words = fitting[0] if len(fitting) == 1 else None
    letter = re.fullmatch(r"(\()?([a-z])(?:(\))|\.)?", text)
    if not letter or letter[2] not in lettered:
        return by_words
    # Off a paper, "c" may be the third option or a call.
    is_clear = question.on_paper or letter[3] or by_words in (None, lettered[letter[2]])
    return lettered[letter[2]] if is_clear else None


def _words(text: str) -> Iterator[str | Fraction]:
    """
    >>> list(_words("Raise to 7.5")) == list(_words("r7,50")), list(_words("K♠ 9♥"))
    (True, ['ks9h'])
    """
    text = _plain(text).translate(_SUITS)
    if cards := re.fullmatch(r"(?:(?:[2-9tjqka]|10)[shdc] ?){2,}", text):
        yield cards[0].replace(" ", "").replace("10", "t")
        return
    text = re.sub(r"^[fxcbra](?= ?\d|$)", lambda letter: _NOTATION[letter[0]] + " ", text)
    for word in re.findall(r"(?<!\w)-?\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)*|[^\W\d]+|%", text):
        if word[-1].isdigit():
            try:
                yield parse_number(word)
            except InputError:
                yield word
        elif word not in _FILLERS:
            yield from _SYNONYMS.get(word, word).split()
