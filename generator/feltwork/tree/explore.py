"""One node described for a reader: who acts, at what price, with which actions, and why."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..table.state import Street
from .builder import Node


@dataclass(frozen=True)
class NodeView:
    actor: str | None
    actions: tuple[str, ...]
    line: str
    street: str
    position: Literal["IP", "OOP"] | None
    pot: Fraction
    to_call: Fraction
    spr: Fraction | None  # the effective stack over the pot, both after a call
    stacks: dict[str, Fraction]  # behind, for the players still in
    cold_call: bool  # a call here would be cold
    why: dict[str, str]  # the rule behind each bet or raise
    missing: dict[str, str]
    over: bool


def describe(node: Node) -> NodeView:
    state, seat = node.state, node.state.actor
    position: Literal["IP", "OOP"] | None = None
    spr = None
    if seat is None:
        state = state.gathered()
        if node.is_deal:
            spr = sorted(state.stacks[other] for other in state.live)[-2] / state.pot
    else:
        position = "IP" if node.story.in_position(state, seat) else "OOP"
        spr = max(state.effective_to - state.top_bet, Fraction(0)) / state.called_pot
    return NodeView(
        actor=None if seat is None else state.names[seat],
        actions=tuple(action.token for action in node.actions),
        line=node.line,
        street=state.street.label,
        position=position,
        pot=state.pot,
        to_call=state.to_call,
        spr=spr,
        stacks={state.names[other]: state.stacks[other] for other in state.live},
        cold_call=bool(state.to_call) and node.story.call_is_cold(state),
        why={o.action.token: o.note for o in node.options if o.offered and o.note},
        missing=node.missing,
        over=node.state.is_over,
    )


def ending(node: Node) -> str:
    """What happens at a node where nobody is to act."""
    state = node.state
    if node.is_deal:
        return f"The {Street(state.street + 1).label} is dealt next."
    if len(state.live) == 1:
        return f"{state.names[state.live[0]]} wins the pot."
    return "Showdown." if len(state.with_chips) > 1 else "All-in: the hand goes to a showdown."
