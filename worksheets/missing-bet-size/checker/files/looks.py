"""Check that a reader sees a page as the verifier reads it: nothing is hidden or restyled.

Whatever is not listed here is a fault.
"""

import hashlib
import re
from collections.abc import Iterator

from .markup import Element

BLOCKS = "article section header footer div figure h1 h2 p dl dt dd table thead tbody tr"
SHAPE = "fill stroke stroke-width"
# Each element, and the attributes that it may have beside those that begin with `data-`.
ELEMENTS = {
    **dict.fromkeys(BLOCKS.split(), "class id style"),
    **dict.fromkeys(("th", "td"), "class colspan style"),
    **dict.fromkeys(("", "head", "title", "style", "body", "b", "i", "em", "small", "br"), ""),
    "html": "lang",
    "meta": "charset content name",
    "a": "href",
    "span": "class style",
    **dict.fromkeys(("defs", "desc", "tspan"), ""),
    "svg": "baseprofile font-family height role version viewbox width xmlns xmlns:ev xmlns:xlink",
    "g": "transform",
    "pattern": "height id patternunits width",
    "rect": f"{SHAPE} height rx width x y",
    "line": f"{SHAPE} x1 x2 y1 y2",
    "path": f"{SHAPE} d stroke-linecap transform",
    "text": f"{SHAPE} font-size font-weight stroke-linejoin text-anchor x y",
}
# A rule of a style sheet can reach anything, so each release's is known by its SHA-256.
STYLE_SHEETS = (
    "726510ba34d502ba708775f6bc676034d0ba7dda39042715f55562bb8d9a8b13",
    "d65edf57a65c439aaa2587b70749e1f1f0f0f488727aef806c5a67aee721685a",
    "ef575fb82aaf06f89c519e7f0a872e9b4efaeb995eda35a5af05732461b2be45",  # a class set's second
)
# The one way to colour anything: it marks a choice in a table as right.
SHADING = "background: #d5eee4; font-weight: bold"
LENGTH = r"(0|auto|-2mm|\d?\.\dmm|\dmm)"
LAYOUT = (
    rf"(margin|padding|gap)(-[a-z]+)?: {LENGTH}( {LENGTH})*",
    r"(min-|max-)?width: [1-9]\d*%|(min-|max-)?width: [1-9]\d+mm|(min-)?height: [\d.]+mm",
    r"font-size: ([7-9]|1\d)(\.5)?pt|font-size: 0\.85em|line-height: 1\.\d+|zoom: \.8",
    r"font-weight: normal|color: inherit|border-bottom: 0|counter-increment: question \d+",
    r"display: (grid|inline-block)|flex: 0 0 \d\dmm|grid-template-columns: [\w(), ]+",
    r"(text-align|vertical-align|align-self|white-space|table-layout): [a-z]+",
    r"float: right|clear: both|break-inside: avoid",
)


def check_looks(page: Element) -> Iterator[str]:
    for element in page.walk():
        tag, attributes = element.tag, element.attributes
        if tag not in ELEMENTS:
            yield f"holds a <{tag}>, whose content cannot be checked"
            continue
        if tag == "style":
            digest = hashlib.sha256(element.text().replace("\r", "").encode()).hexdigest()
            if digest not in STYLE_SHEETS:
                yield f"has a style sheet that is not Feltwork's: its SHA-256 is {digest}"
        allowed = [] if "data-key" in attributes else ELEMENTS[tag].split()
        for name in attributes:
            if name not in allowed and not name.startswith("data-"):
                yield f"gives a <{tag}> the attribute {name}, which could hide or restyle it"
        if "data-key" in attributes and not all(isinstance(c, str) for c in element.children):
            yield f"has markup inside the value of {attributes['data-key']}"
        style = attributes.get("style", "")
        for rule in (style.replace(SHADING, "") if tag == "td" else style).split(";"):
            if rule.strip() and not re.fullmatch("|".join(LAYOUT), rule.strip()):
                yield f"styles a <{tag}> with “{rule.strip()}”, which could hide or restyle it"
