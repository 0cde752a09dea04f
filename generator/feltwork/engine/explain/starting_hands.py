"""What a starting hand's two cards do for it after the flop, which its equity does not show."""

from .clauses import Clause

_RANKS = "23456789TJQKA"
_FOUR, _SEVEN, _TEN, _JACK, _ACE = map(_RANKS.index, "47TJA")
# A set comes one time in eight and a half, so the stacks must be about this many times the bet.
_DEPTH_FOR_SETS = 12


def strength_of(name: str, depth: float) -> Clause | None:
    """Said of a hand that plays on. `depth` is the stack over the bet.

    >>> [strength_of(name, 20).name for name in ("44", "A5s", "87s", "KJo")], strength_of("44", 5)
    (['FLOPS_SETS', 'SUITED_ACE', 'CONNECTED', 'HIGH_CARDS'], None)
    """
    high, low = map(_RANKS.index, name[:2])
    if high == low:
        return Clause.FLOPS_SETS if high <= _SEVEN and depth >= _DEPTH_FOR_SETS else None
    if low >= _JACK:
        return Clause.HIGH_CARDS
    if name[2] != "s":
        return None
    if high == _ACE:
        return Clause.SUITED_ACE
    return Clause.CONNECTED if high - low <= 2 and low >= _FOUR else None


def weakness_of(name: str) -> Clause | None:
    """Said of a hand that folds.

    >>> weakness_of("K4o").name, weakness_of("83o").name, weakness_of("87o")
    ('WEAK_KICKER', 'RAGGED', None)
    """
    high, low = map(_RANKS.index, name[:2])
    if high - low <= 3 or name[2] == "s" or low >= _TEN:
        return None
    return Clause.WEAK_KICKER if high >= _JACK else Clause.RAGGED
