"""Rewrite the text of a rule, pass by pass, until nothing but symbols is left.

A symbol is a letter for its part of speech, and a meaning:

    V verb   S size   % frequency   F flops   H hands   * any hand   > suffix   < prefix
    W with   N without   X except, but   & and, or   , comma   O otherwise   . stop   ; semicolon
"""

import re
from collections.abc import Callable
from fractions import Fraction

Symbol = tuple[str, str]

_FIRST_MARK = 0xE000  # symbols stand in the text as characters of private use
_NUMBER = r"\d+(?:\.\d+)?"
_PIECES = {"half": 2, "third": 3, "quarter": 4, "fifth": 5}
_AMOUNT = (
    rf"({_NUMBER} (?:%|per cent)|\d/\d|[¼⅓½⅔¾]|(?:one|two|three|four)? (?:{'|'.join(_PIECES)})s?)"
)
_HAND = (
    r"(?!(?-i:at)\b(?![+]|[-–][2-9tjqka]{2}))[2-9tjqka](?:[2-9tjqkax][so]?|[shdc][2-9tjqka][shdc])"
)
_TOP = r"top pairs?,? (with )?(an? |the )?"


def _amount(words: str) -> Fraction:
    words = words.lower().strip(" -")
    if percent := re.fullmatch(rf"({_NUMBER})[^\d/]+", words):
        return Fraction(percent[1]) / 100
    if piece := next((_PIECES[name] for name in _PIECES if name in words), 0):
        return Fraction({"two": 2, "thr": 3, "fou": 4}.get(words[:3], 1), piece)
    return Fraction({"¼": "1/4", "⅓": "1/3", "½": "1/2", "⅔": "2/3", "¾": "3/4"}.get(words, words))


# In order: a phrase comes before any that is a part of it. A space is any spaces or hyphens.
_PASSES: list[tuple[str, str, str | Callable[[re.Match[str]], str]]] = [
    (r"on the flop|on (all|any|every) (flop|board|texture)s?", "", ""),
    (r"on the rest|elsewhere|everywhere else", "F", "other"),
    (r"on\s([^.;:]*?)\b(flop|board|texture)s?", "F", lambda match: match[1]),
    (r"(?:if|when) the (?:flop|board) is\s([^.;:,]*)", "F", lambda match: match[1]),
    (_TOP + r"(weak|bad) kickers?|weak top pairs?|tpwk", "H", "top pair with a weak kicker"),
    (_TOP + r"(good|strong) kickers?|strong top pairs?|tpgk", "H", "top pair with a good kicker"),
    (_TOP + r"top kickers?|tptk", "H", "top pair with the top kicker"),
    (r"top pairs?|tp", "H", "top pair"),
    (r"middle pocket pairs?", "H", "a middle pocket pair"),
    (r"pocket pairs?", "H", "a pocket pair"),
    (r"over pairs?", "H", "an overpair"),
    (r"under pairs?", "H", "an underpair"),
    (r"(second|2nd|mid|middle) pairs?", "H", "second pair"),
    (r"(third|3rd|bottom) pairs?", "H", "bottom pair"),
    (r"(two|2) pairs?", "H", "two pair"),
    (r"no(?= pairs? or\b(?! (better|stronger|worse)))", "N", ""),
    (r"no pairs?|unpaired|high cards?", "H", "no pair"),
    (r"(all|any|every) pairs?|made hands?", "H", "any pair"),
    (r"(one )?pairs?", "H", "one pair"),
    (r"(ace|a) highs?", "H", "ace high"),
    (r"(king|k) highs?", "H", "king high"),
    (r"(two |2 )?over cards|(two |2 )?overs", "H", "two overcards"),
    (r"(one )?over card", "H", "an overcard"),
    (r"gut shots? (or better|\+)", "H", "a draw"),
    (r"gut shots?( straight)?( draws?)?", "H", "a gutshot"),
    (r"open ended( straight)?( draws?)?|open enders?|oesds?", "H", "an open-ender"),
    (r"back door flush( draws?)?|bdfds?", "H", "a backdoor flush draw"),
    (r"nut flush draws?|nfds?", "H", "the nut flush draw"),
    (r"straight flush(es)?", "H", "a straight flush"),
    (r"(flush (or|/) straight|straight (or|/) flush) draws?", "H", "a draw"),
    (r"(flush (and|&) straight|straight (and|&) flush) draws", "H", "a draw"),
    (r"flush draws?|fds?", "H", "a flush draw"),
    (r"straight draws?", "H", "a straight draw"),
    (r"combo draws?", "H", "a combo draw"),
    (r"(good|strong) draws?", "H", "a strong draw"),
    (r"draws?", "H", "a draw"),
    (r"flush(es)?", "H", "a flush"),
    (r"straights?", "H", "a straight"),
    (r"full houses?|boats?", "H", "a full house"),
    (r"quads|four of a kind", "H", "quads"),
    (r"three of a kind", "H", "three of a kind"),
    (r"sets?", "H", "a set"),
    (r"trips|air", "H", lambda match: match[0].lower()),
    (r"(never|don['’]?t|do not) (c )?bet", "V", "x"),
    (r"(check |re )?rais(es?|ing)", "V", "wager"),
    (r"(check )?call(s|ing)?", "V", "c"),
    (r"(check )?fold(s|ing)?", "V", "f"),
    (r"(range )?check(s|ing)?( back| behind)?", "V", "x"),
    (r"(for|as( a)?( semi)?) (value|bluffs?)", "", ""),
    (r"((c|continuation|range|donk|value) )?bet(s|ting)?|(lead|donk|stab)s?", "V", "wager"),
    (r"jams?|shoves?|(go|move) all in", "V", "a"),
    (rf"({_NUMBER}) (x|×|times) (the )?pot", "S", lambda match: f"{100 * Fraction(match[1])}%"),
    (rf"({_NUMBER}) (x|×)", "S", lambda match: match[1] + "x"),
    (rf"({_NUMBER}) (bb|big blinds?)", "S", lambda match: match[1] + "bb"),
    (_AMOUNT + r" (of )?(the )?pot( sized?)?", "S", lambda match: f"{100 * _amount(match[1])}%"),
    (_AMOUNT + r" ((of )?the time|frequency|of|my|y?our)", "%", lambda m: str(_amount(m[1]))),
    (r"half the(?! size)", "%", "1/2"),
    (_AMOUNT, "S", lambda match: f"{100 * _amount(match[1])}%"),
    (r"(full )?pot( sized?)?", "S", "100%"),
    (r"all in", "S", "a"),
    (r"small", "S", "small"),
    (r"big|large", "S", "big"),
    (r"at least", "<", "or better"),
    (rf"{_HAND}(\+|[-–]{_HAND})?", "H", lambda match: "=" + match[0]),
    (r"(or|and) (better|stronger)|\+", ">", "or better"),
    (r"(or|and) worse", ">", "or worse"),
    (r"(better|stronger) than|above", "<", "better than"),
    (r"(worse|weaker|less) than|below", "<", "worse than"),
    (r"except( for| with)?|but( not)?|apart from|other than", "X", ""),
    (r"(every|any)thing( else)?|any two( cards)?|((whole|entire|full) )?range", "*", ""),
    (r"rest|others?|remainder", "*", ""),
    (r"without|((with|and) )?no", "N", ""),
    (r"with|holding|(if|when) (i|we|you) (have|hold)|that (has|have)", "W", ""),
    (r"otherwise|else", "O", ""),
    (r"and|&", "&", "and"),
    (r"or|/", "&", "or"),
    (r"[,:]", ",", ""),
    (r"[.!]", ".", ""),
    (r";", ";", ""),
    (r"an?|at|the|my|y?our|all|any|every|each|always|just|only|also|then|i|we|you|to|for", "", ""),
    (r"of|hands?|combos?|size|sizing|[-–—()]", "", ""),
]


def whole_words(pattern: str) -> re.Pattern[str]:
    edge = r"(?:(?<!\w)|(?!\w))"
    return re.compile(edge + "(?:" + pattern.replace(" ", r"[\s-]*") + ")" + edge, re.IGNORECASE)


def symbols(text: str) -> list[Symbol]:
    """
    >>> symbols("Bet half the pot with sets+")
    [('V', 'wager'), ('S', '50%'), ('W', ''), ('H', 'a set'), ('>', 'or better')]
    """
    found: list[Symbol] = []
    for pattern, letter, meaning in _PASSES:
        for match in reversed(list(whole_words(pattern).finditer(text))):
            mark = chr(_FIRST_MARK + len(found))
            found.append((letter, meaning if isinstance(meaning, str) else meaning(match)))
            text = text[: match.start()] + mark + text[match.end() :]
    if unread := re.search(r"[^\s\ue000-\uf8ff]+", text):
        raise ValueError(f'"{unread[0]}" is no word of a rule')
    in_order = (found[ord(mark) - _FIRST_MARK] for mark in "".join(text.split()))
    return [symbol for symbol in in_order if symbol[0]]
