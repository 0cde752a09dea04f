"""The ICM tool: `feltwork icm`, with each player's share of the chips beside that of the prizes."""

from fractions import Fraction

from ..formats.columns import column
from ..formats.errors import located
from ..formats.numbers import decimal_text, percent_text
from ..icm.record import AllInRecord, IcmRecord, icm_record
from ..icm.wording import equal_runs, grouped, money, shortest
from ..sheets.parts.tournament import MAX_PLAYERS
from .proof import proof
from .sheet import offer

__all__ = ["show"]

_MOST_ROWS = 100
_LONGEST_FRACTION = 9
_FLIP = {"shover": "SB", "equity": "55%"}


def show(stacks: str = "", payouts: str = "", all_in: str = "") -> dict[str, object]:
    """Prize equities, the pressure between each two players, and one all-in if it is named."""
    with located("stacks"):
        chips = column(stacks)
    with located("payouts"):
        prizes = column(payouts)
    record = icm_record(chips.text, prizes.text, all_in)
    names = chips.labels if len(chips.labels) == len(record.stacks) else ()
    runs = equal_runs(record)
    pool = sum(record.payouts[: len(record.stacks)], Fraction(0))
    flags = {"stacks": chips.text, "payouts": prizes.text, "all_in": all_in}
    return proof(record, ["icm"], flags) | {
        "label": "exact" if record.exact else "bounded",
        "error": f"{record.error:.1e}",
        "players": len(record.stacks),
        "chips": grouped(decimal_text(sum(record.stacks, Fraction(0)))),
        "pool": grouped(decimal_text(pool)),
        "rows": [_row(record, run, pool, names) for run in runs[:_MOST_ROWS]],
        "left_out": sum(map(len, runs[_MOST_ROWS:])),
        "bubble_factors": record.bubble_factors,
        "risk_premiums": record.risk_premiums,
        "all_in": record.all_in and _all_in(record, record.all_in),
        "notes": chips.notes + prizes.notes + record.notes,
        "worksheets": _worksheets(record, names),
    }


def _worksheets(record: IcmRecord, names: tuple[str, ...]) -> list[dict[str, str]]:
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


def _row(
    record: IcmRecord, run: list[int], pool: Fraction, names: tuple[str, ...]
) -> dict[str, object]:
    player = run[0]
    value = shortest(record.values[player])
    exact = record.exact[player] if record.exact else ""
    chip_share = record.stacks[player] / sum(record.stacks)
    prize_share = value / pool if pool else Fraction(0)
    return {
        "players": f"{player + 1}–{run[-1] + 1}" if len(run) > 1 else str(player + 1),
        "name": names[player] if names and len(run) == 1 else None,
        "stack": grouped(decimal_text(record.stacks[player])),
        "value": money(record.values[player]),
        "exact": exact if "/" in exact and len(exact) <= _LONGEST_FRACTION else None,
        "chip_share": {"share": float(chip_share), "percent": percent_text(chip_share, 1)},
        "prize_share": {"share": float(prize_share), "percent": percent_text(prize_share, 1)},
    }


def _all_in(record: IcmRecord, contest: AllInRecord) -> dict[str, object]:
    hero = contest.players[0] - 1
    needed = contest.required_equity
    exact = (contest.exact or {}).get("required_equity", "")
    return {
        "players": contest.players,
        "now": money(record.values[hero]),
        "after_win": money(contest.after_win[hero]),
        "after_loss": money(contest.after_loss[hero]),
        "needs": None if needed is None else percent_text(shortest(needed)),
        "needs_exact": exact if len(exact) <= _LONGEST_FRACTION else None,
    }
