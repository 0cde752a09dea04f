"""The spots that decisions are grouped by, and a player's words for what is done in them."""

from ...solver.preflop.solution import Point
from ...table.state import State, Street

SPOTS = {
    "open-early": "First in, before the cutoff",
    "open-late": "First in, from the cutoff or the button",
    "open-small-blind": "First in, from the small blind",
    "limped": "In a limped pot, before the flop",
    "defend-in-position": "In position, facing an open",
    "defend-small-blind": "In the small blind, facing an open",
    "defend-big-blind": "In the big blind, facing an open",
    "three-bet": "Facing a 3-bet",
    "four-bet": "Facing a 4-bet",
    "all-in": "Facing an all-in before the flop",
    "flop-c-bet": "On the flop, as the preflop raiser",
    "flop-bet": "On the flop, without the initiative",
    "flop-defend": "On the flop, facing a bet",
    "turn-bet": "On the turn, with no bet to face",
    "turn-defend": "On the turn, facing a bet",
    "river-bet": "On the river, with no bet to face",
    "river-defend": "On the river, facing a bet",
}

_BLINDS = {"SB": "small-blind", "BB": "big-blind"}
_VERBS = {"f": "fold", "x": "check", "c": "call", "b": "bet", "r": "raise", "a": "go all-in"}
# By the first word of a spot's key.
_OWN_VERBS = {
    "open": {"c": "limp", "r": "open"},
    "defend": {"r": "3-bet", "a": "3-bet all-in"},
    "three": {"r": "4-bet", "a": "4-bet all-in"},
    "four": {"r": "5-bet", "a": "5-bet all-in"},
}


def preflop_spot(point: Point) -> str:
    raises = [token for token in point.path if token[0] in "ra"]
    if "a" in raises:
        return "all-in"
    if len(raises) > 1:
        return "three-bet" if len(raises) == 2 else "four-bet"
    if next((token for token in point.path if token != "f"), "") == "c":
        return "limped"
    if raises:
        return f"defend-{_BLINDS.get(point.seat, 'in-position')}"
    return f"open-{_BLINDS.get(point.seat, 'late' if point.seat in ('CO', 'BTN') else 'early')}"


def postflop_spot(state: State, is_raiser: bool) -> str:
    if state.to_call:
        return f"{state.street.label}-defend"
    return (
        "flop-c-bet" if is_raiser and state.street is Street.FLOP else f"{state.street.label}-bet"
    )


def verb(spot: str, token: str) -> str:
    """
    >>> verb("defend-big-blind", "r11"), verb("open-small-blind", "c"), verb("river-defend", "r9")
    ('3-bet', 'limp', 'raise')
    """
    return _OWN_VERBS.get(spot.partition("-")[0], {}).get(token[0], _VERBS[token[0]])


def fault_words(spot: str, played: str, better: str) -> str:
    """
    >>> fault_words("defend-big-blind", "c", "r"), fault_words("river-bet", "b", "b")
    ('you call with hands that should 3-bet', 'you bet the wrong size')
    """
    if played == better:
        return f"you {verb(spot, played)} the wrong size"
    hands = "hands" if played in "fx" else "with hands"
    return f"you {verb(spot, played)} {hands} that should {verb(spot, better)}"
