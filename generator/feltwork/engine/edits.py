"""A strategy as a profile, sliders or painted hands change it (R1, R2, R4).

Strategies and EVs are arrays by token. They run over the 169 classes before the flop, and over the
1,326 combos after it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..cards.deck import COMBO_NAMES
from ..formats.errors import InputError
from ..formats.numbers import decimal_text
from ..formats.records import Amount
from ..tree.overrides import Token
from ..tree.spot import WrittenRange
from .profiles import Profile
from .shares import Floats, Ranking, proportions, total

ByToken = Mapping[str, Floats]

MAX_FACTOR = 10


@dataclass(frozen=True)
class Edit:
    """What the user changed at one decision."""

    range: Amount | None = None  # a factor on every action that puts money in
    aggression: Amount | None = None  # a further factor on bets and raises
    paint: Mapping[Token, WrittenRange] = field(default_factory=dict)  # hands, by their action

    def __post_init__(self) -> None:
        for name, factor in (("range", self.range), ("aggression", self.aggression)):
            if factor is not None and factor > MAX_FACTOR:
                cause = (
                    f"is a factor such as 1.35, at most {MAX_FACTOR}, not {decimal_text(factor)}"
                )
                raise InputError(cause, name)
        # Shares pasted from a solver are rounded, and may add up to a little over 1.
        if self.paint and (painted := sum(self.painted.values(), np.zeros(1))).max() > 1.001:
            name = COMBO_NAMES[int(painted.argmax())]
            raise InputError(f"the shares of {name} add up to {painted.max():g}, over 1", "paint")

    def __hash__(self) -> int:
        return hash((self.range, self.aggression, *sorted(self.paint)))

    def __bool__(self) -> bool:
        return self.has_sliders or bool(self.paint)

    @property
    def has_sliders(self) -> bool:
        return self.range is not None or self.aggression is not None

    @cached_property
    def painted(self) -> dict[str, Floats]:
        """Each combo's painted share of each action."""
        return {
            token: np.array([float(w) if w else 0.0 for w in hands.weights], dtype=np.float64)
            for token, hands in self.paint.items()
        }

    def profile(self, profile: Profile) -> Profile:
        """R4: what still counts of a profile. A slider takes the place of its trait."""
        if self.range is not None:
            profile = replace(profile, range="")
        return profile if self.aggression is None else replace(profile, aggression="")

    def factors(self, unset: tuple[float, float] = (1.0, 1.0)) -> tuple[float, float]:
        """The range and aggression factors, with `unset` where there is no slider."""
        return _or(self.range, unset[0]), _or(self.aggression, unset[1])


NO_EDIT = Edit()


def _or(slider: Fraction | None, otherwise: float) -> float:
    return otherwise if slider is None else float(slider)


def is_wager(token: str) -> bool:
    return token[0] in "bra"


def rescaled(
    strategy: ByToken, ev: ByToken, weights: Floats, factors: tuple[float, float]
) -> ByToken:
    """R1, R2: money goes in `factors[0]` times as often, and bets a further `factors[1]` times.

    Hands enter and leave by their EV. What no longer raises calls, if it can.

    >>> strategy = {"f": np.array([0.0, 0, 1, 1]), "r2": np.array([1.0, 1, 0, 0])}
    >>> ev = {"f": np.zeros(4), "r2": np.array([2.0, 1, -2, -1])}
    >>> rescaled(strategy, ev, np.ones(4), (1.25, 1.0))["r2"].tolist()
    [1.0, 1.0, 0.0, 0.5]
    """
    out = next(token for token in ("f", "x", "") if token in strategy or not token)
    paying = [token for token in strategy if token != out]
    if factors == (1, 1) or not out or not paying:
        return strategy
    parts = proportions(weights)
    was = {token: total(strategy[token] * parts) for token in paying}
    wanted = {token: was[token] * factors[0] * factors[1] for token in paying if is_wager(token)}
    raising = total(np.array(list(wanted.values())))
    wanted = {token: share / max(raising, 1.0) for token, share in wanted.items()}
    playing = max(raising, factors[0] * (1 - total(strategy[out] * parts)) * ("c" in strategy))

    best = Ranking(np.max([ev[token] for token in paying], axis=0) - ev[out])
    kept = best.top((1 - strategy[out]) * parts, playing)
    shares = {token: strategy[token] * kept for token in paying}
    lacking = playing - total((1 - strategy[out]) * parts)
    # The hands that are in, and have no action yet.
    free = shares.pop("c", 0.0) + strategy[out] * best.top(strategy[out] * parts, lacking)
    orders = {token: Ranking(ev[token] - ev[out]) for token in wanted}
    for token, order in orders.items():
        excess = total(shares[token] * parts) - wanted[token]
        leaving = shares[token] * order.bottom(shares[token] * parts, excess)
        shares[token], free = shares[token] - leaving, free + leaving
    for token, order in orders.items():
        joining = free * order.top(free * parts, wanted[token] - total(shares[token] * parts))
        shares[token], free = shares[token] + joining, free - joining
    shares |= {"c": free} if "c" in strategy else {}
    shares[out] = np.maximum(1 - np.sum(list(shares.values()), axis=0), 0.0)
    return {token: shares[token] for token in strategy}


def repainted(strategy: ByToken, ev: ByToken, painted: ByToken) -> ByToken:
    """R4: painted hands take their actions. The rest of a part-painted hand takes its other ones.

    >>> strategy = {"f": np.array([0.0, 1]), "c": np.array([0.0, 0]), "a": np.array([1.0, 0])}
    >>> ev = {"f": np.zeros(2), "c": np.array([1.0, -1]), "a": np.array([2.0, -2])}
    >>> {t: s.tolist() for t, s in repainted(strategy, ev, {"a": np.array([0.5, 0.25])}).items()}
    {'f': [0.0, 0.75], 'c': [0.5, 0.0], 'a': [0.5, 0.25]}
    """
    if not painted:
        return strategy
    tokens = list(dict.fromkeys([*ev, *painted]))
    nothing = np.zeros_like(next(iter(ev.values())))
    before, brush = (np.array([s.get(t, nothing) for t in tokens]) for s in (strategy, painted))
    covered = np.sum(brush, axis=0)
    others = before * (brush == 0)
    evs = np.array([ev.get(token, nothing - np.inf) for token in tokens])
    next_best = np.argmax(np.where(brush == 0, evs, -np.inf), axis=0)
    others[next_best, np.arange(len(covered))] += np.sum(others, axis=0) == 0
    rest = np.maximum(1 - covered, 0.0) * others / np.sum(others, axis=0)
    after = np.where(covered > 0, brush / np.maximum(covered, 1.0) + rest, before)
    return {t: s for t, s in zip(tokens, after, strict=True) if t in strategy or s.any()}
