"""The engine's strategy for a street, as node locks in the solver's game."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ...formats.errors import InputError, quoted
from ...solver.postflop import game
from ...solver.postflop.holdem import FixedPlay, Holdem
from ...tree.builder import Node
from ...tree.spot import Spot
from ..postflop.line import PostflopLine
from ..shares import Flags
from .solves import trimmed


def engine_locks(postflop: PostflopLine, root: Node, seat: int) -> list[FixedPlay]:
    """A seat's strategy at each decision of this street that he can reach in the tree."""

    def below(line: PostflopLine, node: Node, held: Flags) -> Iterator[FixedPlay]:
        if not (decision := line.decision):
            return
        onward = dict.fromkeys(node.actions, held)
        if decision.situation.hero == seat:
            shares = {a: held * s for a, s in decision.strategy.items() if (held * s).any()}
            for action in shares.keys() - onward.keys():
                offered = ", ".join(option.token for option in node.actions)
                where = f"after {quoted(node.line)}" if node.path else "at the start"
                raise InputError(f"{action.token} cannot be graded: {where} the tree has {offered}")
            yield FixedPlay(node.line, {action.token: s for action, s in shares.items()})
            onward = {action: s > 0 for action, s in shares.items()}
        for action, still in onward.items():
            if (child := node.child(action)).actions:
                yield from below(line.after(action), child, still)

    return list(below(postflop, root, postflop.situation.ranges[seat] > 0))


def locked_games(
    postflop: PostflopLine, spot: Spot, runouts: int | None = None, later_all_ins: bool = False
) -> Sequence[Holdem]:
    """For each seat, the game of `spot` in which he plays this street as the engine does."""
    locks = (engine_locks(postflop, spot.tree(), seat) for seat in game.PLAYERS)
    return [trimmed(Holdem(spot, plays, runouts), later_all_ins) for plays in locks]


def held_to(holdem: Holdem, seat: int, tokens: Collection[str]) -> Holdem:
    """The game in which a seat has only these actions where he may make the street's first bet."""

    def held(node: game.Node) -> game.Node:
        if not isinstance(node, game.DecisionNode):
            return node
        if node.player != seat:
            return replace(node, actions={**node.actions, "x": held(node.actions["x"])})
        return replace(node, actions={t: then for t, then in node.actions.items() if t in tokens})

    holdem.game = replace(holdem.game, root=held(holdem.game.root))
    return holdem
