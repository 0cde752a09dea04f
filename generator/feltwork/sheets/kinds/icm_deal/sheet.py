"""What each stack at a final table is worth, and whom a deal by chips favours."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase
from typing import TYPE_CHECKING, Annotated

from ....formats.errors import InputError
from ....formats.records import PositiveAmount
from ....icm.exact import icm_values, place_chances
from ...kind import Kind
from ...notations import PositivePrizes, one_line
from ...page.tags import Ref, fixed
from ...parts.tournament import (
    LONGEST_NAME,
    Hunt,
    WithBounties,
    bounty_layout,
    bounty_rules,
    check_length,
    check_table,
    hunt_of,
)
from ...questions import Option, Question, Slip, decision, listed, number

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture


@dataclass(frozen=True, kw_only=True)
class IcmDeal(WithBounties):
    stacks: tuple[PositiveAmount, ...]
    payouts: PositivePrizes
    names: tuple[Annotated[str, one_line(LONGEST_NAME)], ...] = ()

    def __post_init__(self) -> None:
        check_table(self.stacks, self.payouts)
        if self.names and not len(set(self.names)) == len(self.names) == len(self.stacks):
            raise InputError("must hold one name for each stack, and no name twice", "names")
        self.heads(self.stacks)


@dataclass(frozen=True)
class Player:
    name: str
    stack: Fraction
    places: tuple[Fraction, ...]  # the chance of first, of second, and so on
    icm: Fraction
    by_chips: Fraction  # the whole pool, in proportion to chips
    chip_chop: Fraction  # the guaranteed prize, and the rest in proportion to chips
    chop_gain: Fraction  # against ICM


@dataclass(frozen=True)
class WaySecond:
    """One way for the first player to come second."""

    winner: str
    wins: Fraction
    then: Fraction


@dataclass(frozen=True)
class Hunter:
    """A player's stack by each model of bounties."""

    name: str
    bounty: Fraction
    pool_share: Fraction  # his share of the chips, times the bounties left
    proportional: Fraction  # that, and his ICM value
    by_power: Fraction  # his chips, in money
    head_in_chips: Fraction  # what knocking him out pays, by bounty power


@dataclass(frozen=True)
class Deal:
    prizes: tuple[Fraction, ...]
    paid_already: tuple[Fraction, ...]
    chips: Fraction
    pool: Fraction
    guaranteed: Fraction
    to_play_for: Fraction
    players: tuple[Player, ...]
    ways_second: tuple[WaySecond, ...]
    hunt: Hunt | None
    hunters: tuple[Hunter, ...]


def compute(fixture: IcmDeal) -> Deal:
    stacks, count = fixture.stacks, len(fixture.stacks)
    names = fixture.names or [f"Player {letter}" for letter in ascii_uppercase[:count]]
    prizes = fixture.payouts[:count]
    chips, pool = sum(stacks, Fraction()), sum(prizes, Fraction())
    guaranteed = prizes[-1] if len(prizes) == count else Fraction()
    to_play_for = pool - count * guaranteed
    players = []
    for name, stack, places, icm in zip(
        names, stacks, place_chances(stacks), icm_values(stacks, prizes), strict=True
    ):
        check_length([icm, *places])
        chop = guaranteed + to_play_for * places[0]
        players.append(Player(name, stack, tuple(places), icm, pool * places[0], chop, chop - icm))
    ways = [WaySecond(p.name, p.places[0], stacks[0] / (chips - p.stack)) for p in players[1:]]
    spare = fixture.payouts[count:]
    hunt, hunters = None, []
    if bounties := fixture.heads(stacks):
        hunt = hunt_of(bounties, stacks, prizes)
        for seat, (p, share) in enumerate(zip(players, bounties.worth(stacks), strict=True)):
            by_power = p.stack / hunt.power, bounties.cash(seat) * hunt.power
            hunters.append(Hunter(p.name, bounties.heads[seat], share, p.icm + share, *by_power))
    totals = chips, pool, guaranteed, to_play_for
    return Deal(prizes, spare, *totals, tuple(players), tuple(ways), hunt, tuple(hunters))


def questions(r: Ref) -> Iterator[Question]:
    table = (
        f"The prizes are {listed(f'{prize}' for prize in r.prizes)}. The stacks left are "
        f"{listed(f'{p.name} {p.stack}' for p in r.players)}."
    )
    first, short = r.players[0], min(r.players, key=lambda player: player.stack)
    yield decision(
        "take-the-deal",
        f"{table} You are {short.name}. The others offer to split all {r.pool} in proportion to "
        f"chips, which gives you {short.by_chips}. Everyone plays equally well. Do you accept?",
        [
            Option("Accept", short.by_chips, "Valuing a stack by its share of the chips"),
            Option("Play on", short.icm, "Turning down more than the stack is worth"),
        ],
        "prize",
        f"By ICM, playing on is worth {_weighed(r, short)}.",
    )
    ways = " + ".join(f"{way.wins:fraction} × {way.then:fraction}" for way in r.ways_second)
    yield number(
        "second-place",
        f"{table} By ICM, what is the chance that {first.name} comes second?",
        first.places[1],
        "share",
        f"Each rival's chance of winning, times {first.name}'s share of the chips that are then "
        f"left: {ways} = {first.places[1]:both}.",
        [Slip(first.places[0], "Using the share of the chips", "That is the chance of first.")],
    )
    yield number(
        "stack-value",
        f"{table} By ICM, what is the stack of {first.name} worth?",
        first.icm,
        "prize",
        f"Each prize times the chance of it: {_weighed(r, first)}.",
        [
            Slip(first.by_chips, "Valuing a stack by its share of the chips"),
            Slip(first.chip_chop, "Using a chip chop", "It pays as if the winner took the rest."),
        ],
    )
    if r.hunt:
        hunter = r.hunters[0]
        yield number(
            "with-bounties",
            f"{table} By ICM the stack of {first.name} is worth {first.icm:fixed}. There are also "
            f"{r.hunt.pool} in bounties, {hunter.bounty} of them on his own head. "
            f"{bounty_rules(r.hunt)} By the proportional model, what is the stack worth in all?",
            hunter.proportional,
            "prize",
            f"His share of the chips is also his share of the bounties: {first.icm:fixed} + "
            f"{first.places[0]:fraction} × {r.hunt.pool} = {hunter.proportional:fixed}.",
            [
                Slip(first.icm, "Leaving the bounties out"),
                Slip(hunter.by_power, "Valuing a stack by its share of the chips"),
            ],
        )


def _weighed(r: Ref, player: Ref) -> str:
    terms = (f"{prize} × {player.places[place]:percent:2}" for place, prize in enumerate(r.prizes))
    return f"{' + '.join(terms)} = {player.icm:fixed}"


def pictures(r: Ref) -> "dict[str, Picture]":
    from ...page.pictures.bars import Bar, Part, bar_chart
    from ...page.pictures.canvas import CALL, FOLD

    bars = []
    for p in r.players:
        bars.append(Bar(p.name, [Part(p.by_chips, FOLD)], result=fixed(p.by_chips)))
        bars.append(Bar("", [Part(p.icm, CALL)], result=fixed(p.icm)))
    cover = bar_chart(
        "Chips are not prize money",
        "For each player, a share of the prizes in proportion to chips, and their value under ICM.",
        bars,
        {FOLD: "In proportion to chips", CALL: "ICM value"},
    )
    return {"cover.svg": cover}


KIND = Kind(
    title="A deal at the final table",
    summary="The last players want to split the prizes. Value each stack by the Independent Chip "
    "Model, and see whom a split by chips favours.",
    topic="Tournaments",
    fixture=IcmDeal,
    example={"stacks": [60000, 30000, 10000], "payouts": [1000, 600, 400]},
    compute=compute,
    results=Deal,
    questions=questions,
    layout=bounty_layout,
    pictures=pictures,
    tables={"deal.csv": "results.players"},
)
