"""Read HTML and SVG into a tree of elements."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

VOID_ELEMENTS = ("br", "col", "embed", "hr", "img", "input", "link", "meta", "wbr")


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
