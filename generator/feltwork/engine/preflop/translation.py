"""A line as it was written, put onto a solved preflop tree (F5)."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from ...formats.errors import InputError
from ...formats.numbers import trimmed_text
from ...solver.preflop.solution import Point, Solution
from ...table.line import Played, parse_action, play
from ...table.state import Action, Street


@dataclass(frozen=True)
class Translation:
    point: Point  # where the preflop actions lead in the tree
    played: Played  # the whole line, at the tree's sizes
    notes: tuple[str, ...]  # on each action that was played as another


@lru_cache(maxsize=64)
def translate(solution: Solution, line: str, within: Fraction) -> Translation:
    """A raise that the tree lacks is played as its nearest, if that is `within` a factor of it."""
    point, notes = solution.root, []
    line = line.removesuffix("/")
    played = play(point.state, line)
    if "/" in (words := line.split()):
        raise InputError("the play depends on the cards, so name them in place of /")
    written = [s.action for s in played.steps if s.action and s.before.street is Street.PREFLOP]
    for action in written:
        if point.ending:
            break
        token = _nearest(point, action, within) or point.after(action).path[-1]
        if token != action.token and action.to < point.state.effective_to:
            size = "all-in" if token == "a" else f"a raise to {trimmed_text(Fraction(token[1:]))}"
            notes.append(
                f"The tree has no raise to {trimmed_text(action.to)} for {point.seat}, so it is "
                f"played as the nearest: {size}."
            )
        point = point_at(solution, (*point.path, token))
    rest = words[len(written) :] if len(point.path) == len(written) else []
    while notes and rest and not _can_go_on(point, " ".join(rest)):
        rest.pop()
    if len(point.path) + len(rest) < len(words):
        notes.append("At those sizes the rest of the line cannot be played, so it stops here.")
    if list(point.path) != [action.token for action in written]:
        played = play(solution.root.state, " ".join([*point.path, *rest]))
    return Translation(point, played, tuple(notes))


@lru_cache(maxsize=64)
def point_at(solution: Solution, path: tuple[str, ...]) -> Point:
    """The end of a line of the tree's own tokens."""
    return point_at(solution, path[:-1]).child(path[-1]) if path else solution.root


def _nearest(point: Point, action: Action, within: Fraction) -> str:
    """The tree's token for an action, or nothing if it has none near enough."""
    if action.token in point.tokens:
        return action.token
    state = point.state
    if not action.is_wager or action.to >= state.effective_to:
        return ""
    sizes = {t: parse_action(t, state).to for t in point.tokens if t[0] in "ra"}
    apart = {token: max(to / action.to, action.to / to) for token, to in sizes.items()}
    nearest = min(apart, key=apart.__getitem__, default="")
    return nearest if nearest and apart[nearest] <= within else ""


def _can_go_on(point: Point, rest: str) -> bool:
    try:
        play(point.state, rest)
    except InputError:
        return False
    return True
