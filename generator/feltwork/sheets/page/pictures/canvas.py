"""A picture to draw on: text made of tagged numbers, and shapes drawn to a declared scale."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal
from xml.etree.ElementTree import SubElement

import svgwrite

from ..tags import Ref, Shown, Words, key_of, runs, value_of

INK, MUTED, RULE, WASH, PAPER, FELT = (
    "#1A1A1A",
    "#566060",
    "#C4CCC9",
    "#F1F5F3",
    "#FFFFFF",
    "#0F5B45",
)
# These four differ in lightness, so they stay apart in greyscale and for colour-blind readers.
FOLD, CALL, BET, ALL_IN = "#DCEBFA", "#66C2A5", "#D55E00", "#5A1A3C"
FONT = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', sans-serif"
COVER_SIZE = (640, 360)


def length(value: float) -> str:
    """A coordinate, to the two places that the verifier allows for.

    >>> length(12.0), length(1 / 3), length(-0.001)
    ('12', '0.33', '0')
    """
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def ink_on(fill: str) -> str:
    """A text colour that can be read on `fill`."""
    red, green, blue = bytes.fromhex(fill.removeprefix("#"))
    return PAPER if 299 * red + 587 * green + 114 * blue < 110_000 else INK


class Layer:
    """A group of shapes. Coordinates are in pixels from its top left corner."""

    def __init__(self, drawing: svgwrite.Drawing, group: Any) -> None:
        self.drawing = drawing
        self.group = group

    def layer(self, x: float = 0, y: float = 0, **attributes: str | float) -> "Layer":
        """A group within this one, with its corner at (x, y)."""
        if x or y:
            attributes["transform"] = f"translate({length(x)} {length(y)})"
        return Layer(self.drawing, self._add(self.drawing.g(), attributes))

    def text(
        self,
        x: float,
        y: float,
        words: Words,
        size: float = 14,
        *,
        anchor: Literal["start", "middle", "end"] = "start",
        bold: bool = False,
        fill: str = INK,
        **attributes: str | float,
    ) -> None:
        """One line of text, with its baseline at y."""
        attributes |= {"x": x, "y": y, "font_size": size, "fill": fill}
        if anchor != "start":
            attributes["text_anchor"] = anchor
        if bold:
            attributes["font_weight"] = "bold"
        text = self._add(self.drawing.text(words if isinstance(words, str) else ""), attributes)
        for run in () if isinstance(words, str) else runs(words):
            tags = run.attributes() if isinstance(run, Shown) else {}
            text.add(self.drawing.tspan(str(run), **tags))

    def box(self, x: float, y: float, width: float, height: float, **style: str | float) -> None:
        self._add(self.drawing.rect(), {"x": x, "y": y, "width": width, "height": height, **style})

    def line(self, x1: float, y1: float, x2: float, y2: float, **style: str | float) -> None:
        ends = {"x1": x1, "y1": y1, "x2": x2, "y2": y2}
        self._add(self.drawing.line(), {**ends, "stroke": RULE, **style})

    def path(self, outline: str, **style: str | float) -> None:
        self._add(self.drawing.path(outline), style)

    def arrow(self, x1: float, x2: float, y: float) -> None:
        """A level arrow that points to the right."""
        self.line(x1, y, x2 - 5, y, stroke=MUTED)
        self.path(f"M{length(x2)} {length(y)}l-7 -3.5v7z", fill=MUTED)

    def scaled(self, x: float, y: float, scale: float) -> "Scaled":
        """An axis with its origin at (x, y), in pixels per unit."""
        return Scaled(self.drawing, self.layer(x, y, data_scale=repr(scale)).group, scale)

    def _add(self, element: Any, attributes: dict[str, Any]) -> Any:
        element.update({k: v if isinstance(v, str) else length(v) for k, v in attributes.items()})
        return self.group.add(element)


class Scaled(Layer):
    """Bars whose length is a value of the record, which the verifier measures."""

    def __init__(self, drawing: svgwrite.Drawing, group: Any, scale: float) -> None:
        super().__init__(drawing, group)
        self.scale = scale

    def across(self, value: Ref) -> float:
        return self.scale * float(value_of(value))

    def bar(self, y: float, height: float, parts: Iterable[tuple[Ref, str]]) -> None:
        """Values and their fills, laid end to end from the origin."""
        stack, left = self.layer(data_stack="bar"), 0.0
        for value, fill in parts:
            width = self.across(value)
            outline: dict[str, str | float] = {"stroke": INK, "stroke_width": 0.5}
            stack.box(left, y, width, height, fill=fill, data_width=key_of(value), **outline)
            left += width


class Picture(Layer):
    """One SVG file. `title` and `description` are what a screen reader says of it."""

    def __init__(self, title: str, description: Words, size: Sequence[float] = COVER_SIZE) -> None:
        self.width, self.height = size
        drawing = svgwrite.Drawing(size=[length(side) for side in size], debug=False)
        super().__init__(drawing, drawing)
        box = f"0 0 {length(self.width)} {length(self.height)}"
        drawing.update({"viewBox": box, "role": "img", "font_family": FONT})
        drawing.set_desc(title=title, desc="")
        for run in runs(description):
            tags = run.attributes() if isinstance(run, Shown) else {}
            SubElement(drawing.elements[1].xml, "tspan", tags).text = str(run)
        self.box(0, 0, self.width, self.height, fill=PAPER)

    def svg(self) -> str:
        """The file's text, with a line for each shape so that changes read well."""
        shapes = "circle|desc|g|line|path|polyline|rect|text|title"
        return re.sub(rf"><(?=(?:{shapes})\b)", ">\n<", self.drawing.tostring()) + "\n"
