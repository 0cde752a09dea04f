"""Check what a river bet wins from replies that were solved for other sizes."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..audit import ROUNDING, Audit
from ..claims import Asked, Field, decide, grid, row, work_out
from ..poker.best_response import Replay, dot
from ..poker.spot_tree import IP, OOP
from ..reading import number, share
from ._solved import check_grid, check_setting, frequencies, proven

LABELS = ["exact", "bounded"]
TARGET = Fraction(1, 50_000)


def check(inputs: dict[str, Any], audit: Audit) -> None:
    def spot(*bets: str) -> dict[str, Any]:
        given = {key: inputs[key] for key in ("board", "pot", "stack", "ranges")}
        return {**given, "sizes": {"river": {"ip": {"bet": bets}}}}

    pot, (smaller, larger), recorded = (
        number(inputs["pot"]),
        inputs["neighbours"],
        inputs["recorded"],
    )
    real = proven(audit, "certificate-recorded.json", spot(recorded), TARGET)
    tree = proven(audit, "certificate-neighbours.json", spot(smaller, larger), TARGET)
    check_setting(audit, spot(recorded), with_offers=False)
    bets: list[dict[str, Any]] = []
    calls = []
    for written, replay in ((smaller, tree.replay), (recorded, real.replay), (larger, tree.replay)):
        betting = replay.game.start.follow("x")
        facing = betting.follow(f"b{written}")
        bet, tokens = facing.node.to_call, list(betting.node.children)
        row = {"size": share(written), "chips": bet, "price": bet / (facing.node.pot + bet)}
        made = frequencies(replay, betting)[tokens.index(facing.tokens[-1])]
        bets.append({**row, "defence": pot / facing.node.pot, "made": made})
        calls.append(replay.strategy[facing.line]["c"])
    low, middle, high = bets
    # The mapping is the mix of the neighbours' minimum defences that gives the recorded bet's.
    mapping = (middle["defence"] - high["defence"]) / (low["defence"] - high["defence"])
    nearest = Fraction(2 * middle["size"] <= low["size"] + high["size"])
    mixes = {
        "solved": None,
        "nearest": nearest,
        "farthest": 1 - nearest,
        "pseudo-harmonic": mapping,
    }
    replay, value = real.replay, real.verdict.values[OOP]
    facing, own = replay.game.start.follow(f"x b{recorded}"), replay.start[OOP]
    within = ROUNDING + 2 * float(pot) * real.within
    for index, (name, mix) in enumerate(mixes.items()):
        pairs = zip(calls[0], calls[2], strict=True)
        reply = calls[1] if mix is None else [float(mix * a + (1 - mix) * b) for a, b in pairs]
        borrowed = {facing.line: {"f": [1 - call for call in reply], "c": reply}}
        verdict = Replay(replay.game, replay.strategy | borrowed).verdict()
        lost = value - verdict.values[OOP]
        key = f"results.replies.{index}"
        called = dot(own, reply) / sum(own)
        audit.expect(key, {"name": name, "smaller_share": mix, "calls": called}, 2 * ROUNDING)
        worst = max(0.0, lost + verdict.gains[IP])
        audit.expect(key, {"lost": pot * lost, "lost_at_worst": pot * worst}, within)
        audit.expect(f"{key}.wins_at_worst", pot * (value - worst), within)
    exact = {"target": TARGET, "mapping": mapping, "mapped_defence": middle["defence"]}
    exact["straight_line"] = 1 - (middle["chips"] - low["chips"]) / (high["chips"] - low["chips"])
    audit.expect("results", {**exact, "bets": bets, "error": 2 * TARGET * pot}, ROUNDING)
    audit.expect("results.value", pot * value, within)
    check_grid(audit, "results.bettor", replay, replay.game.start.follow("x"))
    check_grid(audit, "results.caller", replay, facing)
    audit.recomputed("the mapping, and each reply's loss to a steady bettor and to a best response")


def borrowed(r: Field, reply: Field) -> Field:
    """The size to which a reply was solved."""
    return r.bets[0 if reply.smaller_share else 2].size


def questions(r: Field) -> Iterator[Asked]:
    _, nearest, farthest, mapped = r.replies
    spot = f"… you face a bet of {r.bets[1].size} …"
    replies = {
        f"As against {borrowed(r, nearest)}, the nearer": nearest.wins_at_worst,
        f"As against {borrowed(r, farthest)}": farthest.wins_at_worst,
        "Sometimes one, sometimes the other": mapped.wins_at_worst,
    }
    yield decide("which-reply", f"{spot} How do you answer?", replies, r.error)
    yield work_out("minimum-defence", f"{spot} against the real bet?", r.bets[1].defence, "share")
    yield work_out("mapping", f"{spot} use the reply to the smaller size, …", r.mapping, "share")


def worked_key(r: Field) -> Iterator[str]:
    smaller, real, larger = (bet.size for bet in r.bets)
    solved, nearest, farthest, _ = r.replies
    yield row("", f"In the tree, {smaller}", f"Real bet, {real}", f"In the tree, {larger}")
    yield row("Bet, in bb", *(bet.chips for bet in r.bets))
    yield row("Equity that a call needs", *(bet.price for bet in r.bets))
    yield row("Minimum defence: pot ÷ (pot + bet)", *(bet.defence for bet in r.bets))
    excess = nearest.calls() - solved.calls()
    verdict = "too much" if excess > 0 else "too little" if excess < 0 else "the same"
    yield f"… {borrowed(r, nearest)}, so you call {nearest.calls} … {solved.calls}: {verdict}.…"
    yield f"{r.mapping} of the time. … is then {r.mapped_defence}, …"
    yield "Less than against one who adapts. …"
    losses = "Lost to a steady bettor bb a hand", "Lost to one who adapts bb a hand"
    yield row(f"Reply to {real}", "Calls", *losses)
    names = (
        "Solved for this size",
        f"Nearest size: as if {borrowed(r, nearest)}",
        f"Other neighbour: as if {borrowed(r, farthest)}",
        "Pseudo-harmonic mapping",
    )
    for name, reply in zip(names, r.replies, strict=True):
        yield row(name, reply.calls, reply.lost, reply.lost_at_worst)
    yield from (
        f"The bettor, solved for {real}",
        grid(r.bettor),
        "The solved reply",
        grid(r.caller),
    )
