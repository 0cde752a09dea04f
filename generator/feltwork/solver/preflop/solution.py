"""A solved preflop tree, and what it says at any line. It needs NumPy alone."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...formats.errors import InputError, located, quoted
from ...formats.records import dump, load
from ...table.line import play
from ...table.state import Action, State
from ...tree.spec import TreeSpec
from .classes import CLASSES, COMBO_COUNTS, Floats
from .outline import Ending
from .packing import MAX_BYTES, packed, unpacked
from .tournament.event import Event, Prizes
from .uncertainty import flop_pots, model_error

WHOLE = 2000
"""The steps of a share. A rare raise is made of slivers, and the answer to it turns on them."""
RARE = 1e-4
"""A line that comes up less often counts as unreached from where its play has not settled."""
UNSETTLED = "under one hand in 10,000 takes this line, and the solver has not settled its play"

_KIND = "preflop solution"
_FORMAT = 2  # 1 had no `flop_pot` or `unsettled`, and its shares were bytes, of 200


@dataclass(frozen=True)
class Summary:
    spec: TreeSpec
    iterations: int
    values: tuple[float, ...]  # each seat's result a hand, its blind and ante included
    gains: tuple[float, ...]  # what each would add by a best response, within the model


@dataclass(frozen=True, eq=False)
class Solution:
    """Decision d has the edges from `first[d]` to `first[d + 1]`, one for each of its actions."""

    summary: Summary
    words: tuple[str, ...]  # the tokens and notes that the arrays refer to
    actor: NDArray[np.uint8]  # [decision]
    note: NDArray[np.int16]  # [decision]
    pot: NDArray[np.float32]  # [decision]
    ev_step: NDArray[np.float32]  # [decision]
    first: NDArray[np.int32]  # [decision]
    token: NDArray[np.int16]  # [edge]
    target: NDArray[np.int32]  # [edge]: a decision, or an Ending
    assumed: NDArray[np.uint8]  # [edge]: 1 if no hand takes it; `shares` then has those nearest
    shares: NDArray[np.int16]  # [edge, class], of WHOLE
    ev: NDArray[np.int16]  # [edge, class], in steps
    flop_pot: NDArray[np.float32] | None = None  # [edge]: `flop_pots`, if they are known already
    unsettled: NDArray[np.uint8] | None = None  # [decision]: 1 if it is rare, and a hand errs there
    event: Event | None = None  # if it is for prizes: EVs are then in each seat's `Prizes.units`

    @cached_property
    def prizes(self) -> Prizes | None:
        return Prizes(self.event, self.summary.spec.table) if self.event else None

    @cached_property
    def flop_pots(self) -> NDArray[np.float32]:
        return flop_pots(self, WHOLE) if self.flop_pot is None else self.flop_pot

    @cached_property
    def root(self) -> "Point":
        state = self.summary.spec.table.start()
        return Point(self, 0, state, (), np.ones((len(state.names), CLASSES)), "")

    def at(self, line: str) -> "Point":
        """The end of a line. One that leaves the tree is refused, with what there is instead."""
        point = self.root
        for step in play(point.state, line).steps:
            if step.action is None:
                raise InputError("goes on to the flop, but a preflop solution ends there")
            point = point.after(step.action)
        return point

    def to_bytes(self) -> bytes:
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        parts["flop_pot"] = self.flop_pots
        arrays = {name: part for name, part in parts.items() if isinstance(part, np.ndarray)}
        seats = self.root.state.names
        facts = {"summary": dump(self.summary), "words": self.words, "seats": seats}
        facts |= {"event": dump(self.event)} if self.event else {}
        return packed(_KIND, facts, arrays, _FORMAT)


@dataclass(frozen=True, eq=False)
class Point:
    """A decision, or the end of the preflop betting. Arrays run over the 169 classes."""

    solution: Solution
    index: int  # of the decision, or an Ending
    state: State
    path: tuple[str, ...]
    reach: Floats  # [seat, class]: the product of its shares of the actions that the seat took
    unreached: str  # names the line's first action that no hand takes; or UNSETTLED; or nothing

    @property
    def line(self) -> str:
        return " ".join(self.path)

    @property
    def seat(self) -> str:
        """The name of the seat to act."""
        return self.state.names[self.state.actor or 0]

    @property
    def ending(self) -> Ending | None:
        return Ending(self.index) if self.index < 0 else None

    @property
    def warning(self) -> str:
        """What to tell a reader of a line that the solution never reaches, or nothing."""
        if self.unreached == UNSETTLED:
            return f"Unreached: {UNSETTLED}, so this is only a guide."
        guide = "The hands that lose least by it stand in for that range, so this is only a guide."
        return self.unreached and f"Unreached: {self.unreached}. {guide}"

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        """The actions: fold, check or call, then raises from the smallest up."""
        return tuple(self.solution.words[word] for word in self.solution.token[self._edges])

    @property
    def left_out(self) -> str:
        """Why the tree lacks an action that a player would look for here, or nothing."""
        return "" if self.ending else self.solution.words[self.solution.note[self.index]]

    @cached_property
    def strategy(self) -> Floats:
        """[action, class]. A class that never comes here has its best action."""
        taken = self.solution.assumed[self._edges, None] == 0
        shares: Floats = self.solution.shares[self._edges] * taken / WHOLE
        return shares

    @cached_property
    def ev(self) -> Floats:
        """[action, class], counted from this decision, so that a fold is 0."""
        step = 0.0 if self.ending else float(self.solution.ev_step[self.index])
        return self.solution.ev[self._edges].astype(np.float64) * step

    @cached_property
    def errors(self) -> dict[str, float]:
        """How far the model may put each action's EV off, to the hundredth of a big blind above."""
        errors = self.solution.flop_pots[self._edges].astype(np.float64) * model_error()
        return dict(zip(self.tokens, (np.ceil(100 * errors) / 100).tolist(), strict=True))

    @cached_property
    def frequencies(self) -> dict[str, float]:
        """Each action's share of the actor's range."""
        combos = self.reach[self.state.actor or 0] * COMBO_COUNTS
        shares = np.sum(self.strategy * combos, axis=1) / np.sum(combos)
        return dict(zip(self.tokens, shares.tolist(), strict=True))

    def child(self, token: str) -> "Point":
        """After one of `tokens`. If no hand takes it, the hands nearest to it stand in."""
        solution, actor = self.solution, self.state.actor or 0
        edge = self._edges.start + self.tokens.index(token)
        reach, unreached = self.reach.copy(), self.unreached
        reach[actor] *= solution.shares[edge] / WHOLE
        if solution.assumed[edge] and not unreached:
            unreached = f"{self.seat} never plays {token} {self._where}"
        target, state = int(solution.target[edge]), play(self.state, token).state
        if target >= 0 and solution.unsettled is not None and solution.unsettled[target]:
            unreached = unreached or UNSETTLED
        return Point(solution, target, state, (*self.path, token), reach, unreached)

    def after(self, action: Action) -> "Point":
        """After a legal action. A raise that covers everyone is the tree's all-in."""
        token = action.token if action.token in self.tokens else self.state.covering(action).token
        if token not in self.tokens:
            why = f" ({self.left_out})" if self.left_out else ""
            offer = f"{self.seat} has {', '.join(self.tokens)}"
            raise InputError(f"{token} is not in the tree {self._where}{why}; {offer}")
        return self.child(token)

    def below(self) -> Iterator["Point"]:
        """This point and all that follow it, parents first."""
        yield self
        for token in self.tokens:
            yield from self.child(token).below()

    @property
    def _edges(self) -> slice:
        first = self.solution.first
        return slice(0, 0) if self.ending else slice(first[self.index], first[self.index + 1])

    @property
    def _where(self) -> str:
        return f"after {quoted(self.line)}" if self.path else "at the start"


def solution_from(content: bytes) -> Solution:
    """The inverse of `Solution.to_bytes`."""
    facts, arrays = unpacked(_KIND, content, _FORMAT)
    try:
        if arrays["shares"].dtype == np.uint8:
            arrays = {**arrays, "shares": arrays["shares"].astype(np.int16) * (WHOLE // 200)}
        event = load(Event, facts["event"]) if "event" in facts else None
        summary, words = load(Summary, facts["summary"]), tuple(facts["words"])
        return Solution(summary, words, **arrays, event=event)
    except (LookupError, TypeError):
        raise InputError(f"is not a {_KIND} file, or is damaged") from None


def read_solution(path: Path) -> Solution:
    with located(file=path):
        try:
            with path.open("rb") as file:
                return solution_from(file.read(MAX_BYTES))
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from None
