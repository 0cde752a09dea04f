"""Numbers as the engine's sentences give them, rounded as the tables beside them are."""

from fractions import Fraction

from ...formats.numbers import trimmed_text


def hundredths(figure: float) -> int:
    """A record's four places, rounded to two with halves away from zero.

    >>> hundredths(0.435), hundredths(-1.005), hundredths(0.0049)
    (44, -101, 0)
    """
    units = (abs(round(figure * 10_000)) + 50) // 100
    return units if figure > 0 else -units


def percent(share: float) -> str:
    """
    >>> percent(0.375), percent(-1e-12)
    ('38%', '0%')
    """
    return f"{hundredths(share)}%"


def two_places(ev: float) -> str:
    """
    >>> two_places(-1.005), two_places(-0.004)
    ('−1.01', '0.00')
    """
    return f"{hundredths(ev) / 100:.2f}".replace("-", "−")


def amount(chips: float) -> str:
    """
    >>> amount(1.525), amount(12.0)
    ('1.53', '12')
    """
    return trimmed_text(Fraction(hundredths(chips), 100))


def gap(ev: float, other: float) -> float:
    """How far apart two EVs are as they are shown, so that a reader's subtraction agrees.

    >>> gap(3.164, 3.066)
    0.09
    """
    return abs(hundredths(ev) - hundredths(other)) / 100
