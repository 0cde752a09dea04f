"""A drill as the trainer asks it (static/tools/trainer.js)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...cards.deck import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES
from ...engine.explain.numbers import gap
from ...study.dealing import TOPICS
from ...study.drill import Drill
from ...study.marking import Mark
from ..link.hand import Keys, write_keys
from .parts.felt import FeltView
from .parts.scene import (
    ActionStep,
    ChoiceView,
    DealStep,
    choice_view,
    facing,
    felt_view,
    step_views,
)
from .parts.strategy import advised_combos, hand_shares
from .parts.tables import TableOption, table_options


@dataclass(frozen=True, kw_only=True)
class DrillView:
    spot: Keys  # the arguments of `ask` that give it again
    topic: str
    topics: Sequence[tuple[str, str]]  # each with its words
    tables: Sequence[TableOption]
    felt: FeltView
    steps: Sequence[DealStep | ActionStep]
    seat: str | None
    facing: str
    class_: str  # the cell of the grid, as "A5s"
    holding: str  # as "top pair"
    equity: float
    why: str
    choice: ChoiceView
    marks: Mapping[str, Mark]  # by token


def drill_view(drill: Drill) -> DrillView:
    replay, advice = drill.replay, drill.advice
    marks, best = drill.marks, advice["ev"][advice["best"]]
    shown = hand_shares(advised_combos({drill.cards: advice})[drill.cards], list(marks))
    return DrillView(
        spot=write_keys(drill.hand) | {"cards": drill.cards},
        topic=drill.topic,
        topics=list(TOPICS.items()),
        tables=table_options(),
        felt=felt_view(drill.hand, replay),
        steps=step_views(replay.played.steps),
        seat=drill.record["actor"],
        facing=facing(replay),
        class_=CLASS_NAMES[COMBO_CLASS[COMBO_NAMES.index(drill.cards)]],
        holding=advice["hand"],
        equity=advice["equity"],
        why=advice["why"],
        choice=choice_view(replay, drill.record),
        marks={t: _shown(marks[t], share, best) for t, share in zip(marks, shown, strict=True)},
    )


def _shown(mark: Mark, share: float, best: float) -> Mark:
    """With a loss that is the difference of the two EVs as the card prints them."""
    return replace(mark, share=share, loss=gap(best, mark.ev) if mark.loss else 0.0)
