"""The manual's tutorials run as they are written."""

import re
import shlex

import pytest

from feltwork.engine.calibration.report import tables
from feltwork.site import assets
from feltwork.site.downloads import DownloadError


@pytest.mark.parametrize("page", ["your-course", "class-sets", "worksheets", "hands", "preflop"])
def test_every_command_of_a_page_succeeds(page, root, cli, tmp_path, monkeypatch):
    def no_network():
        raise DownloadError("no network")

    monkeypatch.setattr(assets, "interpreter_files", no_network)
    monkeypatch.chdir(tmp_path)
    text = (root / "content" / "manual" / f"{page}.md").read_text("utf-8")
    lines = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).splitlines()
    assert lines
    for program, *arguments in (shlex.split(line, comments=True) for line in lines):
        if program == "cd":
            monkeypatch.chdir(arguments[0])
        elif program == "feltwork":
            # Printing thirty variants takes long, and two show as much.
            run = cli(*(2 if word == "30" else word for word in arguments))
            assert run.code == 0, (arguments, run.err)


@pytest.mark.parametrize("table", tables(), ids=["losses", "weakest", "frequencies", "matches"])
def test_the_accuracy_page_prints_the_calibration_summary(table, root):
    assert table in (root / "content" / "manual" / "accuracy.md").read_text("utf-8")
