"""The table at the end of a hand, with the pot paid out."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from ....formats.numbers import trimmed_text
from ....table.pots import Rake
from ....table.state import State, Street
from .felt import FeltView, Tag


def awarded(
    felt: FeltView, end: State, equities: Mapping[str, float | None], rake: Rake | None
) -> FeltView:
    """A showdown is between ranges, so each seat gets what his range wins on average."""
    end = end.gathered()
    names = [end.names[seat] for seat in end.live]
    shares = [equities.get(name) or 0.0 for name in names] if len(names) > 1 else [1.0]
    if not any(shares):
        return felt
    sees_a_flop = len(names) > 1 or end.street is not Street.PREFLOP
    raked = round(rake.of(end.pot), 2) if rake and sees_a_flop else 0
    paid = end.pot - raked
    # The first takes what is left, so that the parts add up to the pot as it is shown.
    parts = [round(Fraction(share) * paid, 2) for share in shares[1:]]
    won = dict(zip(names, [paid - sum(parts), *parts], strict=True))
    seats = [
        replace(
            seat,
            behind=trimmed_text(behind + won.get(seat.name, 0)),
            did=Tag(f"Wins {trimmed_text(won[seat.name])}", "win") if seat.name in won else None,
        )
        for seat, behind in zip(felt.seats, end.stacks, strict=True)
    ]
    note = "shared by the ranges’ equities" if len(names) > 1 else f"won by {names[0]}"
    less = f", less {trimmed_text(Fraction(raked))} of rake" if raked else ""
    return replace(felt, seats=seats, note=note + less)
