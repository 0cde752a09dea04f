"""Solves sampled flops, to measure what each class wins beyond its equity."""

import hashlib
import json
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...cards.deck import COMBO_CLASS, COMBO_NAMES, COMBOS, cards_text
from ...cards.matchups import compatible_weight
from ...cards.ranges import parse_range
from ...formats.records import dump, json_text, load
from ...tree.spot import Spot
from ..jobs import Job
from .classes import CLASS_OF_COMBO, CLASSES, COMBO_COUNTS, Floats
from .situations import SITUATIONS, Situation

DECKS = 2
FLOPS_A_DECK = 17
RUNOUTS = 6
ITERATIONS = 60

_POT = 100
_TRACE = Fraction(1, 200)  # the weight of a class outside the range, which needs a value too


def class_weights(text: str) -> Floats:
    weights = np.array(parse_range(text).weights, dtype=np.float64)
    return np.bincount(CLASS_OF_COMBO, weights) / COMBO_COUNTS


def sampling_jobs() -> list[Job]:
    """One job for each situation and deck. No two deal the same flops."""
    return [
        Job(
            solve_deck,
            json_text({"situation": situation, "seed": f"{place} {deck}"}),
            situation.name,
        )
        for deck in range(DECKS)
        for place, situation in enumerate(SITUATIONS)
    ]


def solve_deck(inputs: str) -> bytes:
    """[player, gain or weight, class]: weighted sums over a shuffled deck, dealt out as flops.

    One deck shows every rank equally often, which steadies the value of each pair's sets.
    """
    given = json.loads(inputs)
    situation, seed = load(Situation, given["situation"]), given["seed"]
    deck = sorted(range(52), key=lambda card: hashlib.sha256(f"{seed} {card}".encode()).digest())
    sums = np.zeros((2, 2, CLASSES))
    for flop in range(FLOPS_A_DECK):
        sums += flop_sums(situation, deck[3 * flop : 3 * flop + 3], turn=flop)
    return sums.astype("<f8").tobytes()


def flop_sums(situation: Situation, flop: list[int], turn: int, runouts: int = RUNOUTS) -> Floats:
    """One flop's part of `solve_deck`. Equity is taken on the same runouts as the EV."""
    from ..postflop.solve import solve

    root = solve(_spot(situation, flop, turn), 0, max_iterations=ITERATIONS, runouts=runouts).root
    sums = np.zeros((2, 2, CLASSES))
    for player in range(2):
        gain = root.ev(player) / _POT - root.equity(player)
        other: NDArray[Any] = root.reach[1 - player]
        chance = compatible_weight(other) * ~np.isnan(gain)
        sums[player, 0] = np.bincount(CLASS_OF_COMBO, np.nan_to_num(gain) * chance)
        sums[player, 1] = np.bincount(CLASS_OF_COMBO, chance)
    return sums


def _spot(situation: Situation, flop: list[int], turn: int) -> Spot:
    def street(bet: str, raise_: str) -> dict[str, object]:
        sizes = {"bet": [bet], "raise": [raise_]}
        return {"oop": {**sizes, "donk": []}, "ip": sizes}

    later = "100%" if situation.spr > 10 else "75%" if situation.spr > 3.5 else "50%"
    sizes = {
        "flop": street("35%", "60%"),
        "turn": street(later, "60%"),
        "river": street(later, "a"),
    }
    spot = {
        "board": cards_text(flop),
        "pot": _POT,
        "stack": round(_POT * situation.spr),
        "ranges": {"oop": _thinned(situation.oop, turn), "ip": _thinned(situation.ip, turn + 1)},
        "sizes": sizes,
        "limits": {"raise_cap": 2, "shove_spr": 1.5, "add_all_in_spr": 1.5, "all_in_percent": 60},
    }
    return load(Spot, dump(spot))


def _thinned(text: str, turn: int) -> str:
    """A range with a third of its offsuit combos, at thrice the weight, for half the work."""
    entries = []
    for combo, weight in enumerate(parse_range(text).weights):
        high, low = COMBOS[combo]
        gap, pattern = (high - low) % 4, turn + COMBO_CLASS[combo]
        offsuit = gap and high // 4 != low // 4
        if offsuit and gap != 1 + pattern % 3:
            continue
        if weight or (high + pattern) % 2:
            kept = float(weight or _TRACE) / (1 if offsuit else 3)
            entries.append(f"{COMBO_NAMES[combo]}:{kept:.4f}")
    return ",".join(entries)
