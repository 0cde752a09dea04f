"""What a kind of worksheet is, what every fixture has, and how a kind is found by its name."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

from ..formats.course import course_folder
from ..formats.errors import InputError, quoted, suggestion
from .notations import one_line
from .page.tags import Ref
from .questions import Question

KINDS = Path(__file__).with_name("kinds")
UNFINISHED = ".solving"  # in a worksheet's folder, until its solves are stored

Label = Literal["exact", "bounded", "sampled", "heuristic"]
Topic = Literal[
    "Counting", "Ranges", "Solved games", "Sizes and trees", "Strategy", "Tournaments", "Review"
]


@dataclass(frozen=True, kw_only=True)
class Fixture:
    """The keys that every inputs.json may have. Each kind's fixture adds its own."""

    format: Literal[1]
    kind: str
    title: Annotated[str, one_line(80)] | None = None
    summary: Annotated[str, one_line(400)] | None = None
    credit: Annotated[str, one_line(400)] | None = None
    topic: Topic | None = None
    vary: Mapping[str, object] | None = None  # ranges for a class set; one worksheet ignores it


@dataclass(frozen=True)
class WithAttachments:
    """What `compute` returns when its checker needs bulky evidence, such as a certificate."""

    results: object
    attachments: Mapping[str, object]  # records by file name, each written as JSON
    labels: tuple[Label, ...] = ()  # in place of the kind's, where they depend on the fixture


# Given what to tell a person who must wait, it opens a `show(share_done, note)`, which returns
# False to stop the work.
Watch = Callable[[Sequence[str]], AbstractContextManager[Callable[[float, str], bool]]]


def unwatched(notes: Sequence[str]) -> AbstractContextManager[Callable[[float, str], bool]]:
    return nullcontext(lambda share, note: True)


@dataclass(frozen=True)
class Solving:
    """Where a worksheet's slow solves are stored, if anywhere, and whether to run them again."""

    folder: Path | None = None
    again: bool = False
    watch: Watch = unwatched


@dataclass(frozen=True)
class Slow:
    """What `compute` returns when it may need slow solves: the rest of its work."""

    finish: Callable[[Solving], object]


_Fixture = TypeVar("_Fixture", bound=Fixture)


def slow(compute: Callable[[_Fixture, Solving], object]) -> Callable[[_Fixture], Slow]:
    return lambda fixture: Slow(lambda solving: compute(fixture, solving))


@dataclass(frozen=True, kw_only=True)
class Kind(Generic[_Fixture]):
    """A kind of worksheet: the `KIND` of kinds/<name>/sheet.py."""

    title: str  # these three serve where the fixture has none, and hold no digit
    summary: str
    topic: Topic
    fixture: type[_Fixture]
    example: Mapping[str, object]  # what `feltwork new` writes, less `format` and `kind`
    compute: Callable[[_Fixture], object]
    results: type  # the dataclass that `compute` gives, and results.json holds
    pictures: Callable[[Any], Mapping[str, Any]]  # from a Ref to the results, to Pictures by name
    tables: Mapping[str, str]  # for each CSV file, the key of its rows: "results.branches"
    questions: Callable[[Ref], Iterable[Question]] | None = None  # those that can be marked
    layout: Callable[[Ref], Mapping[str, object]] | None = None  # more names for the template
    cover: str = "cover.svg"
    labels: tuple[Label, ...] = ("exact",)
    terms: Mapping[str, str] = field(default_factory=dict)  # fixed words with digits: "3-bet"
    standalone: bool = True  # whether `compute` needs only the standard library, attachments aside
    recorded_as: str | None = None  # the kind that draws and checks it, if that is another


def kind_names() -> list[str]:
    """Ours, and then the course's own."""
    ours = sorted(module.parent.name.replace("_", "-") for module in KINDS.glob("*/sheet.py"))
    return [*ours, *_course_kinds()]


def _course_kinds() -> dict[str, Path]:
    """Each is named by its place, as `kinds/barrels`, so that no kind of ours can clash with it."""
    folder = course_folder("kinds")
    found = sorted(folder.glob("*/sheet.py")) if folder else []
    return {f"kinds/{p.parent.name}": p for p in found if re.fullmatch(r"[\w-]+", p.parent.name)}


def kind_folder(name: str) -> str:
    """The kind's folder in kinds/, here and in the verifier."""
    return name.replace("-", "_")


def find_kind(name: object) -> Kind[Any]:
    if name not in (names := kind_names()):
        hint = suggestion(f"kinds/{name}" if f"kinds/{name}" in names else str(name), names)
        if str(name).startswith("kinds/") and not _course_kinds():
            hint = f"it needs the course that has {name}/sheet.py"
        raise InputError(f"{quoted(name)} is unknown; {hint}", "kind")
    if str(name).startswith("kinds/"):
        from .course_kinds import course_kind

        return course_kind(_course_kinds()[str(name)])
    module = import_module(f"{__package__}.kinds.{kind_folder(str(name))}.sheet")
    kind: Kind[Any] = module.KIND
    return kind
