"""Drawing variants from a seed: all different, and with their answers spread evenly."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ...formats.errors import InputError
from ..kind import Solving
from ..questions import Question
from ..record import Record, build_record, every_question, questions_of
from .vary import Json, Space

# Variants are chosen a batch at a time, so that a larger set begins with the smaller one.
BATCH = 10
MOST_REFUSALS_IN_A_ROW = 500


@dataclass(frozen=True)
class Variant:
    index: int  # in its Space
    inputs: Json
    record: Record
    questions: tuple[Question, ...]


class Tally:
    """How often each answer has been the right one, for each question by name."""

    def __init__(self) -> None:
        self.counts: defaultdict[str, Counter[object]] = defaultdict(Counter)

    def add(self, variant: Variant) -> None:
        for question in variant.questions:
            self.counts[question.name].update(_right_answers(question))

    def staleness(self, variant: Variant) -> tuple[int, int]:
        """Lowest for the variant whose answers are rarest. Choices count before numbers."""
        choices = numbers = 0
        for question in variant.questions:
            counts, right = self.counts[question.name], _right_answers(question)
            mean = counts.total() // max(len(counts), 1)
            excess = max(counts[answer] for answer in right) - mean
            if question.form == "number":
                numbers += excess
            else:
                # A choice in which every option is right asks nothing.
                choices += excess if len(right) < len(question.answers) else counts.total() + 1
        return choices, numbers


def _right_answers(question: Question) -> list[object]:
    if question.form == "number":
        return [question.answers[0].value]
    return [place for place, answer in enumerate(question.answers) if answer.right]


def _task(record: Record) -> list[tuple[str, str]]:
    """A hand that is too close to mark is still on the sheet, and still the same task."""
    return [(question.name, question.form) for question in every_question(record)]


class Draw:
    """The variants of a seed, in order. Each is the best of `choosiness` candidates.

    They draw on the solves that `solving` has stored.
    """

    def __init__(
        self, space: Space, seed: int, choosiness: int, solving: Solving | None = None
    ) -> None:
        self.space, self.seed, self.choosiness, self.solving = space, seed, choosiness, solving
        self.last_refusal = ""

    def __iter__(self) -> Iterator[Variant]:
        candidates = self._candidates()
        if self.choosiness == 1:
            yield from candidates
        tally, passed_over = Tally(), []
        while pool := list(islice(candidates, BATCH * self.choosiness)):
            batch: list[Variant] = []
            while pool and len(batch) < BATCH:
                best = min(range(len(pool)), key=lambda place: tally.staleness(pool[place]))
                batch.append(pool.pop(best))
                tally.add(batch[-1])
            passed_over += [variant.index for variant in pool]
            # As chosen, calls and folds would take turns.
            yield from self._in_random_order(batch)
        yield from map(self._variant, passed_over)

    def _candidates(self) -> Iterator[Variant]:
        """Every usable variant once, until the ranges seem to hold no more."""
        seen, refusals = set(), 0
        for index in shuffled(self.space.size, str(self.seed)):
            try:
                variant = self._variant(index)
                if self.space.same_questions and _task(variant.record) != self._own_task:
                    raise InputError("it asks other questions than the fixture does")
                if self.space.same_questions and self._own_task and not variant.questions:
                    raise InputError("all of its hands are too close to mark")
                fingerprint = hashlib.sha256(repr(variant.record.results).encode()).digest()
                if fingerprint in seen:
                    raise InputError("its results are those of another variant")
            except InputError as error:
                self.last_refusal, refusals = str(error), refusals + 1
                if refusals == MOST_REFUSALS_IN_A_ROW:
                    return
                continue
            seen.add(fingerprint)
            refusals = 0
            yield variant

    def _variant(self, index: int) -> Variant:
        inputs = self.space.fixture(index)
        record = build_record(inputs, self.solving)
        return Variant(index, inputs, record, questions_of(record))

    @cached_property
    def _own_task(self) -> list[tuple[str, str]]:
        return _task(build_record(json.loads(self.space.base), self.solving))

    def _in_random_order(self, batch: Sequence[Variant]) -> Iterator[Variant]:
        return (batch[place] for place in shuffled(len(batch), f"{self.seed} {batch[0].index}"))


def shuffled(count: int, seed: str) -> Iterator[int]:
    """Fisher and Yates's shuffle of `range(count)`, which may be far too long to hold.

    It draws from a hash, because `random` does not promise the same shuffle in every Python.

    >>> sorted(shuffled(5, "a")), list(shuffled(5, "a")) == list(shuffled(5, "b"))
    ([0, 1, 2, 3, 4], False)
    """
    moved: dict[int, int] = {}
    for place in range(count):
        noise = hashlib.shake_256(f"{seed} {place}".encode()).digest(count.bit_length() // 8 + 16)
        other = place + int.from_bytes(noise, "big") % (count - place)
        yield moved.get(other, other)
        moved[other] = moved.get(place, place)
