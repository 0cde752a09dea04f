"""Check questions.json: every answer is a value of the record, and is marked as that implies."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from ..reading import read_json
from .markup import read_markup
from .views import check_markup

QUESTIONS = "questions.json"


def check_questions(data: bytes, values: Mapping[str, Any]) -> list[str]:
    """The faults of a worksheet's questions."""
    quiz = read_json(QUESTIONS, data, exact=False)
    if quiz["format"] != 1:
        return [f"has format {quiz['format']}, and this verifier reads format 1"]
    names = [question["name"] for question in quiz["questions"]]
    problems = [f"asks {name} twice" for name in sorted(set(names)) if names.count(name) > 1]
    for question in quiz["questions"]:
        texts = [question["name"], question["prompt"], question["working"]]
        texts += [a[part] for a in question["answers"] for part in ("label", "mistake", "feedback")]
        faults = check_markup(" ".join(texts).encode(), values, ())
        faults += {"number": _number, "decision": _decision, "pick": _pick}[question["form"]](
            question, values
        )
        if not any(answer["right"] for answer in question["answers"]):
            faults.append("has no right answer")
        problems += [f"in {question['name']} {fault}" for fault in faults]
    return problems


def _held(key: str | None, values: Mapping[str, Any]) -> Fraction:
    return Fraction(0) if key is None else Fraction(str(values[key]))


def _differences(written: dict[str, Any], **expected: object) -> Iterator[str]:
    for name, value in expected.items():
        if written[name] != (str(value) if isinstance(value, Fraction) else value):
            yield f"gives {name} as {written[name]}, which is {value}"


def _number(question: dict[str, Any], values: Mapping[str, Any]) -> Iterator[str]:
    numbers = [_held(answer["key"], values) for answer in question["answers"]]
    by_size = "0.01" if abs(numbers[0]) < 2 else "0.05" if abs(numbers[0]) < 100 else "0.5"
    tolerance = Fraction({"count": "0", "share": "0.005"}.get(question["unit"], by_size))
    yield from _differences(question, tolerance=tolerance)
    for index, (answer, number) in enumerate(zip(question["answers"], numbers, strict=True)):
        yield from _differences(answer, value=number, right=index == 0)
        shown = {e.attributes.get("data-key") for e in read_markup(answer["label"].encode()).walk()}
        if shown != {None, answer["key"]}:
            yield f"labels {answer['key']} with another value"
        if any(abs(number - earlier) <= 2 * tolerance for earlier in numbers[:index]):
            yield f"cannot tell {answer['key']} from another answer"


def _decision(question: dict[str, Any], values: Mapping[str, Any]) -> Iterator[str]:
    error = _held(question["tolerance_key"], values)
    yield from _differences(question, tolerance=error)
    best = max(_held(answer["key"], values) for answer in question["answers"])
    for answer in question["answers"]:
        ev = _held(answer["key"], values)
        yield from _differences(answer, value=ev, loss=best - ev, right=ev + error >= best)


def _pick(question: dict[str, Any], values: Mapping[str, Any]) -> Iterator[str]:
    yield from _differences(question, tolerance=Fraction(0))
    for answer in question["answers"]:
        yield from _differences(answer, right=answer["stands_for"] == str(values[answer["key"]]))
