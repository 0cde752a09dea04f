"""Check questions.json: it asks, labels and marks each question as the kind's checker does."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ..claims import Asked
from ..reading import read_json
from .markup import read_markup
from .transcript import fits, transcript
from .views import check_markup

QUESTIONS = "questions.json"


def check_questions(
    data: bytes, values: Mapping[str, Any], due: Sequence[Asked], too_close: Sequence[Asked] = ()
) -> list[str]:
    """The faults of a worksheet's questions, and of those that it sets apart as `too_close`."""
    quiz = read_json(QUESTIONS, data, exact=False)
    if quiz["format"] != 1:
        return [f"has format {quiz['format']}, and this verifier reads format 1"]
    apart = _check_list(quiz.get("too_close", []), values, too_close)
    return _check_list(quiz["questions"], values, due) or apart


def _check_list(
    listed: list[dict[str, Any]], values: Mapping[str, Any], due: Sequence[Asked]
) -> list[str]:
    names, expected = [each["name"] for each in listed], [each.name for each in due]
    if names != expected:
        return [f"asks {', '.join(names) or 'nothing'}, but should ask {', '.join(expected)}"]
    return [
        f"in {asked.name} {fault}"
        for question, asked in zip(listed, due, strict=True)
        for fault in _faults(question, asked, values)
    ]


def _faults(question: dict[str, Any], asked: Asked, values: Mapping[str, Any]) -> Iterator[str]:
    answers, due = question["answers"], asked.answers
    texts = [question["prompt"], question["working"]]
    texts += [answer[part] for answer in answers for part in ("label", "feedback")]
    # A mistake's name is plain text. An author's may hold digits, and is then claimed.
    claimed = [answer.get("mistake") for answer in due]
    texts += [answer["mistake"] for answer in answers if answer["mistake"] not in claimed]
    yield from check_markup(read_markup(" ".join(texts).encode()), values, ())
    if not fits(asked.prompt, _read(question["prompt"])):
        yield f"does not ask “{asked.prompt}”"
    yield from _differences(question, asked.head)
    if asked.head["form"] == "number":
        due = due + [_slip(answer["key"], values) for answer in answers[len(due) :]]
        for index, slip in enumerate(due):
            if any(
                abs(slip["value"] - a["value"]) <= 2 * asked.head["tolerance"] for a in due[:index]
            ):
                yield f"cannot tell {slip['key']} from another answer"
    if len(answers) != len(due):
        yield f"has {len(answers)} answers, not {len(due)}"
    for answer, expected in zip(answers, due, strict=False):
        yield from _differences(answer | {"label": _read(answer["label"])}, expected)
        if answer["right"] and (answer["mistake"] or answer["feedback"]):
            yield "calls a right answer a mistake"


def _slip(key: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """A wrong number may be any other of the record."""
    return {
        "label": "{" + key + "}",
        "right": False,
        "key": key,
        "value": Fraction(str(values[key])),
    }


@lru_cache(maxsize=4096)  # the variants of a class set share many texts
def _read(markup: str) -> str:
    return transcript(read_markup(markup.encode()))


def _differences(written: dict[str, Any], expected: dict[str, Any]) -> Iterator[str]:
    for name, value in expected.items():
        if written[name] != (str(value) if isinstance(value, Fraction) else value):
            yield f"gives {name} as {written[name]}, which is {value}"
