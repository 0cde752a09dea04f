"""Check a paper: each part by its own kind's checker, and then what the paper asks of it."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from ..audit import Audit, audit_record
from ..claims import Asked, Field
from ..reading import UnreadableError, number, read_json

LABELS: list[str] = []  # they are those of the parts, which `check` expects
ORDER = ("exact", "bounded", "sampled", "heuristic")
NAMED = "worksheets.json"


@dataclass(frozen=True)
class Checked:
    """A part's audit, with its values and its questions under the part's name."""

    audit: Audit
    values: Mapping[str, Any]
    questions: Mapping[str, Asked]


_CHECK: ContextVar[Callable[[str, bytes, bytes], Checked]] = ContextVar("how a part is checked")


@contextmanager
def sharing_parts() -> Iterator[None]:
    """In a class set many students meet the same version of a part. Check it once."""
    token = _CHECK.set(lru_cache(maxsize=1024)(_checked))
    try:
        yield
    finally:
        _CHECK.reset(token)


def members(entry: dict[str, Any]) -> list[dict[str, Any]]:
    """The worksheets of one entry of `parts`. A pool's keys serve a member that lacks them."""
    shared = {key: entry.get(key) for key in ("worksheet", "title", "ask", "points", "versions")}
    pool = entry.get("pool") or [{}]
    return [shared | {k: v for k, v in member.items() if v is not None} for member in pool]


def draws(entry: dict[str, Any]) -> int:
    return int(number(entry.get("draw", 1)))


def check(inputs: dict[str, Any], audit: Audit) -> None:
    methods = inputs.get("methods", True)
    parts: list[dict[str, Any]] = []
    items: list[dict[str, Any]] = []
    labels: set[str] = set()
    named = _named(audit)
    for problem, entry in enumerate(inputs["parts"], start=1):
        for member in members(entry)[: draws(entry)]:
            n, written = len(parts) + 1, member["worksheet"]
            fixture = {"format": 1, **(named[written] if isinstance(written, str) else written)}
            part = _CHECK.get(_checked)(
                f"part-{n}", _json(fixture), audit.attachment(f"part-{n}.json")
            )
            audit.problems += [f"part-{n}.json: {fault}" for fault in part.audit.problems]
            if part.audit.problems:
                return
            kind = part.audit.read("kind")
            _adopt(part, kind, audit)
            labels.update(part.audit.read("labels"))
            asked = list(_items(n, member, part, audit))
            title = member["title"] or (part.audit.read("title") if methods else None)
            points = sum(item["points"] for item in asked)
            own = {"title": title, "points": points, "worksheet": kind}
            parts.append({"number": n, "problem": problem, **own})
            items += asked
    audit.expect("labels", [label for label in ORDER if label in labels])
    audit.expect(
        "results",
        {
            "title": inputs.get("title"),
            "instructions": inputs.get("instructions"),
            "methods": methods,
            "lines": int(number(inputs.get("lines", 1))),
            "points": sum(item["points"] for item in items),
            "parts": parts,
            "questions": items,
        },
    )
    audit.recomputed("which questions the paper asks, their precision and their points")


def _named(audit: Audit) -> dict[str, Any]:
    if NAMED not in audit.read("attachments"):
        return {}
    audit.cannot_check(f"that the worksheets which the paper names are still as {NAMED} has them")
    fixtures: dict[str, Any] = read_json(NAMED, audit.attachment(NAMED), exact=True)["fixtures"]
    return fixtures


def _json(data: object) -> bytes:
    return json.dumps(data, default=str).encode()


def _checked(name: str, fixture: bytes, stored: bytes) -> Checked:
    sheet = read_json(f"{name}.json", stored, exact=False)
    if sheet["format"] != 1 or sheet["record"]["kind"] == "paper":
        raise UnreadableError(f"{name}.json is not a part that this verifier reads")
    attached = [(file, _json(data)) for file, data in sheet["attachments"].items()]
    audit = audit_record(fixture, _json(sheet["record"]), *attached)
    return Checked(
        audit,
        {f"{name}.{key}": value for key, value in audit.values.items()},
        {asked.name: _within(name, asked) for asked in audit.questions},
    )


def _within(part: str, asked: Asked) -> Asked:
    """The same claims, on fields of the part's file."""

    def claim(text: str) -> str:
        return re.sub(r"\{(?=(results|terms)\.)", "{" + part + ".", text)

    def fields(entries: dict[str, Any]) -> dict[str, Any]:
        keys = {k: f"{part}.{v}" for k, v in entries.items() if k.endswith("key") and v}
        return entries | keys | ({"label": claim(entries["label"])} if "label" in entries else {})

    answers = list(map(fields, asked.answers))
    return Asked(asked.name, claim(asked.prompt), fields(asked.head), answers)


def _adopt(part: Checked, kind: str, audit: Audit) -> None:
    """The paper's pages may show the part's values, and its report tells of the part's checks."""
    audit.values.update(part.values)
    for method in part.audit.methods:
        audit.recomputed(f"{kind}: {method}")
    for test in part.audit.cross_checks:
        audit.tested(f"{kind}: {test}")
    for gap in part.audit.gaps:
        audit.cannot_check(f"{kind}: {gap}")


def _items(n: int, member: dict[str, Any], part: Checked, audit: Audit) -> Iterator[dict[str, Any]]:
    """What the record must say of each question. Its claims go to the audit as they are met."""
    ask = part.questions if member["ask"] is None else member["ask"]
    given = member["ask"] if isinstance(member["ask"], dict) else {}
    for letter, name in zip(ascii_lowercase, ask, strict=False):
        asked, place = part.questions[name], f"results.questions.{len(audit.questions)}"
        is_number = asked.head["form"] == "number"
        right = " or ".join(
            answer["label"] if is_number else f"({option}) {answer['label']}"
            for option, answer in zip(ascii_uppercase, asked.answers, strict=False)
            if answer["right"]
        )
        audit.worked_key.append(f"{{{place}.name}}. {right} ({{{place}.points}} point…")
        audit.questions.append(Asked(f"{n}{letter}", asked.prompt, asked.head, asked.answers))
        scale = 100 if asked.head.get("unit") == "share" else 1
        yield {
            "name": f"{n}{letter}",
            "part": n,
            "asks": name,
            "points": int(number(given.get(name) or member["points"] or 1)),
            "within": scale * asked.head["tolerance"] if is_number else None,
        }


def questions(r: Field) -> list[Asked]:
    """`check` has claimed the questions and the key: they follow from the parts' records."""
    return []


def worked_key(r: Field) -> list[str]:
    return []
