"""Check one all-in's price in chips, by ICM, by bounty power and by the proportional model."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field, decide, row, shaded, work_out
from ..reading import UnreadableError
from ._all_in import AllIn

MODELS = {
    "chips": "Chips",
    "icm": "ICM",
    "power": "Bounty power",
    "proportional": "ICM and bounties",
}


def check(inputs: dict[str, Any], audit: Audit) -> None:
    all_in = AllIn(inputs, audit, None)
    hunt, shover, hero = all_in.hunt, all_in.shover, all_in.hero
    if not hunt:
        raise UnreadableError("inputs.json has no bounties")
    choices = {m: all_in.choice(shover, m, hunt.power if m == "power" else 1) for m in MODELS}
    won, lost = (all_in.stacks_after(shover, outcome) for outcome in ("win", "lose"))
    call, pot = choices["chips"]["fold"] - lost[hero], won[hero] - lost[hero]
    cash = Fraction(0) if won[shover] else hunt.cash(shover)
    needed = call / (pot + cash * hunt.power)
    audit.require(needed == choices["power"]["equity_needed"], "bounty power misses its formula")
    audit.expect(
        "results",
        {
            "shover": all_in.names[shover],
            "chips": sum(all_in.stacks),
            "prize_pool": sum(all_in.prizes),
            "call": call,
            "pot": pot,
            "cash": cash,
            "cash_in_chips": cash * hunt.power,
            "pool_after_win": hunt.pool - cash,
            "pool_after_loss": hunt.pool if lost[hero] else hunt.pool - hunt.cash(hero),
            "prices": [{"model": name, "choice": choices[m]} for m, name in MODELS.items()],
        },
    )


def questions(r: Field) -> Iterator[Asked]:
    chips, _, power, both = (price.choice for price in r.prices)
    prompt = f"… {r.shover} is all-in, … {r.equity} … both prizes and bounties, what do you do?"
    yield decide("call-or-fold", prompt, {"Fold": None, "Call": both.call_ev})
    for name, words, choice in (
        ("in-chips", "In chips alone, what", chips),
        ("by-power", "By bounty power, what", power),
        ("with-both", "With prizes and bounties …", both),
    ):
        yield work_out(name, f"… {words} equity does a call need?", choice.equity_needed, "share")


def worked_key(r: Field) -> Iterator[str]:
    chips, icm, power, both = (price.choice for price in r.prices)
    yield f"The call costs {r.call}, for a final pot of {r.pot}. It needs {chips.equity_needed}."
    pays = f"a win pays {r.cash} in cash" if r.cash else "it pays no cash"
    needs = f"{r.call} ÷ ({r.pot} + {r.cash_in_chips}) = {power.equity_needed}"
    yield f"The power is … = {r.hunt.power}. … {pays}… The call needs {needs}."
    yield (
        f"Fold: {icm.fold} + {chips.fold} … {r.hunt.pool} = {both.fold}. "
        f"Win: {icm.win} + {r.cash} + {chips.win} … {r.pool_after_win} = {both.win}. "
        f"Lose: {icm.lose} + {chips.lose} … {r.pool_after_loss} = {both.lose}."
    )
    yield row("", "Fold", "Call and win", "Call and lose", "Equity needed", "Call or fold?")
    for at, price in enumerate(r.prices, start=1):
        c = price.choice
        cells = c.fold, c.win, c.lose, c.equity_needed, c.verdict().capitalize()
        yield shaded(row(price.model, *cells), at == len(MODELS))
    advice = "toss-up" if both.verdict() == "either" else both.verdict()
    yield f"Act on the last row, … {both.call_ev} there, so it is a {advice}.…"
