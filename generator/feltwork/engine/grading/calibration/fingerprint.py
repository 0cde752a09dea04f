"""A digest of how the engine plays, by which a measured figure is known to be stale."""

import json
from functools import cache
from hashlib import sha256

from ....formats.records import dump, load
from ....tree.spot import Spot
from ...config import preset
from ...replay import replay_spot
from .spots import graded_cases

_RANGES = {
    "oop": "99-66,33,Q9s-Q5s,QTo,A8s,T8s,98s,87s,A3s,43s,AJo:0.5,A4s,KJs,JTs,T9s",
    "ip": "KK-66,AQs,KQo,AKo:0.5,A8s,T8s,A5s,65s,AJs-A9s,JTs,J9s,97s,76s",
}
_BOARDS = {"flop": "Qs8d3d", "turn": "Qs8d3d5h", "river": "Qs8d3d5hKc"}
# A bet of each size is either played or read as a surprise, and so is the raise.
_LINES = ("", "x", "x b25%", "x b100%", "b50% r3x")


@cache
def fingerprint(name: str, street: str, profiles: tuple[str, ...] = ()) -> str:
    """Of a preset's strategies in some lines of one small spot."""
    written = {"board": _BOARDS[street], "pot": 8, "stack": 36, "ranges": _RANGES}
    start, digest = replay_spot(load(Spot, written), "", profiles, preset(name)), sha256()
    for decision in (start.then(line).decision for line in _LINES):
        for action, shares in decision.strategy.items() if decision else ():
            digest.update(action.token.encode() + shares.astype("<f8").tobytes())
    return digest.hexdigest()[:16]


@cache
def ranges_fingerprint() -> str:
    """Of the graded flops, with the ranges that the preflop library brings to them."""
    spots = [dump(case.spot()) for cases in graded_cases().values() for case in cases]
    return sha256(json.dumps(spots).encode()).hexdigest()[:16]
