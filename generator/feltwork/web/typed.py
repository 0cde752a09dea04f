"""An action as a person types it into a box that asks for a size."""

import re

from ..formats.errors import InputError, quoted
from ..table.line import parse_action
from ..table.sizes import Unit, parse_size
from ..table.state import Action, State

_VERB = re.compile(r"(?:re-?raise|raise|bet|open|[2-9]-?bet)s?(?:\s*to\b)?")
_WORDS = {"fold": "f", "check": "x", "call": "c", "limp": "c"} | dict.fromkeys(
    ("all-in", "all in", "allin", "jam", "shove"), "a"
)


def typed_size(text: str) -> str:
    """The size without its verb, or the token of an action that needs no size.

    >>> [typed_size(text) for text in ("Raise to 12", "3-bet 3x", "bet 60 %", "All in", "2.5")]
    ['12', '3x', '60 %', 'a', '2.5']
    """
    words = " ".join(text.lower().split())
    if verb := _VERB.match(words):
        words = words[verb.end() :].strip() or words
    return _WORDS.get(words, words)


def typed_wager(text: str, state: State) -> Action:
    """A legal bet or raise. A refusal names only what the box takes."""
    multiple = ", a multiple of the bet (2.5x)" if state.top_bet else ""
    takes = f"type a share of the pot (60%){multiple} or big blinds (4)"
    try:
        size = parse_size(typed_size(text))
    except InputError:
        raise InputError(f"{quoted(text)} is not a size; {takes}") from None
    if size.unit is Unit.MULTIPLE and not state.top_bet:
        raise InputError(f"nobody has bet, so {size} has nothing to multiply; {takes}")
    action = parse_action(f"{'r' if state.top_bet else 'b'}{size}", state)
    state.act(action)
    return action
