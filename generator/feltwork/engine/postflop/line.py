"""A line from the start of a spot, across streets, with both ranges narrowed along it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from ...cards.deck import cards_text
from ...cards.ranges import Range
from ...formats.errors import InputError, located
from ...table.line import Step, play
from ...table.setup import IP, OOP
from ...table.state import ZERO, Action
from ...tree.spot import Behind, Ranges, Spot
from ..shares import Floats
from .decision import Decision
from .narrowing import Narrowing, narrow
from .policy import Policy
from .showdowns import showdowns_on
from .situation import Situation, dealt_ranges

Editor = Callable[[Decision, str], Decision]
"""R4: the user's changes to the decision at the end of a line."""


@dataclass(frozen=True)
class PostflopLine:
    """Each action of a line as it was read, and the decision after them, if anyone is to act."""

    policy: Policy  # for the next decision
    start: Situation
    street_start: Situation
    situation: Situation
    tokens: tuple[str, ...] = ()
    narrowings: tuple[Narrowing, ...] = ()
    restarts: tuple[str, ...] = ()  # the cards that left no hand of the narrowed ranges
    editor: Editor | None = None

    @property
    def text(self) -> str:
        """With every size as an amount."""
        return " ".join(self.tokens)

    @property
    def street_line(self) -> str:
        """The actions since the last card."""
        board = self.situation.board
        return " ".join(n.action.token for n in self.narrowings if n.before.board == board)

    @cached_property
    def decision(self) -> Decision | None:
        """None where a card is due, or the hand is over."""
        if self.situation.state.actor is None:
            return None
        faced = self.narrowings[-1].wager if self.street_line else None
        decision = self.policy.decide(self.situation, faced)
        return self.editor(decision, self.text) if self.editor else decision

    @cached_property
    def street_spot(self) -> Spot:
        """The start of this street as a spot of its own, with the ranges that got there."""
        start, spot = self.street_start, self.start.conditions.spot
        if start is self.start:
            return spot
        paid, tournament = start.state.paid[OOP], spot.tournament
        if paid == spot.stack:
            raise InputError("leaves no chips to play for", "line")
        if tournament:
            tournament = replace(tournament, behind=Behind(*(b - paid for b in spot.behind)))
        return replace(
            spot,
            board=start.board,
            pot=start.state.pot,
            stack=spot.stack - paid,
            ranges=Ranges(*map(_written, start.ranges)),
            initiative={None: None, OOP: "oop", IP: "ip"}[start.initiative],
            tournament=tournament,
            locks=(),
        )

    def then(self, line: str) -> PostflopLine:
        """The line after more actions and cards."""
        postflop = self
        with located("line"):
            for step in play(self.situation.state, line, self.situation.board).steps:
                postflop = postflop.after(step.action) if step.action else postflop._dealt(step)
        return postflop

    def after(self, action: Action) -> PostflopLine:
        """The line after a legal action, by which the actor's range narrows."""
        if not self.decision:
            raise ValueError("nobody is to act")
        narrowing, policy = narrow(self.decision, action)
        return replace(
            self,
            policy=policy,
            situation=narrowing.after,
            tokens=(*self.tokens, action.token),
            narrowings=(*self.narrowings, narrowing),
        )

    def _dealt(self, step: Step) -> PostflopLine:
        if not step.cards:
            raise InputError("the play depends on the card, so name it in place of /")
        before, restarts = self.situation, self.restarts
        board = before.board + step.cards
        ranges = dealt_ranges(before.ranges, board)
        if not ranges[OOP].any():
            ranges, restarts = dealt_ranges(self.start.ranges, board), (*restarts, step.token)
        if not ranges[OOP].any():
            raise InputError(f"the two ranges leave no deal on the board {cards_text(board)}")
        showdowns = showdowns_on(board, ranges)
        start = replace(before, state=step.after, ranges=ranges, showdowns=showdowns)
        tokens = (*self.tokens, step.token)
        return replace(
            self,
            policy=self.policy.afresh(),
            street_start=start,
            situation=start,
            tokens=tokens,
            restarts=restarts,
        )


def _written(weights: Floats) -> Range:
    """To four digits of each weight, where the heaviest is 1."""
    scaled = (weights / weights.max()).tolist()
    return Range(tuple(Fraction(f"{weight:.4g}") if weight else ZERO for weight in scaled))
