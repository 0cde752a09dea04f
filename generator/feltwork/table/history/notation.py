"""Amounts, cards and the names of games, as poker sites write them."""

import re
from fractions import Fraction
from functools import lru_cache

from ...cards.deck import CARD_NAMES, parse_cards
from ...formats.errors import InputError
from ...formats.numbers import parse_number

_DIGITS = r"[0-9]+(?:[,.'][0-9]+| [0-9]{3}(?![0-9]))*"
# Any sign beyond ASCII passes for a currency: a euro seldom survives a change of encoding.
_SIGN = r"(?:[$?]|[^\x00-\x7f]{1,3})"
_PLAIN = re.compile(r"[$€£₮]?([0-9]{1,15})(?:\.([0-9]{1,2}))?€?")

AMOUNT = rf"(?:(?:{_SIGN}|Rs\.|R\$|(?-i:[A-Z]{{3}})) ?)?{_DIGITS}(?: ?(?:{_SIGN}|kr\b))?"
CHIPS = rf"(?P<chips>{AMOUNT})"
CARDS = r"\[(?P<cards>[^\[\]]*)\]"

_CARD_OF = {name: card for card, name in enumerate(CARD_NAMES)}
_VARIANT = re.compile(r"(?:6\+|Six Plus|Split|Swap|Double|Showtime) Hold'?em", re.IGNORECASE)
_OTHER_GAME = re.compile(
    rf"{_VARIANT.pattern}|Short ?Deck|Omaha|\bStud\b|Razz|\bDraw\b|Badugi"
    r"|Courchevel|Fusion",
    re.IGNORECASE,
)
_OTHER_LIMIT = re.compile(
    r"Fix(?:ed)? Limit|Pot Limit|Hold'?em Limit|(?<!No )Limit Hold'?em"
    r"|\bPLO|\b[FP]L (?:Texas )?Hold'?em|Holdem P?L\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=1 << 14)
def amount(text: str) -> Fraction:
    """The figure in a text, whatever currency stands beside it.

    >>> [str(amount(text)) for text in ("₮0.10", "Rs. 1,050", "0,38 $", "25 000")]
    ['1/10', '1050', '19/50', '25000']
    """
    if plain := _PLAIN.fullmatch(text):  # nearly all, and far quicker so
        cents = plain[2] or ""
        return Fraction(int(plain[1] + cents), 10 ** len(cents))
    figure = re.fullmatch(rf"[^0-9\\-]*?({_DIGITS})[^0-9-]*", text)
    return parse_number(figure[1] if figure else text)


def local_amount(text: str) -> Fraction:
    """For sites that follow the player's locale, and never write three decimals.

    >>> int(local_amount("74.322 $")), str(local_amount("$0.25"))
    (74322, '1/4')
    """
    return amount(re.sub(r"(?<=[0-9])\.(?=[0-9]{3}(?![0-9]))", "", text))


@lru_cache(maxsize=1 << 14)
def known_cards(text: str) -> tuple[int, ...]:
    """Cards with the rank or the suit first. Hidden ones, such as XX, are left out.

    >>> from ...cards.deck import cards_text
    >>> cards_text(known_cards("Ah, 10♦")), cards_text(known_cards("S10 dQ X"))
    ('AhTd', 'TsQd')
    """
    if len(set(cards := [_CARD_OF.get(name, -1) for name in text.split()]) - {-1}) == len(cards):
        return tuple(cards)
    words = [word for word in re.split(r"[\s,]+", text) if word.strip("Xx?_*")]
    turned = (word[1:] + word[0] if word[0] in "CDHScdhs" else word for word in words)
    return parse_cards(" ".join(turned))


def require_holdem(heading: str, no_limit_holdem: str) -> None:
    """Refuse any other game by its name. `no_limit_holdem` matches the site's words for ours."""
    heading = re.sub("  +", " ", heading)
    if _VARIANT.search(heading) or not re.search(no_limit_holdem, heading, re.IGNORECASE):
        game = _OTHER_GAME.search(heading) or _OTHER_LIMIT.search(heading)
        if game is None:
            raise InputError("the heading does not name the game as no-limit hold'em")
        raise InputError(f"{game[0]} is not no-limit hold'em")
