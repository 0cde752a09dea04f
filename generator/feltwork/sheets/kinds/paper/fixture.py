"""The fixture of a paper: its parts, each a worksheet or a pool of them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Annotated

from ....formats.errors import InputError
from ....formats.records import Parsed
from ....formats.schema import Defined
from ...kind import Fixture
from ...notations import one_line

MAX_PARTS = 30
MAX_POOL = 50
MAX_POINTS = 100
MAX_LINES = 12
MAX_VERSIONS = 5_000


def _between(least: int, most: int) -> Parsed:
    def read(count: int) -> int:
        if not least <= count <= most:
            raise InputError(f"must be from {least} to {most:,}")
        return count

    return Parsed(read, int, int)


Points = Annotated[int, _between(1, MAX_POINTS)]
Written = Annotated[Mapping[str, object], Defined("fixture"), Parsed(dict, dict, dict[str, object])]


@dataclass(frozen=True, kw_only=True)
class Member:
    """A worksheet, and what a paper asks of it."""

    worksheet: str | Written | None = None  # the name of its folder, or its fixture
    title: Annotated[str, one_line(80)] | None = None  # the part's heading
    ask: tuple[str, ...] | Mapping[str, Points] | None = None  # its questions; by default, all
    points: Points | None = None  # for each question, where "ask" gives none; by default 1
    versions: Annotated[int, _between(1, MAX_VERSIONS)] | None = None  # the most in a class set


@dataclass(frozen=True, kw_only=True)
class Entry(Member):
    """One worksheet, or a pool of them. A pool's other keys serve any member that lacks them."""

    pool: tuple[Member, ...] | None = None
    draw: Annotated[int, _between(1, MAX_PARTS)] = 1  # how many of the pool each student gets

    def __post_init__(self) -> None:
        if (self.worksheet is None) == (self.pool is None):
            raise InputError('give either a "worksheet" or a "pool"')
        if self.pool is not None and not 1 <= len(self.pool) <= MAX_POOL:
            raise InputError(f"must hold 1 to {MAX_POOL} worksheets", "pool")
        if self.draw > len(self.members):
            raise InputError(f"is more than the {len(self.members)} to draw from", "draw")

    @property
    def members(self) -> list[Member]:
        shared = Member(**{field.name: getattr(self, field.name) for field in fields(Member)})
        own = ({k: v for k, v in vars(m).items() if v is not None} for m in self.pool or [Member()])
        return [replace(shared, **keys) for keys in own]


@dataclass(frozen=True, kw_only=True)
class PaperFixture(Fixture):
    parts: tuple[Entry, ...]
    instructions: Annotated[str, one_line(1000)] | None = None  # printed under the title
    methods: bool = True  # false leaves out each worksheet's box of formulas and hints
    lines: Annotated[int, _between(0, MAX_LINES)] = 1  # ruled for working, under each number

    def __post_init__(self) -> None:
        if not 1 <= sum(entry.draw for entry in self.parts) <= MAX_PARTS:
            raise InputError(f"must give 1 to {MAX_PARTS} parts", "parts")
        if self.vary:
            raise InputError("belongs in each part's worksheet, not in the paper", "vary")
