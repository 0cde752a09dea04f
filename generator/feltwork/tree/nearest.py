"""The line of a tree that lies nearest to a hand as it was played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..table.line import Played, Step
from ..table.state import FOLD, Action, State
from .builder import Node


@dataclass(frozen=True)
class Match:
    """A decision of the hand, and what stands for it in the tree."""

    step: Step
    node: Node | None  # None where the tree gives that seat no decision
    action: Action | None  # None where the hand leaves the tree


def pot_share(state: State, action: Action) -> Fraction:
    """The part of a bet or raise that can be called, as a share of the pot after a call."""
    return (min(action.to, state.effective_to) - state.top_bet) / state.called_pot


def nearest_line(root: Node, played: Played) -> Iterator[Match]:
    """Follow the hand until it leaves the tree. A bet takes the nearest share of the pot.

    An all-in takes only an all-in. Seats are paired from the big blind backwards, and one that has
    no partner must fold.

    >>> from ..table.line import play
    >>> from .spec import TreeSpec
    >>> root = TreeSpec().tree()
    >>> hand = play(root.state, "f f f r3 f c / x b60% c")
    >>> " ".join(match.action.token for match in nearest_line(root, hand))
    'f f f r2.5 f c x b4.125 c'
    """
    node, partners = root, paired_seats(played.state.names, len(root.state.names))
    for step in played.steps:
        state, seat = step.before, step.before.actor
        if step.action is None or seat is None:
            continue
        if seat not in partners and step.action == FOLD:
            continue
        while node.actions and node.state.actor not in partners.values():
            node = node.child(FOLD)
        node = node.next_street() if node.is_deal else node
        is_turn = seat in partners and node.state.actor == partners[seat]
        if not is_turn or node.state.street is not state.street:
            yield Match(step, None, None)
            return
        action = _nearest(node, state, step.action)
        yield Match(step, node, action)
        if action is None:
            return
        node = node.child(action)


def paired_seats(names: Sequence[str], tree_seats: int) -> dict[int, int]:
    """The tree's seat for each seat of a hand that has one. A hand may lack its small blind."""
    places = [place for place in range(tree_seats) if "SB" in names or place != tree_seats - 2]
    return dict(zip(reversed(range(len(names))), reversed(places), strict=False))


def _nearest(node: Node, state: State, taken: Action) -> Action | None:
    if not taken.is_wager or state.effective_to <= state.top_bet:
        # A raise that nobody can call is a call.
        passive = state.passive if taken.is_wager else taken
        return passive if passive in node.actions else None
    size = pot_share(state, taken)
    wagers = [action for action in node.actions if action.is_wager]
    if taken.to >= state.effective_to:
        wagers = [action for action in wagers if action.to >= node.state.effective_to]
    return min(wagers, key=lambda wager: abs(pot_share(node.state, wager) - size), default=None)
