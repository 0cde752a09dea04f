"""Check finishing chances, prize equity and two deals by chips."""

from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..poker.prizes import place_chances, prize_equity
from ..reading import number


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
