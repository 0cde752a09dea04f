"""Whether a solve fits in memory, and what to trim if it does not."""

from contextlib import suppress
from pathlib import Path

from ...compiled.machine import IN_BROWSER
from ...formats.errors import InputError
from ...table.state import Street
from .layout import Layout

BROWSER_BYTES = 300_000_000

# Addresses of regrets are 32 bits, in units of 64 bytes; all other addresses in units of 2 or 4.
_MOST_BYTES = 64 << 32
_MOST_WORKING_BYTES = 2 << 32


def free_memory() -> int:
    """The bytes that this process could take now, within its container's limit if it has one."""
    if IN_BROWSER:
        return BROWSER_BYTES
    import psutil

    free = int(psutil.virtual_memory().available)
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            free = min(free, int(Path("/sys/fs/cgroup", name).read_text()))
    return free


def size_text(size: float) -> str:
    """
    >>> size_text(3_140_000_000), size_text(12_600_000)
    ('3.1 GB', '13 MB')
    """
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 1):.0f} MB"


def check_room(layout: Layout, limit: int) -> None:
    """Refuse a hold'em solve that needs more than `limit` bytes."""
    limit = min(limit, _MOST_BYTES)
    if layout.size <= limit and 4 * layout.stored <= _MOST_WORKING_BYTES:
        return
    streets, (oop, ip) = layout.survey.streets, map(len, layout.boards.hands)
    advice = ["Use fewer bet and raise sizes, or a raise_cap under limits."]
    if len(streets) > 1:
        names = [Street(Street.RIVER - index).label for index in reversed(range(len(streets)))]
        counts = ", ".join(f"{s.nodes:,} on the {n}" for s, n in zip(streets, names, strict=True))
        advice = [
            f"The tree's nodes are {counts}, and each river node is stored once for every runout.",
            "So trim river sizes and raises first, then those of earlier streets.",
        ]
    advice.append(f"Memory also falls in step with the ranges, now {oop:,} and {ip:,} combos.")
    if len(streets) > 2:
        advice.append("--runouts 12 deals a sample of the cards, and needs about a fifteenth.")
    raise InputError(
        f"solving this needs about {size_text(layout.size)} of memory, and "
        f"{size_text(limit)} is available. " + " ".join(advice)
    )
