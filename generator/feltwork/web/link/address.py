"""Links to a tool's state, as static/parts/link.js reads them."""

from collections.abc import Mapping
from urllib.parse import urlencode

FORMAT = 1


def fragment(state: Mapping[str, object]) -> str:
    """The end of an address. The format comes last, so that a link cut short has lost it.

    >>> fragment({"line": "r2 c Ks7h2d x b25%", "BB": "loose,passive"})
    '#line=r2+c+Ks7h2d+x+b25%25&BB=loose,passive&format=1'
    """
    return "#" + urlencode({**state, "format": FORMAT}, safe=",:/")


def is_state(anchor: str) -> bool:
    """Whether the text after a # is a whole state, rather than a heading's name."""
    return anchor.endswith(f"&format={FORMAT}")
