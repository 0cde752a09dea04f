"""What each stack is worth, and the pressure between players (static/tools/icm.js)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ...formats.numbers import decimal_text, percent_text
from ...icm.record import AllInRecord, IcmRecord, Matrix
from ...icm.wording import equal_runs, grouped, money, shortest
from ...sheets.parts.tournament import MAX_PLAYERS
from .parts.offer import Offer, offer
from .parts.proof import Proof

_MOST_ROWS = 100
_LONGEST_FRACTION = 9
_FLIP = {"shover": "SB", "equity": "55%"}


@dataclass(frozen=True)
class Meter:
    share: float
    percent: str


@dataclass(frozen=True, kw_only=True)
class StackView:
    """One player, or a run of players with equal stacks."""

    players: str  # their numbers
    name: str | None
    stack: str
    value: str
    exact: str | None  # as a fraction, where that is short
    chip_share: Meter
    prize_share: Meter


@dataclass(frozen=True, kw_only=True)
class AllInView:
    """The values are the first player's."""

    players: tuple[int, int]
    now: str
    after_win: str
    after_loss: str
    needs: str | None
    needs_exact: str | None


@dataclass(frozen=True, kw_only=True)
class IcmView:
    proof: Proof
    label: Literal["exact", "bounded"]
    error: str
    players: int
    chips: str
    pool: str
    rows: Sequence[StackView]
    left_out: int  # players beyond the last row
    bubble_factors: Matrix | None
    risk_premiums: Matrix | None
    all_in: AllInView | None
    notes: Sequence[str]
    worksheets: Sequence[Offer]


def icm_view(
    record: IcmRecord, names: tuple[str, ...], notes: Sequence[str], proof: Proof
) -> IcmView:
    """`notes` are on how the lists were read."""
    runs = equal_runs(record)
    pool = sum(record.payouts[: len(record.stacks)], Fraction(0))
    return IcmView(
        proof=proof,
        label="exact" if record.exact else "bounded",
        error=f"{record.error:.1e}",
        players=len(record.stacks),
        chips=grouped(decimal_text(sum(record.stacks, Fraction(0)))),
        pool=grouped(decimal_text(pool)),
        rows=[_row(record, run, pool, names) for run in runs[:_MOST_ROWS]],
        left_out=sum(map(len, runs[_MOST_ROWS:])),
        bubble_factors=record.bubble_factors,
        risk_premiums=record.risk_premiums,
        all_in=_all_in(record, record.all_in) if record.all_in else None,
        notes=[*notes, *record.notes],
        worksheets=_worksheets(record, names),
    )


def _worksheets(record: IcmRecord, names: tuple[str, ...]) -> list[Offer]:
    """A deal; and a call, in which the named all-in's first player is the big blind."""
    stacks = [decimal_text(stack) for stack in record.stacks]
    paid = max((place for place, prize in enumerate(record.payouts, 1) if prize), default=0)
    prizes = {"payouts": [decimal_text(prize) for prize in record.payouts[:paid]]}
    deal = {"stacks": stacks, **prizes} | ({"names": names} if names else {})
    offers = [offer("A deal", "icm-deal", deal)]
    if record.all_in:
        hero, villain = (player - 1 for player in record.all_in.players)
        others = [stack for seat, stack in enumerate(stacks) if seat not in (hero, villain)]
        seated = {"stacks": [*others, stacks[villain], stacks[hero]], **prizes}
        offers.append(offer("Calling an all-in", "icm-call", seated | _FLIP))
    return offers if len(stacks) <= MAX_PLAYERS else []


def _row(record: IcmRecord, run: list[int], pool: Fraction, names: tuple[str, ...]) -> StackView:
    player = run[0]
    value = shortest(record.values[player])
    exact = record.exact[player] if record.exact else ""
    return StackView(
        players=f"{player + 1}–{run[-1] + 1}" if len(run) > 1 else str(player + 1),
        name=names[player] if names and len(run) == 1 else None,
        stack=grouped(decimal_text(record.stacks[player])),
        value=money(record.values[player]),
        exact=exact if "/" in exact and len(exact) <= _LONGEST_FRACTION else None,
        chip_share=_meter(record.stacks[player] / sum(record.stacks)),
        prize_share=_meter(value / pool if pool else Fraction(0)),
    )


def _meter(share: Fraction) -> Meter:
    return Meter(float(share), percent_text(share, 1))


def _all_in(record: IcmRecord, contest: AllInRecord) -> AllInView:
    hero = contest.players[0] - 1
    needed = contest.required_equity
    exact = (contest.exact or {}).get("required_equity", "")
    return AllInView(
        players=contest.players,
        now=money(record.values[hero]),
        after_win=money(contest.after_win[hero]),
        after_loss=money(contest.after_loss[hero]),
        needs=None if needed is None else percent_text(shortest(needed)),
        needs_exact=exact if len(exact) <= _LONGEST_FRACTION else None,
    )
