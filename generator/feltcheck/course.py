"""Verify several folders, or a whole course with its root SHA256SUMS."""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .certificate import verify_certificate
from .files.drawn import Redraw
from .files.manifest import MANIFEST, check_sums, read_manifest
from .folder import Report, read_folder, verify_folder
from .reading import UnreadableError

WORKSHEETS = "worksheets"


def verify_course(
    root: Path, folders: Sequence[Path] = (), redraw: Redraw | None = None
) -> list[Report]:
    """Report on `folders`, or else on all of `root`/worksheets and on the root manifest."""
    for folder in folders:
        if not folder.is_dir() and not folder.is_file():
            raise UnreadableError(f"{folder}: is not a folder, nor a certificate file")
    if folders:
        return [verify_folder(f, redraw) if f.is_dir() else verify_certificate(f) for f in folders]
    marks = [*root.glob(f"{WORKSHEETS}/*/inputs.json"), *root.glob(f"{WORKSHEETS}/*/results.json")]
    found = sorted({mark.parent for mark in marks if not mark.parent.name.startswith(".")})
    if not found:
        raise UnreadableError(f"{root / WORKSHEETS}: holds no worksheet; name a folder")
    class_sets = sorted(mark.parent for mark in root.glob("class-sets/[!.]*/class-set.json"))
    return [*(verify_folder(f, redraw) for f in found + class_sets), _verify_root(root, found)]


def _verify_root(root: Path, folders: list[Path]) -> Report:
    report = Report(str(root / MANIFEST))
    try:
        listed = read_manifest((root / MANIFEST).read_bytes())
        files = {
            f"{WORKSHEETS}/{folder.name}/{name}": data
            for folder in folders
            for name, data in read_folder(folder).items()
        }
        for name in listed.keys() - files.keys():
            if (root / name).is_file():
                files[name] = (root / name).read_bytes()
        report.problems += check_sums(listed, files)
        report.cross_checked.append(f"{len(listed)} files")
    except FileNotFoundError:
        report.problems.append(f"{MANIFEST} is missing: generate the course to write it")
    except (OSError, UnreadableError) as error:
        report.problems.append(str(error))
    return report


def summary(reports: Sequence[Report]) -> dict[str, Any]:
    """The reports as one JSON object."""
    return {
        "ok": all(report.ok for report in reports),
        "reports": [{"ok": report.ok, **asdict(report)} for report in reports],
    }


def main(redraw: Redraw | None = None) -> int:
    """`feltwork verify` for a Python with nothing installed."""
    parser = argparse.ArgumentParser(description="Check worksheets by independent arithmetic.")
    parser.add_argument("folders", nargs="*", type=Path, help="default: all of worksheets/")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments = parser.parse_args()
    try:
        reports = verify_course(Path(), arguments.folders, redraw)
    except UnreadableError as error:
        print(error, file=sys.stderr)
        return 2
    text = "\n".join(report.text() for report in reports)
    text = json.dumps(summary(reports), indent=2) if arguments.json else text
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "backslashreplace").decode(encoding))
    return 0 if all(report.ok for report in reports) else 1
