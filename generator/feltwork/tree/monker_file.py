"""The bytes of a MonkerSolver `.tree` file: a header, then action codes with no amounts.

The layout is inferred from real files and public readers; the manual says which field rests on
which. It is big-endian, with no padding and no checksum.
"""

import struct
from dataclasses import dataclass
from typing import TypeAlias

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
MAX_DEPTH = 200

Branches: TypeAlias = "tuple[tuple[int, Branches], ...]"
"""A node: each action's code, with the node that it leads to."""


@dataclass(frozen=True)
class Header:
    """The table, in Monker's units and seat order: the button, then the blinds, then the rest."""

    first_to_act: int
    street: int
    blinds: tuple[int, ...]
    dead_money: int
    stacks: tuple[int, ...]


@dataclass(frozen=True)
class MonkerFile:
    header: Header
    root: Branches
    has_ranges: bool = False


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


def read_monker(data: bytes, max_nodes: int) -> MonkerFile:
    """Read a file of either known signature, to its last byte."""
    reader = _Reader(data, max_nodes)
    signature = int.from_bytes(data[:8], "big")
    if signature not in (SIGNATURE, LATER_SIGNATURE):
        raise InputError(_why_foreign(data))
    reader.take(8, "the signature")
    later = signature == LATER_SIGNATURE
    header = _header(reader, later)
    root = reader.node(depth=0)
    if later and reader.ints(2, "the end of the tree") != (0, 0):
        raise InputError("holds settings after its tree whose layout is not known")
    has_ranges = reader.take(1, "the last byte") != NO_RANGES
    if not has_ranges and reader.offset < len(data):
        raise InputError(f"has {len(data) - reader.offset:,} stray bytes after its tree")
    return MonkerFile(header, root, has_ranges)


def _why_foreign(data: bytes) -> str:
    if len(data) < 8 and SIGNATURE.to_bytes(8, "big").startswith(data):
        return f"is cut short: it ends at byte {len(data)}, in the signature"
    if data.startswith(b"PK"):
        return "is a ZIP archive, as a solved .mkr is: save the tree alone as a .tree file"
    return (
        "is not a MonkerSolver tree of a known version: "
        f"it does not begin with the signature {SIGNATURE} or {LATER_SIGNATURE}"
    )


def _header(reader: "_Reader", later: bool) -> Header:
    reader.ints(3 if later else 1, "the header")
    (players,) = reader.ints(1, "the number of players")
    if not 2 <= players <= 10:
        raise InputError(f"says that it has {players} players; a table seats 2 to 10")
    if later and reader.ints(1, "the number of seat names") != (0,):
        raise InputError("names its seats, and the layout of those names is not known")
    first_to_act, street = reader.ints(2, "the header")
    if not 0 <= first_to_act < players or not 0 <= street <= 3:
        raise InputError(f"starts with seat {first_to_act} on street {street}, which cannot be")
    blinds = reader.ints(players if street == 0 else 0, "the blinds")
    dead_money, *stacks = reader.ints(1 + players, "the stacks")
    if min(stacks) <= 0 or min((dead_money, *blinds)) < 0:
        raise InputError("holds an empty stack or a negative amount")
    return Header(first_to_act, street, blinds, dead_money, tuple(stacks))


class _Reader:
    def __init__(self, data: bytes, max_nodes: int) -> None:
        self.data = data
        self.offset = 0
        self.max_nodes = max_nodes
        self.nodes = 0

    def take(self, size: int, what: str) -> bytes:
        start, self.offset = self.offset, self.offset + size
        if self.offset > len(self.data):
            raise InputError(f"is cut short: it ends at byte {len(self.data):,}, in {what}")
        return self.data[start : self.offset]

    def ints(self, count: int, what: str) -> tuple[int, ...]:
        return struct.unpack(f">{count}i", self.take(4 * count, what))

    def word(self) -> int:
        return int.from_bytes(self.take(2, "the tree"), "big")

    def node(self, depth: int) -> Branches:
        self.nodes += 1
        if self.nodes > self.max_nodes:
            raise InputError(
                f"has about {len(self.data) // 4:,} nodes, and at most {self.max_nodes:,} can be "
                "imported: save it with fewer sizes or streets"
            )
        if depth > MAX_DEPTH:
            raise InputError(f"is damaged: a line runs on for more than {MAX_DEPTH} actions")
        return tuple((self.word(), self.node(depth + 1)) for _ in range(self.word()))
