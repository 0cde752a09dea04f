"""Check a spot that is solved for plain chips, and again with prizes, locks or rake."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from ..audit import ROUNDING, Audit
from ..certificate import Proof
from ..claims import Asked, Field
from ..flop_solves import Solves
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
    is_flop,
    marks,
    onward,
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
    spots = {"plain": {**spot, change: []}, "changed": spot}
    solves = Solves(audit) if is_flop(spot) else None
    plain, changed = proofs = [
        solves.proven(own, target)
        if solves
        else proven(audit, f"certificate-{name}.json", own, target)
        for name, own in spots.items()
    ]
    game = changed.replay.game
    rake = {"percent": 100 * game.rake[0], "cap": game.rake[1]} if change == "rake" else None
    audit.expect("results", {"target": target, "change": change, "rake": rake})
    audit.expect("results.prizes", prizes(game) if change == "tournament" else None, ROUNDING)
    if change != "locks":
        audit.expect("results.exploit", None)
    elif solves:
        check_exploit(
            audit, plain, changed, partial(flop_countered, solves, spots["plain"], target)
        )
    else:
        check_exploit(audit, plain, changed, partial(countered, plain))
    check_setting(audit, spot)
    for (name, own), proof in zip(spots.items(), proofs, strict=True):
        later = onward(audit, f"certificate-{name}", own)
        check_study(audit, f"results.{name}", proof, inputs["decisions"], target, later)
    if solves:
        solves.finish()
    audit.recomputed("each range grid, and each hand's equity, EVs and marks, in both solves")


def prizes(game: Game) -> dict[str, Any]:
    half = game.start.node.rules.pot / 2
    split = [stack + half * (seat <= IP) for seat, stack in enumerate(game.stacks)]
    worth = [prize_equity(split, game.payouts, seat) for seat in range(len(split))]
    return {"payouts": game.payouts, "stacks": game.stacks, "worth": worth}


def countered(plain: Proof, changed: Proof, free: int) -> float:
    """What the exploit wins from a best response that keeps to no lock."""
    unlocked = Replay(plain.replay.game, changed.replay.strategy).verdict()
    return changed.verdict.values[free] - unlocked.gains[1 - free]


def flop_countered(
    solves: Solves, plain: dict[str, Any], target: Fraction, changed: Proof, free: int
) -> float:
    """The same, from a solve in which only the exploit's flop play is held."""
    start = changed.replay.game.start
    held = {
        line: shares
        for line, shares in changed.replay.strategy.items()
        if len(shares) > 1 and start.follow(line).node.actor == free
    }
    return solves.proven(plain, target, held).verdict.values[free]


def check_exploit(
    audit: Audit, plain: Proof, changed: Proof, found_out: Callable[[Proof, int], float]
) -> None:
    start = changed.replay.game.start
    places = [start.follow(" ".join(line)) for line, _ in changed.replay.game.locks]
    locked, pot = actor(places[0]), float(start.node.rules.pot)
    free = 1 - locked
    balanced, exploiting = pot * plain.verdict.values[free], pot * changed.verdict.values[free]
    answered = pot * found_out(changed, free)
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
        "countered": answered,
        "gain": exploiting - balanced,
        "risk": balanced - answered,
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
