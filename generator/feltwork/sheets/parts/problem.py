"""What a type of problem provides, and how several problems become one sheet."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import TYPE_CHECKING

from ..page.tags import Ref, value_of
from ..questions import Question

if TYPE_CHECKING:
    from ..page.pictures.canvas import Picture

# How many questions fit a page of the sheet, a page of the key, and the key's page with a picture.
_ASKED, _ANSWERED, _BESIDE_THE_PICTURE = 10, 14, 10


@dataclass(frozen=True)
class Form:
    """Each function takes the problem's place in the results. The texts are HTML."""

    rule: str  # what the reader needs to know
    story: Callable[[Ref], str]  # the givens
    ask: Callable[[Ref], Iterable[Question]]  # with prompts that follow on from the story
    picture: "Callable[[Ref], Picture]"


@dataclass(frozen=True)
class Laid:
    """A problem as the template prints it."""

    story: str
    questions: tuple[Question, ...]
    opens_sheet_page: bool
    opens_key_page: bool


@dataclass(frozen=True)
class Problems:
    """The parts of a kind whose results hold `problems`, each with a `type` among `forms`."""

    forms: Mapping[str, Form]

    def questions(self, r: Ref) -> Iterator[Question]:
        """`b-price` is the second problem's question on the price."""
        for letter, problem in zip(ascii_lowercase, r.problems, strict=False):
            form = self._form(problem)
            for asked in form.ask(problem):
                prompt = f"{form.story(problem)} {asked.prompt}"
                yield replace(asked, name=f"{letter}-{asked.name}", prompt=prompt)

    def pictures(self, r: Ref) -> "dict[str, Picture]":
        return {"cover.svg": self._form(r.problems[0]).picture(r.problems[0])}

    def layout(self, r: Ref) -> dict[str, object]:
        laid, on_sheet, in_key = [], _ASKED, _BESIDE_THE_PICTURE
        for problem in r.problems:
            asked = tuple(self._form(problem).ask(problem))
            breaks = on_sheet < len(asked), in_key < len(asked)
            on_sheet = (_ASKED if breaks[0] else on_sheet) - len(asked)
            in_key = (_ANSWERED if breaks[1] else in_key) - len(asked)
            laid.append(Laid(self._form(problem).story(problem), asked, *breaks))
        return {"problems": laid, "rules": [*{self._form(p).rule: None for p in r.problems}]}

    def _form(self, problem: Ref) -> Form:
        return self.forms[value_of(problem.type)]
