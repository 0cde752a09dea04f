"""`feltwork solve` as a user runs it."""

import json
import signal
import subprocess
import sys
import time

import pytest

from tests.solver.postflop.spots import written


@pytest.fixture
def file(tmp_path):
    def write(board="Kd8c3s2hJd", **changes):
        (tmp_path / "spot.json").write_text(json.dumps(written(board, **changes)))
        return tmp_path / "spot.json"

    return write


def test_the_record_adds_up(cli, file):
    record = cli("solve", file(), "--target", "0.05", "--json").json
    assert record["decision_nodes"] == 8
    assert record["exploitability_pct"] <= 0.05
    assert record["solve_seconds"] > 0
    assert list(record["actions"]) == ["x", "b8", "a"]
    assert sum(record["actions"].values()) == pytest.approx(1, abs=1e-5)
    classes = record["made"].values()
    assert sum(c["share"] * c["ev"] for c in classes) == pytest.approx(
        16 * record["oop_value"], 1e-4
    )
    assert sum(c["share"] * c["actions"]["x"] for c in classes) == pytest.approx(
        record["actions"]["x"], abs=1e-5
    )
    assert record["hands"]["AsAh"]["hand"] == "overpair"


def test_the_report_shows_a_grid_and_classes_at_a_line(cli, file):
    run = cli("solve", file("Kd8d3s2h"), "--line", "x x 9c x")
    assert run.code == 0
    for words in ("[bounded]", "IP after x x 9c x: pot 16", "KQs", "top pair", "OOP answers"):
        assert words in run.out


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--line", "x x"], "Add the next card"),
        (["--line", "b8 f"], "The hand is over"),
        (["--runouts", "6"], "[sampled] Only 6 cards"),
        (["--estimate"], "needs about 1 MB"),
    ],
)
def test_the_report_says_what_it_shows(cli, file, flags, words):
    assert words in cli("solve", file("Kd8d3s2h"), *flags).out


def test_a_line_that_is_never_played_carries_a_warning(cli, file):
    path = file(locks=[{"line": "", "strategy": {"x": "AA,99,AKs,A5s,QJs,76s,KQo"}}])
    assert "unreliable" in cli("solve", path, "--line", "b8").out
    assert cli("solve", path, "--line", "b8", "--json").json["hands"]["KsKh"]["ev"] == {}


def test_falling_short_of_the_target_is_said(cli, file):
    run = cli("solve", file(), "--max-iterations", "3", "--json")
    assert (run.json["converged"], run.json["iterations"]) == (False, 3)
    assert "not reached" in run.err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--target", "-1"], "--target: must be from 0 to 100"),
        (["--target", "nan"], "--target: must be from 0 to 100"),
        (["--threads", "0"], "--threads: must be from 1"),
        (["--threads", "1000000", "--estimate"], "--threads: must be from 1"),
        (["--max-iterations", "0"], "--max-iterations: must be from 1"),
        (["--runouts", "2"], "--runouts: a sample needs at least 4"),
        (["--memory", "inf"], "--memory: must be"),
        (["--memory", "0.0001"], "spot.json: solving this needs about"),
        (["--line", "b9"], "--line: b9 is not in the tree"),
        (["--line", "x x /"], "--line: a strategy depends on the card"),
        (["--line", "x x Kd"], "Kd is on the board already"),
        (["--checkpoint", "."], "cannot be read"),
    ],
)
def test_bad_flags(cli, file, flags, message):
    run = cli("solve", file("Kd8d3s2h"), *flags)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_keeps_the_solve_and_the_same_command_finishes_it(cli, file, tmp_path):
    saved = tmp_path / "turn.solve"
    given = [
        "solve",
        file("Kd8c3s2h"),
        "--target",
        "0",
        "--max-iterations",
        "1000",
        "--threads",
        "1",
    ]
    given += ["--untimed", "--json"]
    command = [sys.executable, "-m", "feltwork", *given, "--checkpoint", saved]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        while not saved.exists() and running.poll() is None:
            time.sleep(0.005)
        running.send_signal(signal.SIGINT)
        out, err = running.communicate()
    assert running.returncode == 130, err
    assert 0 < json.loads(out)["iterations"] < 1000
    assert cli(*given, "--checkpoint", saved).out == cli(*given).out
