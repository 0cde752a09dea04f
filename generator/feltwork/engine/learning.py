"""B1: how each player's strategy for a street is found, by turns against the other's.

Every kind of hand keeps its regret for each action: what it would have gained by taking that one.
It then takes each action in proportion to its regret, and the average of its strategies is played.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from . import fields as f
from .layout import Layout
from .shares import Floats
from .situation import Situation
from .street_game import Play, StreetGame

# The strategies swing from round to round, so each takes only this much of the surplus afresh.
_RENEWAL = 0.3
# With no later street to value, a river's rounds are cheap, and nothing smooths their errors.
_RIVER_FACTOR = 3


def learned(game: StreetGame, plays: Sequence[Play], habit: Play | None = None) -> list[Play]:
    """Both plays, learned afresh.

    R3: a seat with a `habit` keeps to it, but now and then answers a raise as well as he can. So
    the other does not raise any two cards: a restricted response (Johanson and others, 2007).
    """
    plays = [habit if habit and habit.seat == play.seat else play for play in plays]
    rules, layout = game.situation.rules, game.laid_out(plays)
    if habit:
        layout.write_rows(habit.seat, f.HABIT, rules.trust_in_habits * game.reach(habit))
    more = _RIVER_FACTOR if game.situation.on_river else 1
    done = 0
    for rounds in (more * rules.sizing_rounds, more * rules.settling_rounds):
        if done:
            plays = [_with_one_size(game, layout, play) for play in plays]
        layout.write(0, f.STEPS, _steps(game, done, rounds))
        layout.run(f.LEARN, rounds)
        plays = [_average(game, layout, play) for play in plays]
        done += rounds
    return plays


def _steps(game: StreetGame, before: int, rounds: int) -> Floats:
    """[round, field]. The discounts are those of Brown and Sandholm (2019)."""
    done = np.arange(1, rounds + 1, dtype=np.float64)
    turn = before + done
    age = turn * np.sqrt(turn)
    steps = np.zeros((rounds, f.STEP_SIZE), dtype=np.float64)
    steps[:, f.KEEP_GAINS], steps[:, f.KEEP_LOSSES] = age / (age + 1), 0.5
    steps[:, f.AVERAGE_WEIGHT] = done * done
    if game.foresees:
        steps[:, f.RENEWAL] = np.where(turn == 1, 1, _RENEWAL)
        steps[:, f.DOUBT] = game.situation.rules.doubt
        steps[:, f.LEAN] = game.situation.rules.flop_lean * game.situation.on_flop
    return steps


def _average(game: StreetGame, layout: Layout, play: Play) -> Play:
    """The strategy of the rounds since the last call."""
    sums, worth = (layout.read_rows(play.seat, sheet) for sheet in (f.REACH_SUMS, f.VALUE_SUMS))
    for sheet in (f.REACH_SUMS, f.VALUE_SUMS):
        layout.write_rows(play.seat, sheet, np.zeros_like(sums))
    whole = game.among_actions(np.add, sums * play.played[:, None])
    is_chosen = game.chosen_by(play.seat) & (whole > 0)
    shares = np.divide(sums, whole, out=np.ones_like(sums), where=is_chosen)
    return replace(play, shares=shares, worth=worth)


def _with_one_size(game: StreetGame, layout: Layout, play: Play) -> Play:
    """P12: where he opens the betting, only one of the sizes that he bets stays."""
    played, regrets = play.played.copy(), layout.read_rows(play.seat, f.REGRETS)
    taken = (game.reach(play) * game.sorting.kinds[play.seat].shares).sum(axis=1)
    for _, point in game.decisions(play.seat):
        bets = zip(point.children, point.actions, strict=True)
        amounts = {child: float(bet.to) for child, bet in bets if bet.is_wager and played[child]}
        if point.state and not point.state.top_bet and len(sizes := list(amounts)) > 1:
            best = sizes[_middle(np.array([*amounts.values()]), taken[sizes], game.situation)]
            regrets[best] = np.maximum(regrets[sizes], 0).sum(axis=0)
            played[sizes] = np.array(sizes) == best
    layout.write_rows(play.seat, f.REGRETS, regrets)
    layout.write(play.seat, f.PLAYED, played)
    return replace(play, played=played)


def _middle(amounts: Floats, taken: Floats, situation: Situation) -> int:
    """The place of the median size; on the flop, of the nearest to the harmonic mean.

    That leans to the small bets which suit a wide range. On later streets it costs EV.
    """
    if situation.on_flop:
        usual = taken.sum() / (taken / amounts).sum()
        return int(np.argmin(np.maximum(amounts / usual, usual / amounts)))
    up_to = np.cumsum(taken)
    return int(np.searchsorted(up_to, up_to[-1] / 2))


def without_slivers(game: StreetGame, play: Play) -> Play:
    real = play.shares * play.played[:, None]
    least = np.minimum(game.situation.rules.least_share, game.among_actions(np.maximum, real))
    real *= real >= least
    is_real = game.chosen_by(play.seat) & play.played[:, None]
    shares = np.divide(
        real, game.among_actions(np.add, real), out=play.shares.copy(), where=is_real
    )
    return replace(play, shares=shares)
