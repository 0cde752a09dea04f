"""Check what the big blind needs to call an all-in, in chips and in prize money."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field, amount, decide, listed, row, shaded, work_out
from ..poker.betting import Hand, seat_names
from ..poker.prizes import prize_equity
from ..reading import number, share


def check(inputs: dict[str, Any], audit: Audit) -> None:
    stacks = [number(stack) for stack in inputs["stacks"]]
    names = seat_names(len(stacks))
    shoves = [shove(inputs, seat) | {"seat": name} for seat, name in enumerate(names[:-1])]
    audit.expect(
        "results",
        {
            "seats": [{"name": n, "stack": s} for n, s in zip(names, stacks, strict=True)],
            "prizes": [number(prize) for prize in inputs["payouts"]][: len(stacks)],
            "blinds": [number(blind) for blind in inputs.get("blinds") or ()],
            "ante": number(inputs.get("ante", 0)),
            "bb_ante": number(inputs.get("bb_ante", 0)),
            "equity": share(inputs["equity"]),
            "shoves": shoves,
            "faced": shoves[names.index(inputs["shover"].strip().upper())],
        },
    )
    audit.recomputed("the stacks after each outcome, by replaying the hand; their prize equity")


def stacks_after(inputs: dict[str, Any], shover: int, outcome: str) -> list[Fraction]:
    hand = Hand(inputs | {"blinds": inputs.get("blinds") or (0, 0)})
    hero = hand.seats[-1]
    callers = [shover] if outcome == "fold" else [shover, hero]
    stake = min(hand.put_in[seat] + hand.behind[seat] for seat in callers)
    pot = hand.pot
    for seat in callers:
        pot += stake - hand.put_in[seat]
        hand.behind[seat] -= stake - hand.put_in[seat]
    hand.behind[hero if outcome == "win" else shover] += pot
    return hand.behind


def shove(inputs: dict[str, Any], shover: int) -> dict[str, Any]:
    payouts, equity = [number(prize) for prize in inputs["payouts"]], share(inputs["equity"])
    ends = [stacks_after(inputs, shover, outcome) for outcome in ("fold", "win", "lose")]
    chips = choice([stacks[-1] for stacks in ends], equity)
    money = choice([prize_equity(stacks, payouts, len(stacks) - 1) for stacks in ends], equity)
    return {
        "stack": number(inputs["stacks"][shover]),
        "chips": chips,
        "money": money,
        "bubble_factor": (money["risk"] * chips["gain"]) / (money["gain"] * chips["risk"]),
        "risk_premium": money["equity_needed"] - chips["equity_needed"],
    }


def choice(outcomes: list[Fraction], equity: Fraction) -> dict[str, Any]:
    fold, win, lose = outcomes
    call = equity * win + (1 - equity) * lose
    return {
        "fold": fold,
        "win": win,
        "lose": lose,
        "risk": fold - lose,
        "gain": win - fold,
        "equity_needed": (fold - lose) / (win - lose),
        "call_ev": call - fold,
        "verdict": "call" if call > fold else "fold" if call < fold else "either",
    }


def questions(r: Field) -> Iterator[Asked]:
    def equity_needed(name: str, s: Field) -> Asked:
        prompt = f"… {s.seat} is all-in. By ICM … What equity does a call need?"
        return work_out(name, prompt, s.money.equity_needed, "share")

    faced, mildest = r.faced, min(r.shoves, key=lambda s: amount(s.risk_premium))
    prompt = f"… {faced.seat} is all-in, … wins {r.equity} …"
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
