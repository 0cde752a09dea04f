"""Solves the flop of a situation, to measure what each class wins there beyond its equity."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ....cards.deck import COMBO_NAMES, COMBOS, cards_text
from ....cards.matchups import compatible_weight
from ....formats.records import dump, json_text, load
from ....tree.spot import Spot
from ...jobs import Job
from ..classes import CLASS_OF_COMBO, CLASSES, COMBO_COUNTS, Floats
from .situations import Situation

RUNOUTS = 13
"""Cards dealt on each street. With much fewer, weak hands can see their outs coming."""
ITERATIONS = 40
UNIT = 1 / 250
"""Of the pot: the step of a stored figure."""

_COMBOS_KEPT = 240  # about; a class is rounded up to whole combos
_TRACE = 0.001  # the weight of a class outside the range, which needs a value too


@dataclass(frozen=True, eq=False)
class Sample:
    """A solved flop. A class that the flop leaves no kept combo of has zeros."""

    situation: Situation
    gain: NDArray[np.int16]  # [player, class]: the EV less the equity, in steps of UNIT
    equity: NDArray[np.uint8]  # [player, class], on the runouts that were dealt
    rake: float  # what the house takes, as a share of the flop's pot


def sampling_job(situation: Situation) -> Job:
    return Job(solve_flop, json.dumps(dump(situation)), cards_text(situation.flop))


def solve_flop(inputs: str, runouts: int = RUNOUTS, iterations: int = ITERATIONS) -> bytes:
    """A job: a situation's figures, which `sample_from` reads. EVs are shares of the raked pot."""
    from ...postflop.solve import solve

    situation = load(Situation, json.loads(inputs))
    solution = solve(_spot(situation), 0, max_iterations=iterations, runouts=runouts)
    root, kept = solution.root, sum(solution.values) if situation.rake else 1.0
    figures = np.zeros((2, 2, CLASSES))
    for player in range(2):
        equity = root.equity(player)
        gain = root.ev(player) / float(situation.pot) / kept - equity
        chance = compatible_weight(root.reach[1 - player]) * ~np.isnan(gain)
        total = np.maximum(np.bincount(CLASS_OF_COMBO, chance), 1e-30)
        for row, by_combo in enumerate((gain, equity)):
            figures[row, player] = np.bincount(CLASS_OF_COMBO, np.nan_to_num(by_combo) * chance)
            figures[row, player] /= total
    return json_text([np.rint(figures / UNIT).astype(int).tolist(), round(1 - kept, 4)]).encode()


def sample_from(situation: Situation, result: bytes) -> Sample:
    (gain, equity), rake = json.loads(result)
    return Sample(situation, np.array(gain, np.int16), np.array(equity, np.uint8), float(rake))


def kept_combos(weights: Floats, flop: Sequence[int]) -> Floats:
    """[combo]: a range thinned to a few combos of each class, which weigh as much as them all.

    The choice goes round the suits from class to class. It takes no notice of the flop's own
    cards, so that they block a kept combo as often as any other.
    """
    combos = weights * COMBO_COUNTS
    counts = np.maximum(np.ceil(combos * min(_COMBOS_KEPT / np.sum(combos), 1.0)), 1)
    turn = sum(card // 4 * (place + 2) for place, card in enumerate(flop))
    hands = np.arange(CLASSES, dtype=np.int64)
    starts = (turn + hands + hands // 13) * 5
    steps = (_places() - starts[CLASS_OF_COMBO]) % COMBO_COUNTS[CLASS_OF_COMBO]
    each: Floats = np.maximum(combos / counts, _TRACE)[CLASS_OF_COMBO]
    return each * (steps < counts[CLASS_OF_COMBO])


@cache
def _places() -> NDArray[np.int64]:
    """Each combo's place in its class, in an order in which any few in a row share the suits."""
    suits = [((high - low) % 4, high % 4) for high, low in COMBOS]
    order = np.array(sorted(range(len(COMBOS)), key=suits.__getitem__), np.int64)
    places = np.zeros(len(COMBOS), np.int64)
    for hand in range(CLASSES):
        places[order[CLASS_OF_COMBO[order] == hand]] = np.arange(COMBO_COUNTS[hand])
    return places


def _spot(situation: Situation) -> Spot:
    def street(bet: str, raise_: str) -> dict[str, object]:
        sizes = {"bet": [bet], "raise": [raise_]}
        return {"oop": {**sizes, "donk": []}, "ip": sizes}

    def written(weights: Floats) -> str:
        thinned = kept_combos(weights, situation.flop)
        held = thinned.nonzero()[0]
        return ",".join(f"{COMBO_NAMES[c]}:{thinned[c] / thinned.max():.5f}" for c in held)

    later = "100%" if situation.spr > 8 else "75%" if situation.spr > 3 else "50%"
    oop, ip = situation.ranges
    spot = {
        "board": cards_text(situation.flop),
        "pot": situation.pot,
        "stack": situation.stack,
        "bb": min(Fraction(1), situation.stack),
        "initiative": situation.initiative,
        "rake": situation.rake,
        "ranges": {"oop": written(oop), "ip": written(ip)},
        "sizes": {
            "flop": street("35%", "60%"),
            "turn": street(later, "60%"),
            "river": street(later, "100%"),
        },
        "limits": {"raise_cap": 2, "shove_spr": 1.5, "add_all_in_spr": 1.5, "all_in_percent": 60},
    }
    return load(Spot, dump(spot))
