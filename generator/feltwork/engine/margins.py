"""How much EV an action may lose before the figures can tell it from the best.

An answer is right if it loses no more than that, wherever it is marked, and a reason calls a choice
close by the same measure. Only the error differs, with the source of the EVs.
"""

from collections.abc import Iterable, Mapping

from ..solver.preflop.uncertainty import margin

PLACES = 4
# In big blinds: what is left of the library's error where no flop is seen.
LIBRARY_FLOOR = 0.03
# In pots. The engine's own play is held to the first, so a smaller gap in its EVs means nothing.
ENGINE_ERROR, SOLVER_FLOOR = 0.02, 0.01


def best_of(ev: Mapping[str, float], played: Iterable[str]) -> str:
    """The action that losses are counted from. A size of bet that no hand takes is not `played`."""
    return max(played, key=ev.__getitem__)


def loss(ev: Mapping[str, float], best: str, token: str) -> float:
    """
    >>> [loss({"x": 1.0, "b2": 1.3, "b8": 1.4}, "b2", token) for token in ("x", "b8")]
    [0.3, 0.0]
    """
    return max(round(ev[best] - ev[token], PLACES), 0.0)


def library_margin(ev: Mapping[str, float], errors: Mapping[str, float]) -> float:
    """Before the flop: every action that loses more is told from the best by their two errors.

    >>> library_margin({"f": 0.0, "c": 1.0, "r9": 0.55}, {"f": 0.0, "c": 0.3, "r9": 0.4})
    0.45
    """
    best = best_of(ev, ev)
    losses = {token: loss(ev, best, token) for token in ev}
    unsure = (lost for t, lost in losses.items() if lost <= margin(errors[best], errors[t]) + 1e-9)
    return max(LIBRARY_FLOOR, errors[best], *unsure)


def engine_margin(pot: float) -> float:
    """After the flop, for the engine's EVs."""
    return round(ENGINE_ERROR * pot, PLACES)


def solver_margin(pot: float, gap: float, chance: float) -> float:
    """For a solve that stopped at `gap`: both players' errors could all lie at this one decision.

    >>> solver_margin(20, gap=0.02, chance=1), solver_margin(20, gap=0.02, chance=0.05)
    (0.2, 0.8)
    """
    return round(max(SOLVER_FLOOR * pot, 2 * gap / chance), PLACES)
