"""The manual's commands run as they are written, on files such as a reader would have."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from feltwork.cards.deck import CLASS_NAMES
from feltwork.engine.grading.calibration.report import tables
from feltwork.site import assets
from feltwork.site.downloads import DownloadError
from tests.table.test_history import HAND

ROOT = Path(__file__).parents[2]
PAGES = {path.stem: path.read_text("utf-8") for path in sorted(ROOT.glob("content/manual/*.md"))}
# These install, serve until they are stopped, need a cluster, or are this suite itself.
NOT_RUN = re.compile(r"pip |dask |pytest |feltwork site serve|.*--scheduler")
# Two show as much as the many that the pages ask for.
FEWER = {"--variants 30": "--variants 2", "--sample 25": "--sample 2", "my-kind": "pot-odds"}
SMALL = {"format": 1, "pot": 12, "stack": 14, "ranges": {"oop": "JJ,76s", "ip": "AA,KQs"}}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


@pytest.fixture
def desk(cli, tmp_path, monkeypatch):
    """A course, with the files that the pages name."""

    def no_network():
        raise DownloadError("no network")

    monkeypatch.setattr(assets, "interpreter_files", no_network)
    assert cli("init", tmp_path / "desk", "--name", "Desk").code == 0
    monkeypatch.chdir(tmp_path / "desk")
    files = {
        "spot.json": blocks("spots", "json")[0],
        "turn.json": json.dumps(SMALL | {"board": "Kd8c3s2h", "stack": 40}),
        "flop.json": json.dumps(SMALL | {"board": "Kd8c3s"}),
        "overfold.json": blocks("solving", "json")[0],
        "my-tree.json": json.dumps({"format": 1, "table": {"players": 2, "stack": 10}}),
        "six-max.json": json.dumps({"format": 1}),
        "roster.csv": blocks("class-sets", "csv")[0],
        "responses.csv": blocks("marking", "csv")[0],
        "session.txt": HAND.replace("#1:", "#2045:"),
        "40036.0.3.rng": "".join(f"{hand}\n0.5;0.0\n" for hand in CLASS_NAMES),
    }
    for name, text in files.items():
        Path(name).write_text(text)
    for source, tool, out in (("my-tree", "monker", "theirs.tree"), ("spot", "pio", "pio.txt")):
        assert cli("tree", "export", f"{source}.json", "--to", tool, "--out", out).code == 0


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "sh") and page != "tutorial"]
)
def test_every_command_of_a_page_succeeds(page, desk, cli, monkeypatch):
    text = "".join(blocks(page, "sh"))
    for many, few in FEWER.items():
        text = text.replace(many, few)
    for line in (line for line in text.splitlines() if not NOT_RUN.match(line)):
        program, *arguments = shlex.split(line, comments=True)
        if program == "cd":
            monkeypatch.chdir(arguments[0])
        elif program == "python":
            in_checkout = [ROOT / word if "/" in word else word for word in arguments]
            folder = "." if in_checkout != arguments else "worksheets/pot-odds"
            subprocess.run([sys.executable, *in_checkout], cwd=folder, check=True)
        else:
            run = cli(*arguments)
            assert (program, run.code) == ("feltwork", 0), (line, run.err)


def test_the_equity_page_shows_what_its_command_prints(cli):
    command, *shown = blocks("equity", "text")[0].splitlines()
    printed = cli(*command.split()[2:]).out
    assert re.findall(r"[\w.%/]+", printed) == re.findall(r"[\w.%/]+", " ".join(shown))


def test_the_python_page_runs(capsys):
    exec(blocks("python", "python")[0], {})
    assert "1075/28" in capsys.readouterr().out


@pytest.mark.parametrize("table", tables().values(), ids=list(tables()))
def test_the_accuracy_page_prints_the_calibration_summary(table):
    assert table in PAGES["accuracy"]
