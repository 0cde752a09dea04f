"""A tree's preflop decisions, numbered and flattened, with the lines too large to solve cut off."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from ...formats.errors import InputError
from ...table.state import Action, Move, State, Street
from ...tree.builder import Node

MAX_DECISIONS = 100_000
MAX_PLAYERS_IN = 4

_FOURTH = "a fourth player may enter only before any re-raise or all-in"
_FIFTH = "at most four players enter a pot"
_FOUR_BET = "with four players in the pot, a 4-bet is all-in"


class Ending(IntEnum):
    """Where an action leads when it is not to another decision."""

    FOLDED = -1
    FLOP = -2
    ALL_IN = -3


@dataclass
class FlatTree:
    """Parents come first. Decision d has the actions from `first[d]` to `first[d + 1]`."""

    states: list[State] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what a decision leaves out, if anything
    first: list[int] = field(default_factory=lambda: [0])
    actions: list[Action] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)  # a decision, or an Ending
    after: list[State] = field(default_factory=list)

    def edges(self, decision: int) -> range:
        return range(self.first[decision], self.first[decision + 1])

    def rows(self, decision: int) -> slice:
        return slice(self.first[decision], self.first[decision + 1])


def outline(root: Node) -> FlatTree:
    """Walk a tree as far as the flop."""
    if root.state.street is not Street.PREFLOP:
        raise InputError("the preflop solver needs a tree that starts before the flop", "street")
    if root.state.actor is None:
        raise InputError("nobody has a decision: the blinds and antes take the stacks", "stacks")
    flat = FlatTree()
    _add(flat, root)
    return flat


def _add(flat: FlatTree, node: Node) -> int:
    state = node.state
    if state.actor is None:
        ended = Ending.ALL_IN if state.is_over else Ending.FLOP
        return ended if len(state.live) > 1 else Ending.FOLDED
    decision = len(flat.states)
    if decision == MAX_DECISIONS:
        cause = f"has over {MAX_DECISIONS:,} decisions before the flop, which is the limit"
        raise InputError(f"{cause}; use fewer sizes, limps or cold calls, or set max_entering")
    actions, note = _choices(node)
    children = [node.child(action) for action in actions]
    flat.states.append(state)
    flat.notes.append(note)
    flat.actions += actions
    flat.after += [child.state for child in children]
    flat.targets += [0] * len(actions)
    flat.first.append(len(flat.actions))
    for edge, child in zip(flat.edges(decision), children, strict=True):
        flat.targets[edge] = _add(flat, child)
    return decision


def _choices(node: Node) -> tuple[list[Action], str]:
    """The tree's actions, less those that would make too many players or too many raises."""
    state, story = node.state, node.story
    crowd, actions = len(story.entered), list(node.actions)
    if not actions:
        raise InputError(f'the overrides leave no action after "{node.line}"', "overrides")
    late = story.level > 2 or len(state.with_chips) < len(state.live)
    if state.actor not in story.entered and state.to_call and crowd >= MAX_PLAYERS_IN - late:
        return [Action(Move.FOLD)], _FIFTH if crowd == MAX_PLAYERS_IN else _FOURTH
    if crowd == MAX_PLAYERS_IN and story.level > 2 and any(_sized(actions)):
        return [*(a for a in actions if not a.is_wager), state.wager(state.all_in_to)], _FOUR_BET
    if node.rules.preflop.jam_or_fold or state.passive in actions:
        return actions, ""
    return actions, node.missing.get(state.passive.token, "")


def _sized(actions: list[Action]) -> Iterator[bool]:
    return (action.is_wager and not action.all_in for action in actions)
