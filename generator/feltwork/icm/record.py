"""The record behind `feltwork icm`, built from text as people paste it."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, pairwise

from ..formats.errors import InputError, located
from ..formats.lists.amounts import PERCENT
from ..formats.lists.reader import Listed, beside, notes_of, read_bounties, read_prizes, read_stacks
from ..formats.lists.typed import parse_numbers
from ..formats.numbers import decimal_text
from ..formats.records import load
from . import pressure
from .bounties import Bounties, Knockout, bounties_on, needed_by_power
from .exact import MAX_EXACT_PLAYERS, Amounts, icm_values, place_chances
from .floats import icm_floats

# Floats cannot resolve a gain this small, as a share of the largest prize.
_SMALLEST_GAIN = Fraction(1, 10**9)

Matrix = tuple[tuple[float | None, ...], ...]


@dataclass(frozen=True)
class AllInRecord:
    """One all-in, as the first of its two players sees it. Players count from 1."""

    players: tuple[int, int]
    after_win: tuple[float, ...]
    after_loss: tuple[float, ...]
    bubble_factor: float | None
    required_equity: float | None
    risk_premium: float | None
    exact: dict[str, str] | None


@dataclass(frozen=True)
class PowerRecord:
    """The model of bounty power, in which money and chips are exchanged at one rate."""

    chips_per_unit: Fraction
    bounties_in_chips: tuple[Fraction, ...]  # what knocking each player out adds to the pot
    required_equity: Fraction | None  # of the all-in's first player


@dataclass(frozen=True)
class BountyRecord:
    """The figures of `IcmRecord` by the proportional model, and bounty power beside them."""

    values: tuple[float, ...]
    exact: tuple[str, ...] | None
    knockout: Knockout
    bounties: tuple[Fraction, ...]
    cash: tuple[Fraction, ...]  # what knocking each player out pays at once
    bubble_factors: Matrix | None
    risk_premiums: Matrix | None
    all_in: AllInRecord | None
    power: PowerRecord


@dataclass(frozen=True)
class IcmRecord:
    """Prize equities. `exact`, `places` and the two matrices are None beyond a final table."""

    values: tuple[float, ...]
    exact: tuple[str, ...] | None
    error: float
    stacks: tuple[Fraction, ...]
    names: tuple[str, ...] | None
    payouts: tuple[Fraction, ...]
    places: tuple[tuple[float, ...], ...] | None
    bubble_factors: Matrix | None
    risk_premiums: Matrix | None
    all_in: AllInRecord | None
    notes: tuple[str, ...]
    with_bounties: BountyRecord | None


def icm_record(
    stacks: str, payouts: str, all_in: str = "", bounties: str = "", knockout: str = ""
) -> IcmRecord:
    """Value the stacks, and with `all_in="1,2"` an all-in between those two players.

    >>> icm_record("5,000; 3,000; 2,000", "$50 $30 $20").exact
    ('1075/28', '131/4', '202/7')
    >>> icm_record("50,30,20", "50,30,20", bounties="10,10,20").with_bounties.exact
    ('1635/28', '179/4', '258/7')
    """
    with located("stacks"):
        chips = read_stacks(stacks)
    with located("payouts"):
        prizes = read_prizes(payouts)
    with located("bounties"):
        heads = read_bounties(bounties) if bounties else None
    return listed_record(chips, prizes, all_in, heads, knockout)


def checked_knockout(knockout: str, payouts: Listed | None, bounties: Listed | None) -> Knockout:
    """The sort of knockout that a flag names, if the lists can make such an event."""
    if knockout and not bounties:
        raise InputError("says how bounties are paid, so give the bounties too", "knockout")
    if bounties and payouts and (payouts.unit == PERCENT) != (bounties.unit == PERCENT):
        cause = "must be in the unit of the prizes: both money, or both percentages of one pool"
        raise InputError(cause, "bounties")
    with located("knockout"):
        sort: Knockout = load(Knockout, knockout.strip().lower() or "regular")  # type: ignore[arg-type]
    return sort


def listed_record(
    stacks: Listed,
    payouts: Listed,
    all_in: str = "",
    bounties: Listed | None = None,
    knockout: str = "",
) -> IcmRecord:
    """The same, for lists that are read already."""
    chips, prizes = stacks.amounts, payouts.amounts
    sort = checked_knockout(knockout, payouts, bounties)
    heads = bounties_on(chips, beside(stacks, bounties).amounts, sort) if bounties else None
    with located("all-in"):
        players = _parse_players(all_in, len(chips)) if all_in.strip() else None
    exact = places = factors = premiums = None
    if len(chips) <= MAX_EXACT_PLAYERS:
        fractions = icm_values(chips, prizes)
        values, error = tuple(map(float, fractions)), 0.0
        exact = tuple(map(_fraction_text, fractions))
        places = tuple(tuple(map(float, row)) for row in place_chances(chips))
        factors, premiums = _pressure_matrices(chips, prizes)
    else:
        values, error = icm_floats(chips, prizes)
    with located("all-in"):
        contest = _all_in_record(chips, prizes, players) if players else None
    lists = {"stacks": stacks, "payouts": payouts} | ({"bounties": bounties} if bounties else {})
    notes = (*notes_of(lists), *_notes(chips, prizes))
    read = chips, stacks.names or None, prizes
    hunted = _bounty_record(chips, prizes, heads, values, players) if heads else None
    return IcmRecord(values, exact, error, *read, places, factors, premiums, contest, notes, hunted)


def _bounty_record(
    stacks: Amounts,
    payouts: Amounts,
    bounties: Bounties,
    estimates: tuple[float, ...],
    players: tuple[int, int] | None,
) -> BountyRecord:
    is_exact = len(stacks) <= MAX_EXACT_PLAYERS
    in_prizes = icm_values(stacks, payouts) if is_exact else map(Fraction, estimates)
    values = [icm + more for icm, more in zip(in_prizes, bounties.worth(stacks), strict=True)]
    cash, power = tuple(map(bounties.cash, range(len(stacks)))), bounties.power(stacks, payouts)
    needed = None
    if players:
        hero, villain = (Fraction(stacks[player - 1]) for player in players)
        stake = min(hero, villain)
        needed = needed_by_power(stake, 2 * stake, cash[players[1] - 1] * (hero >= villain), power)
    factors, premiums = _pressure_matrices(stacks, payouts, bounties) if is_exact else (None, None)
    return BountyRecord(
        values=tuple(map(float, values)),
        exact=tuple(map(_fraction_text, values)) if is_exact else None,
        knockout=bounties.knockout,
        bounties=bounties.heads,
        cash=cash,
        bubble_factors=factors,
        risk_premiums=premiums,
        all_in=_all_in_record(stacks, payouts, players, bounties) if players else None,
        power=PowerRecord(power, tuple(money * power for money in cash), needed),
    )


def _parse_players(text: str, players: int) -> tuple[int, int]:
    numbers = parse_numbers(text)
    if len(set(numbers) & set(range(1, players + 1))) != 2 or len(numbers) != 2:
        raise InputError(f"name two different players from 1 to {players}, as in 1,2")
    return int(numbers[0]), int(numbers[1])


def _all_in_record(
    stacks: Amounts, payouts: Amounts, players: tuple[int, int], bounties: Bounties | None = None
) -> AllInRecord:
    is_exact = len(stacks) <= MAX_EXACT_PLAYERS
    model = icm_values if is_exact else _float_model
    contest = pressure.all_in(stacks, payouts, players[0] - 1, players[1] - 1, model, bounties)
    figures = {
        "bubble_factor": contest.bubble_factor,
        "required_equity": contest.required_equity,
        "risk_premium": contest.risk_premium,
    }
    resolved = is_exact or contest.gain > _SMALLEST_GAIN * max(payouts)
    known = {name: value for name, value in figures.items() if resolved and value is not None}
    return AllInRecord(
        players,
        tuple(map(float, contest.after_win)),
        tuple(map(float, contest.after_loss)),
        **{name: float(known[name]) if name in known else None for name in figures},
        exact={name: _fraction_text(value) for name, value in known.items()} if is_exact else None,
    )


def _pressure_matrices(
    stacks: Amounts, payouts: Amounts, bounties: Bounties | None = None
) -> tuple[Matrix, Matrix]:
    """Bubble factors and risk premiums, a row for each hero, to four decimals."""
    size = len(stacks)
    factors: list[list[float | None]] = [[None] * size for _ in stacks]
    premiums: list[list[float | None]] = [[None] * size for _ in stacks]
    for first, second in combinations([seat for seat in range(size) if stacks[seat]], 2):
        seen = pressure.all_in(stacks, payouts, first, second, _float_model, bounties)
        mirrored = pressure.AllIn(second, seen.now, seen.after_loss, seen.after_win)
        for contest, villain in ((seen, second), (mirrored, first)):
            factor, premium = contest.bubble_factor, contest.risk_premium
            resolved = contest.gain > _SMALLEST_GAIN * max(payouts)
            if resolved and factor is not None and premium is not None:
                factors[contest.hero][villain] = float(round(factor, 4))
                premiums[contest.hero][villain] = float(round(premium, 4))
    return tuple(map(tuple, factors)), tuple(map(tuple, premiums))


def _float_model(stacks: Amounts, payouts: Amounts) -> list[Fraction]:
    return [Fraction(value) for value in icm_floats(stacks, payouts).values]


def _fraction_text(value: Fraction) -> str:
    """`str(value)`, which Python refuses past 4,300 digits: ten large stacks can get there."""
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")


def _notes(stacks: Amounts, payouts: Amounts) -> tuple[str, ...]:
    notes = []
    first, last = len(stacks) + 1, len(payouts)
    if spare := sum(payouts[len(stacks) :]):
        which = f"Places {first} to {last} are" if last > first else f"Place {first} is"
        notes.append(f"{which} paid already, so {decimal_text(Fraction(spare))} is left out.")
    if (broke := stacks.count(0)) == 1:
        notes.append(f"Player {stacks.index(0) + 1} has no chips and takes last place.")
    elif broke:
        notes.append(f"{broke} players have no chips and share the last places equally.")
    if any(later > earlier for earlier, later in pairwise(payouts)):
        notes.append("A later place pays more than an earlier one. Payouts start with first place.")
    return tuple(notes)
