"""A rule of thumb: its text as clauses, and the strategy that they come to on a flop."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from ....cards.deck import COMBOS
from ....formats.errors import InputError, quoted
from ....formats.numbers import rounded_text
from ....solver.flops import Flop
from ....solver.postflop.game import Floats
from ....table.sizes import parse_size
from ....table.state import Action
from ....tree.builder import Node
from ...parts.flop_hands import flop_hands
from .clause_ends import pieces
from .conditions import Flops, Hands, read_flops, read_hands
from .doubts import refuse_doubts
from .words import Part, Token, tokens

MAX_CLAUSES = 40
# "A third of the pot" is the tree's 33%, and "two thirds" its 65%.
NEAR = Fraction(2, 100)
_THE_REST = re.compile(r"(?<!on the )\brest\b|thing else|otherwise|remainder", re.IGNORECASE)
_ABOUT_THE_ACTION = (Part.VERB, Part.SIZE, Part.SHARE, Part.FLOPS, Part.OTHERWISE)


@dataclass(frozen=True)
class Clause:
    words: str | None  # as written; None for the check that a rule leaves unsaid
    flops: Flops | None
    hands: Hands
    share: Fraction  # of the time
    token: str

    @property
    def takes_all(self) -> bool:
        return self.hands == Hands() and self.share == 1


def read_rule(text: str, decision: Node) -> list[Clause]:
    """The clauses, in the order in which they apply."""
    clauses: list[Clause] = []
    scope: Flops | None = None  # flops named before a verb hold for the clauses that follow
    for joint, words in pieces(tokens(text), text):
        said = text[words[0].start : words[-1].end]
        if joint == "." or (joint != "but" and clauses[-1].takes_all):
            scope = None
        try:
            clause = _clause(words, text, decision, [c.flops for c in clauses if c.flops])
            parts = [word.part for word in words]
            verb = parts.index(Part.VERB)
            if Part.FLOPS in parts[:verb]:
                scope = clause.flops
            clause = replace(clause, words=said, flops=clause.flops or scope)
            if clauses:
                _refuse_loose_ends(clauses[-1], clause, joint, words[verb])
                _refuse_unclear_rest(clauses, clause)
        except InputError as error:
            raise InputError(f"in {quoted(said)}: {error.cause}") from None
        clauses.insert(len(clauses) - (joint == "but"), clause)
    if not 1 <= len(clauses) <= MAX_CLAUSES:
        raise InputError(f'must have 1 to {MAX_CLAUSES} clauses, such as "bet everything"')
    clauses.sort(key=lambda clause: (clause.flops is None, not clause.hands.choices))
    return [_with_flops_left(clause, clauses) for clause in clauses]


def _refuse_loose_ends(before: Clause, clause: Clause, joint: str, verb: Token) -> None:
    """A clause that leans on the one before it must not leave open how much of it holds."""
    has_own_verb = verb.end > verb.start
    if not clause.hands.choices or (has_own_verb and joint != "but"):
        return
    if (before.flops and not clause.flops) or (
        clause.flops and not before.flops and before.hands.choices and not has_own_verb
    ):
        raise InputError(
            "the flops could hold for this clause and the one before it, or for one alone; "
            "name them before the first action for both, or else write two sentences"
        )
    if not has_own_verb and clause.share < 1 and before.hands.exceptions:
        raise InputError(
            "could be more hands to play so, or more exceptions; give it an action of its own"
        )


def _refuse_unclear_rest(earlier: Sequence[Clause], clause: Clause) -> None:
    """In "bet sets, check the rest on low flops", the clause about flops would take the sets."""
    is_first_there = clause.flops and all(each.flops != clause.flops for each in earlier)
    is_rest = not clause.hands.choices and _THE_REST.search(clause.words or "")
    if is_first_there and is_rest and any(c.hands.choices and not c.flops for c in earlier):
        raise InputError(
            "could take every hand on those flops, or only those not named before; "
            'write "everything", or "everything except" and those hands'
        )


def _with_flops_left(clause: Clause, clauses: Sequence[Clause]) -> Clause:
    """After "bet everything on rainbow flops", "check air" is told as being about other flops."""
    taken = [each.flops for each in clauses if each.flops and each.takes_all]
    if clause.flops or not clause.hands.choices or not taken:
        return clause
    if len(taken) > 1 and any(flops.negated for flops in taken):
        return clause
    choices = tuple(dict.fromkeys(choice for flops in taken for choice in flops.choices))
    return replace(clause, flops=Flops(choices, not taken[0].negated))


def _clause(words: list[Token], text: str, decision: Node, earlier: list[Flops]) -> Clause:
    verb, size, share, flops = (_only(words, part) for part in _ABOUT_THE_ACTION[:4])
    if verb is None:
        raise InputError("has no action; say bet, check, call, raise, fold or jam")
    match words[words.index(verb) + 1 :]:
        case [Token(Part.RANGE, _, start, end), Token(Part.WITH), *_] if text[start:end].isdigit():
            digits = text[start:end]
            raise InputError(f'{digits} could be a size or a hand; for a size, write "{digits}%"')
    refuse_doubts(words, text)
    chosen = read_flops(flops.meaning, earlier) if flops else None
    if chosen and flops and (at := words.index(flops)) and words[at - 1].part is Part.EXCEPT:
        chosen, words = replace(chosen, negated=not chosen.negated), words[: at - 1] + words[at:]
    hands = read_hands([word for word in words if word.part not in _ABOUT_THE_ACTION], text)
    often = Fraction(share.meaning) if share else Fraction(1)
    if not 0 < often <= 1:
        raise InputError("must hold more than 0% of the time, and at most 100%")
    action = _action(decision, verb.meaning, size.meaning if size else "")
    return Clause(None, chosen, hands, often, action.token)


def _only(words: Sequence[Token], part: Part) -> Token | None:
    found = [word for word in words if word.part is part]
    if len(found) > 1:
        name = {Part.SIZE: "sizes", Part.SHARE: "frequencies"}.get(part, "kinds of flop")
        raise InputError(f"gives two {name}; make a clause for each")
    return found[0] if found else None


def _action(node: Node, verb: str, size: str) -> Action:
    offered = {action.token: action for action in node.actions}
    wagers = [action for action in node.actions if action.is_wager]
    facing = bool(node.state.to_call)
    verbs = ["fold", "call"] if facing else ["check"]
    verbs += ["raise" if facing else "bet", "jam"] if wagers else []
    if verb not in verbs:
        raise InputError(f"cannot {verb} at this decision; the choices are {_menu(node)}")
    if verb in ("fold", "call", "check", "jam") and size not in ("", "a" * (verb == "jam")):
        raise InputError(f"a {verb} has no size")
    if token := {"fold": "f", "call": "c", "check": "x"}.get(verb):
        return offered[token]
    fitting = _fitting(node, wagers, "a" if verb == "jam" else size)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise InputError(f"needs a size; the choices are {_menu(node)}")
    cause = f"the tree has no such size here; the choices are {_menu(node)}"
    raise InputError(f"{cause}. Use one of them, or add it to spot.sizes.flop")


def _fitting(node: Node, wagers: list[Action], size: str) -> list[Action]:
    state = node.state
    sized = [action for action in wagers if action.token != "a"] or wagers
    if not size:
        return sized
    if size in ("small", "big"):
        action = sized[0 if size == "small" else -1]
        is_small = 2 * action.to <= state.pot
        return [action] if state.to_call or is_small == (size == "small") else []
    total = min(parse_size(size).total(state), state.all_in_to)
    nearest = min(wagers, key=lambda action: abs(action.to - total))
    return [nearest] if abs(nearest.to - total) <= NEAR * state.called_pot else []


def _menu(node: Node) -> str:
    def told(action: Action) -> str:
        if plain := {"f": "fold", "c": "call", "x": "check", "a": "jam"}.get(action.token):
            return plain
        percent = rounded_text(100 * (action.to - node.state.top_bet) / node.state.called_pot, 0)
        return f"{'raise' if node.state.to_call else 'bet'} {percent}%"

    return ", ".join(map(told, node.actions))


def parts_taken(clauses: Sequence[Clause], flop: Flop) -> list[Floats]:
    """How much of each combo each clause takes, and last, what none does.

    A clause takes its share of a hand, or as much as the clauses before it have left.
    """
    parts = [np.zeros(len(COMBOS), dtype=np.float64) for _ in range(len(clauses) + 1)]
    holding = [(c, part) for c, part in zip(clauses, parts, strict=False) if _holds(c, flop)]
    for hand in flop_hands(flop.cards):
        left = Fraction(1)
        for clause, part in holding:
            if left and hand in clause.hands:
                part[hand.combo] = taken = min(clause.share, left)
                left -= taken
        parts[-1][hand.combo] = left
    return parts


def is_about(clause: Clause, flop: Flop) -> list[int]:
    """The combos that a clause names on a flop, whether or not it gets them."""
    hands = flop_hands(flop.cards) if _holds(clause, flop) else ()
    return [hand.combo for hand in hands if hand in clause.hands]


def _holds(clause: Clause, flop: Flop) -> bool:
    return clause.flops is None or flop in clause.flops
