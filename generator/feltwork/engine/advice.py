"""The record of `feltwork advise`: each combo's strategy, EVs and reason."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal, NotRequired, TypedDict

import numpy as np

from ..cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES, cards_text
from ..cards.holdings import holdings
from ..tree.spot import Spot
from .config import DEFAULT, Config
from .explain.postflop import explain
from .explain.postflop_summary import postflop_summary
from .explain.preflop import PreflopExplainer
from .postflop.decision import Decision
from .postflop.line import PostflopLine
from .preflop.decision import PreflopDecision
from .replay import replay_spot
from .shares import Floats, mean

PLACES = 4
_FROM_THE_TOP = tuple(zip(COMBO_NAMES, COMBO_CLASS, strict=True))[::-1]


class ComboAdvice(TypedDict):
    weight: float
    hand: str
    equity: float
    strategy: dict[str, float]  # only the actions that it takes
    ev: dict[str, float]  # of every option, in big blinds from this decision
    ev_error: NotRequired[dict[str, float]]  # before the flop: the model's, for each EV
    why: str
    rules: list[str]


class Advice(TypedDict):
    format: Literal[1]
    label: Literal["heuristic"]
    board: str
    line: str
    pot: str  # exact amounts, in the spot's units
    to_call: str
    actor: str | None  # None where a card is due, or the hand is over
    summary: list[str]
    options: list[str]
    actions: dict[str, float]
    hands: dict[str, ComboAdvice]


def advise(
    spot: Spot, line: str = "", profiles: Sequence[str] = (), config: Config = DEFAULT
) -> Advice:
    """What the player to act after `line` does. Profiles are written `ip=loose,passive`."""
    return advice_of(replay_spot(spot, line, profiles, config))


def advice_of(postflop: PostflopLine) -> Advice:
    """The record of the end of a line."""
    decision, state, board = postflop.decision, postflop.situation.state, postflop.situation.board
    sentences = list(postflop_summary(postflop))
    if postflop.start.conditions.spot.locks:
        sentences.append("The spot's locks bind the solver only; the engine does not follow them.")
    return Advice(
        format=1,
        label="heuristic",
        board=cards_text(board),
        line=postflop.text,
        pot=str(Fraction(state.pot)),
        to_call=str(Fraction(state.to_call)),
        actor=state.names[decision.situation.hero] if decision else None,
        summary=sentences,
        options=[action.token for action in decision.ev] if decision else [],
        actions=range_shares(decision) if decision else {},
        hands=postflop_combos(decision, board) if decision else {},
    )


def range_shares(decision: Decision) -> dict[str, float]:
    """The share of the hero's range that takes each action. A bet that none takes is left out."""
    weights = decision.situation.ranges[decision.situation.hero]
    shares = {action: mean(taken, weights) for action, taken in decision.strategy.items()}
    shown = (a for a in shares if shares[a] or decision.faced or not a.is_wager)
    return rounded_shares({action.token: shares[action] for action in shown})


def postflop_combos(decision: Decision, board: Sequence[int]) -> dict[str, ComboAdvice]:
    """Every combo of the hero's range, from AsAh down."""
    situation, held = decision.situation, holdings(board)
    weights = situation.ranges[situation.hero]
    equity = _rounded(situation.against_villain.equity)
    strategy = {action.token: shares.tolist() for action, shares in decision.strategy.items()}
    evs = {action.token: _rounded(ev) for action, ev in decision.ev.items()}
    hands = {}
    for combo in np.flatnonzero(weights)[::-1].tolist():
        reason = explain(decision, combo)
        shares = rounded_shares({token: shares[combo] for token, shares in strategy.items()})
        hands[COMBO_NAMES[combo]] = ComboAdvice(
            weight=significant(weights[combo]),
            hand=str(held[combo]),
            equity=equity[combo],
            strategy={token: share for token, share in shares.items() if share},
            ev={token: ev[combo] for token, ev in evs.items()},
            why=str(reason),
            rules=list(reason.rules),
        )
    return hands


def class_advice(decision: PreflopDecision) -> dict[int, ComboAdvice]:
    """Each class of the actor's range. A forced fold is no advice, and has none."""
    if len(decision.strategy) == 1:
        return {}
    weights, explainer, hands = (
        decision.situation.reach[decision.seat],
        PreflopExplainer(decision),
        {},
    )
    strategy, evs = (
        {t: v.tolist() for t, v in p.items()} for p in (decision.strategy, decision.ev)
    )
    for hand in np.flatnonzero(weights).tolist():
        reason = explainer.reason(hand)
        shares = rounded_shares({token: shares[hand] for token, shares in strategy.items()})
        hands[hand] = ComboAdvice(
            weight=significant(weights[hand]),
            hand=CLASS_NAMES[hand],
            equity=round(float(explainer.equity[hand]), PLACES),
            strategy={token: share for token, share in shares.items() if share},
            ev={token: round(ev[hand], PLACES) + 0.0 for token, ev in evs.items()},
            ev_error=decision.situation.point.errors,
            why=reason.why,
            rules=list(reason.rules),
        )
    return hands


def preflop_combos(decision: PreflopDecision) -> dict[str, ComboAdvice]:
    """Every combo of the actor's range, from AsAh down."""
    by_class = class_advice(decision)
    return {name: by_class[hand] for name, hand in _FROM_THE_TOP if hand in by_class}


def rounded_shares(shares: Mapping[str, float]) -> dict[str, float]:
    """Rounded so that they still add up to 1.

    >>> rounded_shares({"f": 1 / 3, "c": 1 / 3, "a": 1 / 3})
    {'f': 0.3334, 'c': 0.3333, 'a': 0.3333}
    """
    units = {token: round(share * 10**PLACES) for token, share in shares.items()}
    units[max(units, key=units.__getitem__)] += 10**PLACES - sum(units.values())
    return {token: count / 10**PLACES for token, count in units.items()}


def significant(weight: float) -> float:
    """Six digits, so that no weight is rounded away."""
    return float(f"{weight:.6g}")


def _rounded(values: Floats) -> list[float]:
    # Adding zero turns −0.0 into 0.0.
    rounded: list[float] = (np.rint(values * 10**PLACES) / 10**PLACES + 0.0).tolist()
    return rounded
