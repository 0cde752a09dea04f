"""The main pot and the side pots, the rake, and who is paid what."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..formats.errors import InputError
from ..formats.records import Amount
from .state import ZERO, State


@dataclass(frozen=True)
class Pot:
    chips: Fraction
    seats: tuple[int, ...]  # who can win it


@dataclass(frozen=True)
class Rake:
    percent: Amount = ZERO
    cap: Amount | None = None

    def __post_init__(self) -> None:
        if self.percent > 100:
            raise InputError("cannot be more than 100", "percent")

    def of(self, pot: Fraction) -> Fraction:
        """The house's part of a called pot."""
        share = pot * self.percent / 100
        return share if self.cap is None else min(share, self.cap)


@dataclass(frozen=True)
class Award:
    """One pot, paid out."""

    rake: Fraction
    shares: tuple[tuple[int, Fraction], ...]  # (seat, chips)
    cash_outs: tuple[tuple[int, Fraction], ...] = ()  # the house pays these, and keeps what is left


def split_pots(state: State) -> tuple[Pot, ...]:
    """The main pot, then each side pot: every all-in caps what its player can win."""
    if state.actor is None:
        state = state.gathered()
    put_in = state.put_in
    caps = {put_in[seat] for seat in state.live if not state.stacks[seat]} | {max(put_in)}
    pots, below, seats = [], ZERO, state.live
    for cap in sorted(caps):
        up_to_cap = sum((min(chips, cap) for chips in put_in), state.dead)
        pots.append(Pot(up_to_cap - below, seats))
        below = up_to_cap
        seats = tuple(seat for seat in seats if put_in[seat] + state.stacks[seat] > cap)
    return tuple(pots)


def award_pots(
    state: State, ranking: Sequence[Sequence[int]], rake: Rake, chip: Fraction | None = None
) -> tuple[Award, ...]:
    """Pay each pot to its best hands. `ranking` lists groups of tied seats, the best first.

    Pots are raked in turn until the cap is reached. With a smallest `chip`, the rake is rounded
    down to it, and odd chips go one each to the winners nearest the button's left.
    """
    awards, called, raked = [], ZERO, ZERO
    for pot in split_pots(state):
        called += pot.chips
        taken = min(pot.chips, _rounded_down(rake.of(called), chip) - raked)
        raked += taken
        winners = _winners(state, pot, ranking)
        share = _rounded_down((pot.chips - taken) / len(winners), chip)
        odd = pot.chips - taken - share * len(winners)
        shares = []
        for seat in winners:
            extra = min(odd, chip or ZERO)
            odd -= extra
            shares.append((seat, share + extra))
        awards.append(Award(taken, tuple(shares)))
    return tuple(awards)


def _winners(state: State, pot: Pot, ranking: Sequence[Sequence[int]]) -> list[int]:
    if len(pot.seats) == 1:
        return list(pot.seats)
    for tied in ranking:
        if winners := [seat for seat in state.order if seat in tied and seat in pot.seats]:
            return winners
    rivals = " and ".join(state.names[seat] for seat in pot.seats)
    raise InputError(f"does not say who wins the pot between {rivals}")


def _rounded_down(amount: Fraction, chip: Fraction | None) -> Fraction:
    return amount // chip * chip if chip else amount
