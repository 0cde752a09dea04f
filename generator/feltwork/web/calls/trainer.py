"""The trainer: a spot, two cards, and a mark for each answer that the student might give."""

from ...study.drill import dealt_drill, drill_at
from ..link.hand import read_game, read_keys
from ..views.trainer import DrillView, drill_view

__all__ = ["ask", "deal"]


def deal(topic: str, seed: int, players: str = "", stack: str = "") -> DrillView:
    """A spot on a topic, at a table. Any stack of the library will do if none is given."""
    table = read_game({"players": players, "stack": stack})
    return drill_view(dealt_drill(topic, seed, table.players, table.stack if stack else None))


def ask(cards: str, **keys: str) -> DrillView:
    """The question at any state of the table, for the player to act, who holds `cards`."""
    return drill_view(drill_at(read_keys(keys).shown, cards))
