"""One size of bet or raise: what it earns each combo (P1), and which combos take it (P11)."""

import numpy as np

from ....table.state import Action
from ...shares import ALL, NONE, TINY, Floats, Ranking, ratio, total
from ..appraisal import Appraisal
from ..terms import Terms
from ..wager_range import WagerRange, bluffs_per_value
from .assumptions import RuleAssumptions
from .model import RuleModel
from .response import expected_response


def appraise_wager(model: RuleModel, action: Action) -> Appraisal:
    situation = model.situation
    terms = Terms(situation, action)
    response = expected_response(model, terms)
    called = situation.against_villain.part(response.continues - response.raises)
    worth = model.called_worth(called, action.to)
    won, raises = called.win + called.tie / 2, NONE
    if terms.reraise:
        raised = situation.against_villain.part(response.raises)
        raises = raised.met
        calling = model.worth(raised, terms.reraise.action.to)
        worth = worth + np.maximum(calling, raises * terms.called.lose)
        won = won + raised.win + raised.tie / 2
    continues = called.met + raises
    folds = np.maximum(1 - continues, 0.0)
    ev = worth + folds * terms.uncalled.win - situation.fold_worth
    gain = ev - np.maximum(model.passive_ev, 0.0)
    called_equity = ratio(won, continues, otherwise=situation.against_villain.equity)
    return Appraisal(terms, response, ev, gain, folds, raises, called_equity)


def choose_hands(
    appraisal: Appraisal, assumptions: RuleAssumptions, free: Floats = ALL
) -> WagerRange:
    """The value hands and bluffs of a wager. `free` is the share of each combo that may take it."""
    situation = appraisal.terms.situation
    hero, villain = (situation.profiles[seat] for seat in (situation.hero, situation.villain))
    deals, air = situation.hero_deals, hero.air(situation.assumptions)
    strength, gain = situation.against_villain.ranking, appraisal.gain / situation.pot_bb
    # A strong hand bets even where no call is expected: it has nothing to lose by asking.
    value = free * (appraisal.is_strong & (gain > -TINY))
    if villain.range == "loose":
        return WagerRange(appraisal, value, NONE, NONE)

    per_value = bluffs_per_value(appraisal.terms, hero)
    # A bet has its bluffs whatever they cost. Without them it would fold out every bluff-catcher.
    is_affordable = (gain >= -assumptions.bluff_cost) | (not situation.state.top_bet)
    candidates = free * (appraisal.can_bluff & is_affordable)
    profitable = candidates * (gain > TINY)
    lacking = total(profitable * deals) / per_value - total(value * deals)
    spare = (free - value) * (appraisal.is_strong & (gain >= -assumptions.carry_cost))
    thin_value = spare * strength.top(spare * deals, lacking)

    wanted = per_value * total((value + thin_value) * deals)
    if air < 1:
        # Where a balanced player runs out of bluffs, a passive one still has fewer.
        wanted = min(wanted, air * total(candidates * deals))
    bluffs = candidates * _bluffing_order(appraisal).bottom(candidates * deals, wanted)
    if villain.range == "tight":
        bluffs = np.maximum(bluffs, profitable * min(air, 1.0))
    return WagerRange(appraisal, value, thin_value, bluffs)


def _bluffing_order(appraisal: Appraisal) -> Ranking:
    """P11, P16: draws go first, the best of them before the others, and then the weakest hands."""
    situation = appraisal.terms.situation
    equity = situation.against_villain.equity
    # A raise bluffs with the hands that it costs least, which counts blockers.
    score = -appraisal.gain / situation.pot_bb if situation.state.top_bet else equity
    return Ranking(np.where(situation.hero_draws, score.min() - 1 - equity, score))
