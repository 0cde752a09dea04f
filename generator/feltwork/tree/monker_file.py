"""The bytes of a MonkerSolver `.tree` file: a header, then action codes with no amounts.

The layout is inferred from real files and public readers; the manual says which field rests on
which. It is big-endian, with no padding and no checksum.
"""

import struct
from dataclasses import dataclass

from ..formats.errors import InputError

SIGNATURE = 33487
LATER_SIGNATURE = 33490

CHIP = 1000
BIG_BLIND = 2 * CHIP
MAX_UNITS = 2**31 - 1

FOLD, CALL, POT, ALL_IN, MIN_RAISE = 0, 1, 2, 3, 5
BY_CHIPS, MAX_CHIPS = 11, 10
BY_PERCENT, MAX_PERCENT = 40000, 2**16 - 1 - 40000

NO_RANGES = b"\0"


@dataclass(frozen=True)
class Header:
    """The table, in Monker's units and seat order: the button, then the blinds, then the rest."""

    first_to_act: int
    street: int
    blinds: tuple[int, ...]
    dead_money: int
    stacks: tuple[int, ...]


def word(number: int) -> bytes:
    """A count of children, or an action code."""
    return number.to_bytes(2, "big")


def header_bytes(header: Header) -> bytes:
    fields = (
        1,
        len(header.stacks),
        header.first_to_act,
        header.street,
        *header.blinds,
        header.dead_money,
        *header.stacks,
    )
    return struct.pack(f">q{len(fields)}i", SIGNATURE, *fields)


class Reader:
    """A file of either known signature, read from front to back.

    After the header comes the root. A node is a `word` that counts its children, then for each
    child a `word` with its code, and that child's node.
    """

    def __init__(self, data: bytes) -> None:
        signature = int.from_bytes(data[:8], "big")
        if len(data) < 8 or signature not in (SIGNATURE, LATER_SIGNATURE):
            raise InputError(_why_foreign(data))
        self._data, self._offset = data, 8
        self._later = signature == LATER_SIGNATURE
        self.header = self._header()

    def word(self) -> int:
        return int.from_bytes(self._take(2, "the tree"), "big")

    def skip(self, children: int) -> None:
        """Pass over the rest of a node whose count has been read."""
        data, offset = self._data, self._offset
        while children and offset + 4 <= len(data):
            children += (data[offset + 2] << 8) + data[offset + 3] - 1
            offset += 4
        self._offset = offset
        self._take(4 * children, "the tree")

    def finish(self) -> bool:
        """Read what follows the tree, and tell whether ranges come after it."""
        if self._later and self._ints(2, "the end of the tree") != (0, 0):
            raise InputError("holds settings after its tree whose layout is not known")
        has_ranges = self._take(1, "the last byte") != NO_RANGES
        if not has_ranges and self._offset < len(self._data):
            raise InputError(f"has {len(self._data) - self._offset:,} stray bytes after its tree")
        return has_ranges

    def _header(self) -> Header:
        self._ints(3 if self._later else 1, "the header")
        (players,) = self._ints(1, "the number of players")
        if not 2 <= players <= 10:
            raise InputError(f"says that it has {players} players; a table seats 2 to 10")
        if self._later and self._ints(1, "the number of seat names") != (0,):
            raise InputError("names its seats, and the layout of those names is not known")
        first, street = self._ints(2, "the header")
        if not 0 <= first < players or not 0 <= street <= 3:
            raise InputError(f"starts with seat {first} on street {street}, which cannot be")
        blinds = self._ints(players if street == 0 else 0, "the blinds")
        dead_money, *stacks = self._ints(1 + players, "the stacks")
        if min(stacks) <= 0 or min((dead_money, *blinds)) < 0:
            raise InputError("holds an empty stack or a negative amount")
        return Header(first, street, blinds, dead_money, tuple(stacks))

    def _ints(self, count: int, what: str) -> tuple[int, ...]:
        return struct.unpack(f">{count}i", self._take(4 * count, what))

    def _take(self, size: int, what: str) -> bytes:
        start, self._offset = self._offset, self._offset + size
        if self._offset > len(self._data):
            raise InputError(f"is cut short: it ends at byte {len(self._data):,}, in {what}")
        return self._data[start : self._offset]


def _why_foreign(data: bytes) -> str:
    if len(data) < 8 and SIGNATURE.to_bytes(8, "big").startswith(data):
        return f"is cut short: it ends at byte {len(data)}, in the signature"
    if data.startswith(b"PK"):
        return "is a ZIP archive, as a solved .mkr is: save the tree alone as a .tree file"
    return (
        "is not a MonkerSolver tree of a known version: "
        f"it does not begin with the signature {SIGNATURE} or {LATER_SIGNATURE}"
    )
