"""The 13 × 13 range grid with its legend."""

from collections.abc import Sequence

from ....cards.deck import CLASS_NAMES
from ...parts.grid import GridCell
from ..tags import Ref, Words, action, key_of, percent, value_of
from .canvas import ALL_IN, BET, CALL, FELT, FOLD, INK, MUTED, PAPER, RULE, Layer, Picture
from .cards import draw_cards

SIDE = 13
FILLS = {"f": FOLD, "x": CALL, "c": CALL, "a": ALL_IN}
ABSENT = "#8C9694"
# The smallest bet or raise is plain. Larger ones are marked, on a tile of 6 pixels.
MARKS = (
    "M-1 1l2-2M0 6l6-6M5 7l2-2",
    "M2 3h2",
    "M0 3h6",
    "M3 0v6",
    "M-1 5l2 2M0 0l6 6M5-1l2 2",
    "M0 3h6M3 0v6",
    "M0 0l6 6M0 6l6-6",
)


def draw_grid(
    layer: Layer, x: float, y: float, grid: Ref, legend_at: tuple[float, float], cell: float = 26
) -> None:
    """A record's `Grid`, in cells of `cell` pixels. The legend is placed from the grid's corner."""
    group = layer.layer(x, y, data_grid=key_of(grid))
    fills = action_fills(group, [value_of(entry.token) for entry in grid.actions])
    held = {entry.hand: entry for entry in value_of(grid).cells}
    for index, hand in enumerate(CLASS_NAMES):
        row, column = divmod(index, SIDE)
        square = group.layer(data_hand=hand)
        _draw_cell(square, column * cell, row * cell, cell, hand, held.get(hand), fills)
    rules = "".join(
        f"M0 {i * cell:g}h{SIDE * cell:g}M{i * cell:g} 0v{SIDE * cell:g}" for i in range(SIDE + 1)
    )
    group.path(rules, fill="none", stroke=RULE, stroke_width=0.6)
    for index, entry in enumerate(grid.actions):
        token = value_of(entry.token)
        line = group.layer(legend_at[0], legend_at[1] + 22 * index, data_action=token)
        line.box(0, 0, 16, 16, fill=fills[token], stroke=INK, stroke_width=0.5)
        line.text(24, 13, action(entry.token), 14)
        line.text(196, 13, percent(entry.share, 1), 14, anchor="end", bold=True)


def grid_picture(
    title: str, description: Words, grid: Ref, notes: Sequence[Words] = (), board: Ref | None = None
) -> Picture:
    """A cover picture: the grid, and beside it `title`, the board, short notes and the legend."""
    picture = Picture(title, description)
    left, top = 376, 34
    picture.text(left, top, title, 18, bold=True, fill=FELT)
    if board:
        draw_cards(picture, left, top + 14, board)
        top += 66
    for note in notes:
        top += 20
        picture.text(left, top, note, 13, fill=MUTED)
    draw_grid(picture, 11, 11, grid, legend_at=(left - 11, top + 8))
    picture.text(left, 332, "Width: how often a hand takes the action.", 11.5, fill=MUTED)
    picture.text(left, 347, "Height: how much of it is in the range.", 11.5, fill=MUTED)
    return picture


def action_fills(layer: Layer, tokens: list[str]) -> dict[str, str]:
    """The fill of each action. Patterns for several sizes are added to the picture."""
    sized = [token for token in tokens if token not in FILLS]
    if len(sized) > len(MARKS) + 1:
        raise ValueError(f"a grid can tell {len(MARKS) + 1} sizes apart, not {len(sized)}")
    fills = {token: FILLS.get(token, BET) for token in tokens}
    drawing = layer.drawing
    for index, token in enumerate(sized[1:]):
        tile = drawing.pattern(id=f"size-{index}", size=(6, 6), patternUnits="userSpaceOnUse")
        marked = Layer(drawing, drawing.defs.add(tile))
        marked.box(0, 0, 6, 6, fill=BET)
        marked.path(MARKS[index], stroke="#FFD9B8", stroke_width=1.4, stroke_linecap="round")
        fills[token] = f"url(#size-{index})"
    return fills


def _draw_cell(
    layer: Layer,
    x: float,
    y: float,
    size: float,
    hand: str,
    cell: GridCell | None,
    fills: dict[str, str],
) -> None:
    layer.box(x, y, size, size, fill=PAPER)
    under_label = set()
    if cell:
        left, height = x, size * float(cell.weight)
        for token, fill in fills.items():
            if width := size * float(cell.shares.get(token, 0)):
                layer.box(left, y + size - height, width, height, fill=fill)
                left += width
                if width > 0.1 * size and height > 0.35 * size:
                    under_label.add(fill)
        if height < 0.65 * size:
            under_label.add(PAPER)
    place = (x + size / 2, y + 0.64 * size, hand, 0.39 * size)
    if under_label == {ALL_IN}:
        layer.text(*place, anchor="middle", fill=PAPER)
        return
    if under_label - {PAPER, FOLD, CALL, BET}:
        # No one ink reads on both dark and light fills, or on a pattern, without a halo.
        layer.text(*place, anchor="middle", stroke=PAPER, stroke_width=2.4, stroke_linejoin="round")
    layer.text(*place, anchor="middle", fill=INK if cell else ABSENT)
