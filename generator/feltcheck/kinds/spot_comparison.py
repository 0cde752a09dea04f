"""Check a spot that is solved for plain chips, and again with prizes, locks or rake."""

from collections.abc import Iterator
from typing import Any

from ..audit import ROUNDING, Audit
from ..certificate import Proof
from ..claims import Asked, Field
from ..poker.best_response import Replay
from ..poker.prizes import prize_equity
from ..poker.spot_game import Game
from ..poker.spot_tree import IP, SEATS
from ._solved import (
    actor,
    check_setting,
    check_study,
    frequencies,
    hand_questions,
    marks,
    proven,
    situation,
    steps,
    target_of,
)

LABELS = ["bounded"]
# What the key calls the plain solve and the changed one.
CHANGES = {
    "tournament": ("For chips", "For prizes"),
    "locks": ("At equilibrium", "With the lock"),
    "rake": ("With no rake", "With rake"),
}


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


def questions(r: Field) -> Iterator[Asked]:
    yield from hand_questions("plain", r.plain)
    yield from hand_questions("changed", r.changed)


def worked_key(r: Field) -> Iterator[str]:
    for index, d in enumerate(r.plain.decisions):
        yield situation(d)
        for heading, study in zip(CHANGES[r.change()], (r.plain, r.changed), strict=True):
            yield f"{heading}…"
            yield from marks(study, index)
    (oop, ip), (plain_oop, plain_ip) = r.changed.values, r.plain.values
    if r.prizes:
        shares = (("OOP", oop, plain_oop), ("IP", ip, plain_ip))
        gains = "".join(f"So {seat} gains: …" for seat, now, was in shares if now() > was())
        yield (
            f"… OOP gets {oop} and IP {ip}; for chips they get {plain_oop} and {plain_ip}. "
            f"{gains} The shares need not add up…"
        )
    elif e := r.exploit:
        yield (
            f"At equilibrium {e.seat} wins {e.balanced} … wins {e.exploiting}: {e.gain} more. "
            f"… wins {e.countered}: {e.risk} less …"
        )
    else:
        yield f"With rake OOP keeps {oop} … IP {ip}; without it, {plain_oop} and {plain_ip}. …"
