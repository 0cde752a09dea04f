"""From a worksheet's fixture to the folder of its class set."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ...formats.atomic import locked
from ...formats.errors import InputError, located
from ...formats.records import json_text, load
from ...formats.text import read_bytes, read_json
from ..folder.rebuild import warnings_of
from ..folder.staging import INPUTS, LOCK, STAGING, edited_words, finish_interrupted, put
from ..kind import Solving
from ..kinds.paper.sources import PAPER
from ..record import build_record
from .defaults import default_ranges
from .drawing import BATCH, Draw, Tally, Variant
from .files import HEADER, Collection, Header
from .papers import Papers
from .roster import Student
from .vary import read_space

CLASS_SETS = "class-sets"
MOST_VARIANTS = 5_000
MOST_BYTES = 400_000_000
CANDIDATES_FOR_EACH = 8
GUESSABLE_PERCENT = 70


@dataclass(frozen=True)
class Guessable:
    """A question in which one answer is right too often."""

    question: str
    percent: int


@dataclass(frozen=True)
class Outcome:
    """What generating a class set did."""

    folder: str
    variants: int
    seed: int
    written: tuple[str, ...]
    default_ranges: bool
    guessable: tuple[Guessable, ...]
    edited: tuple[str, ...]
    warnings: tuple[str, ...]
    students: int
    different: int  # fewer than the variants only for a paper, whose parts may run out

    def text(self) -> str:
        """The outcome as a person reads it."""
        state = "written" if self.written else "up to date"
        lines = [f"{self.folder}: {self.variants:,} variant{'s' * (self.variants > 1)}, {state}"]
        if self.students:
            lines.append(f"{self.students:,} of them are named; roster.csv says who has which")
        if self.different < self.variants:
            lines.append(
                f'only {self.different:,} differ; give the parts more "versions" or ranges'
            )
        if self.default_ranges:
            lines.append('a fixture has no "vary"; the ranges used are in the set\'s inputs.json')
        lines += [
            f"{each.question} has the same answer in {each.percent}% of them; widen its ranges"
            for each in self.guessable
        ]
        lines += edited_words(self.edited)
        lines += [f"warning: {warning}" for warning in self.warnings]
        return "\n  ".join(lines)


def generate_class_set(
    source: Path,
    count: int | None,
    seed: int,
    out: Path | None = None,
    report: Callable[[float, str], None] | None = None,
    students: Sequence[Student] = (),
) -> Outcome:
    """Write `count` variants of the fixture in `source`. Nothing is written unless all are made.

    By default there is one for each student. A set that is made again from itself keeps its own.
    """
    if not students and (source / HEADER).is_file():
        with located(file=source / HEADER):
            students = load(Header, read_json(source / HEADER)).students
    count = len(students) if count is None else count
    if not 1 <= count <= MOST_VARIANTS:
        raise InputError(f"must be from 1 to {MOST_VARIANTS:,}", "variants")
    if count < len(students):
        raise InputError(f"must be at least {len(students):,}, one for each student", "variants")
    if out is None:
        out = (
            source if is_class_set(source) else Path(CLASS_SETS, f"{source.resolve().name}-{seed}")
        )
    _require_own(out)
    with located(file=source / INPUTS):
        # Decimals become text, in which they stay exact.
        given = json.loads(json.dumps(read_json(source / INPUTS), default=str))
        record = build_record(given, Solving(source))
        warnings = warnings_of(read_bytes(source / INPUTS))
        variants: Iterable[Variant]
        if record.kind == PAPER:
            variants = papers = Papers(given, record, Solving(source), seed)
            fixture, by_default = papers.fixture, papers.has_default_ranges
        else:
            fixture = given | {"vary": given.get("vary") or default_ranges(given, record)}
            # A solve costs too much to be thrown away.
            choosiness = CANDIDATES_FOR_EACH if record.labels == ("exact",) else 1
            draw = Draw(read_space(fixture), seed, choosiness, Solving(source))
            variants = _enough(draw, count)
            by_default = not given.get("vary")
        collection, tally = _collect(variants, count, students, report)
    files = collection.files(record, seed) | {INPUTS: json_text(fixture).encode()}
    try:
        out.mkdir(parents=True, exist_ok=True)
        with locked(out / LOCK):
            edited = finish_interrupted(out)
            done = put(out, files, {})
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(out)) from None
    remarks = by_default, _guessable(tally), edited + done.edited, warnings
    return Outcome(
        str(out), count, seed, done.written, *remarks, len(students), collection.different
    )


def is_class_set(folder: Path) -> bool:
    return (folder / HEADER).is_file() or (folder / STAGING / HEADER).is_file()


def _require_own(out: Path) -> None:
    if out.is_file() or (any(out.glob("[!.]*")) and not is_class_set(out)):
        raise InputError("holds something other than a class set; choose another", file=str(out))


def _enough(draw: Draw, count: int) -> Iterator[Variant]:
    """Its variants, and then the reason why there are no more."""
    if draw.space.size < count:
        cause = f"allows only {draw.space.size:,} of the {count:,} variants"
        raise InputError(f"{cause}; give more keys wider ranges, or smaller steps", "vary")
    made = 0
    for variant in draw:
        made += 1
        yield variant
    cause = f"gave only {made:,} of the {count:,} variants"
    raise InputError(f"{cause}. The last that could not be used: {draw.last_refusal}", "vary")


def _collect(
    variants: Iterable[Variant],
    count: int,
    students: Sequence[Student],
    report: Callable[[float, str], None] | None,
) -> tuple[Collection, Tally]:
    collection, tally = Collection(students), Tally()
    for variant in islice(variants, count):
        collection.add(variant)
        tally.add(variant)
        if (expected := collection.expected_size(count)) > MOST_BYTES:
            cause = f"would take about {expected // 10**6:,} MB, over the {MOST_BYTES // 10**6} MB"
            raise InputError(f"{count:,} variants {cause} that a set may; ask for fewer")
        if report:
            report(len(collection) / count, f"{len(collection):,} of {count:,}")
    return collection, tally


def _guessable(tally: Tally) -> tuple[Guessable, ...]:
    found = [
        Guessable(name, 100 * max(counts.values()) // counts.total())
        for name, counts in tally.counts.items()
        if counts.total() >= BATCH
    ]
    return tuple(each for each in found if each.percent > GUESSABLE_PERCENT)
