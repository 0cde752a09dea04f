"""Folders that the scripts of format 1 made, and notices of stale pages that are untrue."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from feltcheck.audit import audit_record
from feltcheck.folder import read_folder, verify_files, verify_folder
from feltcheck.poker.sizes import read_size
from feltcheck.reading import sizes_of_format
from feltwork.formats.archive import zip_bytes
from feltwork.sheets.folder.generate import generate_folder
from feltwork.sheets.folder.staging import digest, manifest_text

ROOT = Path(__file__).parents[2]


@pytest.fixture
def old(tmp_path):
    zipfile.ZipFile(ROOT / "tests/release/stored/worksheet-1.zip").extractall(tmp_path)
    return tmp_path


def rebuilt(folder, **changes):
    """By the folder's own script, with nothing installed."""
    path = folder / "inputs.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))
    subprocess.run([sys.executable, "-I", "-S", folder / "generate.py"], check=True)
    return read_folder(folder)


def faults(files):
    sums = manifest_text({name: digest(d) for name, d in files.items() if name != "SHA256SUMS"})
    return " ".join(verify_files("", files | {"SHA256SUMS": sums.encode()}).problems)


def test_a_fraction_is_an_amount_in_format_1_and_then_a_share_of_the_pot(old):
    def first_bet():
        return json.loads((old / "results.json").read_bytes())["results"]["prices"][0]["bet"]

    files = rebuilt(old, bets=["1/2", 5])
    report = verify_folder(old)
    assert (first_bet(), report.problems) == ("1/2", [])
    assert "with 1/2 as an amount" in report.text()
    later = files["results.json"].replace(b'"format": 1', b'"format": 2')
    assert audit_record(files["inputs.json"], later).problems

    assert 'bets: "1/2" is taken as a share of the pot' in generate_folder(old).text()
    report = verify_folder(old)
    assert (first_bet(), report.problems) == ("15", [])
    assert "as an amount" not in report.text()


def test_a_tree_s_sizes_go_by_the_format_too():
    with sizes_of_format(1):
        assert read_size("1/2") == ("", 0.5)
    assert read_size("1/2") == ("%", 50)


def test_only_a_true_notice_excuses_pages(old):
    fresh = read_folder(old)
    stale = rebuilt(old, pot=31, equity="60%")
    assert "unchecked, and must not be handed out" in verify_folder(old).text()
    notice = stale["STALE.txt"]
    present = re.sub(rb"[0-9a-f]{64}", digest(stale["results.json"]).encode(), notice)
    for untrue in (b"SHA-256 was 0", notice[:-9] + b"\n", notice[3:], present):
        assert "no notice of earlier results" in faults(stale | {"STALE.txt": untrue})
    made_up = re.sub(rb"[0-9a-f]{64}", b"0" * 64, notice)
    for before, after, fault in ((b">30<", b">31<", "in two ways"), (b"<h1>", b"<h1>7 ", "'7'")):
        page = fresh["worksheet.html"].replace(before, after, 1)
        assert fault in faults(fresh | {"worksheet.html": page, "STALE.txt": made_up})


def test_a_folder_whose_notice_was_deleted_and_written_again_verifies(old):
    rebuilt(old, pot=31)
    (old / "STALE.txt").unlink()
    assert b"not kept" in rebuilt(old)["STALE.txt"]
    assert verify_folder(old).problems == []


@pytest.mark.parametrize("held", [{}, {"README.md": b"a"}, {"worksheet.html": b""}])
def test_the_zip_must_hold_the_pages(held):
    files = read_folder(ROOT / "worksheets/pot-odds")
    files = {name: d for name, d in files.items() if not name.endswith((".html", ".md", ".svg"))}
    files |= {"STALE.txt": b"", "earlier-pages.zip": zip_bytes(held)}
    assert "does not hold worksheet.html" in faults(files)
