"""Check a class set's tables for marking against its questions, which are checked."""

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


def check_answers(data: bytes, quizzes: Quizzes, format: int) -> list[str]:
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
                row["choice"] = " or ".join(words(answer["label"]) for answer in right)
            row["prompt"] = words(question["prompt"])
            rows.append(row | ({"points": question["points"]} if format > 1 else {}))
    return check_table(data, rows)


def check_roster(data: bytes, students: Sequence[dict[str, str]]) -> list[str]:
    numbered = enumerate(students, start=1)
    rows = [{"student": each["id"], "name": each["name"], "variant": n} for n, each in numbered]
    return check_table(data, rows)


def check_form(data: bytes, quizzes: Quizzes, students: Sequence[dict[str, str]]) -> list[str]:
    ids = {n: each["id"] for n, each in enumerate(students, start=1)}
    rows = [
        {"student": ids.get(n), "variant": n, "question": question["name"], "answer": None}
        for n, questions in enumerate(quizzes, start=1)
        for question in questions
    ]
    return check_table(data, rows)


def check_moodle_1(data: bytes, quizzes: Quizzes) -> list[str]:
    """In a set of format 1, each question has a category of its own."""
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
    text, prompt = words(element.findtext("questiontext/text", "")), words(question["prompt"])
    return (
        element.get("type") == ("numerical" if question["form"] == "number" else "multichoice")
        and text.startswith(prompt)
        and not has_digit(text.removeprefix(prompt))
        and words(element.findtext("generalfeedback/text", "")) == words(question["working"])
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
            is_same = words(text) == words(answer["label"])
        said = words(found.findtext("feedback/text", "")).removeprefix(answer["mistake"] + ".")
        is_explained = said.strip() == words(answer["feedback"]).strip()
        if not is_same or not is_explained or found.get("fraction") != str(100 * answer["right"]):
            return False
    return True


def words(markup: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", markup))
