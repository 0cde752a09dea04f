"""Check a hand's ledger, its pots and who is paid what."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field, listed, pick, row, shaded, work_out
from ..poker.betting import STREETS, ZERO, Hand, seat_names, tokens
from ..reading import number

POT_NAMES = ("main pot", "first side pot", "second side pot", "third side pot")


def check(inputs: dict[str, Any], audit: Audit) -> None:
    hand = Hand(inputs)
    names = seat_names(len(hand.seats))
    results: dict[str, Any] = {
        "blinds": [number(blind) for blind in inputs["blinds"]],
        "ante": number(inputs.get("ante", 0)),
        "bb_ante": number(inputs.get("bb_ante", 0)),
        "straddles": [number(straddle) for straddle in inputs.get("straddles", ())],
        "posted": hand.pot,
    }
    results["actions"], results["reopenings"] = replay(hand, inputs["line"], names)
    audit.require(hand.actor is None, "the line stops before the hand is over")
    hand.return_uncalled()

    groups = filter(str.strip, re.split("[>,]", inputs["winners"].upper()))
    showdown = [[name.strip() for name in tied.split("=")] for tied in groups]
    place = {names.index(name): rank for rank, tied in enumerate(showdown) for name in tied}
    won, pots, layers = [ZERO for _ in names], [], hand.pots()
    for slices, rivals in layers:
        best = min(place.get(seat, len(names)) for seat in rivals)
        winners = [seat for seat in rivals if place.get(seat, len(names)) == best]
        for seat in winners:
            won[seat] += sum(slices) / Fraction(len(winners))
        pots.append(
            {
                "chips": sum(slices),
                "rivals": [names[seat] for seat in rivals],
                "winners": [names[seat] for seat in winners],
            }
        )
    stacks = [number(stack) for stack in inputs["stacks"]]
    results["seats"] = [
        {
            "name": name,
            "stack": stacks[seat],
            "folded": seat in hand.folded,
            "put_in": stacks[seat] - hand.behind[seat] + hand.returned[seat],
            "slices": [slices[seat] for slices, _ in layers],
            "returned": hand.returned[seat],
            "won": won[seat],
            "final_stack": hand.behind[seat] + won[seat],
            "net": hand.behind[seat] + won[seat] - stacks[seat],
        }
        for seat, name in enumerate(names)
    ]
    results |= {"showdown": showdown, "pots": pots, "total_pot": hand.pot, "chips": sum(stacks)}
    results |= {"uncalled": sum(hand.returned), "put_in": hand.pot + sum(hand.returned)}
    audit.expect("results", results)
    audit.require(sum(won) == hand.pot, "the pots do not add up to the chips put in")
    audit.recomputed("the ledger, the pots and the payout, by replaying the hand")


def replay(hand: Hand, line: str, names: list[str]) -> tuple[list[Any], list[Any]]:
    """Each action, and each time that a player who has acted faces a short all-in."""
    actions, reopenings, last_raise_was_short = [], [], False
    for token in tokens(line):
        seat = hand.actor
        if seat is None:
            hand.play(token)
            last_raise_was_short = False
            continue
        top, full_raise, behind = hand.top, hand.full_raise, hand.behind[seat]
        has_room = behind > hand.to_call(seat) and hand.can_be_called(seat)
        if last_raise_was_short and seat in hand.acted_at and has_room:
            reopenings.append(
                {
                    "street": STREETS[hand.street],
                    "seat": names[seat],
                    "facing": top,
                    "rise": top - hand.acted_at[seat],
                    "full_raise": full_raise,
                    "may_raise": hand.is_reopened(seat),
                }
            )
        hand.play(token)
        move = "fold" if token == "f" else "call" if hand.behind[seat] < behind else "check"
        if hand.top > top:
            move = "raise" if top else "bet"
            last_raise_was_short = hand.top - top < full_raise
        actions.append(
            {
                "street": STREETS[hand.street],
                "seat": names[seat],
                "move": move,
                "all_in": hand.behind[seat] == 0,
                "street_total": hand.bets[seat],
                "chips": behind - hand.behind[seat],
                "pot": hand.pot,
            }
        )
    return actions, reopenings


def questions(r: Field) -> Iterator[Asked]:
    for o in list(r.reopenings)[:1]:
        options = {"Yes": True, "No, only call or fold": False}
        yield pick("may-raise", f"… May {o.seat} raise?", o.may_raise, options)
    yield work_out("main-pot", "… How large is the main pot?", r.pots[0].chips, "chips")
    best = next(seat for seat in r.seats if seat.name() in r.pots[-1].winners())
    yield work_out("winnings", f"… How many chips does {best.name} win, …", best.won, "chips")


def worked_key(r: Field) -> Iterator[str]:
    names = POT_NAMES[: len(r.pots)]
    yield row("Seat", "Put in", *map(str.capitalize, names), "Returned", "Wins", "Final stack")
    for seat in r.seats:
        chips = (seat.put_in, *seat.slices, seat.returned, seat.won)
        yield row(seat.name, *(cell or "–" for cell in chips), seat.final_stack)
    pots = (pot.chips for pot in r.pots)
    yield shaded(row("Total", r.put_in, *pots, r.uncalled, r.total_pot, r.chips))
    for name, pot in zip(names, r.pots, strict=True):
        paid = f"{listed(pot.winners)} {'split' if len(pot.winners) > 1 else 'wins'} it"
        yield f"The {name} of {pot.chips} is open to {listed(pot.rivals)}: {paid}."
    for o in r.reopenings:
        could = "could" if o.may_raise else "could not"
        yield f"{o.seat} {could}. … risen by {o.rise}, and a full raise is {o.full_raise}.…"
    yield f"The final stacks add up to {r.chips}, … The pots add up to {r.total_pot}…"
