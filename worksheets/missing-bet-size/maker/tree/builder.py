"""The card-free betting tree: a node gives its actions, and builds a child when asked."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ..formats.errors import InputError, quoted
from ..table.line import play
from ..table.state import CALL, CHECK, FOLD, Action, State, Street
from .postflop import Postflop
from .preflop import Preflop
from .sizing import Limits, Option, Wanted, wagers
from .story import Story


@dataclass(frozen=True)
class Rules:
    """What a tree offers out of all that the rules of play allow."""

    preflop: Preflop
    postflop: Postflop

    def limits(self, state: State) -> Limits:
        return self.preflop.limits if state.street is Street.PREFLOP else self.postflop.limits

    def wanted(self, state: State, story: Story, seat: int) -> Wanted:
        sizes = self.preflop if state.street is Street.PREFLOP else self.postflop
        return sizes.wanted(state, story, seat)

    def options(self, state: State, story: Story) -> list[Option]:
        """Fold, check or call, then the bets or raises from the smallest up."""
        seat = state.actor
        if seat is None:
            return []
        no_entry = no_call = ""
        if state.street is Street.PREFLOP and state.to_call:
            no_entry = self.preflop.why_no_entry(story, seat)
            no_call = no_entry or self.preflop.why_no_call(state, story, seat)
        passive = [Option(FOLD), Option(CALL, no_call, offered=not no_call)]
        if no_entry:
            return [*passive, Option(state.wager(state.all_in_to), no_entry, offered=False)]
        raises = wagers(self.wanted(state, story, seat), state, self.limits(state))
        return [*(passive if state.to_call else [Option(CHECK)]), *raises]


@dataclass
class Edit:
    """The overrides at a node, and the ways to those below it. None stands for a deal."""

    added: set[Action] = field(default_factory=set)
    removed: set[Action] = field(default_factory=set)
    places: list[int] = field(default_factory=list)  # of its overrides, in the spec's list
    below: dict[Action | None, Edit] = field(default_factory=dict)

    def applied(self, options: list[Option]) -> list[Option]:
        chosen = {option.action: option for option in options}
        if any(action.is_wager for action in self.added):
            chosen = {a: option for a, option in chosen.items() if option.offered or a == CALL}
        for action in self.removed & chosen.keys():
            chosen[action] = Option(action, "removed by an override", offered=False)
        for action in self.added:
            chosen[action] = Option(action, "added by an override")
        return sorted(chosen.values(), key=lambda o: (o.action != FOLD, o.action.to))


@dataclass(frozen=True, eq=False)
class Node:
    """A decision, a deal or the end of the hand. Nothing below it exists until it is asked for."""

    rules: Rules
    state: State
    story: Story
    path: tuple[Action | None, ...] = ()
    edit: Edit | None = None

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """The actions here, and those that a player might look for in vain, with the reasons."""
        options = self.rules.options(self.state, self.story)
        return tuple(self.edit.applied(options) if self.edit else options)

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """Fold, check or call, then bets or raises from the smallest up. Empty without an actor."""
        return tuple(option.action for option in self.options if option.offered)

    @property
    def missing(self) -> dict[str, str]:
        """Why an action is not here, by its token. A bare `b` or `r` is every bet or raise."""
        any_wager = any(action.is_wager for action in self.actions)
        return {
            option.action.token if any_wager else option.action.move.value: option.note
            for option in self.options
            if not option.offered
        }

    @property
    def is_deal(self) -> bool:
        """A street is over, and there is betting on the next."""
        return self.state.actor is None and not self.state.is_over

    @property
    def line(self) -> str:
        """The way here, with `/` for each deal."""
        return " ".join(step.token if step else "/" for step in self.path)

    def child(self, action: Action | None) -> Node:
        """The node after one of `actions`, or after a deal, which is None."""
        if action is None:
            state, story = self.state.next_street(), self.story.next_street()
        else:
            state, story = self.state.act(action), self.story.after(self.state, action)
        edit = self.edit.below.get(action) if self.edit else None
        return Node(self.rules, state, story, (*self.path, action), edit)

    def next_street(self) -> Node:
        return self.child(None)

    def follow(self, line: str, board: tuple[int, ...] = ()) -> Node:
        """The node at the end of a line. One that leaves the tree is refused with the reason."""
        node = self
        for step in play(self.state, line, board).steps:
            if step.action is None:
                node = node if step.after is step.before else node.next_street()
            else:
                node = node.child(node._own(step.action))
        return node

    def _own(self, action: Action) -> Action:
        """The tree's action for a legal one. A bet that covers everyone is its all-in."""
        state = self.state
        action = action if action in self.actions else state.covering(action)
        if action in self.actions:
            return action
        why = self.missing.get(action.token) or self.missing.get(action.move.value)
        where = f"after {quoted(self.line)}" if self.path else "at the start"
        raise InputError(
            f"{action.token} is not in the tree {where}{f' ({why})' if why else ''}; "
            f"{state.names[state.actor or 0]} has {', '.join(a.token for a in self.actions)}"
        )


def walk(root: Node, one_street: bool = False) -> Iterator[Node]:
    """Every decision and every end, parents first. With `one_street` a deal is an end too."""
    stack = [root]
    while stack:
        node = stack.pop()
        if node.is_deal and not one_street:
            node = node.next_street()
        yield node
        stack.extend(node.child(action) for action in reversed(node.actions))
