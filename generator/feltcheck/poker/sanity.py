"""What holds of any sane preflop strategy, for figures that the verifier cannot derive."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import permutations

from ..audit import Audit
from .cards import CLASSES, RANKS
from .classes import ByClass

# As shares of the pot. Blockers and a fitted model let a hand earn a little more than a better
# one: most of all a low suited hand or a pair, whose cards are live.
OVERTAKES, OFFSUIT_OVERTAKES, FOLDED_AWAY = 0.3, 0.18, 0.2
IN_RANGE = 0.05  # the weight below which a hand's figures are too rough to judge
OF_ACES = "before the flop, a fold is worth nothing, and aces earn the most and never fold"
OF_SOLUTIONS = "in a solved range, no hand folds a clear profit or far outearns a better one"

ByToken = Mapping[str, ByClass]


def check_sanity(
    audit: Audit, key: str, weights: ByClass, shares: ByToken, evs: ByToken, is_solved: bool
) -> None:
    """The decision at `key`. More holds where it `is_solved`: for chips, and with no habits."""
    pot = float(Fraction(audit.read(f"{key}.pot")))
    faults = list(_aces_faults(weights, shares, evs, pot))
    audit.tested(OF_ACES)
    if is_solved:
        faults += _solution_faults(weights, shares, evs, pot)
        audit.tested(OF_SOLUTIONS)
    audit.problems += [f"{key} is no sane strategy: {fault}" for fault in faults[:1]]


@cache
def outclasses(one: str, other: str) -> bool:
    """Whether `one` is at least as high in both cards, as suited, as paired and as connected.

    >>> outclasses("A5s", "72o"), outclasses("KK", "AKo"), outclasses("K6s", "65s")
    (True, False, False)
    """
    (high, low), (other_high, other_low) = ([RANKS.index(r) for r in h[:2]] for h in (one, other))
    return (
        high >= other_high
        and low >= other_low
        and (one.endswith("s") or not other.endswith("s"))
        and min(high - low, 5) <= min(other_high - other_low, 5)
    )


def _aces_faults(weights: ByClass, shares: ByToken, evs: ByToken, pot: float) -> Iterator[str]:
    """These hold against any opponents. Only a prize can make aces fold."""
    best = _best(evs)
    if any(evs.get("f", {}).values()):
        yield "a fold is worth something"
    if weights.get("AA", 0) <= IN_RANGE:
        return
    if best["AA"] < max(best.values()) - OFFSUIT_OVERTAKES * pot:
        yield f"{max(best, key=best.__getitem__)} earns more than aces"
    if best["AA"] > 0 and shares.get("f", {}).get("AA", 0) > IN_RANGE:
        yield "aces fold"


def _solution_faults(weights: ByClass, shares: ByToken, evs: ByToken, pot: float) -> Iterator[str]:
    """These hold of a solution for chips."""
    best, held = _best(evs), [hand for hand in CLASSES if weights.get(hand, 0) > IN_RANGE]
    for hand in held:
        if "f" in shares and shares["f"][hand] * best[hand] > FOLDED_AWAY * pot:
            yield f"{hand} folds a clear profit"
    for strong, weak in permutations(held, 2):
        allowed = OFFSUIT_OVERTAKES if weak.endswith("o") else OVERTAKES
        if best[weak] - best[strong] > allowed * pot and outclasses(strong, weak):
            yield f"{weak} earns far more than {strong}"


def _best(evs: ByToken) -> dict[str, float]:
    return {hand: max(row[hand] for row in evs.values()) for hand in next(iter(evs.values()))}
