"""Check what a river bet wins from replies that were solved for other sizes."""

from fractions import Fraction
from typing import Any

from ..audit import ROUNDING, Audit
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
