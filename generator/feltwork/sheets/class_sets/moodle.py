"""Questions as Moodle XML: https://docs.moodle.org/en/Moodle_XML_format.

Each question of the worksheet becomes a category that holds all of its variants, from which a
quiz draws one at random for each student.
"""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from html import escape

from ...formats.numbers import trimmed_text
from ..questions import Answer, Question

# Moodle reads "1/4" as 1, so a share is asked for in one notation.
_AS_A_PERCENTAGE = "<p><em>Give a percentage, not a fraction or odds.</em></p>"
_AS_A_DECIMAL = "<p><em>Give a number, not a fraction.</em></p>"


def moodle_xml(name: str, categories: Mapping[str, Iterable[str]]) -> str:
    """`categories` holds the `question_xml` of each variant, under the question's name."""
    parts = ['<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n']
    for category, questions in categories.items():
        path = "/".join(step.replace("/", "//") for step in ("$course$", "top", name, category))
        parts.append(f'<question type="category">{_plain("category", path)}</question>\n')
        parts += questions
    return "".join([*parts, "</quiz>\n"])


def question_xml(question: Question, variant: int) -> str:
    is_number = question.form == "number"
    advice = _AS_A_PERCENTAGE if question.unit == "share" else _AS_A_DECIMAL
    lines = [
        _plain("name", f"{question.name}, variant {variant}"),
        _html("questiontext", f"<p>{question.prompt}</p>{advice if is_number else ''}"),
        _html("generalfeedback", f"<p>{question.working}</p>"),
        "<defaultgrade>1</defaultgrade>",
        *(_numerical(question) if is_number else _multichoice(question)),
    ]
    kind = "numerical" if is_number else "multichoice"
    return "\n  ".join([f'<question type="{kind}">', *lines]) + "\n</question>\n"


def _numerical(question: Question) -> Iterator[str]:
    scale = 100 if question.unit == "share" else 1
    tolerance = f"<tolerance>{_decimal(scale * question.tolerance)}</tolerance>"
    for answer in question.answers:
        text = f"<text>{_decimal(scale * (answer.value or Fraction(0)))}</text>"
        opening = f'<answer fraction="{100 * answer.right}">'
        yield f"{opening}{text}{tolerance}{_feedback(answer)}</answer>"
    # With a unit that is optional and not marked, "25" and "25%" are the same answer.
    if unit := {"share": "%", "bb": "bb", "chips": "chips"}.get(question.unit or ""):
        yield f"<units><unit><multiplier>1</multiplier><unit_name>{unit}</unit_name></unit></units>"
        yield "<unitgradingtype>0</unitgradingtype><showunits>0</showunits>"


def _multichoice(question: Question) -> Iterator[str]:
    yield "<single>true</single><shuffleanswers>0</shuffleanswers>"
    yield "<answernumbering>abc</answernumbering>"
    for answer in question.answers:
        opening = f'<answer fraction="{100 * answer.right}" format="html">'
        yield f"{opening}{_cdata(answer.label)}{_feedback(answer)}</answer>"


def _feedback(answer: Answer) -> str:
    mistake = f"<b>{escape(answer.mistake, quote=False)}.</b> " if answer.mistake else ""
    return _html("feedback", (mistake + answer.feedback).strip())


def _decimal(value: Fraction) -> str:
    return trimmed_text(value, 6)


def _plain(tag: str, text: str) -> str:
    return f"<{tag}><text>{escape(text, quote=False)}</text></{tag}>"


def _html(tag: str, markup: str) -> str:
    return f'<{tag} format="html">{_cdata(markup)}</{tag}>'


def _cdata(markup: str) -> str:
    return f"<text><![CDATA[{markup.replace(']]>', ']]&gt;')}]]></text>"
