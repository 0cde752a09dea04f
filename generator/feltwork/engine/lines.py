"""The engine's view at the end of a line, across streets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from ..cards.deck import cards_text
from ..cards.ranges import Range
from ..formats.errors import InputError, located
from ..table.line import Step, play
from ..table.setup import IP, OOP, SPOT_SEATS
from ..table.state import ZERO, Action
from ..tree.spot import Behind, Ranges, Spot
from .assumptions import Assumptions
from .decisions import Decision
from .narrowing import Reading, read_action
from .profiles import parse_profiles
from .shares import Floats
from .showdowns import showdowns_on
from .situation import Situation, dealt_ranges, first_situation
from .weighed import decide

Edit = Callable[[Decision, str], Decision]
"""R4: the user's changes to the decision at the end of a line."""


@dataclass(frozen=True)
class Followed:
    """Each action of a line as it was read, and the decision after them, if anyone is to act."""

    start: Situation
    street_start: Situation
    situation: Situation
    tokens: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
    restarts: tuple[str, ...] = ()  # the cards that left no hand of the narrowed ranges
    edit: Edit | None = None

    @property
    def line(self) -> str:
        """With every size as an amount."""
        return " ".join(self.tokens)

    @property
    def street_line(self) -> str:
        """The actions since the last card."""
        board = self.situation.board
        return " ".join(r.action.token for r in self.readings if r.before.board == board)

    @cached_property
    def decision(self) -> Decision | None:
        """None where a card is due, or the hand is over."""
        if self.situation.state.actor is None:
            return None
        last = self.readings[-1] if self.street_line else None
        decision = decide(self.situation, last.plan, last.place) if last else decide(self.situation)
        return self.edit(decision, self.line) if self.edit else decision

    @cached_property
    def street_spot(self) -> Spot:
        """The start of this street as a spot of its own, with the ranges that got there."""
        start, spot = self.street_start, self.start.setting.spot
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

    def then(self, line: str) -> Followed:
        """The view after more actions and cards."""
        followed = self
        with located("line"):
            for step in play(self.situation.state, line, self.situation.board).steps:
                followed = followed.after(step.action) if step.action else followed._dealt(step)
        return followed

    def after(self, action: Action) -> Followed:
        """The view after a legal action, by which the actor's range narrows."""
        if not self.decision:
            raise ValueError("nobody is to act")
        reading = read_action(self.decision, action)
        return replace(
            self,
            situation=reading.after,
            tokens=(*self.tokens, action.token),
            readings=(*self.readings, reading),
        )

    def _dealt(self, step: Step) -> Followed:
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
        return replace(self, street_start=start, situation=start, tokens=tokens, restarts=restarts)


def follow(
    spot: Spot,
    line: str,
    profiles: Sequence[str],
    rules: Assumptions,
    *,
    edit: Edit | None = None,
    seats: tuple[str, str] = SPOT_SEATS,
) -> Followed:
    """Play any legal line, narrowing a range at each action. `seats` are the players' names."""
    start = first_situation(spot, parse_profiles(profiles, SPOT_SEATS), rules, seats)
    return Followed(start, start, start, edit=edit).then(line)


def _written(weights: Floats) -> Range:
    """To four digits of each weight, where the heaviest is 1."""
    scaled = (weights / weights.max()).tolist()
    return Range(tuple(Fraction(f"{weight:.4g}") if weight else ZERO for weight in scaled))
