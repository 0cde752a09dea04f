"""Check what is drawn: the length of bars, range grids and cards."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from ..poker.cards import CLASSES, RANKS
from .markup import Element

SUIT_COLOURS = {"c": "#1B7A3D", "d": "#1565C0", "h": "#C62828", "s": "#1A1A1A"}
ACTION_COLOURS = {"f": "#DCEBFA", "x": "#66C2A5", "c": "#66C2A5", "a": "#5A1A3C"}
PAPER = "#FFFFFF"
# Coordinates are written to two places.
SLACK = 0.011


def check_figures(page: Element, values: Mapping[str, Any]) -> list[str]:
    """The faults of every figure on a page."""
    problems: list[str] = []
    for element in page.walk():
        if "data-scale" in element.attributes:
            problems += _check_scaled(element, values)
        if key := element.attributes.get("data-grid"):
            problems += _check_grid(element, key, values[key])
        if key := element.attributes.get("data-cards"):
            problems += _check_cards(element, key, values[key])
    return problems


def _near(drawn: list[float], expected: list[float]) -> bool:
    return len(drawn) == len(expected) and all(
        abs(a - b) <= SLACK for a, b in zip(drawn, expected, strict=True)
    )


def _lengths(element: Element, *names: str) -> list[float]:
    return [float(element.attributes[name]) for name in names]


def _number(value: Any) -> float:
    return float(Fraction(str(value)))


def _check_scaled(group: Element, values: Mapping[str, Any]) -> Iterator[str]:
    """Inside the group, `data-width="KEY"` says that width = scale × value."""
    scale = float(group.attributes["data-scale"].split()[0])
    for element in group.walk():
        key = element.attributes.get("data-width")
        if key and not _near(_lengths(element, "width"), [scale * _number(values[key])]):
            yield f"draws {key} out of scale"
        if "data-stack" in element.attributes:
            edge = 0.0
            for part in element.find("rect"):
                key = part.attributes["data-width"]
                if not _near(_lengths(part, "x"), [edge]):
                    yield f"draws {key} out of place in its bar"
                edge += scale * _number(values[key])


def _check_grid(group: Element, key: str, grid: dict[str, Any]) -> Iterator[str]:
    """In a cell, width is the action's share and height the hand's weight."""
    actions = [action["token"] for action in grid["actions"]]
    legend = [entry for entry in group.walk() if "data-action" in entry.attributes]
    fills = [entry.find("rect")[0].attributes["fill"] for entry in legend]
    if [entry.attributes["data-action"] for entry in legend] != actions:
        yield f"has a legend that does not list the actions of {key}"
        return
    for index, (action, fill) in enumerate(zip(actions, fills, strict=True)):
        if fills.count(fill) > 1 or ACTION_COLOURS.get(action, fill) != fill:
            yield f"gives {action} the wrong colour in {key}"
        cited = [words.attributes.get("data-key") for words in legend[index].find("tspan")]
        if cited != [f"{key}.actions.{index}.{name}" for name in ("token", "share")]:
            yield f"gives the colour of {action} another meaning in {key}"
    cells = [cell for cell in group.walk() if "data-hand" in cell.attributes]
    if len(cells) != len(CLASSES):
        yield f"draws {len(cells)} cells for {key}"
        return
    held = {cell["hand"]: cell for cell in grid["cells"]}
    size = float(cells[0].find("rect")[0].attributes["width"])
    for index, cell in enumerate(cells):
        row, column = divmod(index, len(RANKS))
        hand = CLASSES[index]
        left, top = column * size, row * size
        boxes, colours = [left, top, size, size], [PAPER]
        if hand in held:
            height = size * _number(held[hand]["weight"])
            for action, fill in zip(actions, fills, strict=True):
                if width := size * _number(held[hand]["shares"].get(action, 0)):
                    boxes += [left, top + size - height, width, height]
                    colours.append(fill)
                    left += width
        rects = cell.find("rect")
        drawn = [n for rect in rects for n in _lengths(rect, "x", "y", "width", "height")]
        if not _near(drawn, boxes) or [rect.attributes["fill"] for rect in rects] != colours:
            yield f"draws {hand} in {key} unlike its strategy"
        if not _is_plain(cell):
            yield f"moves or paints over the cell of {hand} in {key}"
        if set(cell.text().split()) != {hand}:
            yield f"labels the cell of {hand} in {key} as {cell.text().strip()}"
        cell.checked = True


def _is_plain(cell: Element) -> bool:
    """A cell stays in its place, and holds only its label and boxes with no outline."""
    parts = list(cell.walk())[1:]
    return "transform" not in cell.attributes and all(
        part.tag == "text" or (part.tag == "rect" and "stroke" not in part.attributes)
        for part in parts
    )


def _check_cards(group: Element, key: str, cards: str) -> Iterator[str]:
    """Each card shows its rank as text, and its suit as a shape in that suit's colour."""
    suit_of = {colour: suit for suit, colour in SUIT_COLOURS.items()}
    suits = [suit_of.get(path.attributes["fill"], "?") for path in group.find("path")]
    ranks = [text.text() for text in group.find("text")]
    drawn = "".join(rank + suit for rank, suit in zip(ranks, suits, strict=True))
    if drawn != "".join(cards.split()) or group.text().split() != ranks:
        yield f"draws {drawn} for {key}, which is {cards}"
    group.checked = True
