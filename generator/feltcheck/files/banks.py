"""Check what a class set gives to Moodle and to Canvas: each problem is asked and marked right."""

import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from html import unescape
from string import ascii_uppercase
from typing import Any
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from ..reading import MAX_FILE_BYTES, UnreadableError
from .marking import ROUNDING, words

Question = dict[str, Any]
Problem = list[Question]
Asked = Sequence[Sequence[Problem]]  # by variant
LINE = re.compile(r'<div>|<p class="(givens|ask|answer)">(.*?)</p>')


def problems_of(variant: dict[str, Any]) -> list[Problem]:
    """A worksheet is one problem, and so is each entry of a paper. Questions gain their points."""
    questions, results = variant["quiz"]["questions"], variant["record"]["results"]
    if variant["record"]["kind"] != "paper":
        return [[question | {"points": 1} for question in questions]] if questions else []
    problems: dict[int, Problem] = {}
    for question, item in zip(questions, results["questions"], strict=True):
        entry = results["parts"][item["part"] - 1]["problem"]
        problems.setdefault(entry, []).append(question | {"points": item["points"]})
    return list(problems.values())


def check_moodle(data: bytes, asked: Asked) -> list[str]:
    found, category = [], ""
    for element in fromstring(data):
        if element.get("type") == "category":
            category = element.findtext("category/text", "").rpartition("/")[2]
        else:
            found.append((category, element.findtext("name/text", ""), element))
    return _check_bank(found, asked, _is_cloze_of)


def check_canvas(data: bytes, asked: Asked) -> list[str]:
    archive = ZipFile(io.BytesIO(data))
    if archive.getinfo("quiz.xml").file_size > 10 * MAX_FILE_BYTES:
        raise UnreadableError("holds a quiz.xml that is too large to check")
    groups = fromstring(archive.read("quiz.xml")).findall("assessment/section/section")
    if any(group.findtext(".//selection_number") != "1" for group in groups):
        return ["does not draw one version of each problem"]
    found = [(g.get("title", ""), i.get("title", ""), i) for g in groups for i in g.iter("item")]
    return _check_bank(found, asked, _is_item_of)


def _check_bank(
    found: Sequence[tuple[str, str, Element]],
    asked: Asked,
    fits: Callable[[Element, Problem], bool],
) -> list[str]:
    """Each version of a problem stands once, under the first variant that has it."""
    firsts: dict[str, tuple[str, Problem]] = {}
    for variant, problems in enumerate(asked, start=1):
        for n, problem in enumerate(problems, start=1):
            firsts.setdefault(
                json.dumps([n, problem]), (f"Problem {n}, variant {variant}", problem)
            )
    waiting, faults = dict(firsts.values()), []
    for group, name, element in found:
        if name not in waiting:
            faults.append(f"asks {name}, which is extra")
        elif not name.startswith(f"{group},"):
            faults.append(f"has {name} among the versions of another problem")
        elif not fits(element, waiting[name]):
            faults.append(f"does not ask or mark {name} as variants.jsonl does")
        waiting.pop(name, None)
    return faults + [f"lacks {name}" for name in waiting]


def _squeezed(markup: str) -> str:
    return "".join(words(markup).split())


def _scaled(value: str, question: Question) -> Fraction:
    return Fraction(value) * (100 if question["unit"] == "share" else 1)


def _is_near(text: str, value: Fraction) -> bool:
    return abs(Fraction(text) - value) <= ROUNDING


def _gaps(text: str, problem: Problem) -> list[str] | None:
    """What stands for each question's answer, if the text asks those questions and no more."""
    givens, shown, gaps = "", [], []
    for role, line in LINE.findall(text):
        if role in ("", "givens"):
            givens = _squeezed(line)
        elif role == "ask":
            shown.append((givens, _squeezed(line)))
        else:
            gaps.append(line)
    if _squeezed(LINE.sub("", text)) or not len(shown) == len(gaps) == len(problem):
        return None
    for place, ((givens, ask), question) in enumerate(zip(shown, problem, strict=True)):
        prompt = _squeezed(question["prompt"])
        starts = (found.start() for found in re.finditer(f"(?={re.escape(ask)})", prompt))
        if not any(prompt[:at] + prompt[at + len(ask) :] == givens for at in starts):
            return None
        if question["form"] == "number":
            how, _, gaps[place] = gaps[place].partition("</i>")
            within = (re.findall(r"within ([\d.]+)", how) or ["0"])[0]
            if not _is_near(within, _scaled(question["tolerance"], question)):
                return None
    return gaps


def _cause(answer: dict[str, Any]) -> str:
    mistake = "".join(answer["mistake"].split())
    return mistake + "." * bool(mistake) + _squeezed(answer["feedback"])


def _is_worked(text: str, problem: Problem) -> bool:
    def due() -> Iterator[str]:
        for question in problem:
            yield _squeezed(question["working"])
            wrong = (answer for answer in question["answers"] if _cause(answer))
            yield from (f"Not{_squeezed(answer['label'])}:{_cause(answer)}" for answer in wrong)

    return _squeezed(text) == "".join(due())


def _is_cloze_of(element: Element, problem: Problem) -> bool:
    gaps = _gaps(element.findtext("questiontext/text", ""), problem)
    return (
        element.get("type") == "cloze"
        and gaps is not None
        and all(map(_is_cloze_gap, gaps, problem))
        and _is_worked(element.findtext("generalfeedback/text", ""), problem)
    )


def _is_cloze_gap(gap: str, question: Question) -> bool:
    form = "NUMERICAL" if question["form"] == "number" else "MULTICHOICE_V"
    inside = re.fullmatch(rf" ?\{{{question['points']}:{form}:([^{{}}]*)\}}\D*", gap)
    options = inside[1].split("~") if inside else []
    for option, answer in zip(options, question["answers"], strict=False):
        text, *why = map(unescape, re.split(r"(?<!&amp;)#", option))
        _, score, text = text.split("%", 2)
        if question["form"] == "number":
            due = (_scaled(value, question) for value in (answer["value"], question["tolerance"]))
            is_same = all(map(_is_near, text.split(":"), due)) and text.count(":") == 1
        else:
            is_same = _squeezed(text) == _squeezed(answer["label"])
        is_explained = _squeezed("".join(why)) == _cause(answer)
        if not is_same or not is_explained or score != str(100 * answer["right"]):
            return False
    return len(options) == len(question["answers"])


def _is_item_of(item: Element, problem: Problem) -> bool:
    gaps = _gaps(item.findtext("presentation/material/mattext", ""), problem)
    facts = {field[0].text: field[1].text for field in item.iter("qtimetadatafield")}
    scored = [each for each in item.iter("respcondition") if each.find("setvar") is not None]
    share = Fraction(100, len(problem))
    if (
        gaps is None
        or facts["points_possible"] != str(sum(question["points"] for question in problem))
        or not _is_worked(item.findtext("itemfeedback//mattext", ""), problem)
        or [_is_near(each.findtext("setvar", ""), share) for each in scored] != [True] * len(gaps)
    ):
        return False
    if facts["question_type"] == "numerical_question":
        value, tolerance = _target(problem[0])
        due = {"varequal": value, "vargte": value - tolerance, "varlte": value + tolerance}
        return all(_is_near(scored[0].findtext(f".//{t}", ""), v) for t, v in due.items())
    are_typed = facts["question_type"] == "fill_in_multiple_blanks_question"
    responses = item.findall("presentation/response_lid")
    for question, gap, response, rule in zip(problem, gaps, responses, scored, strict=True):
        texts = {
            o.get("ident"): o.findtext(".//mattext", "") for o in response.iter("response_label")
        }
        taken = [texts[test.text] for test in rule.iter("varequal")]
        is_named = f"[{response.findtext('material/mattext')}]" in gap
        check = _is_blank if are_typed else _is_menu
        if not is_named or not check(question, gap, list(texts.values()), taken):
            return False
    return True


def _target(question: Question) -> tuple[Fraction, Fraction]:
    return _scaled(question["answers"][0]["value"], question), _scaled(
        question["tolerance"], question
    )


def _is_menu(question: Question, gap: str, offered: list[str], taken: list[str]) -> bool:
    labels = [words(answer["label"]) for answer in question["answers"]]
    right = [words(answer["label"]) for answer in question["answers"] if answer["right"]]
    return (offered, taken) == (labels, right)


def _is_blank(question: Question, gap: str, offered: list[str], taken: list[str]) -> bool:
    """Canvas takes whatever a blank lists."""
    if question["form"] == "number":
        value, tolerance = _target(question)
        gaps = [abs(Fraction(re.sub("[,%]", "", text)) - value) for text in taken]
        return offered == taken and min(gaps) <= ROUNDING and max(gaps) <= max(tolerance, ROUNDING)
    lettered = list(zip(ascii_uppercase, question["answers"], strict=False))
    shown = "".join(f"({letter}){_squeezed(answer['label'])}" for letter, answer in lettered)
    right = {text for n, a in lettered if a["right"] for text in (n, words(a["label"]))}
    return _squeezed(gap).startswith(shown) and set(offered) == set(taken) == right
