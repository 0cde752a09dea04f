"""Why a hand plays as it does before the flop: a verdict, what it is for, and what has moved it."""

import numpy as np

from ...cards.deck import CLASS_NAMES
from ...solver.preflop.classes import COMBO_COUNTS
from ...solver.preflop.matchups import matchups
from ..edits import ByToken, is_wager
from ..margins import PLACES, best_of, library_margin
from ..preflop.branches import entered_seats
from ..preflop.charts import ChartEdit
from ..preflop.decision import PreflopDecision
from .clauses import Clause
from .facts import rounded, rounded_rows
from .numbers import hundredths
from .reason import Reason, Role, Row, in_order
from .starting_hands import strength_of, weakness_of
from .verdict import Draft, Verdicts, habit_behind

# A shift in EV is mentioned from this many big blinds, and blockers from this much of a chance.
_WORTH_SAYING, _TELLING = 0.02, 0.025
_WORTH_BLAMING = 0.05  # the least cost of a habit that is named
# The equities, in per cent, from which a call is a trap, and a first raise is no steal.
_TRAP, _SOUND = 70, 55
_CHEAP = 25  # the price of a limp, likewise
_MOST_BEHIND_A_STEAL, _MANY_FOLDS = 3, 0.2
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
# A solve for the prizes changes the other ranges too, and the shift is of both together.
_PRIZES_FOR_ALL = "prize money, with its effect on every range,"
_HABITS = {
    "loose": "playing too many hands",
    "tight": "playing too few hands",
    "passive": "raising too seldom",
    "aggressive": "raising too often",
}


class PreflopExplainer:
    """The reasons of one decision. Hands are indexes of the 169 classes."""

    def __init__(self, decision: PreflopDecision) -> None:
        self._decision, self._point = decision, decision.situation.point
        self._state, self._players = self._point.state, decision.situation.players
        self._rivals = [seat for seat in entered_seats(self._point) if seat != decision.seat]
        self._tokens, self._errors = list(decision.ev), self._point.errors
        self._verdicts = Verdicts(self._state, self._tokens, self._tokens)
        self._ev = rounded_rows(list(decision.ev.values()))
        # All-in against the ranges that are in, or with nobody in, against one random hand.
        ranges = [decision.situation.reach[seat] for seat in self._rivals]
        self._equity = rounded(matchups().equity_against(ranges or [np.ones(len(COMBO_COUNTS))]))
        self._usual_folds = {
            token: float(np.sum(folds * COMBO_COUNTS) / np.sum(COMBO_COUNTS))
            for token, folds in decision.folds.items()
        }
        self._is_unraised = self._state.top_bet == self._point.solution.root.state.top_bet
        self._call_ends = "c" in decision.ev and self._state.act(self._state.passive).is_over
        bettors = (s for s in self._rivals if self._state.bets[s] == self._state.top_bet)
        is_shoved = any(not self._state.stacks[seat] for seat in bettors)
        self._call_is_all_in = is_shoved or self._state.to_call == self._state.stacks[decision.seat]
        self._prices = {
            "price": round(decision.needs, PLACES),
            "chip_price": round(float(decision.price), PLACES),
        }
        self._terms = self._shared_terms()

    def _shared_terms(self) -> dict[str, str]:
        decision, behind = self._decision, len(self._state.live) - 1
        needs = "a call needs {price}"
        if len({*map(hundredths, self._prices.values())}) > 1:
            needs += (
                " in prize money ({chip_price} in chips)" if decision.curve else " after the rake"
            )
        is_one = len(decision.vs) == 1 and (behind == 1 or list(decision.vs) == self._rivals)
        traits = self._players.profiles[decision.vs[0]].traits if is_one else ()
        return {
            "ranges": {0: "a random hand", 1: "his range"}.get(len(self._rivals), "their ranges"),
            "behind": "the big blind" if behind == 1 else f"{_COUNTS[behind - 2]} players",
            "call_needs": needs,
            "others": " ".join(("his", *traits, "play")) if is_one else "the others' play",
            "prizes": _PRIZES_FOR_ALL if decision.situation.is_solved_for_prizes else "prize money",
        }

    def _row(self, hand: int) -> Row:
        ev = dict(zip(self._tokens, self._ev[hand], strict=True))
        shares, margin = _of(self._decision.strategy, hand), library_margin(ev, self._errors)
        return Row(self._equity[hand], shares, ev, best_of(ev, ev), margin)

    def reason(self, hand: int) -> Reason:
        decision, row = self._decision, self._row(hand)
        habitual = _of(decision.habitual, hand)
        by_habit = habitual != _of(decision.adapted, hand)
        is_slid = by_habit and self._players.edit(self._point.path).has_sliders
        draft = self._verdicts.draft(row, is_painted=is_slid or row.shares != habitual)
        if draft.clauses[0] is Clause.PAINTED:
            draft.rules = ("F1", "R4")
            if isinstance(self._players.edit(self._point.path), ChartEdit):
                draft.terms["painter"] = "the course's chart makes"
            return self._verdicts.finish(draft, Role.PAINTED)
        draft.rules = ("F1",)
        draft.terms |= self._terms
        draft.figures |= self._prices
        if by_habit:
            self._blame_habit(hand, draft)
        elif draft.slip:
            is_shifted = decision.from_prizes and not decision.situation.is_solved_for_prizes
            is_moved = is_shifted or decision.vs
            draft.excuse(Clause.PART_WAY if is_moved else Clause.APPROXIMATE)
        role = self._role(hand, draft)
        self._mention_shifts(hand, draft)
        draft.rules = in_order(draft.rules)
        return self._verdicts.finish(draft, role)

    def _blame_habit(self, hand: int, draft: Draft) -> None:
        """R1, R2: a habit that has moved the hand is named if it costs, even within the margin."""
        decision, ev = self._decision, draft.row.ev
        profile = self._players.profiles[decision.seat]
        draft.rules += ("R1",) * bool(profile.range) + ("R2",) * bool(profile.aggression)
        taken, better = sorted((draft.action, draft.rival), key=ev.__getitem__)
        is_added = decision.habitual[taken][hand] > decision.adapted[taken][hand]
        is_dear = taken == draft.action and draft.figures["gap"] >= _WORTH_BLAMING
        if not draft.slip and not (is_added and is_dear):
            return
        # With no trait of aggression to explain it, raises grow and shrink with the range.
        wider = self._tokens.index(taken) > self._tokens.index(better)
        likely = ("loose", "aggressive") if wider else ("tight", "passive")
        trait = habit_behind(profile, taken, better)
        trait = trait or next((own for own in profile.traits if own in likely), profile.traits[0])
        draft.blame_habit([trait], Clause.HABIT, _HABITS[trait])

    def _role(self, hand: int, draft: Draft) -> Role:
        equity, action = hundredths(draft.row.equity), draft.action
        if is_wager(action):
            folds = self._decision.folds.get(action)
            draft.figures["folds"] = 0.0 if folds is None else round(folds.item(hand), PLACES)
            role = self._raiser(equity, draft)
            self._mention_folds(draft)
        elif action == "x":
            draft.say(Clause.FREE_FLOP)
            return Role.CHECK
        elif action == "f":
            role = self._folder(equity, draft)
        elif equity >= _TRAP and len(self._tokens) > 2 and not self._call_ends:
            draft.say(Clause.TRAP)
            return Role.SLOW_PLAY
        else:
            role = Role.LIMP if self._is_unraised else Role.CALL
            is_cheap = self._is_unraised and hundredths(draft.figures["price"]) <= min(
                equity, _CHEAP
            )
            draft.say(Clause.LIMP if is_cheap else Clause.PRICED if self._rivals else Clause.OPEN)
        if not draft.slip and (clause := self._how_it_flops(hand, action)):
            draft.say(clause)
        return role

    def _raiser(self, equity: int, draft: Draft) -> Role:
        if not self._rivals:
            is_late = len(self._state.live) - 1 <= _MOST_BEHIND_A_STEAL
            is_steal = is_late and equity < _SOUND and draft.figures["folds"] >= _MANY_FOLDS
            draft.say(Clause.STEAL if is_steal else Clause.OPEN)
            return Role.STEAL if is_steal else Role.OPEN
        if equity * (1 + len(self._rivals)) > 100:
            draft.say(Clause.VALUE_RAISE)
            return Role.VALUE_RAISE
        if draft.figures["folds"] < _MANY_FOLDS:
            draft.say(Clause.RAISES_BEHIND)
            return Role.MERGED
        draft.say(Clause.LIGHT_RAISE)
        return Role.SEMI_BLUFF if draft.action == "a" else Role.BLUFF_RAISE

    def _folder(self, equity: int, draft: Draft) -> Role:
        draft.say(Clause.PRICED if self._rivals else Clause.OPEN)
        has_the_price = self._rivals and equity > hundredths(draft.figures["price"])
        if has_the_price and hundredths(draft.row.ev.get("c", 0)) < 0 and not self._call_ends:
            draft.say(Clause.PUSHED_OFF if self._sees_a_flop("c") else Clause.OTHERS_BEHIND)
        return Role.FOLD

    def _sees_a_flop(self, token: str) -> bool:
        """With chips left to play for."""
        return token != "a" and not self._call_is_all_in

    def _how_it_flops(self, hand: int, action: str) -> Clause | None:
        if action == "f":
            plays_flops = any(self._sees_a_flop(token) for token in self._tokens if token != "f")
            return weakness_of(CLASS_NAMES[hand]) if plays_flops else None
        depth = self._state.effective_to / self._state.top_bet
        return strength_of(CLASS_NAMES[hand], float(depth)) if self._sees_a_flop(action) else None

    def _mention_folds(self, draft: Draft) -> None:
        if (folds := draft.figures["folds"]) >= _MANY_FOLDS:
            draft.say(Clause.WINS_AT_ONCE)
            is_helped = folds - self._usual_folds[draft.action] >= _TELLING
            draft.say(*[Clause.BLOCKS_CALLS] * (is_helped and draft.row.equity < _SOUND / 100))

    def _mention_shifts(self, hand: int, draft: Draft) -> None:
        """What opponents and prizes have done to the library's EVs of the two actions."""
        decision = self._decision
        # Of the two, the one that stakes more is the one that moves.
        safer, staked = sorted((draft.action, draft.rival), key=self._tokens.index)

        def shift(changes: ByToken) -> float:
            return float(changes[staked][hand] - changes[safer][hand]) if changes else 0.0

        from_others, from_prizes = shift(decision.from_opponents), shift(decision.from_prizes)
        if decision.vs:
            draft.rules += ("A1" if self._rivals else "A2",)
        else:
            from_others, from_prizes = 0.0, from_prizes + from_others
        if decision.situation.pressure:
            draft.rules += ("I3",) if decision.situation.is_solved_for_prizes else ("I3", "I6")
        for name, moved, adds, takes in (
            ("shift", from_others, Clause.OTHERS_ADD, Clause.OTHERS_TAKE),
            ("prize_shift", from_prizes, Clause.PRIZES_ADD, Clause.PRIZES_TAKE),
        ):
            if abs(moved) >= _WORTH_SAYING:
                draft.figures[name] = round(abs(moved), PLACES)
                draft.terms["staked"] = self._verdicts.nouns(draft)[staked]
                draft.say(adds if moved > 0 else takes)


def _of(by_token: ByToken, hand: int) -> dict[str, float]:
    return {token: values.item(hand) for token, values in by_token.items()}
