"""Other lines that tell the same story: with other sizes, or from other seats."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from ....formats.numbers import decimal_text
from ....formats.records import load
from ....table.state import Street
from ....tree.builder import Node
from ...kinds.read_the_tree.sheet import ReadTheTree
from ..drawing import shuffled
from ..vary import Json

_LINES = 60
_SIZED = re.compile(r"(?<!\S)([br])(\d+(?:\.\d+)?)(%|x|bb)?(?!\S)")
_FACTORS = [Fraction(tenths, 10) for tenths in range(8, 14)]


def resized(line: str) -> list[str]:
    """The same actions, each wager a little larger or smaller. The kind refuses an illegal one.

    >>> "r200 c Ks7h2d x b72% a" in resized("r250 c Ks7h2d x b60% a")
    True
    """

    def with_sizes(attempt: int) -> str:
        def sized(wager: re.Match[str]) -> str:
            amount = Fraction(wager[2])
            factor = _FACTORS[next(shuffled(len(_FACTORS), f"{attempt} {wager.start()}"))]
            # As round as it was written: a whole number stays whole.
            step = Fraction(1, 10 ** len(wager[2].partition(".")[2]))
            size = max(round(amount * factor / step), 1) * step
            return f"{wager[1]}{decimal_text(size)}{wager[3] or ''}"

        return _SIZED.sub(sized, line)

    return list(dict.fromkeys([line, *map(with_sizes, range(_LINES))]))


def lines_alike(fixture: Json) -> Json:
    """For each line of a tree, those with the same calls and raises, and the folds elsewhere."""
    own = load(ReadTheTree, fixture)
    root = own.tree.tree()
    stories = [
        "".join(t[0] for t in root.follow(line).line.split() if t != "f") for line in own.lines
    ]
    ranges = {}
    for place, story in enumerate(stories):
        # Lines with one story share them out, so that no sheet asks the same twice.
        turn, sharers = stories[:place].count(story), stories.count(story)
        found = list(islice(_telling(root, story), turn, _LINES * sharers, sharers))
        ranges[f"lines.{place}"] = found or [own.lines[place]]
    return ranges


def _telling(node: Node, story: str) -> Iterator[str]:
    if node.state.actor is None or node.state.street is not Street.PREFLOP:
        return
    if not story:
        yield node.line
    for action in node.actions:
        if action.token == "f":
            yield from _telling(node.child(action), story)
        elif story.startswith(action.token[0]):
            yield from _telling(node.child(action), story[1:])
