"""Check what the big blind needs to call an all-in, in chips and in prize money."""

from collections.abc import Iterator
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field, amount, decide, listed, row, shaded, work_out
from ._all_in import AllIn


def check(inputs: dict[str, Any], audit: Audit) -> None:
    model = inputs.get("bounty_model", "proportional")
    all_in = AllIn(inputs, audit, model)
    shoves = [shove(all_in, seat, model if all_in.hunt else "icm") for seat in range(all_in.hero)]
    audit.expect("results", {"shoves": shoves, "faced": shoves[all_in.shover]})


def shove(all_in: AllIn, shover: int, model: str) -> dict[str, Any]:
    chips, money = all_in.choice(shover, "chips"), all_in.choice(shover, model)
    return {
        "seat": all_in.names[shover],
        "stack": all_in.stacks[shover],
        "chips": chips,
        "money": money,
        "bubble_factor": (money["risk"] * chips["gain"]) / (money["gain"] * chips["risk"]),
        "risk_premium": money["equity_needed"] - chips["equity_needed"],
    }


def questions(r: Field) -> Iterator[Asked]:
    def equity_needed(name: str, s: Field) -> Asked:
        prompt = f"… {s.seat} is all-in. … your stack is worth … What equity does a call need?"
        return work_out(name, prompt, s.money.equity_needed, "share")

    faced, mildest = r.faced, min(r.shoves, key=lambda s: amount(s.risk_premium))
    prompt = f"… {faced.seat} is all-in, … {r.equity} …"
    yield decide("call-or-fold", prompt, {"Fold": None, "Call": faced.money.call_ev})
    yield equity_needed("equity-needed", faced)
    yield work_out("risk-premium", "… How much more equity …", faced.risk_premium, "share")
    yield work_out("bubble-factor", "… The bubble factor is …", faced.bubble_factor, "ratio")
    if mildest.risk_premium() != faced.risk_premium():
        yield equity_needed("another-opponent", mildest)


def worked_key(r: Field) -> Iterator[str]:
    def cells(c: Field) -> tuple[Field, ...]:
        return c.fold, c.win, c.lose, c.risk, c.gain, c.equity_needed

    def advice(c: Field) -> str:
        return f"it is a {'toss-up' if c.verdict() == 'either' else c.verdict}."

    faced, chips, money = r.faced, r.faced.chips, r.faced.money
    columns = "Fold", "Call and win", "Call and lose", "Risk", "Gain", "Equity needed"
    yield row("", *columns)
    yield row("Your chips", *cells(chips))
    yield row("All-in from", *columns)
    for s in r.shoves:
        yield shaded(row(s.seat, *cells(s.money)), s.seat() == faced.seat())
    yield f"… {chips.call_ev} in chips, … {advice(chips)} … {money.call_ev}, … {advice(money)}"
    yield f"The risk premium is … = {faced.risk_premium}. The bubble … {faced.bubble_factor}: …"
    if len(r.shoves) > 1:
        called = [f"{s.seat}'s" for s in r.shoves if s.money.verdict() != "fold"] or ["Nobody's"]
        premiums = listed(f"{s.risk_premium} against {s.seat}" for s in r.shoves)
        yield f"{listed(called)}. The premium is {premiums}. …"
