"""Lists in a JSON file that are valid, and yet may not say what their writer meant."""

import re
from collections.abc import Iterator

from ..errors import quoted
from .amounts import regrouped

_LIST = re.compile(r'"(\w+)"\s*:\s*\[([^\[\]{}]*)\]')
_GROUPED = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:,\d{3})+(?![\d])")
_POINTED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,]*\d)")
_AMOUNTS = ("stacks", "payouts", "others", "blinds", "bounties")
_SIZES = re.compile(r"^(bets|recorded|substitutes)$|\.(ip|oop|seats)(?![a-z])")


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


def pot_shares(value: object, key: str = "") -> Iterator[str]:
    """A warning for each size that is a bare fraction, which results of format 1 took as an amount.

    >>> list(pot_shares({"pot": "1/2", "bets": ["1/2", "75/2", 5]}))
    ['bets: "1/2" is taken as a share of the pot; write "1/2 pot" to say so, or "1/2bb" if not']
    """
    if isinstance(value, dict):
        for name, part in value.items():
            yield from pot_shares(part, f"{key}.{name}".lstrip("."))
    elif isinstance(value, list):
        for part in value:
            yield from pot_shares(part, key)
    elif isinstance(value, str) and _SIZES.search(key) and ".behind." not in key:
        size = re.fullmatch("([0-9]{1,99})/([0-9]{1,99})", value.strip())
        if size and int(size[1]) < int(size[2]):
            yield (
                f'{key}: "{size[0]}" is taken as a share of the pot; '
                f'write "{size[0]} pot" to say so, or "{size[0]}bb" if not'
            )
