"""The words of a rule: its text as tokens, each the longest phrase that is known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from fractions import Fraction
from functools import cache
from itertools import product
from operator import attrgetter

from ....cards.ranges import parse_range
from ....formats.errors import InputError, quoted

EXAMPLE = '"on rainbow flops bet 33% with top pair or better and draws, and check the rest"'


class Part(Enum):
    """Parts of speech."""

    VERB = auto()
    SIZE = auto()  # as a spot writes one, or "small" or "big"
    SHARE = auto()  # of the time, as a fraction
    FLOPS = auto()  # the words between "on" and "flops"
    HAND = auto()  # a name in flop_hands
    RANGE = auto()
    ANY_HAND = auto()
    SUFFIX = auto()  # or better, or worse
    PREFIX = auto()  # better than, worse than, at least
    WITH = auto()
    WITHOUT = auto()
    EXCEPT = auto()
    AND = auto()
    COMMA = auto()
    OTHERWISE = auto()
    STOP = auto()
    FILLER = auto()


@dataclass(frozen=True)
class Token:
    part: Part
    meaning: str
    start: int
    end: int


_LETTERS = {
    Part.VERB: "V",
    Part.SIZE: "S",
    Part.SHARE: "%",
    Part.FLOPS: "F",
    Part.HAND: "h",
    Part.RANGE: "h",
    Part.ANY_HAND: "*",
    Part.SUFFIX: ">",
    Part.PREFIX: "<",
    Part.WITH: "w",
    Part.WITHOUT: "n",
    Part.EXCEPT: "X",
    Part.AND: "&",
    Part.COMMA: ",",
    Part.OTHERWISE: "O",
}


def letters(words: Sequence[Token]) -> str:
    """A letter for each word of a sentence, for patterns to match.

    >>> letters(tokens("bet small with sets or draws, and check the rest"))
    'VSwh|h,&V*'
    """
    return "".join(
        "|" if (word.part, word.meaning) == (Part.AND, "or") else _LETTERS[word.part]
        for word in words
    )


def said(words: Sequence[Token], text: str) -> str:
    """Some words as they were written, for a message."""
    return quoted(text[words[0].start : words[-1].end])


_KICKER = r"top pairs?,? (with )?(an? |the )?{} kickers?"
# In a phrase, a space stands for any spaces or hyphens, or for none.
_HANDS = {
    "no pair": r"no pairs?(?! or\b(?! (better|stronger|worse)))|unpaired|high cards?",
    "king high": r"k(ing)? highs?",
    "ace high": r"a(ce)? highs?",
    "one pair": r"(one )?pairs?",
    "any pair": r"(any|every|all) pairs?|made hands?",
    "an underpair": r"under pairs?",
    "bottom pair": r"(bottom|third|3rd) pairs?",
    "second pair": r"(second|2nd|middle|mid) pairs?",
    "top pair": r"top pairs?|tp",
    "top pair with a weak kicker": _KICKER.format("(weak|bad)") + "|weak top pairs?|tpwk",
    "top pair with a good kicker": _KICKER.format("(good|strong)") + "|strong top pairs?|tpgk",
    "top pair with the top kicker": _KICKER.format("top") + "|tptk",
    "an overpair": r"over pairs?",
    "two pair": r"(two|2) pairs?",
    "trips": r"trips",
    "a set": r"sets?",
    "three of a kind": r"three of a kind",
    "a straight": r"straights?",
    "a flush": r"flush(es)?",
    "a full house": r"full houses?|boats?",
    "quads": r"quads|four of a kind",
    "a straight flush": r"straight flush(es)?",
    "a pocket pair": r"pocket pairs?",
    "a middle pocket pair": r"middle pocket pairs?",
    "two overcards": r"(two |2 )?over cards|(two |2 )?overs",
    "an overcard": r"(one )?over card",
    "a draw": r"draws?|gut shots? (or better|\+)|flush (or|/) straight draws?"
    r"|straight (or|/) flush draws?|flush (and|&) straight draws|straight (and|&) flush draws",
    "a strong draw": r"(strong|good) draws?",
    "a combo draw": r"combo draws?",
    "a flush draw": r"flush draws?|fds?",
    "the nut flush draw": r"nut flush draws?|nfds?",
    "a backdoor flush draw": r"back door flush( draws?)?|bdfds?",
    "a straight draw": r"straight draws?",
    "an open-ender": r"open enders?|open ended( straight)?( draws?)?|oesds?",
    "a gutshot": r"gut shots?( straight)?( draws?)?",
    "air": r"air",
}
_PHRASES: dict[Part, dict[str, str]] = {
    Part.VERB: {
        "bet": r"(c |continuation |range |donk |value )?bet(s|ting)?|leads?|donks?|stabs?",
        "check": r"(range )?check(s|ing)?( back| behind)?|(never|don['’]?t|do not) (c )?bet",
        "call": r"(check )?call(s|ing)?",
        "raise": r"(check |re )?rais(es?|ing)",
        "fold": r"(check )?fold(s|ing)?",
        "jam": r"jams?|shoves?|(go|move) all in",
    },
    Part.SIZE: {
        "100%": r"(full )?pot( sized?)?",
        "a": r"all in",
        "small": r"small",
        "big": r"big|large",
    },
    Part.SHARE: {"1/2": r"half the(?! (pot|size))"},
    Part.FLOPS: {"other": r"on the rest|elsewhere|everywhere else"},
    Part.HAND: _HANDS,
    Part.ANY_HAND: {
        "": r"(every|any)thing( else)?|any two( cards)?|(whole |entire |full )?range|rest"
        r"|others?|remainder"
    },
    Part.SUFFIX: {"or better": r"(or|and) (better|stronger)|\+", "or worse": r"(or|and) worse"},
    Part.PREFIX: {
        "better than": r"(better|stronger) than|above",
        "worse than": r"(worse|weaker|less) than|below",
        "or better": r"at least",
    },
    Part.WITH: {"": r"with|holding|(if|when) (i|we|you) (have|hold)|that (has|have)"},
    Part.WITHOUT: {"": r"without|(with|and) no(?! pair)|no"},
    Part.EXCEPT: {"": r"but|except( for| with)?|but not|apart from|other than"},
    Part.AND: {"and": r"and|&", "or": r"or|/"},
    Part.COMMA: {"": r"[,:]"},
    Part.OTHERWISE: {"": r"otherwise|else"},
    Part.STOP: {".": r"[.!]", ";": r";"},
    Part.FILLER: {
        "": r"an?|the|my|our|your|all|any|every|each|always|just|only|also|then|i|we|you|to|for"
        r"|of|hands?|combos?|size|sizing|for value|as (a )?(semi )?bluffs?|on the flop|(?-i:at)"
        r"|on (all|any|every) (flop|board|texture)s?|[-–—()]"
    },
}
_NUMBER = r"\d{1,4}(?:\.\d{1,4})?"
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5}
_COUNTS = {"two": 2, "three": 3, "four": 4}
_SIGNS = {"¼": "1/4", "⅓": "1/3", "½": "1/2", "⅔": "2/3", "¾": "3/4"}
_AMOUNT = (
    rf"(?:(?P<percent>{_NUMBER}) (?:%|per cent)|(?P<ratio>\d/[1-9]|[{''.join(_SIGNS)}])"
    rf"|(?P<count>one|{'|'.join(_COUNTS)})? (?P<piece>{'|'.join(_FRACTIONS)})s?)"
)
_CARDS = r"[2-9tjqka](?:[2-9tjqkax][so]?|[shdc][2-9tjqka][shdc])"
_PATTERNS = {
    "share": _AMOUNT + r" (?:(?:of )?the time|frequency|of(?! (?:the )?pot)|my|your|our)",
    "pot": _AMOUNT + r"(?: (?:of )?(?:the )?pot(?: sized?)?)?",
    "pots": rf"({_NUMBER}) (?:x|×|times) (?:the )?pot",
    "unit": rf"({_NUMBER}) (x|×|bb|big blinds?)",
    "flops": r"on\s([^.;:]*?)\b(?:flop|board|texture)s?"
    r"|(?:if|when) the (?:flop|board) is\s([^.;:,]*)",
    "range": rf"{_CARDS}(?:\+|[-–]{_CARDS})?",
}
_HINTS = {
    r"dry|wet|static|dynamic": "is a matter of opinion; say rainbow, two-tone, connected or paired",
    r"mostly|often|sometimes|usually|rarely|occasionally|some|most|mix": "needs a number; "
    'say "half the time" or "70% of the time"',
    r"turns?|rivers?|barrel": "is past the flop; a rule covers one decision of the flop",
    r"value|bluffs?|strong|weak|good|bad|medium|marginal|monsters?|nuts|trash|equity": "is a "
    'matter of opinion; name the hands, as in "top pair or better" or "air"',
    r"never|not|don": 'is not understood here; say what to do, as in "call with any pair"',
    r"plus": 'could mean two things; write "top pair or better", or "a pair with a draw"',
    r"overbets?": 'needs a size; say "bet 125%"',
    r"if|when|unless|facing|against|versus|vs": "starts a condition; a rule can ask only about "
    "the hand and the flop, and line says what came before",
    r"b?[\d.]+": 'needs a unit; say "33%", "a third of the pot", "3x" or "5 bb"',
}


def tokens(text: str) -> list[Token]:
    """The words that carry meaning.

    >>> [token.meaning for token in tokens("C-bet a third of the pot with TPTK+")]
    ['bet', '100/3%', '', 'top pair with the top kicker', 'or better']
    """
    found, at, text = [], 0, re.sub(r"\s", " ", text)
    while rest := text[at:].lstrip():
        # Of phrases that are equally long, the first holds.
        token = max(_candidates(text, len(text) - len(rest)), key=attrgetter("end"), default=None)
        if token is None:
            raise unknown_word(rest, _known_words())
        found.append(token)
        at = token.end
    return [token for token in found if token.part is not Part.FILLER]


def unknown_word(rest: str, known: list[str]) -> InputError:
    """The refusal of the words that `rest` starts with."""
    words = re.findall(r"\d+\.\d+|\w+", rest)[:3] if rest[0].isalnum() else [rest[0]]
    for word, (pattern, hint) in product(words if words[0] == "on" else words[:1], _HINTS.items()):
        if re.fullmatch(pattern, word.lower()):
            return InputError(f"{quoted(word)} {hint}")
    for said in (" ".join(words[:2]), words[0]):
        if len(said) > 2 and (
            close := get_close_matches(said[:40].lower(), known, n=1, cutoff=0.8)
        ):
            return InputError(f'{quoted(said)} is not understood; did you mean "{close[0]}"?')
    return InputError(f"{quoted(words[0])} is not understood; a rule reads like {EXAMPLE}")


def _known_words() -> list[str]:
    hands = [re.sub(r"^(an?|the) ", "", name) for name in _HANDS]
    return [*hands, *_PHRASES[Part.VERB], "everything", "otherwise", "except", "with", "rest"]


@cache
def phrase(pattern: str) -> re.Pattern[str]:
    """A match may not end inside a word."""
    spaced = pattern.replace(" ", r"[\s-]*")
    return re.compile(rf"(?:{spaced})(?:(?<!\w)|(?!\w))", re.IGNORECASE | re.ASCII)


def _candidates(text: str, at: int) -> Iterator[Token]:
    for part, meanings in _PHRASES.items():
        for meaning, pattern in meanings.items():
            for choice in _choices(pattern):
                if match := phrase(choice).match(text, at):
                    yield Token(part, meaning, at, match.end())
    for name, pattern in _PATTERNS.items():
        if match := phrase(pattern).match(text, at):
            yield Token(*_meaning(name, match), at, match.end())


@cache
def _choices(pattern: str) -> list[str]:
    """A pattern's outermost alternatives: left to itself, `re` takes the first, not the longest."""
    return re.split(r"\|(?![^(]*\))", pattern)


def _meaning(name: str, match: re.Match[str]) -> tuple[Part, str]:
    match name:
        case "share":
            return Part.SHARE, str(_amount(match))
        case "pot":
            return Part.SIZE, f"{100 * _amount(match)}%"
        case "pots":
            return Part.SIZE, f"{100 * Fraction(match[1])}%"
        case "unit":
            return Part.SIZE, match[1] + ("x" if len(match[2]) == 1 else "bb")
        case "flops":
            return Part.FLOPS, match[1] or match[2] or ""
    parse_range(match[0])
    return Part.RANGE, match[0]


def _amount(match: re.Match[str]) -> Fraction:
    if match["percent"]:
        return Fraction(match["percent"]) / 100
    if match["ratio"]:
        return Fraction(_SIGNS.get(match["ratio"], match["ratio"]))
    count = _COUNTS.get((match["count"] or "").lower(), 1)
    return Fraction(count, _FRACTIONS[match["piece"].lower()])
