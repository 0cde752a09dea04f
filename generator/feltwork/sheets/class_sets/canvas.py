"""Problems as a QTI 1.2 package, in the dialect that Canvas imports as a quiz.

Each version of a problem is one item, and each problem a group from which the quiz draws one.
Canvas has no item with several numeric answers. So there a blank lists the numbers that it takes.
"""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import count
from math import ceil, floor
from string import ascii_uppercase

from ...formats.archive import zip_bytes
from ...formats.numbers import rounded_text
from ..prompts import as_asked
from ..questions import Question, plain_text
from .problems import Problem, decimal, problem_html, words, workings_html

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_MOST_PLACES = 6
_ID = "@ID@"  # until the quiz's own is known


def canvas_zip(title: str, groups: Mapping[str, Sequence[str]]) -> bytes:
    """`groups` holds the `item_xml` of each version, under the problem's name."""
    sections = "".join(
        f'<section ident="{_ID}_{place}" title="{escape(name)}">\n<selection_ordering><selection>'
        "<selection_number>1</selection_number></selection></selection_ordering>\n"
        f"{''.join(items)}</section>\n"
        for place, (name, items) in enumerate(groups.items(), start=1)
    )
    # Canvas replaces whatever it has imported under the same identifier.
    name = "feltwork_" + hashlib.sha256(f"{title}{sections}".encode()).hexdigest()[:16]
    sections = sections.replace(f' ident="{_ID}', f' ident="{name}')
    quiz = (
        f'{_XML}<questestinterop>\n<assessment ident="{name}" title="{escape(title)}">\n'
        f'<section ident="root_section">\n{sections}</section>\n</assessment>\n</questestinterop>\n'
    )
    manifest = (
        f'{_XML}<manifest identifier="{name}_package" '
        'xmlns="http://www.imsglobal.org/xsd/imscp_v1p1">\n<organizations/>\n<resources>\n'
        f'<resource identifier="{name}" type="imsqti_xmlv1p2" href="quiz.xml">'
        '<file href="quiz.xml"/></resource>\n</resources>\n</manifest>\n'
    )
    return zip_bytes({"imsmanifest.xml": manifest.encode(), "quiz.xml": quiz.encode()})


def item_xml(problem: Problem, variant: int) -> str:
    forms = [question.form == "number" for question in problem.questions]
    if forms == [True]:
        kind, text = "numerical", problem_html(problem, lambda place, question: "")
        responses, conditions = _one_number(problem.questions[0])
    else:
        kind = "fill_in_multiple_blanks" if any(forms) else "multiple_dropdowns"
        text = problem_html(problem, _blank if any(forms) else _menu)
        responses, conditions = _gaps(problem.questions, are_typed=any(forms))
    facts = {"question_type": f"{kind}_question", "points_possible": sum(problem.points)}
    metadata = "".join(
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{entry}</fieldentry>"
        "</qtimetadatafield>"
        for label, entry in facts.items()
    )
    ident = f"{_ID}_{problem.name.split()[-1]}_{variant}"
    return (
        f'<item ident="{ident}" title="{problem.name}, variant {variant}">\n'
        f"<itemmetadata><qtimetadata>{metadata}</qtimetadata></itemmetadata>\n"
        f"<presentation>{_material(text, 'html')}\n{responses}</presentation>\n"
        '<resprocessing><outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" '
        'maxvalue="100"/></outcomes>\n<respcondition continue="Yes"><conditionvar><other/>'
        '</conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/>'
        f"</respcondition>\n{conditions}</resprocessing>\n"
        f'<itemfeedback ident="general_fb"><flow_mat>{_material(workings_html(problem), "html")}'
        "</flow_mat></itemfeedback>\n</item>\n"
    )


def _one_number(question: Question) -> tuple[str, str]:
    value, tolerance = _target(question)
    tests = {"varequal": value, "vargte": value - tolerance, "varlte": value + tolerance}
    exact, least, most = (
        f'<{test} respident="response1">{decimal(bound)}</{test}>' for test, bound in tests.items()
    )
    return (
        '<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal">'
        '<response_label ident="answer1"/></render_fib></response_str>',
        _condition(f"<or>{exact}<and>{least}{most}</and></or>", Fraction(100)),
    )


def _menu(place: int, question: Question) -> str:
    return f"[answer{place + 1}]"


def _blank(place: int, question: Question) -> str:
    if question.form == "number":
        return _menu(place, question)
    options = (
        f"({ascii_uppercase[n]}) {words(a.label)}<br>" for n, a in enumerate(question.answers)
    )
    return f"{''.join(options)}<i>Answer with a letter:</i> {_menu(place, question)}"


def _gaps(questions: Sequence[Question], are_typed: bool) -> tuple[str, str]:
    responses, conditions = [], []
    for place, question in enumerate(questions, start=1):
        options = [(plain_text(answer.label), answer.right) for answer in question.answers]
        if are_typed:
            options = [(text, True) for text in dict.fromkeys(_spellings(question))]
        name, labels, right = f"response_answer{place}", [], []
        for ident, (text, is_right) in enumerate(options, start=1000 * place):
            labels.append(f'<response_label ident="{ident}">{_material(text)}</response_label>')
            right += [f'<varequal respident="{name}">{ident}</varequal>'] * is_right
        responses.append(
            f'<response_lid ident="{name}">{_material(f"answer{place}")}'
            f"<render_choice>{''.join(labels)}</render_choice></response_lid>\n"
        )
        test = right[0] if len(right) == 1 else f"<or>{''.join(right)}</or>"
        conditions.append(_condition(test, Fraction(100, len(questions))))
    return "".join(responses), "".join(conditions)


def _spellings(question: Question) -> Iterator[str]:
    """What a blank takes. Of numbers: the answer, rounded anyhow, and each round one near it."""
    if question.form != "number":
        for place, answer in enumerate(question.answers):
            yield from (ascii_uppercase[place], plain_text(answer.label)) if answer.right else ()
        return
    value, tolerance = _target(question)
    for places in range(_MOST_PLACES + 1):
        text = rounded_text(value, places)
        if abs(Fraction(text) - value) <= tolerance or places == _MOST_PLACES:
            # Nobody pads an answer with many zeros.
            text = text if places <= 2 else decimal(Fraction(text))
            yield from (text, f"{text}%") if question.unit == "share" else (text,)
            yield from [f"{int(text):,}"] if not places else ()
    if tolerance:
        step = next(s for n in count(-12) if (s := Fraction(10) ** -n) <= tolerance)
        for steps in range(ceil((value - tolerance) / step), floor((value + tolerance) / step) + 1):
            yield decimal(steps * step)


def _target(question: Question) -> tuple[Fraction, Fraction]:
    value = question.answers[0].value or Fraction(0)
    return as_asked(value, question), as_asked(question.tolerance, question)


def _condition(test: str, score: Fraction) -> str:
    return (
        f'<respcondition continue="Yes"><conditionvar>{test}</conditionvar>'
        f'<setvar varname="SCORE" action="Add">{decimal(score)}</setvar></respcondition>\n'
    )


def _material(text: str, form: str = "plain") -> str:
    kind = "" if form == "plain" else f' texttype="text/{form}"'
    return f"<material><mattext{kind}>{escape(text)}</mattext></material>"
