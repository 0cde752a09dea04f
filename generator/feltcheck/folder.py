"""Verify a worksheet folder, and report what was and was not established."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from .audit import Audit, audit_record
from .files.manifest import INPUTS_CHANGED, MANIFEST, check_sums, read_manifest
from .files.questions import QUESTIONS, check_questions
from .files.views import check_markup, check_table
from .reading import MAX_FILE_BYTES, UnreadableError

REQUIRED = ("inputs.json", "results.json", "generate.py", "verify.py")
PAGES = ("worksheet.html", "README.md")
MARKUP = (".html", ".md", ".svg")
# generate.py leaves this when it rebuilds the numbers but, lacking Feltwork, not the pages.
STALE_NOTICE = "STALE.txt"
# What file browsers and Python leave behind. Hidden files and printed PDFs are passed over too.
LITTER = ("__pycache__", "Thumbs.db", "desktop.ini")
MOST_PROBLEMS_SHOWN = 12


@dataclass
class Report:
    """The verdict on one folder."""

    folder: str
    problems: list[str] = field(default_factory=list)
    recomputed: list[str] = field(default_factory=list)
    cross_checked: list[str] = field(default_factory=list)
    not_checked: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.problems

    def text(self) -> str:
        """The report as a person reads it."""
        if not self.ok:
            lines = self.problems[:MOST_PROBLEMS_SHOWN]
            if more := len(self.problems) - len(lines):
                lines.append(f"and {more} more")
            return "\n  ".join([f"{self.folder}: FAILED", *lines])
        lines = [f"recomputed: {line}" for line in self.recomputed]
        lines += [f"cross-checked: {line}" for line in self.cross_checked]
        lines += [f"not checked: {line}" for line in self.not_checked]
        if self.stale:
            lines.append(f"stale: {', '.join(self.stale)} still show the earlier inputs")
            lines.append("the published checksums and expected values no longer describe it")
        return "\n  ".join([f"{self.folder}: verified", *lines])


def read_folder(folder: Path, most_bytes: int = MAX_FILE_BYTES) -> dict[str, bytes]:
    """Every file of a folder that a manifest should list, and the manifest."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        litter = any(part.startswith(".") or part in LITTER for part in name.parts)
        if path.is_file() and not litter and path.suffix.lower() != ".pdf":
            if path.stat().st_size > most_bytes:
                raise UnreadableError(f"{name.as_posix()} is too large to belong to a worksheet")
            files[name.as_posix()] = path.read_bytes()
    return files


def verify_folder(folder: Path) -> Report:
    """Verify the folder on disk. Nothing is written."""
    try:
        if (folder / "variants.jsonl").exists() or (folder / "class-set.json").exists():
            from .class_set import verify_class_set  # a single worksheet carries no copy of it

            return verify_class_set(folder)
        if not any((folder / name).exists() for name in REQUIRED):
            raise UnreadableError("inputs.json is missing: this is not a worksheet's folder")
        return verify_files(str(folder), read_folder(folder))
    except (OSError, UnreadableError) as error:
        return Report(str(folder), [str(error)])


def verify_files(folder: str, files: Mapping[str, bytes]) -> Report:
    """Verify a folder that is given as its files' names and bytes."""
    report = Report(folder)
    files = dict(files)
    if MANIFEST in files:
        manifest = files.pop(MANIFEST)
        report.problems += guarded("", lambda: check_sums(read_manifest(manifest), files))
    else:
        report.problems.append(f"{MANIFEST} is missing: has this folder been generated?")
    report.problems += [f"{name} is missing" for name in REQUIRED if name not in files]
    if INPUTS_CHANGED not in report.problems and {"inputs.json", "results.json"} <= files.keys():
        report.problems += guarded(
            "results.json does not fit inputs.json: ", lambda: _check_numbers(files, report)
        )
    report.problems = list(dict.fromkeys(report.problems))
    return report


def guarded(place: str, check: Callable[[], list[str]]) -> list[str]:
    """A damaged file can break a check in any way at all, and that is a finding, not a crash."""
    try:
        return check()
    except UnreadableError as error:
        return [str(error)]
    except Exception as error:
        return [f"{place}the check broke off ({type(error).__name__}: {error})"]


def _check_numbers(files: Mapping[str, bytes], report: Report) -> list[str]:
    others = (*REQUIRED, QUESTIONS)
    attached = [(n, data) for n, data in files.items() if n.endswith(".json") and n not in others]
    audit = audit_record(files["inputs.json"], files["results.json"], *attached)
    if audit.problems:
        return [f"results.json: {problem}" for problem in audit.problems]
    report.recomputed += audit.methods
    report.cross_checked += audit.cross_checks
    report.not_checked += [*audit.gaps, "the wording around the numbers"]
    return _check_views(files, audit, report)


def _check_views(files: Mapping[str, bytes], audit: Audit, report: Report) -> list[str]:
    tables = audit.read("tables")
    wanted = (*PAGES, audit.read("cover"), *tables)
    problems = [f"{name} is missing" for name in wanted if name not in files]
    checked = []
    for name, data in files.items():
        if name in tables:
            check = partial(check_table, data, audit.read(tables[name]))
        elif name == QUESTIONS:
            check = partial(check_questions, data, audit.values)
        elif name.endswith(MARKUP) and STALE_NOTICE in files:
            report.stale.append(name)
            continue
        elif name.endswith(MARKUP):
            check = partial(check_markup, data, audit.values, (MANIFEST, *files))
        else:
            if name.endswith((".csv", ".json")) and name not in (
                *REQUIRED,
                *audit.read("attachments"),
            ):
                problems.append(f"{name} is extra: results.json does not account for it")
            continue
        checked.append(name)
        if name.endswith((".html", ".svg")) and b"</title>" not in data:
            problems.append(f"{name} is damaged: it has no title")
        problems += [f"{name} {problem}" for problem in guarded("is damaged: ", check)]
    report.cross_checked += [
        f"every number in {', '.join(checked)}, against results.json",
        f"{len(files)} files, against {MANIFEST}",
    ]
    return problems
