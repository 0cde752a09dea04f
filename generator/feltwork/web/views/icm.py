"""What each stack is worth, and the pressure between players (static/tools/icm.js)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ...formats.errors import InputError
from ...formats.numbers import decimal_text, percent_text
from ...icm.exact import icm_values
from ...icm.record import AllInRecord, BountyRecord, IcmRecord, Matrix
from ...icm.wording import bounty_terms, equal_runs, grouped, money, prizes_by_place, shortest
from ...sheets.parts.tournament import LONGEST_NAME, MAX_PLAYERS, check_length, check_table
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
class HeadView:
    """The bounty of a `StackView`'s players, and their worth by the proportional model."""

    bounty: str
    in_chips: str  # what knocking him out pays, by bounty power
    value: str
    exact: str | None


@dataclass(frozen=True, kw_only=True)
class BountyView:
    terms: str
    rows: Sequence[HeadView]
    bubble_factors: Matrix | None
    risk_premiums: Matrix | None
    all_in: AllInView | None
    power_needs: str | None  # the equity for that all-in


@dataclass(frozen=True, kw_only=True)
class IcmView:
    proof: Proof
    label: Literal["exact", "bounded"]
    error: str
    players: int
    chips: str
    pool: str
    prizes: Sequence[tuple[str, str]]  # places, and what each pays
    rows: Sequence[StackView]
    left_out: int  # players beyond the last row
    bubble_factors: Matrix | None
    risk_premiums: Matrix | None
    all_in: AllInView | None
    bounties: BountyView | None
    notes: Sequence[str]
    worksheets: Sequence[Offer]
    no_worksheet: str | None  # why there is none


def icm_view(record: IcmRecord, proof: Proof) -> IcmView:
    worksheets, no_worksheet = _worksheets(record)
    runs, hunted = equal_runs(record), record.with_bounties
    pool = sum(record.payouts[: len(record.stacks)], Fraction(0))
    return IcmView(
        proof=proof,
        label="exact" if record.exact else "bounded",
        error=f"{record.error:.1e}",
        players=len(record.stacks),
        chips=grouped(decimal_text(sum(record.stacks, Fraction(0)))),
        pool=grouped(decimal_text(pool)),
        prizes=prizes_by_place(record)[:_MOST_ROWS],
        rows=[_row(record, run, pool) for run in runs[:_MOST_ROWS]],
        left_out=sum(map(len, runs[_MOST_ROWS:])),
        bubble_factors=record.bubble_factors,
        risk_premiums=record.risk_premiums,
        all_in=_all_in(record, record.all_in) if record.all_in else None,
        bounties=_bounties(hunted, runs[:_MOST_ROWS]) if hunted else None,
        notes=record.notes,
        worksheets=worksheets,
        no_worksheet=no_worksheet,
    )


def _bounties(record: BountyRecord, runs: list[list[int]]) -> BountyView:
    needed = record.power.required_equity
    return BountyView(
        terms=bounty_terms(record),
        rows=[
            HeadView(
                bounty=money(float(record.bounties[player])),
                in_chips=money(float(record.power.bounties_in_chips[player])),
                value=money(record.values[player]),
                exact=_short_fraction(record, player),
            )
            for player, *_ in runs
        ],
        bubble_factors=record.bubble_factors,
        risk_premiums=record.risk_premiums,
        all_in=_all_in(record, record.all_in) if record.all_in else None,
        power_needs=None if needed is None else percent_text(needed),
    )


def _worksheets(record: IcmRecord) -> tuple[list[Offer], str | None]:
    """A deal; and a call, in which the named all-in's first player is the big blind. Or why not.

    Players with no chips have taken the last places, and are left off with their prizes.
    """
    seated = {seat: stack for seat, stack in enumerate(record.stacks) if stack}
    paid = max((place for place, prize in enumerate(record.payouts, 1) if prize), default=0)
    payouts = record.payouts[: paid if all(record.stacks) else min(paid, len(seated))]
    if reason := _why_no_sheet(list(seated.values()), payouts):
        return [], reason
    stacks = {seat: decimal_text(stack) for seat, stack in seated.items()}
    prizes = {"payouts": [decimal_text(prize) for prize in payouts]}
    names = {"names": _sheet_names(record.names, list(seated))} if record.names else {}
    hunted = record.with_bounties

    def table(seats: list[int]) -> dict[str, object]:
        fixture: dict[str, object] = {"stacks": [stacks[seat] for seat in seats], **prizes}
        if hunted:
            heads = [decimal_text(hunted.bounties[seat]) for seat in seats]
            fixture |= {"bounties": heads, "knockout": hunted.knockout}
        return fixture

    offers = [offer("A deal", "icm-deal", table(list(seated)) | names)]
    if record.all_in:
        pair = [player - 1 for player in reversed(record.all_in.players)]
        flip = table([seat for seat in seated if seat not in pair] + pair) | _FLIP
        offers.append(offer("Calling an all-in", "icm-call", flip))
        if hunted:
            offers.append(offer("Chips, prizes and bounties", "all-in-compared", flip))
    return offers, None


def _why_no_sheet(stacks: Sequence[Fraction], payouts: Sequence[Fraction]) -> str | None:
    if not 2 <= len(stacks) <= MAX_PLAYERS:
        return f"A worksheet holds 2 to {MAX_PLAYERS} players with chips, not {len(stacks):,}."
    try:
        check_table(stacks, payouts)
        check_length(icm_values(stacks, payouts))
    except InputError as error:
        return (
            f"No worksheet: the {'stacks' if error.field == 'stacks' else 'prizes'} {error.cause}."
        )
    return None


def _sheet_names(names: Sequence[str], seats: Sequence[int]) -> list[str]:
    """Short enough for the sheet, and told apart by the player's number where two are alike."""
    short = [_shortened(names[seat] or "Player", LONGEST_NAME) for seat in seats]
    if len(set(short)) == len(short):
        return short
    return [
        _shortened(f"{seat + 1} {name}", LONGEST_NAME)
        for seat, name in zip(seats, short, strict=True)
    ]


def _shortened(name: str, longest: int) -> str:
    name = "".join(filter(str.isprintable, name))
    return name if len(name) <= longest else name[: longest - 1] + "…"


def _row(record: IcmRecord, run: list[int], pool: Fraction) -> StackView:
    player = run[0]
    value = shortest(record.values[player])
    return StackView(
        players=f"{player + 1}–{run[-1] + 1}" if len(run) > 1 else str(player + 1),
        name=(record.names[player] or None) if record.names else None,
        stack=grouped(decimal_text(record.stacks[player])),
        value=money(record.values[player]),
        exact=_short_fraction(record, player),
        chip_share=_meter(record.stacks[player] / sum(record.stacks)),
        prize_share=_meter(value / pool if pool else Fraction(0)),
    )


def _short_fraction(record: IcmRecord | BountyRecord, player: int) -> str | None:
    exact = record.exact[player] if record.exact else ""
    return exact if "/" in exact and len(exact) <= _LONGEST_FRACTION else None


def _meter(share: Fraction) -> Meter:
    return Meter(float(share), percent_text(share, 1))


def _all_in(record: IcmRecord | BountyRecord, contest: AllInRecord) -> AllInView:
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
