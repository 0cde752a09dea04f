"""What the checkers of the worksheets over many flops share."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import fsum
from typing import Any

from ..audit import Audit
from ..certificate import Proof
from ..claims import Field
from ..flop_solves import Solves
from ..poker.best_response import Numbers, Replay, Strategy, dot, times
from ..poker.cards import read_cards, spell
from ..poker.flops import TEXTURES, cards_of, sample, traits
from ..poker.ranges import Weights, read_range, without
from ..poker.runouts import are_apart
from ..poker.spot_game import Place
from ..poker.spot_tree import FLOP, SEATS, first_node
from ..reading import number
from ._solved import RAREST_DECISION, actor, check_setting, steps, target_of

# A record's averages are rounded to six places.
CLOSE = 2e-6


class ManyFlops:
    """A fixture's flops, with their weights, and its decision."""

    def __init__(self, inputs: dict[str, Any], audit: Audit) -> None:
        self._audit, self._spot, self.solves = audit, inputs["spot"], Solves(audit)
        listed = _listed(inputs)
        self.ranges = [read_range(self._spot["ranges"][side]) for side in SEATS]
        deals = {flop: _deals(self.ranges, flop) for flop in listed}
        whole = fsum(listed[flop] * deals[flop] for flop in listed)
        self.weights = {flop: listed[flop] * deals[flop] / whole for flop in listed if deals[flop]}
        self.flops = list(self.weights)
        self.target = target_of(inputs | {"spot": self.spot(self.flops[0])})
        start = place = Place(first_node(self._spot, FLOP), ())
        while inputs.get("line") is None and len(place.node.children) == 1:
            place = place.after(*place.node.children)
        self.place = place = place.follow(inputs.get("line") or "")
        self.seat, self.tokens = actor(place), list(place.node.children)
        scene = {
            "selection": "sample" if inputs.get("flops") is None else "list",
            "left_out": [flop for flop in listed if not deals[flop]],
            "steps": steps(start, place),
            "actor": SEATS[self.seat].upper(),
            "pot": place.node.pot,
            "to_call": place.node.to_call,
            "tokens": self.tokens,
        }
        expected = {"scene": scene, "target": self.target, "solvers": self.solves.solvers}
        audit.expect("results", expected)
        check_setting(audit, self.spot(self.flops[0]), with_board=False)
        audit.recomputed("which flops are taken, their weights and their textures")

    def spot(self, flop: str) -> dict[str, Any]:
        return {**self._spot, "board": flop}

    @property
    def textures(self) -> dict[str, list[str]]:
        alike = {name: [flop for flop in self.flops if name in traits(flop)] for name in TEXTURES}
        return {name: flops for name, flops in alike.items() if flops}

    def proven(self, fixed: dict[str, Strategy] | None = None) -> dict[str, Proof]:
        """Each flop's solve: free, or with what is `fixed` on it."""
        proofs = {
            flop: self.solves.proven(self.spot(flop), self.target, fixed[flop] if fixed else None)
            for flop in self.flops
        }
        chance = self.mean({f: reached(p.replay, self.place.line) for f, p in proofs.items()})
        self._audit.require(
            bool(fixed) or chance >= RAREST_DECISION - CLOSE, "the line is too rare"
        )
        return proofs

    def mean(self, by_flop: dict[str, float], visits: dict[str, float] | None = None) -> float:
        """Each flop counts by its weight, and by its `visits` if there are any."""
        weights = [self.weights[flop] * (visits[flop] if visits else 1) for flop in by_flop]
        return dot(list(by_flop.values()), weights) / (fsum(weights) or 1)

    def frequencies(
        self, proofs: dict[str, Proof], flops: Sequence[str], line: str
    ) -> dict[str, float]:
        """How often each action is taken at a line, over some flops."""
        visits = {flop: reached(proofs[flop].replay, line) for flop in flops}
        chances = {flop: _presence(proofs[flop].replay, line) for flop in flops}
        return {
            token: self.mean(
                {f: dot(chances[f], proofs[f].replay.strategy[line][token]) for f in flops},
                visits if any(visits.values()) else None,
            )
            for token in proofs[flops[0]].replay.strategy[line]
        }

    def slice(
        self, proofs: dict[str, Proof], parts: dict[str, Numbers]
    ) -> tuple[float, dict[str, float]]:
        """Given how much of each holding is in a slice: its share of the range, and its play."""
        line, whole, held = self.place.line, 0.0, 0.0
        taken = dict.fromkeys(self.tokens, 0.0)
        for flop, proof in proofs.items():
            weight = self.weights[flop] * reached(proof.replay, line)
            own = times(_presence(proof.replay, line), parts[flop])
            whole, held = whole + weight, held + weight * fsum(own)
            for token, shares in proof.replay.strategy[line].items():
                taken[token] += weight * dot(own, shares)
        return held / whole, {token: taken[token] / (held or 1) for token in taken}

    def holdings(self, flop: str) -> list[str]:
        """The actor's, in the order of a replay."""
        return list(without(self.ranges[self.seat], cards_of(flop)))


def _listed(inputs: dict[str, Any]) -> dict[str, float]:
    if (written := inputs.get("flops")) is None:
        count, seed = int(number(inputs["sample"])), int(number(inputs.get("seed", 0)))
        return dict.fromkeys(sample(count, seed), 1.0)
    text = written if isinstance(written, str) else ",".join(written)
    entries = (entry.strip().strip('"').partition(":") for entry in re.split(r"[,;\n]", text))
    return {spell(read_cards(cards)): float(number(n or 1)) for cards, _, n in entries if cards}


def _deals(ranges: list[Weights], flop: str) -> float:
    """The weight of the pairs of holdings that a flop leaves."""
    oop, ip = (without(weights, cards_of(flop)) for weights in ranges)
    if not any(are_apart(first, second) for first in oop for second in ip):
        return 0.0
    with_card: dict[str, float] = {}
    for holding, weight in ip.items():
        for card in cards_of(holding):
            with_card[card] = with_card.get(card, 0) + float(weight)
    total = float(sum(ip.values(), Fraction(0)))
    return fsum(
        float(weight)
        * (total + float(ip.get(h, 0)) - sum(with_card.get(c, 0) for c in cards_of(h)))
        for h, weight in oop.items()
    )


def reached(replay: Replay, line: str) -> float:
    ranges = replay.ranges_at(replay.game.start.follow(line))
    return max(0.0, replay.deals(ranges)) / replay.deals(replay.start)


def _presence(replay: Replay, line: str) -> Numbers:
    """Each holding's chance of being the actor's there, given the cards in the other range."""
    place = replay.game.start.follow(line)
    seat, ranges = actor(place), replay.ranges_at(place)
    chances = times(ranges[seat], replay.met(seat, ranges[1 - seat]))
    chances = chances if any(chances) else ranges[seat]
    total = fsum(chances) or 1
    return [chance / total for chance in chances]


def tokens_of(r: Field) -> list[str]:
    return [token() for token in r.scene.tokens]
