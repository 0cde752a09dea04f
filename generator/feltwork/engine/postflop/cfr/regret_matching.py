"""B1: discounted CFR on a subgame, in which the two seats update their strategies by turns.

Every bucket keeps its regret for each action: what it would have gained by taking that one.
It then takes each action in proportion to its regret, and the average of its strategies is played.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...shares import Floats
from ..situation import Situation
from . import fields as f
from .subgame import SeatStrategy, Subgame
from .workspace import Workspace

# The strategies swing between iterations, so each takes only this much of the network's output.
_REFRESH = 0.3
# With no later street to value, a river's iterations are cheap, and nothing smooths their errors.
_RIVER_FACTOR = 3


def run_cfr(
    game: Subgame, strategies: Sequence[SeatStrategy], habit: SeatStrategy | None = None
) -> list[SeatStrategy]:
    """Both seats' average strategies, from zero regrets.

    R3: a seat with a `habit` keeps to it, but now and then answers a raise as well as he can. So
    the other does not raise any two cards: a restricted response (Johanson and others, 2007).
    """
    strategies = [
        habit if habit and habit.seat == strategy.seat else strategy for strategy in strategies
    ]
    assumptions, workspace = game.assumptions, game.workspace(strategies)
    if habit:
        workspace.write_rows(habit.seat, f.HABIT, assumptions.trust_in_habits * game.reach(habit))
    more = _RIVER_FACTOR if game.situation.on_river else 1
    done = 0
    for iterations in (
        more * assumptions.sizing_iterations,
        more * assumptions.settling_iterations,
    ):
        if done:
            strategies = [_with_one_size(game, workspace, strategy) for strategy in strategies]
        workspace.write(0, f.STEPS, _steps(game, done, iterations))
        workspace.run(f.ITERATE, iterations)
        strategies = [_average(game, workspace, strategy) for strategy in strategies]
        done += iterations
    return strategies


def _steps(game: Subgame, before: int, iterations: int) -> Floats:
    """[iteration, field]. The discounts are those of Brown and Sandholm (2019)."""
    done = np.arange(1, iterations + 1, dtype=np.float64)
    turn = before + done
    age = turn * np.sqrt(turn)
    steps = np.zeros((iterations, f.STEP_SIZE), dtype=np.float64)
    steps[:, f.KEEP_GAINS], steps[:, f.KEEP_LOSSES] = age / (age + 1), 0.5
    steps[:, f.AVERAGE_WEIGHT] = done * done
    if game.uses_value_network:
        steps[:, f.REFRESH] = np.where(turn == 1, 1, _REFRESH)
        steps[:, f.MIXING_MARGIN] = game.assumptions.mixing_margin
        steps[:, f.LEAN] = game.assumptions.flop_lean * game.situation.on_flop
    return steps


def _average(game: Subgame, workspace: Workspace, strategy: SeatStrategy) -> SeatStrategy:
    """The strategy of the iterations since the last call."""
    sums, worth = (
        workspace.read_rows(strategy.seat, matrix) for matrix in (f.REACH_SUMS, f.VALUE_SUMS)
    )
    for matrix in (f.REACH_SUMS, f.VALUE_SUMS):
        workspace.write_rows(strategy.seat, matrix, np.zeros_like(sums))
    whole = game.among_actions(np.add, sums * strategy.played[:, None])
    is_chosen = game.chosen_by(strategy.seat) & (whole > 0)
    shares = np.divide(sums, whole, out=np.ones_like(sums), where=is_chosen)
    return replace(strategy, shares=shares, worth=worth)


def _with_one_size(game: Subgame, workspace: Workspace, strategy: SeatStrategy) -> SeatStrategy:
    """P12: where he opens the betting, only one of the sizes that he bets stays."""
    played, regrets = strategy.played.copy(), workspace.read_rows(strategy.seat, f.REGRETS)
    taken = (game.reach(strategy) * game.abstraction.buckets[strategy.seat].shares).sum(axis=1)
    for _, node in game.decisions(strategy.seat):
        bets = zip(node.children, node.actions, strict=True)
        amounts = {child: float(bet.to) for child, bet in bets if bet.is_wager and played[child]}
        if node.state and not node.state.top_bet and len(sizes := list(amounts)) > 1:
            best = sizes[_middle(np.array([*amounts.values()]), taken[sizes], game.situation)]
            regrets[best] = np.maximum(regrets[sizes], 0).sum(axis=0)
            played[sizes] = np.array(sizes) == best
    workspace.write_rows(strategy.seat, f.REGRETS, regrets)
    workspace.write(strategy.seat, f.PLAYED, played)
    return replace(strategy, played=played)


def _middle(amounts: Floats, taken: Floats, situation: Situation) -> int:
    """The index of the median size; on the flop, of the nearest to the harmonic mean.

    That leans to the small bets which suit a wide range. On later streets it costs EV.
    """
    if situation.on_flop:
        usual = taken.sum() / (taken / amounts).sum()
        return int(np.argmin(np.maximum(amounts / usual, usual / amounts)))
    up_to = np.cumsum(taken)
    return int(np.searchsorted(up_to, up_to[-1] / 2))


def without_slivers(game: Subgame, strategy: SeatStrategy) -> SeatStrategy:
    """Without the actions that a bucket takes less than `least_share` of the time."""
    real = strategy.shares * strategy.played[:, None]
    least = np.minimum(game.assumptions.least_share, game.among_actions(np.maximum, real))
    real *= real >= least
    is_real = game.chosen_by(strategy.seat) & strategy.played[:, None]
    shares = np.divide(
        real, game.among_actions(np.add, real), out=strategy.shares.copy(), where=is_real
    )
    return replace(strategy, shares=shares)
