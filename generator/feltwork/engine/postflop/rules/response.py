"""How the rule model expects the opponent to respond to a bet or raise (P3 to P5, P10, R3)."""

from itertools import pairwise

import numpy as np

from ...shares import NONE, TINY, Flags, total
from ..appraisal import Response
from ..grounds import rule_if
from ..terms import Terms
from .model import RuleModel


def expected_response(model: RuleModel, terms: Terms) -> Response:
    """The villain's strongest hands continue: about the minimum defence, scaled by his profile."""
    situation = model.situation
    share = terms.minimum_defence * _defence(model)
    factor = situation.profiles[situation.villain].defence(situation.assumptions)
    strength, deals = model.villain_ranking, situation.villain_deals
    continues = np.maximum(strength.top(deals, share), _never_fold(model, terms))
    rules = rule_if(total(continues * deals) > share + 0.001, "P4")
    # The extra hands that a loose player keeps only call.
    raising = _raise_share(model) * total(continues * deals) * min(factor, 1.0)
    if factor != 1:
        scaled = strength.top(deals, factor * total(continues * deals))
        continues = np.maximum(scaled, situation.villain_now.unbeaten)
    if terms.reraise is None:
        return Response(continues, NONE, rules)
    # He raises his best hands, and as bluffs the worst of those that continue.
    bluffing = raising * terms.reraise.price
    value = strength.top(continues * deals, raising - bluffing)
    bluffs = strength.bottom(continues * deals, bluffing)
    return Response(continues, continues * np.minimum(value + bluffs, 1.0), rules)


def _defence(model: RuleModel) -> float:
    """P3, P10: the factor on the share of the villain's range that continues."""
    situation, assumptions = model.situation, model.assumptions
    leads = situation.initiative == situation.hero and not situation.state.top_bet
    against_c_bet = assumptions.c_bet_defence if leads and situation.on_flop else 1.0
    on_board = 1 - assumptions.advantage_defence * model.advantage
    return situation.assumptions.defence * against_c_bet * on_board


def _raise_share(model: RuleModel) -> float:
    """P5, P10: the share of the villain's continuing hands that raise."""
    least, most = model.assumptions.raise_limits
    on_board = 1 - model.assumptions.advantage_raises * model.advantage
    return min(model.assumptions.raise_share * min(max(on_board, least), most), 1.0)


def _never_fold(model: RuleModel, terms: Terms) -> Flags:
    """P4: the villain's combos that beat too much of the hero's range to fold."""
    beaten = _threshold(terms.size, model.assumptions.never_fold)
    # Where prizes make his call dearer than chips do, the hands that always call are fewer.
    room = (1 - beaten) * (1 - terms.price) * (1 + 2 * terms.size) / (1 + terms.size)
    return (model.villain_strength >= 1 - room - TINY) | model.situation.villain_now.unbeaten


def _threshold(size: float, points: tuple[tuple[float, float], ...]) -> float:
    """Straight lines between the points; beyond the last, what is left shrinks as P ÷ (P + B).

    >>> [round(_threshold(size, ((0.5, 0.5), (1, 0.6))), 2) for size in (0.25, 0.75, 3)]
    [0.5, 0.55, 0.8]
    """
    if size <= points[0][0]:
        return points[0][1]
    for (small, low), (large, high) in pairwise(points):
        if size <= large:
            return low + (high - low) * (size - small) / (large - small)
    large, high = points[-1]
    return 1 - (1 - high) * (1 + large) / (1 + size)
