"""The actions of a hand as a record holds them, and as a question tells them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from ...table.line import Played
from ..page.tags import Ref, value_of
from ..questions import listed


@dataclass(frozen=True)
class Deed:
    street: str
    seat: str
    move: str
    all_in: bool
    street_total: Fraction
    chips: Fraction  # what this action adds
    pot: Fraction  # afterwards


def actions(played: Played) -> Iterator[Deed]:
    for step in played.steps:
        if step.action and (seat := step.before.actor) is not None:
            after = step.after
            yield Deed(
                street=after.street.label,
                seat=after.names[seat],
                move=step.action.move.name.lower(),
                all_in=not after.stacks[seat],
                street_total=after.bets[seat],
                chips=after.pot - step.before.pot,
                pot=after.pot,
            )


def forced_bets(r: Ref) -> str:
    """A sentence on the `blinds`, `ante` and `bb_ante` of a record."""
    parts = [f"Blinds are {r.blinds[0]} and {r.blinds[1]}"]
    parts += [f"each player antes {r.ante}"] if r.ante else []
    parts += [f"the big blind also pays an ante of {r.bb_ante}"] if r.bb_ante else []
    return ", and ".join(parts) + "."


def stacks(seats: Ref) -> str:
    return f"The stacks are {listed(f'{seat.name} {seat.stack}' for seat in seats)}."


def story(taken: Iterable[Ref]) -> str:
    """A sentence for each street."""
    return " ".join(
        f"{street.capitalize()}: {', '.join(map(_told, group))}."
        for street, group in groupby(taken, lambda action: value_of(action.street))
    )


def _told(a: Ref) -> str:
    amount = {"raise": f" to {a.street_total}", "bet": f" {a.street_total}"}
    move = value_of(a.move)
    return f"{a.seat} {move}s{amount.get(move, '')}{' all-in' if a.all_in else ''}"
