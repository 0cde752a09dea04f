"""Every kind and every committed folder, found by looking: a new one is tested with no edit."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from feltcheck.folder import read_folder, verify_folder
from feltwork.sheets.folder.generate import find_folders, generate_folder
from feltwork.sheets.folder.packing import pack
from feltwork.sheets.kind import kind_names
from feltwork.sheets.redraw import redraw

FOLDERS = find_folders(Path(__file__).parents[2])
each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


@each_folder
def test_a_committed_folder_is_what_its_inputs_generate(folder, tmp_path):
    (tmp_path / "fresh").mkdir()
    for kept in (folder / "inputs.json", *folder.glob("solves.json")):
        shutil.copy(kept, tmp_path / "fresh")
    generate_folder(tmp_path / "fresh", watch=lambda notes: pytest.fail(f"it solves: {notes}"))
    pack(folder, tmp_path / "packed")
    fresh, committed = read_folder(tmp_path / "fresh"), read_folder(tmp_path / "packed")
    differing = sorted(name for name in fresh | committed if fresh.get(name) != committed.get(name))
    assert not differing, f"run: feltwork generate worksheets/{folder.name}"


def test_only_the_example_carries_its_modules():
    carrying = {folder.name for folder in FOLDERS if any(folder.glob("*/**/*.py"))}
    assert carrying == {"missing-bet-size"}


@each_folder
def test_a_committed_folder_verifies(folder):
    report = verify_folder(folder, redraw)
    assert report.ok, report.text()
    assert report.recomputed
    assert not report.stale


@each_folder
def test_pictures_are_described_and_pages_load_nothing(folder):
    for picture in folder.glob("*.svg"):
        svg = ElementTree.parse(picture).getroot()
        assert svg.find("{*}title").text
        assert "".join(svg.find("{*}desc").itertext())
    record = json.loads((folder / "results.json").read_bytes())
    assert ElementTree.parse(folder / record["cover"]).getroot().get("viewBox") == "0 0 640 360"
    page = (folder / "worksheet.html").read_text(encoding="utf-8")
    assert not re.search(r"<script|<form|<input|\bsrc=|@import|url\((?!#)", page)


@pytest.mark.parametrize("kind", kind_names())
def test_a_new_folder_generates_and_verifies(kind, cli, tmp_path):
    folder = tmp_path / "mine"
    for command in (("new", kind, folder), ("generate", folder), ("verify", folder)):
        run = cli(*command)
        assert run.code == 0, run.out + run.err


def test_every_kind_is_listed_and_has_a_committed_worksheet(cli):
    used = {json.loads((folder / "inputs.json").read_bytes())["kind"] for folder in FOLDERS}
    assert cli("kinds", "--json").json == {"kinds": sorted(used)}
    assert "missing-bet-size" in cli("kinds").out
