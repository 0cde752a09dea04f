"""The library's sizes, for a table whose seats have stacks of their own."""

from dataclasses import replace

from ....table.sizes import Size
from ....tree.preflop import Level, OverLimps
from ....tree.spec import Seating, TreeSpec
from ..tables import table_format

# The deepest of the library's trees that offers all-in beside every raise.
_WITH_EVERY_ALL_IN = 25


def usual_spec(table: Seating) -> TreeSpec:
    """Each seat opens as the library does at its effective stack, and any re-raise may be all-in.

    >>> from fractions import Fraction
    >>> root = usual_spec(Seating(4, stacks=tuple(map(Fraction, (60, 12, 45, 50))))).tree()
    >>> [[action.token for action in root.follow(line).actions] for line in ("", "f")]
    [['f', 'r2.3'], ['f', 'r2', 'a']]
    """
    library, stacks = table_format(table.players if table.players <= 3 else 8), table.all_stacks
    opens, over_limps = {}, {}
    for seat, name in enumerate(table.start().names):
        rivals = stacks[seat + 1 :] or stacks[-2:-1]
        own = library.spec(library.nearest_stack(min(stacks[seat], max(rivals)))).preflop
        is_blind = name == "BB" or (name == "SB" and table.players > 2)
        opens[name], over_limps[name] = (
            _sizes(c, name, is_blind) for c in (own.open, own.over_limps)
        )
    preflop = library.spec(_WITH_EVERY_ALL_IN).preflop
    return TreeSpec(
        table=table,
        preflop=replace(
            preflop,
            open=replace(preflop.open, seats=opens),
            over_limps=replace(preflop.over_limps, seats=over_limps),
        ),
    )


def _sizes(cells: Level | OverLimps, name: str, is_blind: bool) -> tuple[Size, ...]:
    return cells.seats.get(name, cells.oop if is_blind else cells.ip)
