"""Check what the big blind needs to call an all-in, in chips and in prize money."""

from fractions import Fraction
from typing import Any

from ..audit import Audit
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
