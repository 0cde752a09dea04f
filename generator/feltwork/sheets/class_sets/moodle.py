"""Problems as Moodle XML: https://docs.moodle.org/en/Moodle_XML_format.

Each version of a problem is one question with embedded answers (a cloze). A category holds the
versions, and a quiz draws one at random for each student.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from html import escape

from ..prompts import as_asked
from ..questions import Answer, Question
from .problems import Problem, cause, decimal, problem_html, words, workings_html


def moodle_xml(name: str, categories: Mapping[str, Iterable[str]]) -> str:
    """`categories` holds the `question_xml` of each version, under the problem's name."""
    parts = ['<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n']
    for category, questions in categories.items():
        path = "/".join(step.replace("/", "//") for step in ("$course$", "top", name, category))
        parts.append(f'<question type="category">{_plain("category", path)}</question>\n')
        parts += questions
    return "".join([*parts, "</quiz>\n"])


def question_xml(problem: Problem, variant: int) -> str:
    def gap(place: int, question: Question) -> str:
        form = "NUMERICAL" if question.form == "number" else "MULTICHOICE_V"
        options = "~".join(_option(question, answer) for answer in question.answers)
        return f"{{{problem.points[place]}:{form}:{options}}}"

    lines = [
        '<question type="cloze">',
        _plain("name", f"{problem.name}, variant {variant}"),
        _html("questiontext", problem_html(problem, gap)),
        _html("generalfeedback", workings_html(problem)),
    ]
    return "\n  ".join(lines) + "\n</question>\n"


def _option(question: Question, answer: Answer) -> str:
    text = words(answer.label)
    if question.form == "number":
        value, tolerance = answer.value or Fraction(0), question.tolerance
        text = f"{decimal(as_asked(value, question))}:{decimal(as_asked(tolerance, question))}"
    option = f"%{100 * answer.right}%{text}" + (f"#{why}" if (why := cause(answer)) else "")
    # Moodle decodes the entities of a gap once before it shows the HTML.
    return option.replace("&", "&amp;")


def _plain(tag: str, text: str) -> str:
    return f"<{tag}><text>{escape(text, quote=False)}</text></{tag}>"


def _html(tag: str, markup: str) -> str:
    """`words` has left no bracket that could end the CDATA."""
    return f'<{tag} format="html"><text><![CDATA[{markup}]]></text></{tag}>'
