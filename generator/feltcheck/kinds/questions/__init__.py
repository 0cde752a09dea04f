"""Check an author's own questions: work every formula out again, and fill in every text."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from ...audit import Audit
from ...claims import Asked, Field, amount, decide, key_of, pick, work_out
from ...reading import number
from .course import as_built
from .formulas import plain
from .texts import FIELD, Writer, shown
from .values import named_values

__all__ = ["as_built", "check", "questions", "worked_key"]

NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
Json = dict[str, Any]


def check(inputs: Json, audit: Audit) -> None:
    sheet = named_values(inputs)
    for condition in inputs.get("require", []):
        audit.require(sheet.value(condition) is True, f"the author's {condition} does not hold")
    problems = [
        problem(entry, letter, inputs, sheet, audit)
        for letter, entry in zip(ascii_lowercase, inputs["questions"], strict=False)
    ]
    texts = {key: sheet.filled(inputs.get(key)) for key in ("method", "assumptions", "limits")}
    audit.expect("results", {"values": sheet.values, "problems": problems, **texts})
    audit.recomputed("every formula, and each value in each text, by the verifier's own evaluator")
    audit.cannot_check(
        "that the formulas suit the questions: they, the wording and any choice that is simply "
        "marked right are the author's"
    )


def problem(entry: Json, letter: str, inputs: Json, sheet: Writer, audit: Audit) -> Json:
    parts = entry.get("parts")
    names = [f"{letter}-{numeral}" for numeral in NUMERALS] if parts else [letter]
    fields = re.findall(FIELD, entry.get("story") or entry.get("ask") or "")
    printed = {name.strip(): style for name, style in fields}
    cards = inputs.get("cards", {})
    return {
        "story": sheet.filled(entry.get("story")),
        "facts": [
            {
                "name": name.replace("_", " "),
                "text": shown(sheet.values[name], style or sheet.styles[name]),
                "cards": sheet.values[name] if name in cards else None,
            }
            for name, style in printed.items()
            if name in cards or name in inputs.get("numbers", {})
        ],
        "questions": [
            question(ask, ask.get("name") or name, inputs.get("shuffle"), sheet, audit)
            for ask, name in zip(parts or [entry], names, strict=False)
        ],
        "table": None if entry.get("table") is None else table(entry["table"], sheet),
    }


def table(given: Json, sheet: Writer) -> Json:
    def texts(holder: Json, *keys: str) -> Json:
        return {k: None if holder.get(k) is None else sheet.filled(plain(holder[k])) for k in keys}

    seats = [texts(seat, "name", "stack", "cards", "did") for seat in given.get("seats", [])]
    return {"seats": seats} | texts(given, "you", "board", "pot", "note")


def question(ask: Json, name: str, shuffle: Any, sheet: Writer, audit: Audit) -> Json:
    def value(formula: Any) -> Fraction | None:
        return None if formula is None else Fraction(sheet.value(formula))

    style, choices = "both" if ask.get("unit") == "share" else "", ask.get("choices", [])
    worked = {"name": name, "ask": sheet.filled(ask["ask"]), "unit": ask.get("unit")}
    worked |= {"answer": value(ask.get("answer")), "within": value(ask.get("within"))}
    form = "number" if not choices else "pick" if choices[0].get("ev") is None else "decision"
    if form == "number":
        sheet.values["answer"], sheet.styles["answer"] = worked["answer"], style
    if form == "pick" and shuffle is not None and not ask.get("keep_order"):
        lots = [f"{number(shuffle)} {name} {place}".encode() for place in range(len(choices))]
        drawn = dict(zip((hashlib.sha256(lot).hexdigest() for lot in lots), choices, strict=True))
        choices = [drawn[lot] for lot in sorted(drawn)]
    replies = [
        {
            "label": sheet.filled(plain(each["label"])) if choices else None,
            "value": value(each.get("ev" if choices else "answer")),
            "mistake": (each.get("mistake") or "").strip().rstrip(".") or None,
            "feedback": sheet.filled(each.get("feedback")),
        }
        for each in choices or ask.get("wrong", [])
    ]
    right = None
    if form == "pick":
        holds = [sheet.value(each.get("right") or False) is True for each in choices]
        audit.require(sum(holds) == 1, f"{name} does not have exactly one right choice")
        right = holds.index(True)
        goals = {"": choices[right]["right"]}
    elif form == "decision":
        goals = {str(r["label"]): each["ev"] for r, each in zip(replies, choices, strict=True)}
    else:
        goals = {"": ask["answer"]}
    working = (
        sheet.filled(ask.get("working")) if ask.get("working") else sheet.working(goals, style)
    )
    sheet.values.pop("answer", None)
    return worked | {"form": form, "replies": replies, "right": right, "working": working}


def questions(r: Field) -> Iterator[Asked]:
    for each in r.problems:
        for q in each.questions:
            yield asked(q, f"{each.story} {q.ask}" if each.story() else str(q.ask))


def asked(q: Field, prompt: str) -> Asked:
    name, replies = q.name(), list(q.replies)
    within = None if q.within() is None else q.within
    if q.form() == "number":
        claim = work_out(name, prompt, q.answer, q.unit(), within)
        answers = list(claim.answers)
        for reply in replies:
            slip = amount(reply.value)
            if all(abs(slip - each["value"]) > 2 * claim.head["tolerance"] for each in answers):
                wrong = {"label": str(reply.value), "right": False, "key": key_of(reply.value)}
                answers.append(wrong | {"value": slip, "mistake": reply.mistake() or ""})
        return replace(claim, answers=answers)
    if q.form() == "decision":
        claim = decide(name, prompt, {str(reply.label): reply.value for reply in replies}, within)
    else:
        claim = pick(name, prompt, q.right, {str(r.label): n for n, r in enumerate(replies)})
    mistakes = [reply.mistake() or "" for reply in replies]
    answers = [
        answer | {"mistake": "" if answer["right"] else mistake}
        for answer, mistake in zip(claim.answers, mistakes, strict=True)
    ]
    return replace(claim, answers=answers)


def worked_key(r: Field) -> Iterator[str]:
    for q in (q for each in r.problems for q in each.questions):
        if q.form() == "number":
            answer = f"{q.answer}{' ' + q.unit() if q.unit() in ('bb', 'chips') else ''}."
        else:
            lettered = zip(ascii_uppercase, q.replies, asked(q, "").answers, strict=False)
            right = [(letter, reply.label) for letter, reply, due in lettered if due["right"]]
            answer = " or ".join(f"({letter}) {label}" for letter, label in right)
            answer += "" if right[-1][1]()[-1] in ".!?" else "."
        yield f"…{q.ask}"
        yield f"{answer} {q.working}" if q.working() else answer
