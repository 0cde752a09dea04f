"""The record of `feltwork advise`: each combo's strategy, EVs and reason."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal, NotRequired, TypedDict

import numpy as np

from ..cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES, cards_text
from ..cards.holdings import holdings
from ..tree.spot import Spot
from .config import DEFAULT, Config
from .explain.postflop import PostflopExplainer
from .explain.postflop_summary import postflop_summary
from .explain.preflop import PreflopExplainer
from .explain.reason import Reason, Remark, in_order
from .margins import PLACES as PLACES
from .postflop.decision import Decision
from .postflop.line import PostflopLine
from .preflop.decision import PreflopDecision
from .replay import replay_spot
from .shares import mean

_FROM_THE_TOP = tuple(zip(COMBO_NAMES, COMBO_CLASS, strict=True))[::-1]


class ComboAdvice(TypedDict):
    weight: float
    hand: str
    equity: float
    strategy: dict[str, float]  # only the actions that it takes
    ev: dict[str, float]  # of every option, in big blinds from this decision
    ev_error: NotRequired[dict[str, float]]  # before the flop: the model's, for each EV
    best: str  # the action that losses are counted from
    margin: float  # an action that loses no more is right
    role: str
    compares: list[str]  # the action that it takes most, and any that `why` sets against it
    figures: dict[str, float]  # those that `why` quotes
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
    rules: list[str]  # behind the summary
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
    remarks = list(postflop_summary(postflop))
    if postflop.start.conditions.spot.locks:
        words = "The spot's locks bind the solver only; the engine does not follow them."
        remarks.append(Remark(words))
    return Advice(
        format=1,
        label="heuristic",
        board=cards_text(board),
        line=postflop.text,
        pot=str(Fraction(state.pot)),
        to_call=str(Fraction(state.to_call)),
        actor=state.names[decision.situation.hero] if decision else None,
        summary=[remark.words for remark in remarks],
        rules=rules_of(remarks),
        options=[action.token for action in decision.ev] if decision else [],
        actions=range_shares(decision) if decision else {},
        hands=postflop_combos(decision, board) if decision else {},
    )


def rules_of(remarks: Sequence[Remark]) -> list[str]:
    return list(in_order(tuple(rule for remark in remarks for rule in remark.rules)))


def range_shares(decision: Decision) -> dict[str, float]:
    """The share of the hero's range that takes each action. A bet that none takes is left out."""
    weights = decision.situation.ranges[decision.situation.hero]
    return rounded_shares({a.token: mean(decision.strategy[a], weights) for a in decision.played})


def postflop_combos(decision: Decision, board: Sequence[int]) -> dict[str, ComboAdvice]:
    """Every combo of the hero's range, from AsAh down."""
    held, explainer, hands = holdings(board), PostflopExplainer(decision), {}
    weights = decision.situation.ranges[decision.situation.hero]
    for combo in np.flatnonzero(weights)[::-1].tolist():
        hands[COMBO_NAMES[combo]] = _advice(
            weights[combo], str(held[combo]), explainer.reason(combo)
        )
    return hands


def class_advice(decision: PreflopDecision) -> dict[int, ComboAdvice]:
    """Each class of the actor's range. A forced fold is no advice, and has none."""
    if len(decision.strategy) == 1:
        return {}
    weights, explainer = decision.situation.reach[decision.seat], PreflopExplainer(decision)
    hands = {}
    for hand in np.flatnonzero(weights).tolist():
        hands[hand] = _advice(weights[hand], CLASS_NAMES[hand], explainer.reason(hand))
        hands[hand]["ev_error"] = decision.situation.point.errors
    return hands


def _advice(weight: float, name: str, reason: Reason) -> ComboAdvice:
    row = reason.row
    return ComboAdvice(
        weight=significant(weight),
        hand=name,
        equity=row.equity,
        strategy={token: share for token, share in rounded_shares(row.shares).items() if share},
        ev=row.ev,
        best=row.best,
        margin=row.margin,
        role=reason.role.value,
        compares=list(reason.compares),
        figures=reason.figures,
        why=reason.words,
        rules=list(reason.rules),
    )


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
