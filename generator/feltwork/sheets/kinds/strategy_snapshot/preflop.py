"""A decision before the flop, beside the library's; and the ranges that a preflop line leaves."""

import numpy as np

from ....cards.deck import CLASS_NAMES, COMBO_CLASS
from ....engine.advice import class_advice
from ....engine.edits import ByToken
from ....engine.explain.preflop import PreflopExplainer
from ....engine.preflop.decision import PreflopDecision, situation_at
from ....engine.preflop.translation import point_at
from ....engine.replay import Replay
from ....engine.shares import mean, ratio
from ....formats.errors import InputError
from ....solver.preflop.classes import CLASS_OF_COMBO, COMBO_COUNTS
from ...parts.grid import GridAction, strategy_grid
from ...parts.setting import rounded
from .record import EnginePlay, Price, Shot, Solved, by_name


def preflop_shot(decision: PreflopDecision) -> Shot:
    point, reach = decision.situation.point, decision.situation.reach[decision.seat]
    if len(point.tokens) == 1:
        raise InputError(f"ends where {point.seat} has no choice: {point.left_out}", "line")
    for_chips = point_at(decision.situation.players.solution, point.path)
    in_chips: ByToken = dict(zip(point.tokens, for_chips.ev, strict=True))

    def over_the_library(ev: ByToken) -> float:
        gains = [(decision.strategy[token] - decision.solved[token]) * ev[token] for token in ev]
        return mean(np.sum(gains, axis=0), reach * COMBO_COUNTS)

    library = tuple(
        GridAction(t, rounded(s))
        for t, s in decision.situation.frequencies(decision.solved).items()
    )
    loss, gain = rounded(-over_the_library(in_chips)), rounded(over_the_library(decision.ev))
    strategy = {
        token: shares[CLASS_OF_COMBO].tolist() for token, shares in decision.strategy.items()
    }
    play = EnginePlay(
        street="preflop",
        board="",
        actor=point.seat,
        pot=point.state.pot,
        to_call=point.state.to_call,
        grid=strategy_grid(reach[CLASS_OF_COMBO].tolist(), strategy),
        errors=point.errors,
        price=Price(rounded(decision.needs), decision.price) if decision.is_facing else None,
        bubble_factor=decision.bubble_factor and rounded(decision.bubble_factor),
        solver=Solved("library", library, loss, gain),
    )
    hands = class_advice(decision)
    solved = {CLASS_NAMES[h]: {t: s.item(h) for t, s in decision.solved.items()} for h in hands}
    evidence = {"library_ev": {token: by_name(ev, CLASS_NAMES) for token, ev in in_chips.items()}}
    named, explainer = {CLASS_NAMES[h]: own for h, own in hands.items()}, PreflopExplainer(decision)
    return Shot(play, named, solved, lambda combo: explainer.reason(COMBO_CLASS[combo]), evidence)


def kept_before_the_flop(replay: Replay) -> list[dict[str, float]]:
    """For each action, the share of each class that takes it. A folded range is not followed."""
    players, path = replay.preflop.players, replay.preflop.point.path
    situations = [situation_at(players, path[:depth]) for depth in range(len(path) + 1)]
    kept = []
    for before, after, token in zip(situations, situations[1:], path, strict=False):
        seat = before.point.state.actor or 0
        shares = ratio(after.reach[seat], before.reach[seat], np.zeros(len(CLASS_NAMES)))
        kept.append({} if token == "f" else by_name(shares, CLASS_NAMES))
    return kept
