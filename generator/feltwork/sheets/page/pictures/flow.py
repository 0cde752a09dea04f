"""A diagram of lanes, in each of which boxes follow one another from left to right."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..tags import Words
from .bars import text_width
from .canvas import FELT, MUTED, PAPER, RULE, WASH, Layer, Picture

WIDTH, LABEL_WIDTH, HEADING_HEIGHT, LANE_HEIGHT, BOX_HEIGHT, ARROW_WIDTH = 720, 78, 24, 54, 44, 66


@dataclass(frozen=True)
class Stop:
    """A box of two lines, and the words on the arrow that leaves it."""

    line: Words
    note: Words
    onward: Words = ""


@dataclass(frozen=True)
class Lane:
    label: Words
    note: Words
    stops: Sequence[Stop]
    stressed: bool = False


def flow_chart(
    title: str, description: Words, headings: Sequence[str], lanes: Sequence[Lane]
) -> Picture:
    """Every lane has one stop under each heading."""
    picture = Picture(title, description, (WIDTH, HEADING_HEIGHT + LANE_HEIGHT * len(lanes)))
    pitch = (WIDTH - 2 - LABEL_WIDTH + ARROW_WIDTH) / len(headings)
    width = pitch - ARROW_WIDTH
    for column, heading in enumerate(headings):
        middle = LABEL_WIDTH + column * pitch + width / 2
        picture.text(middle, 15, heading, 13, anchor="middle", bold=True, fill=FELT)
    for index, lane in enumerate(lanes):
        row = picture.layer(0, HEADING_HEIGHT + index * LANE_HEIGHT)
        row.text(1, 20, lane.label, 15, bold=True)
        row.text(1, 35, lane.note, 12, fill=MUTED)
        for column, stop in enumerate(lane.stops):
            _draw_stop(row.layer(LABEL_WIDTH + column * pitch), stop, width, lane.stressed)
    return picture


def _draw_stop(layer: Layer, stop: Stop, width: float, stressed: bool) -> None:
    def centred(x: float, y: float, words: Words, size: float, room: float, bold: bool) -> None:
        fitting = min(size, size * 1.15 * room / (text_width(words, size) or 1))
        layer.text(x, y, words, fitting, anchor="middle", bold=bold)

    fill, stroke = (WASH, FELT) if stressed else (PAPER, RULE)
    layer.box(0, 0, width, BOX_HEIGHT, rx=5, fill=fill, stroke=stroke, stroke_width=1.2)
    centred(width / 2, 19, stop.line, 14, width - 8, bold=True)
    centred(width / 2, 35, stop.note, 12, width - 8, bold=False)
    if stop.onward != "":
        layer.arrow(width + 4, width + ARROW_WIDTH - 4, 27)
        centred(width + ARROW_WIDTH / 2, 20, stop.onward, 12, ARROW_WIDTH - 8, bold=False)
