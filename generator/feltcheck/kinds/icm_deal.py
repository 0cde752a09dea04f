"""Check finishing chances, prize equity and two deals by chips."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field, amount, decide, listed, row, work_out
from ..poker.bounties import expect_hunt
from ..poker.prizes import place_chances, prize_equity
from ..reading import number

PLACES = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth")


def check(inputs: dict[str, Any], audit: Audit) -> None:
    stacks = [number(stack) for stack in inputs["stacks"]]
    payouts = [number(prize) for prize in inputs["payouts"]]
    names = inputs.get("names") or [f"Player {letter}" for letter in "ABCDEFGHI"]
    prizes = payouts[: len(stacks)]
    chips, pool = sum(stacks), sum(prizes)
    guaranteed = prizes[-1] if len(prizes) == len(stacks) else Fraction(0)
    to_play_for = pool - guaranteed * len(stacks)
    players = []
    for player, stack in enumerate(stacks):
        icm = prize_equity(stacks, prizes, player)
        chop = guaranteed + to_play_for * stack / chips
        players.append(
            {
                "name": names[player],
                "stack": stack,
                "places": place_chances(stacks, player),
                "icm": icm,
                "by_chips": pool * stack / chips,
                "chip_chop": chop,
                "chop_gain": chop - icm,
            }
        )
    ways_second = [
        {"winner": names[winner], "wins": stack / chips, "then": stacks[0] / (chips - stack)}
        for winner, stack in enumerate(stacks)
        if winner != 0
    ]
    audit.require(sum(player["icm"] for player in players) == pool, "prizes are not conserved")
    totals = {"chips": chips, "pool": pool, "guaranteed": guaranteed, "to_play_for": to_play_for}
    audit.expect("results", totals | {"prizes": prizes, "paid_already": payouts[len(stacks) :]})
    audit.expect("results", {"players": players, "ways_second": ways_second})
    audit.recomputed("each chance of each place, by counting whom a player outlasts; both deals")
    if hunt := expect_hunt(audit, inputs, stacks, prizes):
        hunters = [
            {
                "name": names[seat],
                "bounty": hunt.heads[seat],
                "pool_share": hunt.pool * stack / chips,
                "proportional": hunt.worth("proportional", stacks, prizes, seat),
                "by_power": hunt.worth("power", stacks, prizes, seat),
                "head_in_chips": hunt.cash(seat) * hunt.power,
            }
            for seat, stack in enumerate(stacks)
        ]
        audit.expect("results.hunters", hunters)
        for model in ("proportional", "by_power"):
            total = sum(hunter[model] for hunter in hunters)
            audit.require(total == pool + hunt.pool, "prizes and bounties are not conserved")


def questions(r: Field) -> Iterator[Asked]:
    first, short = r.players[0], min(r.players, key=lambda player: amount(player.stack))
    offer = f"… You are {short.name}. … gives you {short.by_chips}. … Do you accept?"
    yield decide("take-the-deal", offer, {"Accept": short.by_chips, "Play on": short.icm})
    yield work_out("second-place", f"… that {first.name} comes second?", first.places[1], "share")
    yield work_out("stack-value", f"… the stack of {first.name} worth?", first.icm, "prize")
    if "hunt" in r() and r.hunt:
        prompt = "… By the proportional model, what is the stack worth in all?"
        yield work_out("with-bounties", prompt, r.hunters[0].proportional, "prize")


def worked_key(r: Field) -> Iterator[str]:
    paid = len(r.prizes)
    yield f"… = {r.players[0].places[1]}."
    yield row("Chance of", *PLACES[:paid], "ICM value")
    for p in r.players:
        yield row(p.name, *list(p.places)[:paid], p.icm)
    yield row("", "In proportion to chips", "Chip chop", "Chip chop less ICM")
    for p in r.players:
        yield row(p.name, p.by_chips, p.chip_chop, p.chop_gain)
    losers = [p.name for p in r.players if amount(p.chop_gain) < 0]
    yield f"{listed(losers)}, who would get less than ICM gives. …" if losers else "Nobody: …"
    if "hunt" in r() and r.hunt:
        yield f"{r.chips} ÷ ({r.hunt.pool} + {r.pool}) = {r.hunt.power} chips …"
        values = "Proportional value", "Value by bounty power", "His knockout, in chips"
        yield row("", "Bounty", "Share of the bounties", *values)
        for h in r.hunters:
            exact = f"{h.proportional}, or " * (len(h.proportional()) < 9)
            cells = h.pool_share, f"{exact}{h.proportional}", h.by_power, h.head_in_chips
            yield row(h.name, h.bounty, *cells)
