"""Verify a class set: every variant as a worksheet, then the files that gather them."""

import json
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from .audit import Audit, audit_record, leaves, walk
from .files.drawn import Redraw
from .files.key import check_key, worked_key
from .files.manifest import MANIFEST, check_sums, read_manifest
from .files.marking import check_answers, check_moodle
from .files.markup import read_markup
from .files.pages import check_format
from .files.questions import check_questions
from .files.views import check_markup
from .folder import MOST_PROBLEMS_SHOWN, Report, check_wording, guarded, read_folder
from .reading import UnreadableError, number, read_json

MOST_BYTES = 500_000_000
PACKS = ("students.html", "key.html")
REQUIRED = (MANIFEST, "inputs.json", "class-set.json", "variants.jsonl", "README.md", *PACKS)
MARKING = ("answers.csv", "moodle.xml")
VARIANT = re.compile(rb'<article data-variant="(\d+)">\n(.*?)</article>\n', re.DOTALL)


def verify_class_set(folder: Path, redraw: Redraw | None = None) -> Report:
    report, files = Report(str(folder)), read_folder(folder, MOST_BYTES)
    report.problems += [f"{name} is missing" for name in REQUIRED if name not in files]
    if report.ok:
        report.problems += check_sums(read_manifest(files.pop(MANIFEST)), files)
    if report.ok:
        report.problems += guarded("", lambda: _check_set(files, report, redraw))
    return report


def _check_set(files: Mapping[str, bytes], report: Report, redraw: Redraw | None) -> list[str]:
    header = read_json("class-set.json", files["class-set.json"], exact=False)
    if header["format"] != 1:
        raise UnreadableError(f"class-set.json has format {header['format']}, and this reads 1")
    fixture = read_json("inputs.json", files["inputs.json"], exact=False)
    lines = files["variants.jsonl"].splitlines()
    packs = {name: VARIANT.findall(files[name]) for name in PACKS}
    numbers = list(range(1, len(lines) + 1))
    if not lines or header["variants"] != len(lines):
        return [f"variants.jsonl has {len(lines)} variants, not {header['variants']}"]
    for name, pages in packs.items():
        if [int(label) for label, _ in pages] != numbers:
            return [f"{name} does not hold each variant once, in order"]

    first = Audit(json.loads(lines[0])["record"] | {"set": header}, {})
    problems: list[str] = []
    quizzes: list[list[dict[str, Any]]] = []
    first_with: dict[str, int] = {}
    for n, line in zip(numbers, lines, strict=True):
        variant = read_json("variants.jsonl", line, exact=False)
        own = {name: pages[n - 1][1] for name, pages in packs.items()}
        faults = guarded("", partial(_check_variant, n, variant, own, report))
        faults += _strays(variant["inputs"], fixture)
        if (twin := first_with.setdefault(json.dumps(variant["record"]["results"]), n)) != n:
            faults.append(f"has the results of variant {twin}")
        problems += [f"variant {n}: {fault}" for fault in faults]
        if variant["record"]["format"] != first.read("format"):
            problems.append(f"variant {n}: is of another format than the first")
        if len(problems) >= MOST_PROBLEMS_SHOWN:
            return problems
        quizzes.append(variant["quiz"]["questions"])

    checks = {name: partial(_check_frame, name, files, first) for name in (*PACKS, "README.md")}
    if any(quizzes):
        if missing := [f"{name} is missing" for name in MARKING if name not in files]:
            return missing
        checks["answers.csv"] = partial(check_answers, files["answers.csv"], quizzes)
        checks["moodle.xml"] = partial(check_moodle, files["moodle.xml"], quizzes)
    for name, check in checks.items():
        problems += [f"{name} {fault}" for fault in guarded("is damaged: ", check)]
    report.cross_checked += [
        f"all {len(lines)} variants differ, and keep to the fixture and its ranges",
        f"every number in {', '.join(checks)}, against variants.jsonl",
        f"{len(files)} files, against {MANIFEST}",
    ]
    report.not_checked += ["that the seed draws these variants"]
    return problems or check_wording(files, first, report, redraw)


def _check_frame(name: str, files: Mapping[str, bytes], first: Audit) -> list[str]:
    """A file without its variants."""
    page = read_markup(VARIANT.sub(b"", files[name]))
    problems = check_markup(page, first.values, (MANIFEST, *files))
    return problems + (check_format(page, first) if name in PACKS else [])


def _check_variant(
    n: int, variant: dict[str, Any], pages: Mapping[str, bytes], report: Report
) -> list[str]:
    attached = [(name, _json(data)) for name, data in variant["attachments"].items()]
    audit = audit_record(_json(variant["inputs"]), _json(variant["record"]), *attached)
    audit.require(variant["variant"] == n, f"is numbered {variant['variant']} in variants.jsonl")
    if audit.problems:
        return audit.problems
    if n == 1:
        _describe(audit, report)
    values = audit.values | {"variant": n}
    problems = check_questions(_json(variant["quiz"]), values, audit.questions)
    for name, data in pages.items():
        page = read_markup(data)
        faults = check_markup(page, values, ())
        if name == "key.html":
            faults += check_key(page, audit.worked_key)
        elif worked_key(page):
            faults.append("holds the worked key")
        problems += [f"{name} {fault}" for fault in faults]
    return problems


def _describe(audit: Audit, report: Report) -> None:
    """Every variant is checked in the same way, so the first speaks for all."""
    report.recomputed += [f"in each variant, {method}" for method in audit.methods]
    report.recomputed.append("which answer each question marks right, and each answer of each key")
    report.cross_checked += audit.cross_checks
    report.not_checked += audit.gaps


def _json(data: object) -> bytes:
    return json.dumps(data).encode()


def _strays(inputs: dict[str, Any], fixture: dict[str, Any]) -> Iterator[str]:
    """Where a variant's inputs are not what the fixture and its `vary` allow."""
    held, varied = dict(walk("", inputs)), ["vary"]
    for names, allowed in fixture["vary"].items():
        if names == "same_questions":
            continue
        keys = [name.strip() for name in names.split(",")]
        values = [held.get(f".{key}") for key in keys]
        varied += keys
        if isinstance(allowed, list):
            fits = (values if len(keys) > 1 else values[0]) in allowed
        else:
            fits = all(_is_within(value, allowed) and value == values[0] for value in values)
        if not fits:
            yield f"{names} is not among the values that vary allows"

    def fixed_part(whole: dict[str, Any]) -> dict[str, Any]:
        inside = tuple(f".{key}." for key in varied)
        return {k: v for k, v in leaves("", whole).items() if not f"{k}.".startswith(inside)}

    if fixed_part(inputs) != fixed_part(fixture):
        yield "differs from inputs.json in a key that does not vary"


def _is_within(value: Any, allowed: dict[str, Any]) -> bool:
    if "cards" in allowed:
        return len(set(re.findall(r"[2-9TJQKA][cdhs]", value))) == int(allowed["cards"])

    def bare(written: Any) -> Fraction:
        return number(str(written).strip().removesuffix("%"))

    first, last, step = bare(allowed["from"]), bare(allowed["to"]), bare(allowed.get("step") or 1)
    return first <= bare(value) <= last and (bare(value) - first) % step == 0
