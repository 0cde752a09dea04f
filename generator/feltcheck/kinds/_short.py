"""What the sheets of short problems claim alike: their key is printed from their questions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from string import ascii_lowercase

from ..claims import Asked, Field


def lettered(problems: Field, ask: Callable[[Field], Iterable[Asked]]) -> Iterator[Asked]:
    """`b-price` is the second problem's question on the price."""
    for letter, problem in zip(ascii_lowercase, problems, strict=False):
        for asked in ask(problem):
            yield replace(asked, name=f"{letter}-{asked.name}")


def right_answers(questions: Iterable[Asked]) -> Iterator[str]:
    """A line of the key for each question, which opens with whatever is right."""
    for asked in questions:
        yield " or ".join(answer["label"] for answer in asked.answers if answer["right"]) + ". …"
