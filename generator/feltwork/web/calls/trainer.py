"""The trainer: a spot, two cards, and a mark for each answer that the student might give."""

from collections.abc import Sequence
from random import Random

from ...study.dealing import LINE_JOINT, TOPICS, dealt_on, suits
from ...study.drill import dealt_drill, drill_at
from ..link.hand import read_game, read_keys
from ..views.trainer import DrillView, drill_view

__all__ = ["ask", "deal"]


def deal(
    seed: int,
    topic: str = "",
    table: str = "",
    players: str = "",
    stack: str = "",
    due: Sequence[str] = (),
    lines: str = "",
) -> DrillView:
    """A spot at a table. With no `topic`, it is the first of those `due` that suits the stack.

    Any stack of the library will do if none is given. With `lines`, it is on one of those.
    """
    hand = read_game({"table": table, "players": players, "stack": stack})
    if lines:
        own = [line.strip() for line in lines.split(LINE_JOINT)]
        return drill_view(drill_at(*dealt_on(hand, own, Random(seed))))
    topic = topic or next(each for each in (*due, *TOPICS) if not stack or suits(each, hand.stack))
    return drill_view(dealt_drill(topic, seed, hand.game.id, hand.stack if stack else None))


def ask(cards: str, **keys: str) -> DrillView:
    """The question at any state of the table, for the player to act, who holds `cards`."""
    return drill_view(drill_at(read_keys(keys).shown, cards))
