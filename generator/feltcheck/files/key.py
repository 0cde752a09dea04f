"""Check a worked key: its answers are those that the kind's checker claims, in that order."""

from collections.abc import Iterable
from itertools import dropwhile

from .markup import Element
from .transcript import fits, lines, transcript


def worked_key(page: Element) -> list[Element]:
    """The lines from the key's heading on. There are none where a page has no key."""
    return list(dropwhile(lambda line: line.attributes != {"class": "key"}, lines(page)))


def is_answer(line: Element) -> bool:
    """A key answers in its tables, its grids and its bold type. The rest explains."""
    return line.tag == "tr" or "data-grid" in line.attributes or bool(line.find("b"))


def check_key(page: Element, claims: Iterable[str]) -> list[str]:
    """Every claim must be a line of the key, and every answer of the key must be claimed."""
    shown, waiting = worked_key(page), list(claims)
    if not shown:
        return ["has no worked key"]
    for line in shown:
        text = transcript(line)
        if waiting and fits(waiting[0], text):
            del waiting[0]
        elif is_answer(line):
            due = f"“{waiting[0]}”" if waiting else "nothing more"
            return [f"has “{text}” in its key, where {due} belongs"]
    return [f"lacks “{claim}” in its key" for claim in waiting[:1]]
