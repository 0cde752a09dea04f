"""The variants of a paper: versions of each of its worksheets, dealt round the class."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from ...formats.errors import InputError, located
from ...formats.records import load
from ..folder.staging import SOLVES
from ..kind import Solving
from ..kinds.paper.fixture import Entry, PaperFixture
from ..kinds.paper.record import assemble
from ..kinds.paper.sources import Sheet, Source, read_pools
from ..record import Record, questions_of
from .defaults import default_ranges
from .drawing import MOST_REFUSALS_IN_A_ROW, Draw, Variant, shuffled
from .vary import Json, read_space

# Primes, which `Versions` deals best. A solve takes far longer to make and check than a sum.
EXACT_VERSIONS, SOLVED_VERSIONS = 47, 11
CANDIDATES_FOR_EACH = 5


class Versions:
    """One worksheet's versions. When they run out they are dealt again.

    Each round starts `place` further on. So two students who share a version of one part have
    different versions of the others.
    """

    def __init__(self, source: Source, seed: int, place: int, is_alone: bool) -> None:
        record, own_ranges = source.sheet.record, source.inputs.get("vary")
        is_exact = record.labels == ("exact",)
        usual = SOLVED_VERSIONS if not is_exact else None if is_alone else EXACT_VERSIONS
        # Each version would carry the flop's solves, and have them checked again.
        self.most = source.member.versions or (1 if SOLVES in record.attachments else usual)
        self.vary: Json = (
            {} if self.most == 1 else own_ranges or default_ranges(source.inputs, record)
        )
        self.has_default_ranges = bool(self.vary and not own_ranges)
        self._source, self._seed, self._place = source, seed * 10_000 + place, place
        self._made: list[Source] = []
        self._dealt = self._deal(CANDIDATES_FOR_EACH if is_exact else 1)

    def __next__(self) -> Source:
        with located(f"{self._source.address}.worksheet"):
            return next(self._dealt)

    @property
    def written(self) -> Json:
        """As the set's inputs.json holds it: whole, and with its ranges."""
        own = _member(self._source) | ({"versions": self.most} if self.most else {})
        return own | {"worksheet": self._source.inputs | {"vary": self.vary}}

    def _deal(self, choosiness: int) -> Iterator[Source]:
        for version in self._fresh(choosiness):
            self._made.append(version)
            yield version
            if len(self._made) == self.most:
                break
        for round_ in count(1):
            start = round_ * self._place % len(self._made)
            yield from self._made[start:] + self._made[:start]

    def _fresh(self, choosiness: int) -> Iterator[Source]:
        """Those that ask every question that the paper does."""
        source = self._source
        if not self.vary:
            yield replace(source, inputs={k: v for k, v in source.inputs.items() if k != "vary"})
            return
        draw = Draw(
            read_space(source.inputs | {"vary": self.vary}), self._seed, choosiness, source.solving
        )
        misses, cause = 0, ""
        for variant in draw:
            sheet = Sheet.of(variant.record)
            if lacking := source.points.keys() - sheet.questions.keys():
                misses, cause = misses + 1, f"it does not ask {min(lacking)}"
                if misses == MOST_REFUSALS_IN_A_ROW:
                    break
            else:
                misses = 0
                yield replace(source, inputs=variant.inputs, sheet=sheet)
        if not self._made:
            cause = (
                f"gave no version. The last that could not be used: {cause or draw.last_refusal}"
            )
            raise InputError(f'{cause}. Change the ranges, or give the part "versions": 1', "vary")


class Papers:
    """The papers of a seed, in order and without end."""

    def __init__(self, given: Json, record: Record, solving: Solving, seed: int) -> None:
        self._given = {key: value for key, value in given.items() if key != "$schema"}
        self._record, self._seed = record, seed
        self._fixture = fixture = load(PaperFixture, self._given)
        places, is_alone = count(), sum(entry.draw for entry in fixture.parts) == 1
        self._pools = [
            [Versions(source, seed, next(places), is_alone) for source in pool]
            for pool in read_pools(fixture, solving)
        ]

    @property
    def has_default_ranges(self) -> bool:
        return any(versions.has_default_ranges for pool in self._pools for versions in pool)

    @property
    def fixture(self) -> Json:
        """The paper with every worksheet written in, so that the set stands alone."""
        return self._with([[versions.written for versions in pool] for pool in self._pools])

    def __iter__(self) -> Iterator[Variant]:
        for student in count():
            drawn = [
                [next(pool[at]) for at in _turn(entry, student, f"{self._seed} {index}")]
                for index, (entry, pool) in enumerate(
                    zip(self._fixture.parts, self._pools, strict=True)
                )
            ]
            paper = assemble(self._fixture, drawn)
            record = replace(self._record, **vars(paper))
            inputs = self._with([list(map(_member, sources)) for sources in drawn])
            yield Variant(student, inputs, record, questions_of(record))

    def _with(self, pools: Sequence[Sequence[Json]]) -> Json:
        entries = zip(self._fixture.parts, pools, strict=True)
        parts = [{"pool": pool, "draw": e.draw} if e.pool else pool[0] for e, pool in entries]
        return self._given | {"parts": parts}


def _member(source: Source) -> Json:
    title = {"title": source.member.title} if source.member.title else {}
    return {"worksheet": source.inputs, **title, "ask": dict(source.points)}


def _turn(entry: Entry, student: int, seed: str) -> list[int]:
    """Which of a pool a student gets. In a pool of n, each is met equally often by n students."""
    size = len(entry.members)
    order = list(shuffled(size, f"{seed} pool {student // size}"))
    return [order[(student + step) % size] for step in range(entry.draw)]
