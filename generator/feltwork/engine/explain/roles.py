"""What a combo is for after the flop, and the clauses that show it.

Each clause is chosen by the figures that it quotes, as they will be shown, so the two agree.
"""

from dataclasses import dataclass

from ...cards.holdings import Holding
from ..postflop.decision import Decision
from ..postflop.wager_range import WagerRange
from .clauses import Clause
from .facts import WagerFacts, has_draw, has_only_a_big_draw
from .numbers import hundredths
from .reason import Role
from .verdict import Draft

# Equities, in per cent. Below the first a hand wins only by bluffing; the last is a strong hand's.
_HOPELESS, _SLIM, _AIR, _SHOWDOWN, _CLEAR_VALUE, _STRONG = 1, 5, 15, 30, 60, 75
# A chance, in per cent, that is worth a sentence; and a change in one that blockers make.
_OFTEN, _TELLING = 10, 0.03
# A bluff-catcher is near its price, so a smaller change decides it.
_DECIDING = 0.01


@dataclass(slots=True)
class Combo:
    """One combo, and the draft of its reason."""

    decision: Decision
    index: int
    draft: Draft
    equity: int  # in per cent, as is the next
    ahead: int
    holding: Holding
    acts_last: bool

    @property
    def is_drawing(self) -> bool:
        """Whether it plays as a draw: it is behind, or has no pair and eight outs or more."""
        is_behind = self.ahead < min(50, self.equity)
        return has_draw(self.holding) and (is_behind or has_only_a_big_draw(self.holding))


def wager_role(combo: Combo, wager: WagerRange, facts: WagerFacts) -> Role:
    decision, say = combo.decision, combo.draft.say
    called, folds = hundredths(facts.called), hundredths(facts.folds)
    value = Role.VALUE_RAISE if decision.faced else Role.VALUE
    if folds == 100 and combo.equity > 50:
        say(Clause.UNCALLED)
        return value
    if combo.is_drawing and folds < 100 and called >= _OFTEN:
        say(Clause.STRONG_DRAW if called > 50 else Clause.SEMI_BLUFF)
        return Role.SEMI_BLUFF
    if called > 50 and folds < 100:
        say(Clause.VALUE if called >= _CLEAR_VALUE else Clause.THIN_VALUE)
        return value if called >= _CLEAR_VALUE else Role.THIN_VALUE
    if combo.ahead >= _SHOWDOWN and folds < 100 and (role := _medium_role(combo, wager, facts)):
        return role
    say(Clause.PURE_BLUFF if _lives_on_folds(combo, wager, facts) else Clause.BLUFF)
    if decision.situation.on_river and wager.appraisal.extra_folds[combo.index] >= _TELLING:
        say(Clause.BLOCKS_CALLS)
    return Role.BLUFF_RAISE if decision.faced else Role.BLUFF


def _medium_role(combo: Combo, wager: WagerRange, facts: WagerFacts) -> Role | None:
    """Of a hand that is often best, yet behind when called. It depends on what folds."""
    decision, say = combo.decision, combo.draft.say
    on_river, better_folds = decision.situation.on_river, hundredths(facts.better_folds)
    is_small = not decision.faced and wager.appraisal.terms.size <= 0.5
    if better_folds >= _OFTEN and (on_river or 2 * facts.better_folds >= facts.folds):
        say(Clause.MADE_BLUFF)
        return Role.BLUFF_RAISE if decision.faced else Role.BLUFF
    if not on_river and min(hundredths(facts.denied), hundredths(facts.folds)) >= _OFTEN:
        say(Clause.PROTECTION)
        return Role.PROTECTION
    if hundredths(facts.called) < _AIR and combo.equity <= 50:
        return None
    if on_river and is_small and not combo.acts_last:
        say(Clause.BLOCK)
        return Role.BLOCK
    say(Clause.MERGED)
    return Role.MERGED


def _lives_on_folds(combo: Combo, wager: WagerRange, facts: WagerFacts) -> bool:
    """Whether the folds that a wager needs and gets settle it, as its EV does."""
    if combo.equity > _HOPELESS or not combo.decision.situation.on_river:
        return False
    spare = hundredths(facts.folds) - hundredths(facts.needs_folds)
    return spare * hundredths(wager.appraisal.gain[combo.index]) >= 0


def check_role(combo: Combo, wager: WagerRange, facts: WagerFacts) -> Role:
    """`wager` is the bet that it passes up."""
    on_river, say = combo.decision.situation.on_river, combo.draft.say
    called, folds = hundredths(facts.called), hundredths(facts.folds)
    ends_the_hand = on_river and combo.acts_last
    if combo.equity >= _STRONG and (called >= _CLEAR_VALUE or folds == 100) and not ends_the_hand:
        say(Clause.SLOW_PLAY if folds >= _OFTEN else Clause.HIDES_STRENGTH)
        say(*[Clause.LETS_HIM_BET] * (not combo.acts_last))
        return Role.SLOW_PLAY
    if combo.is_drawing:
        say(Clause.EQUITY, Clause.FREE_CARD if combo.acts_last else Clause.CHEAP_CARD)
        say(*[Clause.RAISED] * (hundredths(facts.raises) >= _OFTEN))
        return Role.DRAW
    if _has_showdown_value(combo, called):
        is_worse = called < min(combo.equity, 50)
        if not _SLIM <= folds < 100:
            say(Clause.ALL_OR_NONE)
        elif is_worse:
            say(Clause.WORSE_WHEN_CALLED if called > _HOPELESS else Clause.ONLY_BETTER_CALL)
        else:
            say(Clause.GOOD_WHEN_CALLED)
        say(*[Clause.RAISED] * (not is_worse and hundredths(facts.raises) >= _OFTEN))
        say(Clause.SHOWS_DOWN if ends_the_hand else Clause.SMALL_POT)
        return Role.SHOWDOWN
    say(Clause.HOPELESS if _lives_on_folds(combo, wager, facts) else Clause.WEAK)
    if on_river and wager.appraisal.extra_folds[combo.index] <= -_TELLING:
        say(Clause.BLOCKS_FOLDS)
    elif combo.draft.clauses[0] in (Clause.MIX, Clause.CLOSE) and on_river:
        say(*[Clause.SOME_BLUFF] * combo.decision.takes(wager.action))
    elif combo.acts_last and not on_river and combo.equity >= _AIR:
        say(Clause.FREE_CARD)
    return Role.GIVE_UP if on_river or combo.equity < _AIR else Role.CHECK


def _has_showdown_value(combo: Combo, called: int) -> bool:
    if not combo.decision.situation.on_river:
        return combo.ahead >= _SHOWDOWN or (combo.ahead >= _AIR and called >= 50)
    prefers_it = combo.draft.clauses[0] is Clause.CLEAR
    return combo.equity >= _AIR or (combo.equity > _SLIM and prefers_it)


def answer_role(combo: Combo, raised: WagerFacts | None) -> Role:
    """Of a call or a fold. `raised` is of the best raise that it passes up."""
    decision, draft, say = combo.decision, combo.draft, combo.draft.say
    situation, calls = decision.situation, draft.action == "c"
    spare, ev = combo.equity - hundredths(draft.figures["price"]), hundredths(draft.row.ev["c"])
    catches = (
        situation.on_river and combo.equity >= _OFTEN and decision.beats_only_bluffs[combo.index]
    )
    if raised and "c" not in (draft.action, draft.rival) and draft.row.ev["c"] <= draft.row.margin:
        say(Clause.IF_YOU_RAISE)
        return Role.FOLD
    if not situation.plays_on(situation.state.top_bet):
        # In prize money a split pot is worth more than half, so the price may not hold for it.
        say(Clause.EQUITY if spare * ev < 0 else Clause.BLUFF_CATCHER if catches else Clause.PRICE)
    elif spare > 0 and (ev < 0 or (spare >= _OFTEN and draft.row.ev["c"] <= draft.row.margin)):
        say(Clause.PRICE, Clause.PUSHED_OFF)
    elif spare < 0 < ev:
        say(Clause.PRICE, Clause.IMPLIED_ODDS if combo.is_drawing else Clause.WINS_LATER)
    else:
        say(Clause.PRICE)
    if catches and decision.extra_bluffs[combo.index] * (1 if calls else -1) >= _DECIDING:
        say(Clause.BLOCKS_VALUE if calls else Clause.BLOCKS_BLUFFS)
    if not calls:
        return Role.FOLD
    if raised and combo.equity >= _CLEAR_VALUE:
        called, folds = hundredths(raised.called), hundredths(raised.folds)
        if called <= 50 and folds < 100:
            say(Clause.RAISE_IS_THIN)
        elif combo.equity >= _STRONG and not situation.on_river:
            say(*[Clause.KEEPS_HIM_IN] * (folds >= _OFTEN))
            return Role.SLOW_PLAY
    return Role.BLUFF_CATCH if catches else Role.DRAW if combo.is_drawing else Role.CALL
