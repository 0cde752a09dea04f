"""Verify a worksheet folder, and report what was and was not established."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from .audit import FORMAT, Audit, audit_record
from .files.drawn import Redraw, check_drawn
from .files.manifest import INPUTS_CHANGED, MANIFEST, check_sums, read_manifest
from .files.pages import MARKUP, PAGES, SET_ASIDE, check_page, stale_pages
from .files.questions import QUESTIONS, check_questions
from .files.views import check_table
from .reading import MAX_FILE_BYTES, UnreadableError

REQUIRED = ("inputs.json", "results.json", "generate.py", "verify.py")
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
            lines.append("those pages are unchecked, and must not be handed out")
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


def verify_folder(folder: Path, redraw: Redraw | None = None) -> Report:
    """Verify the folder on disk. Nothing is written."""
    try:
        if (folder / "variants.jsonl").exists() or (folder / "class-set.json").exists():
            from .class_set import verify_class_set  # a single worksheet carries no copy of it

            return verify_class_set(folder, redraw)
        if not any((folder / name).exists() for name in REQUIRED):
            raise UnreadableError("inputs.json is missing: this is not a worksheet's folder")
        return verify_files(str(folder), read_folder(folder), redraw)
    except (OSError, UnreadableError) as error:
        return Report(str(folder), [str(error)])


def verify_files(folder: str, files: Mapping[str, bytes], redraw: Redraw | None = None) -> Report:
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
            "results.json does not fit inputs.json: ", lambda: _check_numbers(files, report, redraw)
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


def _check_numbers(files: Mapping[str, bytes], report: Report, redraw: Redraw | None) -> list[str]:
    others = (*REQUIRED, QUESTIONS)
    attached = [(n, data) for n, data in files.items() if n.endswith(".json") and n not in others]
    audit = audit_record(files["inputs.json"], files["results.json"], *attached)
    if audit.problems:
        return [f"results.json: {problem}" for problem in audit.problems]
    report.recomputed += audit.methods
    report.cross_checked += audit.cross_checks
    report.not_checked += audit.gaps
    report.stale += stale_pages(files, audit)
    if report.stale:
        where = f"are set aside in {SET_ASIDE}" if SET_ASIDE in files else "format 1 left in place"
        report.not_checked.append(f"the stale pages, which {where}")
    report.problems += _check_views(files, audit, report)
    return check_wording(files, audit, report, redraw) if report.ok else []


def _check_views(files: Mapping[str, bytes], audit: Audit, report: Report) -> list[str]:
    tables = audit.read("tables")
    wanted = [*tables] if report.stale else [*tables, *PAGES, audit.read("cover")]
    wanted += [QUESTIONS] if audit.questions or audit.too_close else []
    problems = [f"{name} is missing" for name in wanted if name not in files]
    checked = []
    for name, data in files.items():
        if name in tables:
            check = partial(check_table, data, audit.read(tables[name]))
        elif name == QUESTIONS:
            check = partial(check_questions, data, audit.values, audit.questions, audit.too_close)
        elif name.endswith(MARKUP) and name not in report.stale:
            check = partial(check_page, name, data, audit, (MANIFEST, *files))
        else:
            if name.endswith((".csv", ".json")) and name not in (
                *REQUIRED,
                *audit.read("attachments"),
            ):
                problems.append(f"{name} is extra: results.json does not account for it")
            continue
        checked.append(name)
        problems += [f"{name} {problem}" for problem in guarded("is damaged: ", check)]
    in_key = "" if report.stale else ", and each answer of the worked key"
    report.recomputed.append(f"which answer each question marks right{in_key}")
    report.cross_checked += [
        f"every number in {', '.join(checked)}, against results.json",
        f"{len(files)} files, against {MANIFEST}",
    ]
    return problems


def check_wording(
    files: Mapping[str, bytes], audit: Audit, report: Report, redraw: Redraw | None
) -> list[str]:
    """The last check, of what no claim covers. It needs the release that drew the pages."""
    rest = "the wording around the answers, and which number stands in which sentence there"
    if audit.read("format") < FORMAT:
        report.not_checked.append(
            f"{rest}: this folder is of the earlier format {audit.read('format')}, whose pages "
            "cannot be drawn again. Generate it again to have them checked"
        )
        return []
    if not redraw:
        report.not_checked.append(f"{rest}; `feltwork verify` checks that too")
        return []
    drawn = redraw(files)
    if report.stale:
        drawn = {name: data for name, data in drawn.items() if not name.endswith(MARKUP)}
    report.cross_checked.append("every word and stroke, against Feltwork's drawing of the record")
    report.not_checked.append("that Feltwork's own explanations are true")
    return check_drawn(files, drawn)
