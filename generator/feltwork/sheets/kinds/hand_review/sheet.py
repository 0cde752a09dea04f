"""A hand that somebody played: its pot, its prices, a tree's nearest line, and the verdicts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

from ....cards.deck import Cards, cards_text, parse_cards, require_apart
from ....formats.errors import InputError, located
from ....formats.numbers import decimal_text
from ....formats.records import Amount, PositiveAmount
from ....table.line import Played, play
from ....table.setup import Table, find_seat
from ....table.state import ZERO
from ....tree.nearest import Match, nearest_line
from ....tree.spec import TreeSpec
from ...kind import Fixture, Kind, WithAttachments
from ...notations import Equity, one_line
from ...page.tags import Ref, value_of
from ...parts.tree_fixture import printable_tree
from ...questions import Option, Question, Slip, decision, number
from .arithmetic import Deed, Price, Round, actor_name, deed, prices, rounds
from .verdicts import Advice, Verdicts, verdicts

if TYPE_CHECKING:
    from ...page.pictures.canvas import Picture


@dataclass(frozen=True, kw_only=True)
class HandReview(Fixture):
    stacks: tuple[PositiveAmount, ...]
    blinds: tuple[Amount, PositiveAmount]
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    straddles: tuple[Amount, ...] = ()
    live_posts: Mapping[str, Amount] = field(default_factory=dict)
    dead_posts: Mapping[str, Amount] = field(default_factory=dict)
    added: Amount = ZERO
    free_small_blind: bool = False
    line: str
    hero: str  # the reader's seat
    cards: Mapping[str, Cards] = field(default_factory=dict)
    names: Mapping[str, Annotated[str, one_line(40)]] = field(default_factory=dict)
    stated_pot: Amount | None = None
    equity: Equity | None = None  # the reader's own estimate, at the last bet that he faces
    tree: Mapping[str, object] = field(default_factory=dict)  # with no table, it takes the hand's
    advice: Advice | None = None


@dataclass(frozen=True)
class Seat:
    name: str
    player: str | None
    stack: Fraction
    cards: str | None


@dataclass(frozen=True)
class Forced:
    seat: str
    name: str
    chips: Fraction


@dataclass(frozen=True)
class Departure:
    """The first action that the tree has nothing like."""

    deed: Deed
    offered: tuple[str, ...]  # none, where the tree gives that seat no decision


@dataclass(frozen=True)
class NearestLine:
    players: int
    stacks: tuple[Fraction, ...]  # one, where all are equal
    first_pot: Fraction
    deeds: tuple[Deed, ...]
    departure: Departure | None


@dataclass(frozen=True)
class Review:
    blinds: tuple[Fraction, Fraction]
    ante: Fraction
    bb_ante: Fraction
    added: Fraction
    seats: tuple[Seat, ...]
    hero: Seat
    board: str
    posts: tuple[Forced, ...]
    deeds: tuple[Deed, ...]
    rounds: tuple[Round, ...]
    put_in: Fraction
    returned: Fraction
    total_pot: Fraction
    stated_pot: Fraction | None
    prices: tuple[Price, ...]
    last: Price | None  # the reader's last, or if he has none, the hand's
    equity: Fraction | None
    call_ev: Fraction | None
    tree: NearestLine
    verdicts: Verdicts | None


def compute(f: HandReview) -> WithAttachments:
    return WithAttachments(review(f), {}, ("exact", "heuristic") if f.advice else ())


def review(f: HandReview) -> Review:
    table = Table(**{each.name: getattr(f, each.name) for each in fields(Table)})
    with located("hero"):
        hero = find_seat(f.hero, table.names)
    with located("line"):
        played = play(table.start(), f.line, lenient=True)
    deeds = tuple(deed(actor_name(s), s.before, s.action) for s in played.steps if s.action)
    if not played.state.is_over or not deeds:
        raise InputError("must be a whole hand, in which somebody acts", "line")
    with located("tree"):
        spec = _seated_tree(f.tree, table)
    matches = list(nearest_line(spec.tree(), played))
    streets, priced = tuple(rounds(played, hero, matches)), tuple(prices(played, hero, matches))
    if f.stated_pot not in (None, streets[-1].pot):
        cause = f"differs from the pot that the line makes, {decimal_text(streets[-1].pot)}"
        raise InputError(cause, "stated_pot")
    own = [price for price in priced if price.seat == table.names[hero]]
    call_ev = None
    if f.equity is not None:
        if not own:
            raise InputError(f"has no use: {table.names[hero]} never faces a bet", "equity")
        call_ev = f.equity * (own[-1].odds.pot + own[-1].odds.to_call) - own[-1].odds.to_call
    seats = _seats(f, table, played)
    with located("advice"):
        cards = parse_cards(seats[hero].cards or "")
        judged = verdicts(f.advice, f.line, played, hero, cards) if f.advice else None
    return Review(
        blinds=f.blinds,
        ante=f.ante,
        bb_ante=f.bb_ante,
        added=f.added,
        seats=seats,
        hero=seats[hero],
        board=cards_text(played.board),
        posts=tuple(Forced(table.names[p.seat], p.name, p.chips) for p in table.posts()),
        deeds=deeds,
        rounds=streets,
        put_in=sum((street.put_in for street in streets), ZERO),
        returned=sum((street.returned for street in streets), ZERO),
        total_pot=streets[-1].pot,
        stated_pot=f.stated_pot,
        prices=priced,
        last=next(reversed(own or priced), None),
        equity=f.equity,
        call_ev=call_ev,
        tree=_in_tree(spec, matches),
        verdicts=judged,
    )


def _seats(f: HandReview, table: Table, played: Played) -> tuple[Seat, ...]:
    with located("names"):
        players = {find_seat(seat, table.names): name for seat, name in f.names.items()}
    with located("cards"):
        held = {find_seat(seat, table.names): cards for seat, cards in f.cards.items()}
        if any(len(cards) != 2 for cards in held.values()):
            raise InputError('must give a seat two cards, such as "AhKd"')
        require_apart(played.board, *held.values())
    return tuple(
        Seat(name, players.get(seat), f.stacks[seat], cards_text(held.get(seat, ())) or None)
        for seat, name in enumerate(table.names)
    )


def _seated_tree(tree: Mapping[str, object], table: Table) -> TreeSpec:
    """A solver's table has a small blind, and none of the extra posts of a real one."""
    small, big = table.blinds
    stacks = [stack / big for stack in table.stacks]
    if not table.has_small_blind:
        stacks.insert(-1, stacks[-1])
    own = {"stacks": stacks, "small_blind": small / big or Fraction(1, 2)}
    own |= {"ante": table.ante / big, "bb_ante": table.bb_ante / big}
    own |= {"straddle": sum(table.straddles[: len(stacks) > 2], ZERO) / big}
    spec = printable_tree({"table": own, **tree})
    if not spec.table.small_blind:
        raise InputError("must be more than 0", "table.small_blind")
    return spec


def _in_tree(spec: TreeSpec, matches: list[Match]) -> NearestLine:
    deeds, departure, stacks = [], None, spec.table.all_stacks
    for match in matches:
        step, node, name = match.step, match.node, actor_name(match.step)
        if node and match.action:
            deeds.append(deed(name, node.state, match.action))
        elif step.action:
            offered = tuple(action.token for action in node.actions) if node else ()
            departure = Departure(deed(name, step.before, step.action), offered)
    stacks = stacks if len(set(stacks)) > 1 else stacks[:1]
    return NearestLine(spec.table.players, stacks, spec.tree().state.pot, tuple(deeds), departure)


def questions(r: Ref) -> Iterator[Question]:
    p = r.last
    if p:
        spot = f"It is {p.odds.to_call} to call, and the pot is {p.odds.pot} with the bet in it."
        price = f"{p.odds.to_call} ÷ ({p.odds.pot} + {p.odds.to_call}) = {p.odds.needed:both}"
        if r.equity != None:  # noqa: E711 (a Ref compares like its value)
            yield decision(
                "call-or-fold",
                f"{spot} Nothing more will be bet, and you judge that you win "
                f"{r.equity:percent} of the time. What do you do?",
                [
                    Option("Fold", None, "Folding because you will usually lose"),
                    Option("Call", r.call_ev, "Calling without the price"),
                ],
                "chips",
                f"A call needs {price}. It is worth {r.call_ev:signed}, and a fold nothing.",
            )
        yield number(
            "price",
            f"{spot} What share of the final pot does a call need, if nothing more is bet?",
            p.odds.needed,
            "share",
            f"Call ÷ final pot = {price}.",
            [Slip(p.left_out, "Leaving your own call out of the pot")],
        )
    sums = " + ".join(f"{street.put_in}" for street in r.rounds)
    yield number(
        "total-pot",
        f"Street by street, the players put in {sums}. Of that, {r.returned} is never called. "
        "How large is the pot, before rake?",
        r.total_pot,
        "chips",
        f"{r.put_in} − {r.returned} = {r.total_pot}.",
        [Slip(r.put_in, "Counting a bet that nobody called", "It goes back to its owner.")],
    )
    if len(r.rounds) > 1:
        flop = r.rounds[1].depth
        yield number(
            "flop-spr",
            f"The flop comes with {flop.pot} bb in the pot and an effective stack of "
            f"{flop.stack} bb. What is the SPR?",
            flop.spr,
            "ratio",
            f"Stack ÷ pot = {flop.stack} ÷ {flop.pot} = {flop.spr:fixed}.",
        )


def pictures(r: Ref) -> "dict[str, Picture]":
    from ...page.pictures.bars import Bar, Part, bar_chart
    from ...page.pictures.canvas import BET, FOLD, PAPER

    bars = []
    for street in r.rounds:
        chips = ((street.carried, FOLD), (street.called, BET), (street.returned, PAPER))
        parts = [Part(amount, fill, amount) for amount, fill in chips if amount]
        bars.append(Bar(value_of(street.street).capitalize(), parts, result=street.pot))
    legend = {FOLD: "From earlier streets", BET: "Added"}
    cover = bar_chart(
        "How the pot grew",
        "For each street, the pot that it began with and the chips that it added.",
        bars,
        legend | ({PAPER: "Not called, and returned"} if r.returned else {}),
        result_heading="Pot",
    )
    return {"cover.svg": cover}


KIND = Kind(
    title="Your own hand",
    summary="Rebuild the pot of a hand that you played, price each decision in it, and see how "
    "far a solver's nearest line drifts from what happened.",
    topic="Review",
    fixture=HandReview,
    example={
        "stacks": [200, 180, 240],
        "blinds": [1, 2],
        "line": "r6 f c Qs8h3d x b8 c 2c x b20 f",
        "hero": "BB",
        "cards": {"BB": "9h8d"},
    },
    compute=compute,
    results=Review,
    questions=questions,
    pictures=pictures,
    tables={"ledger.csv": "results.deeds", "prices.csv": "results.prices"},
)
