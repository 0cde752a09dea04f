"""A cover that follows one line through a betting tree, with the branches not taken."""

from collections.abc import Sequence

from ..tags import Ref, action, value_of
from .canvas import ALL_IN, BET, CALL, FELT, FOLD, INK, MUTED, RULE, WASH, Picture, ink_on, length

MOST_STEPS, LEFT, MIDDLE = 4, 24, 212
PITCH, PILL_WIDTH, PILL_HEIGHT = 154, 118, 34
FILLS = {"f": FOLD, "x": CALL, "c": CALL, "r": BET, "b": BET, "a": ALL_IN}


def branch_chart(title: str, steps: Sequence[Ref]) -> Picture:
    """The last few decisions. Each has a `seat`, its `options`, and the token `taken` or None."""
    picture = Picture(title, "Each column is a decision, and the line runs through the bold ones.")
    picture.text(LEFT, 44, title, 22, bold=True)
    steps = steps[-MOST_STEPS:]
    left = (picture.width - PITCH * (len(steps) - 1) - PILL_WIDTH) / 2
    source: float | None = None
    for column, step in enumerate(steps):
        x, taken_at = left + column * PITCH, None
        gap = min(PILL_HEIGHT + 26, 240 / len(step.options))
        height = min(PILL_HEIGHT, gap - 2)
        picture.text(x + PILL_WIDTH / 2, 86, step.seat, 16, anchor="middle", bold=True, fill=FELT)
        for place, option in enumerate(step.options):
            y = MIDDLE + gap * (place - (len(step.options) - 1) / 2)
            lit = not step.taken or option == step.taken
            taken_at = y if lit else taken_at
            if source is not None:
                bend = (PITCH - PILL_WIDTH) / 2
                points = (x - 2 * bend, source, x - bend, source, x - bend, y, x, y)
                outline = "M{} {}C{} {} {} {} {} {}".format(*map(length, points))
                picture.path(outline, fill="none", stroke=INK if lit else RULE, stroke_width=1.5)
            fill = FILLS[value_of(option)[0]] if lit else WASH
            edge = INK if lit else RULE
            picture.box(x, y - height / 2, PILL_WIDTH, height, rx=8, fill=fill, stroke=edge)
            ink, size = ink_on(fill) if lit else MUTED, min(14, height - 2)
            centre = x + PILL_WIDTH / 2, y + size / 3
            picture.text(*centre, action(option), size, anchor="middle", bold=lit, fill=ink)
        source = taken_at
    return picture
