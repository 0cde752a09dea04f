"""A reason's first sentence: which two actions it sets side by side, and how they compare."""

from collections.abc import Sequence

from ...table.state import State
from ..edits import is_wager
from ..margins import LIBRARY_FLOOR, PLACES, best_of, engine_margin, loss
from ..profiles import Profile
from .clauses import Clause
from .moves import named
from .numbers import gap
from .reason import Reason, Role, Row, RuleCodes

# An action that a hand takes less often than this is not spoken of as one of its own.
LEAST_SHARE = 0.1


class Draft:
    """A reason while its clauses are being chosen. It starts with the verdict."""

    def __init__(self, row: Row, action: str, rival: str, verdict: Clause) -> None:
        self.row, self.action, self.rival, self.clauses = row, action, rival, [verdict]
        own, other = row.ev[action], row.ev[rival]
        self.figures = {"equity": row.equity, "ev": own, "rival_ev": other, "gap": gap(own, other)}
        self.caveats: list[Clause] = []  # these come last
        self.terms: dict[str, str] = {}
        self.rules: RuleCodes = ()

    @property
    def slip(self) -> tuple[str, str] | None:
        """An action of the hand's own that loses more than the margin, and the better one."""
        if self.clauses[0] is Clause.WORSE:
            return self.action, self.rival
        return (self.rival, self.action) if Clause.SOMETIMES in self.caveats else None

    def say(self, *clauses: Clause) -> None:
        self.clauses += clauses

    def excuse(self, clause: Clause) -> None:
        """Say why an action is taken that earns less, straight after the words that name it."""
        (self.caveats or self.clauses).append(clause)

    def blame_habit(self, traits: Sequence[str], clause: Clause, habit: str = "") -> None:
        player = " and ".join(traits)
        self.terms |= {
            "who": f"{'an' if player[0] == 'a' else 'a'} {player} player",
            "habit": habit,
        }
        self.excuse(clause)


class Verdicts:
    """Those of one decision. `played` are the actions that losses are counted among."""

    def __init__(self, state: State, offered: Sequence[str], played: Sequence[str]) -> None:
        self._played, self._offered = played, offered
        self._own = {token: named(token, state) for token in offered}
        self._rival = {token: named(token, state, "rival_") for token in offered}
        self._slight = max(engine_margin(float(state.pot / state.big_blind)), LIBRARY_FLOOR)

    def draft(self, row: Row, is_painted: bool = False) -> Draft:
        shares, ev = row.shares, row.ev
        action, *others = sorted(shares, key=lambda token: (-shares[token], -ev[token]))
        rivals = [token for token in self._played if token != action]
        rival = best_of(ev, rivals or [token for token in self._offered if token != action])
        if is_painted:
            return Draft(row, action, rival, Clause.PAINTED)
        if loss(ev, rival, action) > row.margin:
            return Draft(row, action, rival, Clause.WORSE)
        mixed = [token for token in others if shares[token] >= LEAST_SHARE]
        if slips := [token for token in mixed if loss(ev, action, token) > row.margin]:
            draft = _plain(row, action, slips[0])
            draft.caveats.append(Clause.SOMETIMES)
            return draft
        is_mixed = bool(mixed) and loss(ev, row.best, mixed[0]) <= row.margin
        if not is_mixed and loss(ev, action, rival) > row.margin:
            # Whoever is told to fold wants to know about the call.
            return _plain(row, action, "c" if action == "f" and "c" in ev else rival)
        rival = mixed[0] if is_mixed else rival
        if round(abs(ev[action] - ev[rival]), PLACES) <= min(self._slight, row.margin):
            return Draft(row, action, rival, Clause.MIX if is_mixed else Clause.CLOSE)
        draft = (
            Draft(row, action, rival, Clause.WIDE_MIX) if is_mixed else _plain(row, action, rival)
        )
        draft.say(Clause.UNSURE)
        return draft

    def nouns(self, draft: Draft) -> dict[str, str]:
        """The terms for the two actions of a draft, by token."""
        return {
            draft.action: self._own[draft.action].noun,
            draft.rival: self._rival[draft.rival].noun,
        }

    def finish(self, draft: Draft, role: Role) -> Reason:
        own, rival = self._own[draft.action], self._rival[draft.rival]
        terms = {"do": own.do, "or_do": rival.do, "rival": rival.noun, "who": "the engine"}
        terms["painter"] = "your changes make"
        compared = 1 if draft.action == draft.rival else 2
        return Reason(
            draft.row,
            role,
            (*draft.clauses, *draft.caveats),
            (draft.action, draft.rival)[:compared],
            (own.move, rival.move)[:compared],
            tuple((terms | draft.terms).items()),
            draft.figures | own.figures | rival.figures,
            draft.rules,
        )


def habit_behind(profile: Profile, taken: str, better: str) -> str:
    """The trait, if he has it, that leads a player to one action in place of another.

    >>> station = Profile("loose", "passive")
    >>> [habit_behind(station, *pair) for pair in (("c", "f"), ("c", "r9"), ("f", "c"))]
    ['loose', 'passive', '']
    """
    if is_wager(taken) != is_wager(better):
        trait = "aggressive" if is_wager(taken) else "passive"
        if trait == profile.aggression:
            return trait
    if "f" in (taken, better):
        trait = "tight" if taken == "f" else "loose"
        if trait == profile.range:
            return trait
    return ""


def _plain(row: Row, action: str, rival: str) -> Draft:
    if "f" not in (action, rival) or row.ev[action] < row.ev[rival]:
        return Draft(row, action, rival, Clause.CLEAR)
    return Draft(row, action, rival, Clause.FOLD if action == "f" else Clause.BEATS_FOLDING)
