"""Who sits at a solved preflop table, and how each departs from the solution of his own accord."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...cards.deck import CLASS_NAMES
from ...formats.errors import InputError
from ...solver.preflop.classes import CLASS_OF_COMBO, COMBO_COUNTS
from ...solver.preflop.solution import WHOLE, Solution
from ..assumptions import Assumptions
from ..edits import NO_EDIT, ByToken, Edit, repainted, rescaled
from ..profiles import Profile
from ..shares import Floats
from ..tournament import Pressure

TreePath = tuple[str, ...]

_FIRST_COMBO = np.unique(CLASS_OF_COMBO, return_index=True)[1]


@dataclass(frozen=True)
class Players:
    """Everything but the line. It is the key under which decisions are remembered."""

    solution: Solution
    profiles: tuple[Profile, ...]
    pressure: Pressure | None
    assumptions: Assumptions
    edits: tuple[tuple[TreePath, Edit], ...] = ()  # in the tree's own tokens

    def edit(self, path: TreePath) -> Edit:
        return self._edits.get(path, NO_EDIT)

    def as_seen_from(self, path: TreePath) -> "Players":
        """Without the edits on lines where someone else is first into the pot."""
        folds = next((at for at, token in enumerate(path) if token != "f"), len(path))
        bearing = (
            (line, edit)
            for line, edit in self.edits
            if line[:folds] == path[:folds] and line[folds : folds + 1] != ("f",)
        )
        return replace(self, edits=tuple(bearing))

    def by_habit(
        self, seat: int, path: TreePath, strategy: ByToken, ev: ByToken, reach: Floats
    ) -> ByToken:
        """R1, R2, R4: a strategy under the seat's sliders, or else his profile."""
        factors = self.edit(path).factors(self.profiles[seat].factors(self.assumptions))
        scaled = rescaled(strategy, ev, reach * COMBO_COUNTS, factors)
        return strategy if scaled is strategy else in_whole_shares(scaled)

    def by_hand(self, path: TreePath, strategy: ByToken, ev: ByToken) -> ByToken:
        """R4: with the painted hands on top."""
        return repainted(strategy, ev, painted_classes(self.edit(path)))

    @cached_property
    def _edits(self) -> dict[TreePath, Edit]:
        return dict(self.edits)


def painted_classes(edit: Edit) -> dict[str, Floats]:
    """Each class's painted share of each action."""
    by_class = {token: shares[_FIRST_COMBO] for token, shares in edit.painted.items()}
    for token, shares in edit.painted.items():
        if len(uneven := CLASS_OF_COMBO[shares != by_class[token][CLASS_OF_COMBO]]):
            cause = f"holds only part of {CLASS_NAMES[uneven[-1]]}; suits do not count preflop"
            raise InputError(f"{cause}, so paint the whole hand", f"paint.{token}")
    return by_class


def in_whole_shares(strategy: ByToken) -> ByToken:
    """Rounded as the library's shares are, so that no hand keeps a sliver of an action."""
    running = np.cumsum(list(strategy.values()), axis=0)
    steps = np.diff(np.rint(WHOLE * running / running[-1]), axis=0, prepend=0.0)
    return dict(zip(strategy, steps / WHOLE, strict=True))
