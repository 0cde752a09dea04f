"""Check two jam-or-fold solutions by working out every hand's EV and both best responses."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field, amount, decide, grid, row, work_out
from ..poker.cards import CLASSES
from ..poker.classes import CLASS_OF, ByClass, by_class, class_named, expect_chart, mean, plays
from ..poker.prizes import prize_equity
from ..reading import number, read_json

LABELS = ["bounded"]
# Of the table of showdowns, which is the same for every sheet. Feltwork's tests count it again.
TABLE_SHA256 = "4802ffe5bf1990ec89a3f466e50705224d372dd2b690a7cf16ee9defa7a3a256"
# As shares of what an all-in puts at stake: the record's rounding, and the most that a best
# response may gain.
ROUNDING, TOLERANCE = 0.0001, 0.0001
EVERY_HAND = dict.fromkeys(CLASSES, 1.0)

Worth = dict[str, float]  # to one player, by how the hand ends


def check(inputs: dict[str, Any], audit: Audit) -> None:
    evidence = read_json("solution.json", audit.attachment("solution.json"), exact=False)
    table = evidence["wins_per_million"]
    digest = hashlib.sha256("\n".join(table).encode()).hexdigest()
    audit.require(digest == TABLE_SHA256, "the table of showdowns in solution.json is altered")
    wins = dict(zip(CLASSES, map(by_class, table), strict=True))
    all_in = [by_class(line) for line in evidence["all_in"]]
    others, prizes = ([number(x) for x in inputs[key]] for key in ("others", "payouts"))
    given = {key: number(inputs.get(key, 0)) for key in ("sb", "bb", "bb_ante")}
    audit.expect("results", given | {"others": others, "prizes": prizes[: 2 + len(others)]})

    ends = final_stacks(**given)
    fold, win, loss = (ends[end][1] for end in ("bb folds", "bb wins", "sb wins"))
    audit.expect("results", {"needs": (fold - loss) / (win - loss), "margin": 0.02})
    for chart, (seat, unit) in enumerate((s, u) for s in (0, 1) for u in ("chips", "prizes")):
        worth = {
            end: float(
                stacks[seat] if unit == "chips" else prize_equity([*stacks, *others], prizes, seat)
            )
            for end, stacks in ends.items()
        }
        ev, chance = gains_over_a_fold(seat, worth, wins, theirs=all_in[(chart + 2) % 4])
        mine, token, stake = all_in[chart], "ac"[seat], abs(worth["sb wins"] - worth["bb wins"])
        missed = {h: chance[h] * (max(ev[h], 0) - mine[h] * ev[h]) for h in CLASSES}
        gain, within = mean(missed, EVERY_HAND), ROUNDING * max(stake, 1)
        audit.require(gain <= TOLERANCE * stake, f"a best response gains {gain} in chart {chart}")
        head = {"actor": ("SB", "BB")[seat], "unit": "bb" if unit == "chips" else "prize money"}
        audit.expect(f"results.charts.{chart}", head | {"gain": gain}, within)
        shares = {"f": {hand: 1 - mine[hand] for hand in CLASSES}, token: mine}
        expect_chart(audit, chart, EVERY_HAND, shares)
        evs = {"f": dict.fromkeys(CLASSES, 0.0), token: ev}
        for place, play in enumerate(plays(chart, EVERY_HAND, shares, evs), chart * len(CLASSES)):
            audit.expect(f"results.hands.{place}.ev", play.pop("ev"), within)
            audit.expect(f"results.hands.{place}", play, ROUNDING)
        key = ("jams", "calls")[seat]
        asked = [{"hand": hand, unit: ev[hand]} for hand in map(class_named, inputs[key])]
        audit.expect(f"results.{key}", asked, within)
    audit.recomputed("each hand's EV in chips and in prize money, and both best responses")
    audit.cannot_check("the table of showdowns is held to a checksum, not dealt again")


def final_stacks(sb: Fraction, bb: Fraction, bb_ante: Fraction) -> dict[str, list[Fraction]]:
    """The two stacks after each ending. The ante is dead money."""
    live, half = bb - bb_ante, Fraction(1, 2)
    stake = min(sb, live)
    return {
        "sb folds": [sb - half, bb + half],
        "bb folds": [sb + 1 + bb_ante, live - 1],
        "sb wins": [sb + stake + bb_ante, live - stake],
        "bb wins": [sb - stake, bb + stake],
        "tie": [sb + bb_ante / 2, live + bb_ante / 2],
    }


def gains_over_a_fold(
    seat: int, worth: Worth, wins: dict[str, dict[str, float]], theirs: ByClass
) -> tuple[ByClass, ByClass]:
    """For each class: what all-in gains, and the chance of having that decision."""
    won, lost = (worth["sb wins"], worth["bb wins"])[:: -1 if seat else 1]
    ev, chance = {}, {}
    for mine in CLASSES:
        total = met = 0.0
        for his, count in combos_left(mine).items():
            win, loss = wins[mine][his] / 1e6, wins[his][mine] / 1e6
            weight = count * theirs[his] / 1225
            total += weight * (win * won + loss * lost + (1 - win - loss) * worth["tie"])
            met += weight
        if seat == 0:
            ev[mine], chance[mine] = total + (1 - met) * worth["bb folds"] - worth["sb folds"], 1.0
        else:
            ev[mine], chance[mine] = total / met - worth["bb folds"], met
    return ev, chance


@cache
def combos_left(mine: str) -> Counter[str]:
    """How many combos of each class can be dealt beside one of mine."""
    held = next(combo for combo, hand in CLASS_OF.items() if hand == mine)
    return Counter(
        h for combo, h in CLASS_OF.items() if held[:2] not in combo and held[2:] not in combo
    )


def questions(r: Field) -> Iterator[Asked]:
    yield work_out("price", "… In chips, what equity does BB need to call?", r.needs, "share")
    for name, seat, verb in (("jam", "SB", "All-in"), ("call", "BB", "Call")):
        for unit, stake in (("chips", "Count chips."), ("prizes", "the prizes are …")):
            for letter, hand in zip("abcd", r[f"{name}s"], strict=False):
                prompt = f"… {stake} You are {seat}, … What do you do with {hand.hand}?"
                evs = {verb: hand[unit], "Fold": None}
                yield decide(f"{name}-{unit}-{letter}", prompt, evs, r.margin)


def worked_key(r: Field) -> Iterator[str]:
    for seat, (name, hands, verb) in enumerate(
        (("small", r.jams, "Jam"), ("big", r.calls, "Call"))
    ):
        yield f"… The {name} blind"
        for chart, heading in enumerate(("For chips", "For prize money"), start=2 * seat):
            yield heading
            yield grid(r.charts[chart].grid)
        yield row("", "Chips", "Prizes")
        for hand in hands:
            evs = hand.chips, hand.prizes
            yield row(hand.hand, *(f"{verb if amount(ev) > 0 else 'Fold'} {ev}" for ev in evs))
    yield f"In chips the call needs {r.needs}: …"
    jams, prize_jams, calls, prize_calls = (chart.grid.actions[1].share for chart in r.charts)
    lead = amount(r.sb) - amount(r.bb)
    at_risk = "and the big blind can." if lead > 0 else "Only the small" if lead else "The loser"
    yield f"… calls from {calls} … {prize_calls}, … jams from {jams} to {prize_jams}. … {at_risk} …"
