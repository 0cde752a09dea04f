"""Which of two seats acts last, before the flop and after it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .....formats.errors import InputError, located
from .....table.setup import Table, find_seat, seat_names
from ....page.tags import Ref, Words
from ....parts.problem import Form
from ....questions import Option, Question, pick

if TYPE_CHECKING:
    from ....page.pictures.canvas import Picture


@dataclass(frozen=True)
class Worked:
    players: int
    seats: tuple[str, ...]
    before: tuple[str, ...]  # the order of play before the flop
    after: tuple[str, ...]
    in_position: str
    type: str = "position"


@dataclass(frozen=True)
class Given:
    players: int
    seats: tuple[str, str]

    def worked(self) -> Worked:
        with located("players"):
            names = seat_names(self.players)
        with located("seats"):
            one, other = (find_seat(seat, names) for seat in self.seats)
            if one == other:
                raise InputError("must be two different seats")
        state = Table((Fraction(100),) * self.players, (Fraction(1, 2), Fraction(1))).start()
        last = one if state.acts_after(one, other) else other
        after = tuple(names[seat] for seat in state.order)
        return Worked(self.players, (names[one], names[other]), names, after, names[last])


def story(p: Ref) -> str:
    return f"At a table of {p.players}, {p.seats[0]} and {p.seats[1]} see the flop."


def ask(p: Ref) -> Iterator[Question]:
    options = [Option(f"{seat}", seat, *_mistake(p)) for seat in p.seats]
    order = ", ".join(f"{seat}" for seat in p.after)
    working = f"After the flop the order is {order}, so {p.in_position} has position."
    yield pick("position", "Who acts last from now on?", p.in_position, options, working)


def _mistake(p: Ref) -> tuple[str, str]:
    last_before = max(p.seats, key=list(p.before).index)
    if p.players == 2:
        return "Forgetting the rule for two players", "The small blind has the button."
    if last_before != p.in_position:
        return "Keeping the order from before the flop", "From the flop on, the blinds go first."
    return "Going round the table the wrong way", "Start on the button's left, and go clockwise."


def picture(p: Ref) -> "Picture":
    from ....page.pictures.canvas import CALL, FELT, RULE, WASH, Picture

    title = "The button acts last after the flop"
    cover = Picture(title, "The order of play, before the flop and after it.")
    cover.text(24, 42, title, 22, bold=True, fill=FELT)
    rows: tuple[tuple[Words, int, Ref], ...] = (("Before", 130, p.before), ("After", 250, p.after))
    pitch = 592 / len(p.before)
    for label, top, order in rows:
        cover.text(24, top - 14, (label, " the flop, from first to last"), 16, bold=True)
        for place, seat in enumerate(order):
            fill = CALL if seat in p.seats else WASH
            cover.box(24 + place * pitch, top, pitch - 6, 48, rx=6, fill=fill, stroke=RULE)
            cover.text(21 + (place + 0.5) * pitch, top + 30, seat, 16, anchor="middle", bold=True)
    return cover


FORM = Form(
    "<b>Position is acting last after the flop.</b> From the flop on, play starts to the left of "
    "the button. Heads-up, the small blind is the button.",
    story,
    ask,
    picture,
)
