"""Lists in a JSON file that are valid, and yet may not say what their writer meant."""

import re

from ..errors import quoted
from .amounts import regrouped

_LIST = re.compile(r'"(\w+)"\s*:\s*\[([^\[\]{}]*)\]')
_GROUPED = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?![\d])")
_POINTED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,]*\d)")
_AMOUNTS = ("stacks", "payouts", "others", "blinds")


def doubts(json_text: str) -> list[str]:
    """A warning for each list in which a comma or a point may have been meant to group thousands.

    >>> doubts('{"stacks": [52,500, 31,250], "bets": [50,100,200]}')
    ['stacks: 52,500 is read as two numbers, 52 and 500; if it is one, write 52500']
    """
    found = []
    for key, items in _LIST.findall(json_text):
        bare = re.sub(r'"[^"]*"', '""', items).strip()
        is_spaced = re.search(r",\s", bare) or regrouped(bare.split(","))
        if is_spaced and (grouped := _GROUPED.search(bare)):
            head, tail = grouped[0].split(",")[:2]
            whole = grouped[0] if re.search(r",\s", bare) else f"{head},{tail}"
            parts = whole.split(",")
            found.append(
                f"{key}: {whole} is read as {'two' if len(parts) == 2 else len(parts)} numbers, "
                f"{' and '.join(parts)}; if it is one, write {''.join(parts)}"
            )
        elif key in _AMOUNTS and (pointed := _POINTED.search(items.replace(",", " , "))):
            found.append(
                f"{key}: {quoted(pointed[0])} is read with a decimal point; "
                f"if the point groups thousands, write {pointed[0].replace('.', '')}"
            )
    return found
