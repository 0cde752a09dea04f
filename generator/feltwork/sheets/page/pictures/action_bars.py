"""A chart with a bar of actions for each flop or texture, and columns of figures beside it."""

from collections.abc import Callable, Mapping, Sequence

from ..tags import Ref, Words, action, value_of
from .canvas import FELT, INK, MUTED, Picture
from .grid import action_fills

WIDTH, MARGIN, LEFT, PITCH, HEADING = 720, 24, 110, 20, 36
LEGEND_ENTRY, COLUMN = 134, 67

Column = Callable[[Ref], Words]


def action_bars(
    title: str,
    note: Words,
    tokens: Ref,
    sections: Mapping[str, Sequence[Ref]],
    columns: Mapping[str, Column],
    size: tuple[int, int] | None = None,
) -> Picture:
    """Each row has a `name` and `actions`. Given a `size`, the rows are fitted into it."""
    width = size[0] if size else WIDTH
    across, count = (width - 2 * MARGIN) // LEGEND_ENTRY, sum(map(len, sections.values()))
    top = 76 + PITCH * -(-len(tokens) // across)
    heading = HEADING - 12 if size else HEADING
    frame = top + heading * len(sections) + (8 if size else MARGIN)
    pitch = min(1.5 * PITCH, (size[1] - frame) / count) if size else PITCH
    picture = Picture(title, note, size or (width, frame + PITCH * count))
    picture.text(MARGIN, 40, title, 22, bold=True, fill=FELT)
    picture.text(MARGIN, 62, note, 13, fill=MUTED)
    fills = action_fills(picture, [value_of(token) for token in tokens])
    for index, token in enumerate(tokens):
        entry = picture.layer(
            MARGIN + LEGEND_ENTRY * (index % across), 76 + PITCH * (index // across)
        )
        entry.box(0, 0, 14, 14, fill=fills[value_of(token)], stroke=INK, stroke_width=0.5)
        entry.text(20, 12, action(token), 13)
    bar = width - LEFT - 9 - COLUMN * len(columns)
    edges = [bar + 52 + COLUMN * index for index in range(len(columns))]
    axes, y = picture.scaled(LEFT, top, bar), 0.0
    for name, rows in sections.items():
        y += heading
        axes.text(MARGIN - LEFT, y - 8, name, 13, bold=True, fill=FELT)
        for edge, label in zip(edges, columns, strict=True):
            axes.text(edge, y - 8, label, 11, anchor="end", fill=MUTED)
        for row in rows:
            baseline = y + (pitch - 5) / 2 + 4.5
            axes.text(MARGIN - LEFT, baseline, row.name, 13)
            # Bets lie at the left, the largest first, so that their ends can be compared by eye.
            axes.bar(y, pitch - 5, [(row.actions[t], fills[t]) for t in reversed(fills)])
            for edge, column in zip(edges, columns.values(), strict=True):
                axes.text(edge, baseline, column(row), 12, anchor="end")
            y += pitch
    return picture
