"""Read JSON, people's numbers and markup, by the verifier's own code."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from html.parser import HTMLParser
from typing import Any

MAX_FILE_BYTES = 50_000_000
VOID_ELEMENTS = ("br", "col", "embed", "hr", "img", "input", "link", "meta", "wbr")


class UnreadableError(ValueError):
    """A file cannot be checked. The message names it and says why."""


def has_digit(text: str) -> bool:
    return any(character.isnumeric() for character in text)


def read_json(name: str, data: bytes, exact: bool) -> dict[str, Any]:
    """A JSON object, however an editor saved it. With `exact`, decimals are not made floats."""

    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(pairs)) < len(pairs):
            raise ValueError("a key stands twice")
        return dict(pairs)

    try:
        try:
            text = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError:
            text = data.decode("cp1252")
        text = text.lstrip("\ufeff").rstrip("\x1a")
        found = json.loads(
            text, parse_float=Decimal if exact else float, object_pairs_hook=once_each
        )
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise UnreadableError(f"{name} is not valid JSON: {error}") from None
    if not isinstance(found, dict):
        raise UnreadableError(f"{name} does not hold a JSON object")
    return found


def number(written: Any) -> Fraction:
    """A number of the fixture.

    >>> [str(number(n)) for n in (12, "75/2", "$2,500", "2,5", "1 234,50", "1.234.567", "1.500")]
    ['12', '75/2', '2500', '5/2', '2469/2', '1234567', '3/2']
    """
    text = re.sub(r"[\s$€£¥₹]", " ", str(written)).replace("−", "-").replace("’", "'").strip()
    text = re.sub(r"^([+-]) +", r"\1", text)
    marks = re.findall(r"[ ',.]", text)
    grouped = re.fullmatch(r"[+-]?[1-9]\d{0,2}[ ',.]\d{3}", text) and marks != ["."]
    if marks and marks[-1] in ",." and marks.count(marks[-1]) == 1 and not grouped:
        whole, decimals = text.split(marks[-1])
        text = re.sub(r"[ ',.]", "", whole) + "." + decimals
    else:
        text = re.sub(r"[ ',.]", "", text)
    if len(text) > 100 or re.search(r"[eE][+-]?\d{3}", text):
        raise UnreadableError("inputs.json holds a number that is too long to check")
    return Fraction(text)


def share(written: str) -> Fraction:
    """`60%` as 3/5."""
    return number(written.strip().removesuffix("%")) / 100


def bet(written: Any, pot: Fraction) -> Fraction:
    """A bet in big blinds that is written as `60%` of the pot, as `12bb` or as `12`."""
    text = str(written).strip().lower()
    return share(text) * pot if text.endswith("%") else number(text.removesuffix("bb"))


@dataclass
class Element:
    """A piece of HTML or SVG. `checked` says that a figure's check has read all of its text."""

    tag: str
    attributes: dict[str, str]
    children: "list[Element | str]" = field(default_factory=list)
    checked: bool = False

    def text(self) -> str:
        return "".join(c if isinstance(c, str) else c.text() for c in self.children)

    def walk(self) -> "Iterator[Element]":
        yield self
        for child in self.children:
            if isinstance(child, Element):
                yield from child.walk()

    def find(self, tag: str) -> "list[Element]":
        return [element for element in self.walk() if element.tag == tag]


class _TreeBuilder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # Of an attribute that stands twice, a browser takes the first.
        element = Element(tag, {name: value or "" for name, value in reversed(attrs)})
        self.open[-1].children.append(element)
        if tag not in VOID_ELEMENTS:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID_ELEMENTS and self.open.pop().tag != tag:
            raise ValueError(f"</{tag}> at line {self.getpos()[0]} closes nothing")

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)

    def unknown_decl(self, data: str) -> None:
        self.handle_data(data)  # CDATA, which SVG shows as text


def read_markup(data: bytes) -> Element:
    """HTML, SVG, or Markdown with HTML in it, as a tree."""
    builder = _TreeBuilder()
    builder.feed(data.decode("utf-8"))
    builder.close()
    if len(builder.open) > 1:
        raise ValueError(f"it ends inside <{builder.open[-1].tag}>")
    if not builder.open[0].text().strip():
        raise ValueError("it is empty")
    return builder.open[0]
