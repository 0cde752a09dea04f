"""What a rule loses: the solver's value, less the value with the rule locked in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import fsum

import numpy as np

from ....cards.deck import COMBO_NAMES, cards_text
from ....formats.errors import InputError, quoted
from ....solver.flop_play import FlopPlay
from ....solver.flop_report import PLACES, FlopSet, mean, names_suits
from ....solver.flops import Flop
from ....solver.postflop.game import Floats
from ....solver.stored_flop import Strategies, hands_of, packed_strategy
from ....tree.spot import Spot
from ...parts.many_flops import reached
from ...parts.setting import rounded
from .conditions import Hands
from .rule import Clause, is_about, parts_taken, read_rule

COMMON = 0.05


@dataclass(frozen=True)
class Applied:
    """A rule on a sheet's flops. `parts[flop][clause]` is how much of each combo it takes."""

    text: str
    clauses: list[Clause]
    parts: list[list[Floats]]

    def lock(self, index: int, spot: Spot, chosen: FlopSet) -> Strategies:
        """The rule on one of the flops, as a solve takes it."""
        node, nothing = chosen.decision, np.zeros(len(COMBO_NAMES), dtype=np.float64)
        strategy = {action.token: nothing for action in node.actions}
        for clause, part in zip(self.clauses, self.parts[index], strict=True):
            strategy[clause.token] = strategy[clause.token] + part
        return {node.line: packed_strategy(hands_of(spot, node.state.actor or 0), strategy)}


def apply_rule(text: str, chosen: FlopSet, spots: Sequence[Spot]) -> Applied:
    """Read a rule, and refuse one that cannot mean what it says on these flops."""
    node, flops = chosen.decision, list(chosen.weights)
    clauses = read_rule(text, node)
    ranges = [term.range for clause in clauses for term in clause.hands.terms if term.range]
    if chosen.selection != "list" and names_suits(ranges):
        raise InputError(
            "names suits, so a sampled flop cannot stand for its twins; list the flops"
        )
    parts = [parts_taken(clauses, flop) for flop in flops]
    for index, clause in enumerate(clauses):
        takes_none = clause.hands.choices and not any(taken[index].any() for taken in parts)
        if takes_none and any(is_about(clause, flop) for flop in flops):
            cause = "never applies, because earlier clauses take all its hands; put it first"
            raise InputError(f"{quoted(clause.words)} {cause}")
    unsaid = [
        f"{COMBO_NAMES[combo]} on {cards_text(spot.board)}"
        for spot, taken in zip(spots, parts, strict=True)
        for combo in hands_of(spot, node.state.actor or 0)
        if taken[-1][combo]
    ]
    if not unsaid:
        return Applied(text, clauses, [taken[:-1] for taken in parts])
    if node.state.to_call:
        raise InputError(f'does not say what to do with {unsaid[-1]}; end it with "fold the rest"')
    return Applied(text, [*clauses, Clause(None, None, Hands(), Fraction(1), "x")], parts)


@dataclass(frozen=True)
class Cost:
    """A flop, or an average of some. Losses are shares of the pot as the flop is dealt."""

    rule: str  # its letter
    name: str
    flops: int
    weight: float
    loss: float
    least: float  # the true loss lies between these two
    most: float
    doubt: float  # the distance between them
    by_rule: dict[str, float]  # how often each action is taken
    by_solver: dict[str, float]


@dataclass(frozen=True)
class Reply:
    """How the opponent answers one of the rule's actions, and the same action by the solver."""

    token: str
    tokens: tuple[str, ...]  # his own
    to_rule: dict[str, float]
    to_solver: dict[str, float]


class Comparison:
    """Each flop solved freely, and with a rule locked in."""

    def __init__(
        self, letter: str, chosen: FlopSet, free: Sequence[FlopPlay], ruled: Sequence[FlopPlay]
    ) -> None:
        self._letter, self._chosen, self._line = letter, chosen, chosen.decision.line
        self._free = dict(zip(chosen.weights, free, strict=True))
        self._ruled = dict(zip(chosen.weights, ruled, strict=True))
        self.overall = self._cost("all", list(chosen.weights))
        self.textures = [self._cost(name, alike) for name, alike in chosen.textures.items()]
        self.flops = [self._cost(cards_text(flop.cards), [flop]) for flop in chosen.weights]

    def _cost(self, name: str, flops: Sequence[Flop]) -> Cost:
        weights = [self._chosen.weights[flop] for flop in flops]
        loss, least, most = (
            mean(each, weights) for each in zip(*map(self._loss, flops), strict=True)
        )
        return Cost(
            rule=self._letter,
            name=name,
            flops=len(flops),
            weight=rounded(fsum(weights), PLACES),
            loss=loss,
            least=least,
            most=most,
            doubt=rounded(most - least, PLACES),
            by_rule=self._frequencies(self._ruled, flops, self._line),
            by_solver=self._frequencies(self._free, flops, self._line),
        )

    def _loss(self, flop: Flop) -> tuple[float, float, float]:
        """A true value is at most his gain above a solve's, and at most the other's gain below."""
        player = self._chosen.decision.state.actor or 0
        free, ruled = self._free[flop].stored, self._ruled[flop].stored
        loss = free.values[player] - ruled.values[player]
        least = loss - free.gains[1 - player] - ruled.gains[player]
        most = loss + free.gains[player] + ruled.gains[1 - player]
        return max(loss, 0.0), max(least, 0.0), max(most, 0.0)

    def replies(self) -> Iterator[Reply]:
        """To each action that both take often enough for the answer to it to be trained."""
        node, flops, overall = self._chosen.decision, list(self._chosen.weights), self.overall
        for action in node.actions:
            after, token = node.child(action), action.token
            if (
                len(after.actions) > 1
                and min(overall.by_rule[token], overall.by_solver[token]) >= COMMON
            ):
                both = (self._frequencies(p, flops, after.line) for p in (self._ruled, self._free))
                yield Reply(token, tuple(answer.token for answer in after.actions), *both)

    def _frequencies(
        self, plays: dict[Flop, FlopPlay], flops: Sequence[Flop], line: str
    ) -> dict[str, float]:
        """Each flop counts by its deals, and by how often play gets to the line on it."""
        views = [plays[flop].at(line) for flop in flops]
        weights = [self._chosen.weights[flop] for flop in flops]
        visits = [w * reached(plays[f], v) for w, f, v in zip(weights, flops, views, strict=True)]
        return {
            token: mean(
                [view.frequencies[token] for view in views], visits if any(visits) else weights
            )
            for token in views[0].tokens
        }
