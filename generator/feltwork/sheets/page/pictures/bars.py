"""A chart of level bars on one scale, each cut into labelled parts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..tags import Ref, Words, plain, value_of
from .canvas import FELT, INK, MUTED, Layer, Picture, Scaled, ink_on

MARGIN = 24
# Roughly the width of a character, as a share of the font size.
CHARACTER = 0.57


@dataclass(frozen=True)
class Part:
    value: Ref
    fill: str
    label: Words = ""


@dataclass(frozen=True)
class Bar:
    """`label` and `note` stand to the left of the bar, and `result` to the right.

    A bar without a label is drawn close under the one before, as its pair.
    """

    label: Words
    parts: Sequence[Part]
    note: Words = ""
    result: Words = ""


def text_width(words: Words, size: float) -> float:
    return CHARACTER * size * len(plain(words))


def bar_chart(
    title: str,
    description: Words,
    bars: Sequence[Bar],
    legend: Mapping[str, Words],
    result_heading: str = "",
) -> Picture:
    """A cover picture, headed by `title`. `legend` says what each fill means."""
    picture = Picture(title, description)
    picture.text(MARGIN, 42, title, 22, bold=True, fill=FELT)
    top, right = 88, picture.width - MARGIN
    pitch = min(76, (picture.height - 52 - top) / len(bars))
    height, size = min(44, 0.7 * pitch), min(15, 0.55 * pitch)
    with_notes = pitch >= 36
    labels = max(max(text_width(b.label, size), text_width(b.note, 13) * with_notes) for b in bars)
    results = max(text_width(bar.result, size) for bar in bars)
    left = MARGIN + labels + 14
    longest = max(sum(value_of(part.value) for part in bar.parts) for bar in bars)
    room = right - left - (results + 14 if results else 0)
    axes = picture.scaled(left, top, float(f"{room / float(longest or 1):.6g}"))
    if result_heading:
        picture.text(right, top - 10, result_heading, 13, anchor="end", fill=MUTED)
    for index, bar in enumerate(bars):
        y = index * pitch - (pitch - height) * (bar.label == "")
        baseline = top + y + height / 2 + 0.35 * size
        _draw_parts(axes, bar.parts, y, height, size)
        lift = 8 if bar.note != "" and with_notes else 0
        picture.text(MARGIN, baseline - lift, bar.label, size, bold=True)
        if lift:
            picture.text(MARGIN, baseline + lift, bar.note, 13, fill=MUTED)
        if bar.result != "":
            picture.text(right, baseline, bar.result, size, anchor="end", bold=True)
    _draw_legend(picture.layer(MARGIN, picture.height - 38), legend, right - MARGIN)
    return picture


def _draw_parts(axes: Scaled, parts: Sequence[Part], y: float, height: float, size: float) -> None:
    axes.bar(y, height, [(part.value, part.fill) for part in parts])
    left = 0.0
    for part in parts:
        width = axes.across(part.value)
        if part.label != "" and text_width(part.label, size) + 2 < width:
            baseline = y + height / 2 + 0.35 * size
            ink = ink_on(part.fill)
            axes.text(left + width / 2, baseline, part.label, size, anchor="middle", fill=ink)
        left += width


def _draw_legend(layer: Layer, legend: Mapping[str, Words], room: float) -> None:
    left, top = 0.0, 0.0
    for fill, meaning in legend.items():
        width = 20 + text_width(meaning, 13)
        if left + width > room:
            left, top = 0, top + 18
        layer.box(left, top, 14, 14, fill=fill, stroke=INK, stroke_width=0.5)
        layer.text(left + 20, top + 12, meaning, 13, fill=MUTED)
        left += width + 10
