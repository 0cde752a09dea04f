"""The engine's play in a spot of one's own (static/tools/river.js)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...engine.advice import Advice
from ...tree.spot import Spot
from .parts.actions import action_view
from .parts.proof import Proof
from .parts.spot import SpotView, spot_view
from .parts.strategy import StrategyView, advised_combos, strategy_view


@dataclass(frozen=True, kw_only=True)
class RiverView:
    proof: Proof
    notes: Sequence[str]  # on how the prizes and the other stacks were read
    spot: SpotView
    summary: str
    strategy: StrategyView | None
    solver: Mapping[str, str]  # the same spot, as the fields of the solver's page


def river_view(
    spot: Spot, advice: Advice, solver: Mapping[str, str], notes: Sequence[str], proof: Proof
) -> RiverView:
    taken = [action_view(token) for token in advice["actions"]]
    return RiverView(
        proof=proof,
        notes=notes,
        spot=spot_view(spot, advice["line"], advice["options"]),
        summary=" ".join(advice["summary"]),
        strategy=strategy_view(taken, advised_combos(advice["hands"])) if advice["actor"] else None,
        solver=solver,
    )
