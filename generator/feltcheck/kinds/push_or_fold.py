"""Check two jam-or-fold solutions by working out every hand's EV and both best responses."""

import hashlib
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..audit import Audit
from ..claims import Asked, Field, amount, decide, grid, row, work_out
from ..poker.betting import Hand, seat_names
from ..poker.bounties import expect_hunt
from ..poker.cards import CLASSES
from ..poker.classes import by_class, class_named, expect_chart, mean, plays
from ..poker.jams import JamOrFold, Stakes, chance_of
from ..reading import number, read_json

# Of the table of showdowns, which is the same for every sheet. Feltwork's tests count it again.
TABLE_SHA256 = "4802ffe5bf1990ec89a3f466e50705224d372dd2b690a7cf16ee9defa7a3a256"
# As shares of what an all-in puts at stake: the record's rounding, and the most that a best
# response may gain.
ROUNDING, TOLERANCE = 0.0001, 0.0001
EVERY_HAND = dict.fromkeys(CLASSES, 1.0)


def labels(inputs: dict[str, Any]) -> list[str]:
    return ["heuristic" if len(inputs.get("stacks", ())) > 2 else "bounded"]


def check(inputs: dict[str, Any], audit: Audit) -> None:
    evidence = read_json("solution.json", audit.attachment("solution.json"), exact=False)
    table = evidence["wins_per_million"]
    digest = hashlib.sha256("\n".join(table).encode()).hexdigest()
    audit.require(digest == TABLE_SHA256, "the table of showdowns in solution.json is altered")
    wins = [[int(word) / 1e6 for word in line.split()] for line in table]
    stakes, shover, caller = check_givens(inputs, audit)
    names, all_in = seat_names(len(stakes.stacks)), evidence["all_in"]
    for game, unit in enumerate(("chips", "prizes")):
        lines = evidence["elsewhere"][game] if len(names) > 2 else {}
        lines |= {names[shover]: all_in[game], f"{names[caller]} {names[shover]}": all_in[2 + game]}
        played = JamOrFold(stakes, unit == "prizes", wins, lines)
        check_chart(inputs, audit, played, game, (shover,), by_class(all_in[game]))
        check_chart(inputs, audit, played, 2 + game, (shover, caller), by_class(all_in[2 + game]))
    audit.recomputed("each hand's EV in chips and in prize money, and both best responses")
    audit.cannot_check("the table of showdowns is held to a checksum, not dealt again")
    if len(names) > 2:
        audit.tested("what three-way pots add to an EV, against a rougher model")
        audit.cannot_check("that the decisions which have no chart here are played well")


def check_givens(inputs: dict[str, Any], audit: Audit) -> tuple[Stakes, int, int]:
    """The table and its prizes, the shover and the caller."""
    stacks = [number(stack) for stack in inputs.get("stacks") or (inputs["sb"], inputs["bb"])]
    others, payouts = ([number(x) for x in inputs.get(key, ())] for key in ("others", "payouts"))
    antes = {key: number(inputs.get(key, 0)) for key in ("ante", "bb_ante")}
    names, prizes = seat_names(len(stacks)), payouts[: len(stacks + others)]
    shover, caller = (
        names.index(inputs.get(key, usual).strip().upper())
        for key, usual in (("shover", "SB"), ("caller", "BB"))
    )
    model = inputs.get("bounty_model", "proportional")
    hunt = expect_hunt(audit, inputs, stacks + others, prizes, model)
    posted = Hand({"stacks": stacks, "blinds": (Fraction(1, 2), 1), **antes})
    stakes = Stakes(stacks, posted, others, prizes, hunt, model)
    won, lost = (
        stakes.stacks_after(order)[0][caller] for order in ((caller, shover), (shover, caller))
    )
    given = {"sb": stacks[-2], "bb": stacks[-1], "bb_ante": antes["bb_ante"], "others": others}
    needs = (posted.behind[caller] - lost) / (won - lost)
    audit.expect("results", given | {"prizes": prizes, "needs": needs, "margin": 0.02})
    if audit.read("format") > 1:
        seats = [{"name": name, "stack": stack} for name, stack in zip(names, stacks, strict=True)]
        table = {"seats": seats, "shover": seats[shover], "caller": seats[caller]}
        audit.expect("results", table | {"ante": antes["ante"]})
    return stakes, shover, caller


def check_chart(
    inputs: dict[str, Any],
    audit: Audit,
    played: JamOrFold,
    chart: int,
    all_in: tuple[int, ...],
    mine: dict[str, float],
) -> None:
    """The decision of the last of `all_in`, whom only the others have entered before."""
    *rivals, seat = all_in
    gains, doubt = played.gains_over_a_fold(seat, tuple(rivals))
    ev, stake = dict(zip(CLASSES, gains, strict=True)), played.stake(seat)
    met = chance_of(played.shares(rivals[0], ())) if rivals else [1.0] * len(CLASSES)
    chance = dict(zip(CLASSES, met, strict=True))
    missed = {h: chance[h] * (max(ev[h], 0) - mine[h] * ev[h]) for h in CLASSES}
    gain, within = mean(missed, EVERY_HAND), ROUNDING * max(stake, 1) + doubt
    # Only the hands whose EV is in doubt can be played wrongly unseen.
    sure = mean({h: missed[h] * (abs(ev[h]) > doubt) for h in CLASSES}, EVERY_HAND)
    audit.require(sure <= TOLERANCE * stake, f"a best response gains {sure} in chart {chart}")
    unit, names = "prizes" if played.for_prizes else "chips", played.names
    head = {"actor": names[seat], "unit": "prize money" if played.for_prizes else "bb"}
    audit.expect(f"results.charts.{chart}", head | {"gain": gain}, within)
    token = played.token(seat, tuple(rivals))
    shares = {"f": {hand: 1 - mine[hand] for hand in CLASSES}, token: mine}
    expect_chart(audit, chart, EVERY_HAND, shares)
    evs = {"f": dict.fromkeys(CLASSES, 0.0), token: ev}
    for place, play in enumerate(plays(chart, EVERY_HAND, shares, evs), chart * len(CLASSES)):
        audit.expect(f"results.hands.{place}.ev", play.pop("ev"), within)
        audit.expect(f"results.hands.{place}", play, ROUNDING)
    key = "calls" if rivals else "jams"
    for at, hand in enumerate(map(class_named, inputs[key])):
        stored = audit.read(
            f"results.hands.{chart * len(CLASSES) + CLASSES.index(hand)}.ev.{token}"
        )
        audit.expect(f"results.{key}.{at}", {"hand": hand, unit: stored})


def questions(r: Field) -> Iterator[Asked]:
    shover, caller = (r.shover.name, r.caller.name) if "seats" in r() else ("SB", "BB")
    yield work_out(
        "price", f"… In chips, what equity does {caller} need to call?", r.needs, "share"
    )
    for name, seat, verb in (("jam", shover, "All-in"), ("call", caller, "Call")):
        for unit, stake in (("chips", "Count chips."), ("prizes", "the prizes are …")):
            for letter, hand in zip("abcd", r[f"{name}s"], strict=False):
                prompt = f"… {stake} You are {seat}, … What do you do with {hand.hand}?"
                evs = {verb: hand[unit], "Fold": None}
                yield decide(f"{name}-{unit}-{letter}", prompt, evs, r.margin)


def worked_key(r: Field) -> Iterator[str]:
    if "seats" in r():
        titles = f"… {r.shover.name} jams", f"… {r.caller.name} calls"
        lead = amount(r.shover.stack) - amount(r.caller.stack)
        at_risk = "only the caller can" if lead > 0 else "only the shover is"
    else:  # format 1
        titles, lead = ("… The small blind", "… The big blind"), amount(r.sb) - amount(r.bb)
        at_risk = "and the big blind can." if lead > 0 else "Only the small"
    for seat, (hands, verb) in enumerate(((r.jams, "Jam"), (r.calls, "Call"))):
        yield titles[seat]
        for chart, heading in enumerate(("For chips", "For prize money"), start=2 * seat):
            yield heading
            yield grid(r.charts[chart].grid)
        yield row("", "Chips", "Prizes")
        for hand in hands:
            evs = hand.chips, hand.prizes
            yield row(hand.hand, *(f"{verb if amount(ev) > 0 else 'Fold'} {ev}" for ev in evs))
    yield f"In chips the call needs {r.needs}: …"
    jams, prize_jams, calls, prize_calls = (chart.grid.actions[1].share for chart in r.charts)
    at_risk = at_risk if lead else "The loser"
    yield f"… calls from {calls} … {prize_calls}, … jams from {jams} to {prize_jams}. … {at_risk} …"
