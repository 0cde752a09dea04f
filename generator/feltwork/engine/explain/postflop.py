"""Why a combo plays as it does after the flop: a verdict, what it is for, and any caveat."""

from functools import lru_cache

from ...cards.holdings import holdings
from ..edits import is_wager
from ..margins import PLACES, best_of, engine_margin, loss
from ..postflop.conventions import bets_whole_range, checks_to_aggressor
from ..postflop.decision import Decision
from ..postflop.grounds import rule_if
from ..postflop.wager_range import WagerRange
from .clauses import Clause
from .facts import Facts, hand_words, rounded, rounded_rows
from .numbers import gap, hundredths
from .reason import Reason, Role, Row, in_order
from .roles import Combo, answer_role, check_role, wager_role
from .slips import Slips
from .verdict import Draft, Verdicts

_HE_FOLDS = {0: "he almost never folds", 100: "he almost always folds"}
_in_order = lru_cache(maxsize=256)(in_order)


class PostflopExplainer:
    """The reasons of one decision. Hands are indexes of the 1,326 combos."""

    def __init__(self, decision: Decision) -> None:
        situation, state = decision.situation, decision.situation.state
        self._decision, self._facts = decision, Facts(decision)
        self._wagers = {action.token: wager for action, wager in decision.wagers.items()}
        self._offered = [action.token for action in decision.ev]
        self._played = [action.token for action in decision.played]
        self._verdicts = Verdicts(state, self._offered, self._played)
        self._slips = Slips(decision)
        self._margin = engine_margin(float(state.pot / state.big_blind))
        self._equity = rounded(situation.against_villain.equity)
        self._ev = rounded_rows(list(decision.ev.values()))
        self._shares = {action.token: taken.tolist() for action, taken in decision.strategy.items()}
        self._holdings = holdings(situation.board)
        self._acts_last = state.acts_after(situation.hero, situation.villain)
        self._must_check, self._must_bet = (
            checks_to_aggressor(situation),
            bets_whole_range(situation),
        )
        self._rules = (
            "P1",
            *rule_if(not decision.faced and len(self._played) > 1, "P12"),
            *rule_if(self._must_bet, "P15"),
            *rule_if(any(profile.traits for profile in situation.profiles), "R3"),
            *rule_if(situation.stakes.in_prizes, "I5" if situation.on_flop else "I4"),
        )

    def _row(self, combo: int) -> Row:
        ev = dict(zip(self._offered, self._ev[combo], strict=True))
        shares = {token: taken[combo] for token, taken in self._shares.items()}
        return Row(self._equity[combo], shares, ev, best_of(ev, self._played), self._margin)

    def reason(self, combo: int) -> Reason:
        decision, row = self._decision, self._row(combo)
        if decision.painted[combo]:
            draft = self._verdicts.draft(row, is_painted=True)
            draft.rules = ("R4",)
            return self._verdicts.finish(draft, Role.PAINTED)
        if self._must_check:
            is_limped = decision.situation.initiative is None
            draft = Draft(
                row, "x", "x", Clause.TO_THE_LIMPER if is_limped else Clause.TO_THE_RAISER
            )
            draft.rules = ("P15" if is_limped else "P17",)
            return self._verdicts.finish(draft, Role.CHECK)
        draft = self._slips.explained(combo, self._verdicts.draft(row))
        wager = self._wager_in_mind(draft)
        draft.rules = _in_order((*self._rules, *decision.grounds.rules(combo, wager)))
        role = self._role(combo, draft, wager)
        if not decision.faced and is_wager(draft.action) and not draft.slip:
            self._mention_other_size(draft)
        return self._verdicts.finish(draft, role)

    def _wager_in_mind(self, draft: Draft) -> WagerRange | None:
        """The one that the hand makes, or else the one that it comes nearest to making."""
        tokens = [token for token in (draft.action, draft.rival) if is_wager(token)]
        raises = [token for token in self._played if is_wager(token)]
        if not tokens and not raises:
            return None
        return self._wagers[tokens[0] if tokens else best_of(draft.row.ev, raises)]

    def _role(self, index: int, draft: Draft, wager: WagerRange | None) -> Role:
        decision, holding = self._decision, self._holdings[index]
        equity, ahead = hundredths(draft.row.equity), hundredths(self._facts.ahead[index])
        if holding is None:
            raise ValueError("the board blocks that combo")
        combo = Combo(decision, index, draft, equity, ahead, holding, self._acts_last)
        draft.terms["hand"] = hand_words(holding)
        facts = self._facts.of_wager(wager, index) if wager else None
        if wager and facts:
            draft.figures |= facts._asdict()
            usual = "he folds {folds} of the time"
            draft.terms["he_folds"] = _HE_FOLDS.get(hundredths(facts.folds), usual)
            if is_wager(draft.action) and self._must_bet:
                draft.say(Clause.RANGE_BET)
                return Role.RANGE_BET
            if is_wager(draft.action):
                return wager_role(combo, wager, facts)
            if not decision.faced:
                return check_role(combo, wager, facts)
        price = decision.faced.appraisal.terms.price if decision.faced else 0.0
        draft.figures["price"] = round(price, PLACES)
        in_prizes = " in prize money" * decision.situation.stakes.in_prizes
        draft.terms["call_needs"] = "a call needs {price}" + in_prizes
        return answer_role(combo, facts)

    def _mention_other_size(self, draft: Draft) -> None:
        """P12: the table beside the reason may show a size that suits this one hand better."""
        ev = draft.row.ev
        size = best_of(ev, self._wagers)
        if loss(ev, size, draft.row.best) > self._margin:
            is_larger = self._wagers[size].action.to > self._wagers[draft.action].action.to
            draft.figures["size_gain"] = gap(ev[size], ev[draft.action])
            draft.say(Clause.LARGER if is_larger else Clause.SMALLER)
