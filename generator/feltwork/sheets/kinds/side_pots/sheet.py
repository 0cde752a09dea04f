"""A hand with unequal stacks: its ledger, its main and side pots, and who is paid what."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from ....formats.errors import InputError
from ....formats.records import Amount, PositiveAmount
from ....table.ledger import Hand, build_ledger, parse_ranking
from ....table.line import Played, play
from ....table.pots import Rake, award_pots
from ....table.state import ZERO
from ...kind import Fixture, Kind
from ...notations import Blinds
from ...page.tags import Ref, Words
from ...parts.actions import Deed, actions, forced_bets, stacks, story
from ...questions import Option, Question, Slip, listed, number, pick

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture

POT_NAMES = ("Main pot", "First side pot", "Second side pot", "Third side pot")


@dataclass(frozen=True, kw_only=True)
class SidePots(Fixture):
    stacks: tuple[PositiveAmount, ...]
    blinds: Blinds
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    straddles: tuple[PositiveAmount, ...] = ()
    line: str
    winners: str  # the showdown, best hand first: "BTN > SB = BB"


@dataclass(frozen=True)
class Reopening:
    """A player who has acted faces an all-in of less than a full raise."""

    street: str
    seat: str
    facing: Fraction
    rise: Fraction  # since the player last acted
    full_raise: Fraction
    may_raise: bool


@dataclass(frozen=True)
class Seat:
    name: str
    stack: Fraction
    folded: bool
    put_in: Fraction  # antes and an uncalled bet included
    slices: tuple[Fraction, ...]  # in each pot
    returned: Fraction
    won: Fraction
    final_stack: Fraction
    net: Fraction


@dataclass(frozen=True)
class Pot:
    chips: Fraction
    rivals: tuple[str, ...]
    winners: tuple[str, ...]


@dataclass(frozen=True)
class Payout:
    blinds: tuple[Fraction, Fraction]
    ante: Fraction
    bb_ante: Fraction
    straddles: tuple[Fraction, ...]
    posted: Fraction  # the pot before the first action
    actions: tuple[Deed, ...]
    reopenings: tuple[Reopening, ...]
    showdown: tuple[tuple[str, ...], ...]  # groups of tied hands, the best first
    seats: tuple[Seat, ...]
    pots: tuple[Pot, ...]
    chips: Fraction  # at the table
    put_in: Fraction
    total_pot: Fraction
    uncalled: Fraction


def compute(f: SidePots) -> Payout:
    hand = Hand(
        f.line,
        f.stacks,
        f.blinds,
        ante=f.ante,
        bb_ante=f.bb_ante,
        straddles=f.straddles,
        winners=f.winners,
    )
    ledger = build_ledger(hand)
    start = hand.start()[1]
    played = play(start, f.line)
    end, names = played.state, ledger.seats
    if len(end.live) < 2 or not end.is_over:
        raise InputError("must end in a showdown", "line")
    if not ledger.result:
        raise InputError('must rank the hands at the showdown, like "BTN > SB = BB"', "winners")
    if len(ledger.pots) > len(POT_NAMES):
        raise InputError(f"makes {len(ledger.pots)} pots; a sheet holds {len(POT_NAMES)}", "line")

    ranking, called = parse_ranking(f.winners, end), end.gathered()
    showdown = tuple(tuple(names[seat] for seat in tied) for tied in ranking)
    winners = [dict(award.shares) for award in award_pots(end, ranking, Rake())]
    levels = [ZERO, *(min(called.put_in[seat] for seat in rivals) for rivals in ledger.eligible)]
    seats = []
    for seat, name in enumerate(names):
        slices = [max(ZERO, min(called.put_in[seat], top) - low) for low, top in pairwise(levels)]
        slices[0] += start.dead if seat == len(names) - 1 else ZERO
        returned = -sum(
            (r.chips for r in ledger.rows if (r.event, r.seat) == ("uncalled", seat)), ZERO
        )
        seats.append(
            Seat(
                name=name,
                stack=f.stacks[seat],
                folded=seat not in end.live,
                put_in=sum(slices, returned),
                slices=tuple(slices),
                returned=returned,
                won=sum((shares.get(seat, ZERO) for shares in winners), ZERO),
                final_stack=ledger.result.stacks[seat],
                net=ledger.result.net[seat],
            )
        )
    return Payout(
        blinds=f.blinds,
        ante=f.ante,
        bb_ante=f.bb_ante,
        straddles=f.straddles,
        posted=start.pot,
        actions=tuple(actions(played)),
        reopenings=tuple(_reopenings(played)),
        showdown=showdown,
        seats=tuple(seats),
        pots=tuple(
            Pot(chips, tuple(names[s] for s in rivals), tuple(names[s] for s in sorted(shares)))
            for chips, rivals, shares in zip(ledger.pots, ledger.eligible, winners, strict=True)
        ),
        chips=sum(f.stacks, ZERO),
        put_in=ledger.total_pot + ledger.uncalled,
        total_pot=ledger.total_pot,
        uncalled=ledger.uncalled,
    )


def _reopenings(played: Played) -> Iterator[Reopening]:
    last_raise_was_short = False
    for step in played.steps:
        state, seat = step.before, step.before.actor
        answered = None if seat is None else state.answered[seat]
        has_room = state.effective_to > state.top_bet
        if last_raise_was_short and seat is not None and answered is not None and has_room:
            yield Reopening(
                street=state.street.label,
                seat=state.names[seat],
                facing=state.top_bet,
                rise=state.top_bet - answered,
                full_raise=state.full_raise,
                may_raise=state.min_raise_to is not None,
            )
        if not step.action or step.action.is_wager:
            last_raise_was_short = 0 < step.after.top_bet - state.top_bet < state.full_raise


def questions(r: Ref) -> Iterator[Question]:
    straddles = [f"{r.seats[i].name} straddles {chips}." for i, chips in enumerate(r.straddles)]
    table = " ".join([forced_bets(r), *straddles, stacks(r.seats)])
    for o in list(r.reopenings)[:1]:
        yield pick(
            "may-raise",
            f"{table} {story(takewhile(partial(_precedes, o), r.actions))} May {o.seat} raise?",
            o.may_raise,
            [
                Option("Yes", True, "Thinking that any all-in reopens the betting"),
                Option("No, only call or fold", False, "Counting only the last short all-in"),
            ],
            f"Since {o.seat} last acted the bet has risen by {o.rise}, and a full raise is "
            f"{o.full_raise}.",
        )
    hand = f"{table} {story(r.actions)}"
    slices = " + ".join(f"{seat.slices[0]}" for seat in r.seats if seat.slices[0])
    yield number(
        "main-pot",
        f"{hand} How large is the main pot?",
        r.pots[0].chips,
        "chips",
        f"Each player gives at most what the shortest stack that has not folded put in"
        f"{', and the big-blind ante joins it' if r.bb_ante else ''}: {slices} = "
        f"{r.pots[0].chips}.",
        [
            Slip(r.total_pot, "Leaving out the side pots", "A short stack wins only its match."),
            Slip(r.put_in, "Counting a bet that nobody matched"),
        ],
    )
    order = ", then ".join(listed(f"{name}" for name in tied) for tied in r.showdown)
    best = next(seat for seat in r.seats if seat.name in list(r.pots[-1].winners))
    won = listed(f"{pot.chips}" for pot in r.pots if best.name in list(pot.winners))
    yield number(
        "winnings",
        f"{hand} The best hand is {order}. How many chips does {best.name} win, not counting a bet "
        "that is returned?",
        best.won,
        "chips",
        f"{best.name} has the best hand, alone or tied, among those who paid into {won}, and "
        f"takes {best.won}.",
        [Slip(r.total_pot, "Paying every pot to one hand", "Settle each pot by itself.")],
    )


def _precedes(reopening: Ref, action: Ref) -> bool:
    """Whether an action comes before the player's answer to the short all-in."""
    own = action.street == reopening.street and action.seat == reopening.seat
    answers = action.move == "fold" or action.street_total >= reopening.facing
    return not (own and answers)


def pictures(r: Ref) -> "dict[str, Picture]":
    from ...page.pictures.bars import Bar, Part, bar_chart
    from ...page.pictures.canvas import ALL_IN, BET, CALL, FOLD, PAPER

    fills = (CALL, ALL_IN, BET, FOLD)
    bars = [
        Bar(
            seat.name,
            [
                Part(chips, fill, chips)
                for chips, fill in (*zip(seat.slices, fills, strict=False), (seat.returned, PAPER))
                if chips
            ],
            note="folded" if seat.folded else "",
            result=seat.won if seat.won else "",
        )
        for seat in r.seats
        if seat.put_in
    ]
    pots = zip(fills, POT_NAMES, r.pots, strict=False)
    legend: dict[str, Words] = {fill: (name, " ", pot.chips) for fill, name, pot in pots}
    cover = bar_chart(
        "You can win only what you can match",
        "The chips that each player put in, cut into the main pot and the side pots.",
        bars,
        legend | ({PAPER: "Returned"} if r.uncalled else {}),
        result_heading="Wins",
    )
    return {"cover.svg": cover}


KIND = Kind(
    title="Side pots",
    summary="Several players are all-in for different amounts. Follow every chip into the main "
    "pot, a side pot or back to its owner, and pay the winners.",
    topic="Counting",
    fixture=SidePots,
    example={
        "stacks": [120, 50, 20],
        "blinds": [1, 2],
        "line": "a c c",
        "winners": "BB > SB > BTN",
    },
    compute=compute,
    results=Payout,
    questions=questions,
    pictures=pictures,
    tables={"ledger.csv": "results.actions", "seats.csv": "results.seats"},
)
