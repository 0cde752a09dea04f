"""A preflop line: the pot, the price of a call, and the least raise."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .....formats.errors import InputError, located
from .....formats.records import Amount, PositiveAmount
from .....table.line import play
from .....table.setup import Table, seat_names
from .....table.state import ZERO, Street
from ....notations import Blinds
from ....page.tags import Ref
from ....parts.problem import Form
from ....questions import Question, Slip, number

if TYPE_CHECKING:
    from ....page.pictures.canvas import Picture


@dataclass(frozen=True)
class Step:
    seat: str
    token: str


@dataclass(frozen=True)
class Worked:
    players: int
    stack: Fraction
    blinds: tuple[Fraction, Fraction]
    ante: Fraction
    bb_ante: Fraction
    steps: tuple[Step, ...]  # without the folds
    actor: str
    antes: Fraction
    bets: Fraction  # the blinds among them
    pot: Fraction
    top_bet: Fraction
    own_bet: Fraction
    to_call: Fraction
    call_less_ante: Fraction
    last_raise: Fraction
    least_raise: Fraction
    doubled: Fraction
    pot_with_call: Fraction
    pot_without_folded: Fraction
    least_added: Fraction
    one_blind_more: Fraction
    type: str = "ledger"


@dataclass(frozen=True, kw_only=True)
class Given:
    players: int
    stack: PositiveAmount
    blinds: Blinds
    ante: Amount = ZERO
    bb_ante: Amount = ZERO
    line: str

    def worked(self) -> Worked:
        with located("players"):
            names = seat_names(self.players)
        table = Table((self.stack,) * len(names), self.blinds, self.ante, self.bb_ante)
        with located("line"):
            played = play(table.start(), self.line)
            state, seat, least = played.state, played.state.actor, played.state.min_raise_to
            if seat is None or state.street is not Street.PREFLOP or not state.to_call:
                raise InputError("must end before the flop, with a player who faces a bet")
            if least is None or least == state.all_in_to:
                raise InputError("must leave that player enough chips for a full raise")
        acted = (step for step in played.steps if step.token != "f")
        folded = [step.before.actor or 0 for step in played.steps if step.token == "f"]
        own_ante = self.ante + self.bb_ante * (names[seat] == "BB")
        return Worked(
            players=self.players,
            stack=self.stack,
            blinds=self.blinds,
            ante=self.ante,
            bb_ante=self.bb_ante,
            steps=tuple(Step(names[step.before.actor or 0], step.token) for step in acted),
            actor=names[seat],
            antes=state.pot - sum(state.bets),
            bets=sum(state.bets, ZERO),
            pot=state.pot,
            top_bet=state.top_bet,
            own_bet=state.bets[seat],
            to_call=state.to_call,
            call_less_ante=state.to_call - own_ante,
            last_raise=least - state.top_bet,
            least_raise=least,
            doubled=2 * state.top_bet,
            pot_with_call=state.pot + state.to_call,
            pot_without_folded=state.pot - sum(state.bets[each] for each in folded),
            least_added=least - state.bets[seat],
            one_blind_more=state.top_bet + self.blinds[1],
        )


def story(p: Ref) -> str:
    antes = f" Everyone antes {p.ante}." * bool(p.ante)
    antes += f" The big blind antes {p.bb_ante} for the table." * bool(p.bb_ante)
    steps = "".join(f" {step.seat}: {step.token:action}." for step in p.steps)
    return (
        f"{p.players} players start with {p.stack} chips each. The blinds are {p.blinds[0]} and "
        f"{p.blinds[1]}.{antes}{steps} Anyone else who has had a go has folded. You are {p.actor}."
    )


def ask(p: Ref) -> Iterator[Question]:
    yield number(
        "call",
        "How much does it cost you to call?",
        p.to_call,
        "chips",
        f"The highest bet less your own: {p.top_bet} − {p.own_bet} = {p.to_call}.",
        [
            Slip(p.call_less_ante, "Counting the ante toward a call", "An ante is not a bet."),
            Slip(p.top_bet, "Forgetting what you have bet already", "A blind is a bet too."),
        ],
    )
    yield number(
        "pot",
        "How much is in the pot before you act?",
        p.pot,
        "chips",
        f"Antes of {p.antes}, and {p.bets} in blinds and bets, folded or not: {p.pot}.",
        [
            Slip(p.bets, "Leaving out the antes", "They are in nobody's bet, but in the pot."),
            Slip(p.pot_without_folded, "Leaving out a player who folded", "His chips stay in."),
            Slip(p.pot_with_call, "Counting your call before you have made it"),
        ],
    )
    yield number(
        "least-raise",
        "What is the least that you may raise to?",
        p.least_raise,
        "chips",
        f"The highest bet plus the last raise: {p.top_bet} + {p.last_raise} = {p.least_raise}.",
        [
            Slip(p.doubled, "Doubling the bet", "Only the last rise has to be matched."),
            Slip(p.one_blind_more, "Adding only one big blind", "The last rise was larger."),
            Slip(p.least_added, "Giving what you add", "A raise is named by its total."),
        ],
    )


def picture(p: Ref) -> "Picture":
    from ....page.pictures.bars import Bar, Part, bar_chart
    from ....page.pictures.canvas import BET, CALL, FOLD

    bars = [
        Bar("The pot", [Part(p.antes, FOLD, p.antes), Part(p.bets, BET, p.bets)], result=p.pot),
        Bar("Highest bet", [Part(p.top_bet, BET, p.top_bet)]),
        Bar("Your bet", [Part(p.own_bet, BET, p.own_bet), Part(p.to_call, CALL, p.to_call)]),
    ]
    about = "The pot holds antes and bets. A call brings your own bet up to the highest."
    legend = {FOLD: "Antes", BET: "Blinds and bets", CALL: "Your call"}
    return bar_chart("An ante is in the pot, and in nobody's bet", about, bars, legend)


FORM = Form(
    "<b>A call brings your bet up to the highest bet.</b> A blind is a bet, and an ante is not. A "
    "raise must add at least as much as the last raise did, and at least one big blind.",
    story,
    ask,
    picture,
)
