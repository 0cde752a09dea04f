"""Check a spot that is solved for plain chips, and again with prizes, locks or rake."""

from typing import Any

from ..audit import ROUNDING, Audit
from ..certificate import Proof
from ..poker.best_response import Replay
from ..poker.prizes import prize_equity
from ..poker.spot_game import Game
from ..poker.spot_tree import IP, SEATS
from ._solved import actor, check_setting, check_study, frequencies, proven, steps, target_of

LABELS = ["bounded"]
CHANGES = ("tournament", "locks", "rake")


def check(inputs: dict[str, Any], audit: Audit) -> None:
    spot, target = inputs["spot"], target_of(inputs)
    (change,) = (name for name in CHANGES if spot.get(name) not in (None, []))
    plain = proven(audit, "certificate-plain.json", {**spot, change: []}, target)
    changed = proven(audit, "certificate-changed.json", spot, target)
    game = changed.replay.game
    rake = {"percent": 100 * game.rake[0], "cap": game.rake[1]} if change == "rake" else None
    audit.expect("results", {"target": target, "change": change, "rake": rake})
    audit.expect("results.prizes", prizes(game) if change == "tournament" else None, ROUNDING)
    if change == "locks":
        check_exploit(audit, plain, changed)
    else:
        audit.expect("results.exploit", None)
    check_setting(audit, spot)
    check_study(audit, "results.plain", plain, inputs)
    check_study(audit, "results.changed", changed, inputs)
    audit.recomputed("each range grid, and each hand's equity, EVs and marks, in both solves")


def prizes(game: Game) -> dict[str, Any]:
    half = game.start.node.rules.pot / 2
    split = [stack + half * (seat <= IP) for seat, stack in enumerate(game.stacks)]
    worth = [prize_equity(split, game.payouts, seat) for seat in range(len(split))]
    return {"payouts": game.payouts, "stacks": game.stacks, "worth": worth}


def check_exploit(audit: Audit, plain: Proof, changed: Proof) -> None:
    start = changed.replay.game.start
    places = [start.follow(" ".join(line)) for line, _ in changed.replay.game.locks]
    locked, pot = actor(places[0]), float(start.node.rules.pot)
    free = 1 - locked
    unlocked = Replay(plain.replay.game, changed.replay.strategy).verdict()
    balanced, exploiting = pot * plain.verdict.values[free], pot * changed.verdict.values[free]
    countered = exploiting - pot * unlocked.gains[locked]
    leaks = [
        {
            "steps": steps(start, place),
            "tokens": list(place.node.children),
            "plain": frequencies(plain.replay, place),
            "changed": frequencies(changed.replay, place),
        }
        for place in places
    ]
    audit.expect("results.exploit", {"seat": SEATS[free].upper(), "leaks": leaks}, ROUNDING)
    amounts = {
        "balanced": balanced,
        "exploiting": exploiting,
        "countered": countered,
        "gain": exploiting - balanced,
        "risk": balanced - countered,
    }
    audit.expect("results.exploit", amounts, ROUNDING + 2 * pot * changed.within)
    audit.recomputed("what the exploit wins, and what a best response with no lock takes back")
