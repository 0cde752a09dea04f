"""Check a class set's answers.csv and moodle.xml against its questions, which are checked."""

import re
from collections.abc import Sequence
from fractions import Fraction
from html import unescape
from typing import Any
from xml.etree import ElementTree

from ..reading import has_digit
from .views import check_table

Quizzes = Sequence[Sequence[dict[str, Any]]]  # the questions of each variant
ROUNDING = Fraction(1, 2_000_000)


def check_answers(data: bytes, quizzes: Quizzes) -> list[str]:
    rows = []
    for variant, questions in enumerate(quizzes, start=1):
        for question in questions:
            right = [answer for answer in question["answers"] if answer["right"]]
            row = {"variant": variant, "question": question["name"]}
            row |= dict.fromkeys(("choice", "number", "tolerance", "unit"))
            if question["form"] == "number":
                row |= {"number": right[0]["value"]}
                row |= {"tolerance": question["tolerance"], "unit": question["unit"]}
            else:
                row["choice"] = " or ".join(_words(answer["label"]) for answer in right)
            rows.append(row | {"prompt": _words(question["prompt"])})
    return check_table(data, rows)


def check_moodle(data: bytes, quizzes: Quizzes) -> list[str]:
    waiting = {
        f"{question['name']}, variant {variant}": question
        for variant, questions in enumerate(quizzes, start=1)
        for question in questions
    }
    problems, category = [], ""
    for element in ElementTree.fromstring(data):
        name = element.findtext("name/text", "")
        if element.get("type") == "category":
            category = element.findtext("category/text", "")
        elif (question := waiting.pop(name, None)) is None:
            problems.append(f"asks {name}, which is extra")
        elif not category.endswith("/" + question["name"].replace("/", "//")):
            problems.append(f"has {name} in another question's category")
        elif not _is_asked(element, question) or not _is_marked(element, question):
            problems.append(f"does not ask or mark {name} as variants.jsonl does")
    return problems + [f"lacks {name}" for name in waiting]


def _is_asked(element: ElementTree.Element, question: dict[str, Any]) -> bool:
    text, prompt = _words(element.findtext("questiontext/text", "")), _words(question["prompt"])
    return (
        element.get("type") == ("numerical" if question["form"] == "number" else "multichoice")
        and text.startswith(prompt)
        and not has_digit(text.removeprefix(prompt))
        and _words(element.findtext("generalfeedback/text", "")) == _words(question["working"])
        and element.findtext("defaultgrade") == element.findtext(".//multiplier", "1") == "1"
    )


def _is_marked(element: ElementTree.Element, question: dict[str, Any]) -> bool:
    scale = 100 if question["unit"] == "share" else 1
    for found, answer in zip(element.findall("answer"), question["answers"], strict=True):
        text = found.findtext("text", "")
        if question["form"] == "number":
            is_same = abs(Fraction(text) - scale * Fraction(answer["value"])) <= ROUNDING
            tolerance = Fraction(found.findtext("tolerance", "0"))
            is_same = is_same and tolerance == scale * Fraction(question["tolerance"])
        else:
            is_same = _words(text) == _words(answer["label"])
        said = _words(found.findtext("feedback/text", "")).removeprefix(answer["mistake"] + ".")
        is_explained = said.strip() == _words(answer["feedback"]).strip()
        if not is_same or not is_explained or found.get("fraction") != str(100 * answer["right"]):
            return False
    return True


def _words(markup: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", markup))
