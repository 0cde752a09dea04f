"""Verify a class set: every variant as a worksheet, then the files that gather them."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from .audit import Audit, audit_record, leaves, walk
from .files.banks import check_canvas, check_moodle, problems_of
from .files.drawn import Redraw
from .files.key import check_key, worked_key
from .files.manifest import MANIFEST, check_sums, read_manifest
from .files.marking import check_answers, check_form, check_moodle_1, check_roster
from .files.markup import read_markup
from .files.pages import check_format
from .files.questions import check_questions
from .files.views import check_markup
from .folder import MOST_PROBLEMS_SHOWN, Report, check_wording, guarded, read_folder
from .kinds.paper import draws, members, sharing_parts
from .reading import UnreadableError, number, read_json

MOST_BYTES = 500_000_000
PACKS = ("students.html", "key.html")
REQUIRED = (MANIFEST, "inputs.json", "class-set.json", "variants.jsonl", "README.md", *PACKS)
VARIANT = re.compile(rb'<article data-variant="(\d+)">\n(.*?)</article>\n', re.DOTALL)


def verify_class_set(folder: Path, redraw: Redraw | None = None) -> Report:
    report, files = Report(str(folder)), read_folder(folder, MOST_BYTES)
    report.problems += [f"{name} is missing" for name in REQUIRED if name not in files]
    if report.ok:
        report.problems += check_sums(read_manifest(files.pop(MANIFEST)), files)
    if report.ok:
        with sharing_parts():
            report.problems += guarded("", lambda: _check_set(files, report, redraw))
    return report


def _check_set(files: Mapping[str, bytes], report: Report, redraw: Redraw | None) -> list[str]:
    header = read_json("class-set.json", files["class-set.json"], exact=False)
    if header["format"] not in (1, 2):
        raise UnreadableError(f"class-set.json has format {header['format']}, and this reads 2")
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
    is_paper, students = fixture["kind"] == "paper", header.get("students", [])
    parts = files.get("parts.jsonl", b"").splitlines()
    problems: list[str] = []
    asked: list[list[list[dict[str, Any]]]] = []
    first_with: dict[str, int] = {}
    for n, line in zip(numbers, lines, strict=True):
        variant = read_json("variants.jsonl", line, exact=False)
        own = {name: pages[n - 1][1] for name, pages in packs.items()}
        labels = {"variant": n} | leaves("student", students[n - 1] if n <= len(students) else {})
        attached = variant["attachments"].items()
        files_of = [(name, parts[at - 1] if is_paper else _json(at)) for name, at in attached]
        faults = guarded("", partial(_check_variant, variant, files_of, labels, own, report))
        faults += (_paper_strays if is_paper else _strays)(variant["inputs"], fixture)
        # The parts of a paper may run out, and then two students have the same one.
        content = json.dumps(variant["inputs"] if is_paper else variant["record"]["results"])
        if (twin := first_with.setdefault(content, n)) != n and not is_paper:
            faults.append(f"has the results of variant {twin}")
        problems += [f"variant {n}: {fault}" for fault in faults]
        if variant["record"]["format"] != header["format"]:
            problems.append(f"variant {n}: is of another format than class-set.json")
        if len(problems) >= MOST_PROBLEMS_SHOWN:
            return problems
        asked.append(problems_of(variant))

    checks = {name: partial(_check_frame, name, files, first) for name in (*PACKS, "README.md")}
    for name, check in _marking_checks(header, asked).items():
        if name not in files:
            return [f"{name} is missing"]
        checks[name] = partial(check, files[name])
    for name, bound in checks.items():
        problems += [f"{name} {fault}" for fault in guarded("is damaged: ", bound)]
    different = "all" if len(first_with) == len(lines) else f"{len(first_with)} of the"
    report.cross_checked += [
        f"{different} {len(lines)} variants differ, and keep to the fixture and its ranges",
        f"every number in {', '.join(checks)}, against variants.jsonl",
        f"{len(files)} files, against {MANIFEST}",
    ]
    report.not_checked += ["that the seed draws these variants"]
    return problems or check_wording(files, first, report, redraw)


def _marking_checks(
    header: dict[str, Any], asked: list[list[list[dict[str, Any]]]]
) -> dict[str, Callable[[bytes], list[str]]]:
    """`asked` holds each variant's problems, and each of those its questions."""
    quizzes = [[question for problem in variant for question in problem] for variant in asked]
    students = header.get("students", [])
    checks: dict[str, Callable[[bytes], list[str]]] = {}
    if students:
        checks["roster.csv"] = partial(check_roster, students=students)
    if any(quizzes):
        checks["answers.csv"] = partial(check_answers, quizzes=quizzes, format=header["format"])
        checks["moodle.xml"] = partial(check_moodle_1, quizzes=quizzes)
    if any(quizzes) and header["format"] > 1:
        checks["response-form.csv"] = partial(check_form, quizzes=quizzes, students=students)
        checks["moodle.xml"] = partial(check_moodle, asked=asked)
        checks["canvas-qti.zip"] = partial(check_canvas, asked=asked)
    return checks


def _check_frame(name: str, files: Mapping[str, bytes], first: Audit) -> list[str]:
    """A file without its variants."""
    page = read_markup(VARIANT.sub(b"", files[name]))
    problems = check_markup(page, first.values, (MANIFEST, *files))
    return problems + (check_format(page, first) if name in PACKS else [])


def _check_variant(
    variant: dict[str, Any],
    attached: list[tuple[str, bytes]],
    labels: dict[str, Any],
    pages: Mapping[str, bytes],
    report: Report,
) -> list[str]:
    """`labels` are the variant's number and its student."""
    audit = audit_record(_json(variant["inputs"]), _json(variant["record"]), *attached)
    n = variant["variant"]
    audit.require(n == labels["variant"], f"is numbered {n} in variants.jsonl")
    if audit.problems:
        return audit.problems
    # The first speaks for all, but for the kinds in a paper's pools that it lacks.
    kinds = [part["worksheet"] for part in _parts(audit)]
    if n == 1 or any(f" {kind}: " not in " ".join(report.recomputed) for kind in kinds):
        _describe(audit, report)
    values = audit.values | labels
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


def _parts(audit: Audit) -> list[dict[str, Any]]:
    return list(audit.read("results.parts")) if audit.read("kind") == "paper" else []


def _describe(audit: Audit, report: Report) -> None:
    report.recomputed += [f"in each variant, {method}" for method in audit.methods]
    report.recomputed.append("which answer each question marks right, and each answer of each key")
    report.cross_checked += audit.cross_checks
    report.not_checked += audit.gaps
    for lines in (report.recomputed, report.cross_checked, report.not_checked):
        lines[:] = dict.fromkeys(lines)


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


def _paper_strays(inputs: dict[str, Any], fixture: dict[str, Any]) -> Iterator[str]:
    """Each part must be a version of a worksheet of its pool, and no two of the same one."""
    if inputs | {"parts": len(inputs["parts"])} != fixture | {"parts": len(fixture["parts"])}:
        yield "differs from inputs.json in a key that does not vary"
    for index, (drawn, entry) in enumerate(zip(inputs["parts"], fixture["parts"], strict=False)):
        pool, parts = members(entry), members(drawn)
        homes = [{at for at, each in enumerate(pool) if _is_version(p, each)} for p in parts]
        is_whole = draws(entry) == draws(drawn) == len(parts)
        if not is_whole or not all(homes) or len(set().union(*homes)) < len(parts):
            yield f"parts[{index}] is not drawn from those that inputs.json allows"


def _is_version(part: dict[str, Any], member: dict[str, Any]) -> bool:
    return (
        all(part[key] == member[key] for key in ("title", "ask", "points"))
        and part["worksheet"]["kind"] == member["worksheet"]["kind"]
        and not guarded("", lambda: list(_strays(part["worksheet"], member["worksheet"])))
    )


def _is_within(value: Any, allowed: dict[str, Any]) -> bool:
    if "cards" in allowed:
        return len(set(re.findall(r"[2-9TJQKA][cdhs]", value))) == int(allowed["cards"])

    def bare(written: Any) -> Fraction:
        return number(str(written).strip().removesuffix("%"))

    first, last, step = bare(allowed["from"]), bare(allowed["to"]), bare(allowed.get("step") or 1)
    return first <= bare(value) <= last and (bare(value) - first) % step == 0
