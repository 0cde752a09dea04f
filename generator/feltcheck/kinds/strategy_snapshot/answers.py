"""A hand that a snapshot asks about: which choices are right, and the figures of its reason."""

from fractions import Fraction
from typing import Any

from ...audit import ROUNDING, Audit
from ...files.views import fixed
from ...poker.marks import ENGINE_ERROR, first_format_margin, library_margin, right_choices
from ...reading import has_digit
from .lines import Replay
from .values import NEAR

MOVES = {"f": "fold", "x": "check", "c": "call", "b": "bet", "r": "raise", "a": "all-in"}
IN_BIG_BLINDS = ("ev", "rival_ev", "gap", "size_gain", "shift", "prize_shift")
AMOUNTS = ("to", "rival_to")
# The moves that each role may stand for. Any other role is a bet's or a raise's.
ROLES = {
    **dict.fromkeys(("check", "give up", "showdown value"), "x"),
    **dict.fromkeys(("call", "limp", "bluff-catch"), "c"),
    **dict.fromkeys(("draw", "slow play"), "xc"),
    "fold": "f",
    "your choice": "fxcbra",
}


def check_answer(
    audit: Audit,
    key: str,
    turn: Replay,
    derived: dict[str, dict[str, float]],
    errors: dict[str, float],
) -> None:
    """`derived` holds, by token, what was worked out of how each bet fares with the hand."""
    answer, pot = audit.read(key), float(turn.hand.pot / turn.hand.big_blind)
    audit.cannot_check("the names of hands", f"{key}.hand")
    if audit.read("format") == 1:
        margin = first_format_margin(pot / 100, [answer])
        audit.expect(f"{key}.margin", margin, ROUNDING)
        audit.cannot_check("the reasons, which format 1 holds only as words", f"{key}.why")
        return
    margin = library_margin(answer["ev"], errors) if errors else ENGINE_ERROR * pot
    audit.expect(f"{key}.margin", margin, ROUNDING)
    audit.expect(f"{key}.right", right_choices(answer["ev"], answer["margin"]))
    action, shares = answer["compares"][0], answer["share"]
    is_main = shares[action] >= max(shares.values()) - 4 * ROUNDING
    audit.require(is_main, f"{key}.why is not about the action that the hand takes most")
    suits = action[0] in ROLES.get(answer["role"], "bra")
    audit.require(suits, f"{key}.role is not one for {action}")
    _check_figures(audit, key, turn, derived)
    _check_words(audit, key, turn)
    places = (f"{key}.{name}" for name in ("role", "compares", "figures", "wording", "rules"))
    audit.cannot_check(
        "a reason's argument, and those of its figures that rest on a model", *places
    )


def _check_figures(
    audit: Audit, key: str, turn: Replay, derived: dict[str, dict[str, float]]
) -> None:
    answer = audit.read(key)
    evs, compared = answer["ev"], answer["compares"]
    due: dict[str, Any] = {"equity": answer["equity"]}
    for prefix, token in zip(("", "rival_"), compared, strict=False):
        if token in evs:  # a bet that no hand makes is not in the record
            due[f"{prefix}ev"] = evs[token]
        if token[0] in "br":
            due[f"{prefix}to"] = Fraction(token[1:])
            due[f"{prefix}size"] = Fraction(token[1:]) / turn.hand.pot
    if compared[-1] in evs:
        own, other = (_shown(evs[token]) for token in (compared[0], compared[-1]))
        due["gap"] = abs(own - other)
    if price := audit.read(f"results.decisions.{answer['decision']}.price"):
        due |= {"price": price["needs"], "chip_price": Fraction(price["in_chips"])}
    wagers = [token for token in compared if token[0] in "bra"]
    due |= derived.get(wagers[0] if wagers else max(derived, key=evs.get, default=""), {})
    quoted = {name: value for name, value in due.items() if name in answer["figures"]}
    audit.expect(f"{key}.figures", quoted, NEAR)


def _check_words(audit: Audit, key: str, turn: Replay) -> None:
    """The reason is written again from its wording, so it shows no number but its figures."""
    answer, hand = audit.read(key), turn.hand
    moves = MOVES | ({"c": "limp"} if not turn.board and hand.top == hand.big_blind else {})
    words = {name: _in_words(name, figure) for name, figure in answer["figures"].items()}
    words |= {"move": moves[answer["compares"][0][0]]}
    words |= {"rival_move": moves[answer["compares"][-1][0]]}
    text = answer["wording"]
    audit.require(not has_digit(text), f"{key}.wording holds a number that is not a figure")
    audit.require("{move}" in text, f"{key}.wording does not name the hand's action")
    for name, shown in words.items():
        text = text.replace("{" + name + "}", shown)
    audit.expect(f"{key}.why", text[:1].upper() + text[1:])
    audit.recomputed("each reason's words from its figures, and those from the hand's own row")


def _shown(figure: float) -> Fraction:
    return Fraction(fixed(Fraction(str(figure)), 2).replace(",", "").replace("−", "-"))


def _in_words(name: str, figure: float) -> str:
    if name in IN_BIG_BLINDS:
        return f"{float(_shown(figure)):.2f}".replace("-", "−")
    if name in AMOUNTS:
        return f"{float(_shown(figure)):.2f}".rstrip("0").rstrip(".")
    return f"{100 * _shown(figure)}%"
