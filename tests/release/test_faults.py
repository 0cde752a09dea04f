"""Real processes that are killed, run out of room, or run at once."""

import json
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import feltwork
from feltwork.sheets.folder.generate import new_folder

FELTWORK = [sys.executable, "-m", "feltwork"]
STOPPED = [sys.executable, str(Path(__file__).with_name("stopped.py"))]
SPOT = {"board": "Kd8c3s2hJd", "pot": 16, "stack": 64, "ranges": {"oop": "22+,AJ", "ip": "A2+"}}


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def with_little_room(command, size):
    """No file may grow past `size` bytes, as on a disk that fills."""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return subprocess.run(command, preexec_fn=limit, capture_output=True, text=True)


@pytest.fixture
def changed(tmp_path):
    """A generated folder whose fixture has since changed, its files, and those that it is due."""
    for name in ("sheet", "due"):
        inputs = new_folder("pot-odds", tmp_path / name)
        feltwork.generate(inputs.parent)
        inputs.write_text(json.dumps(json.loads(inputs.read_text()) | {"pot": 77}))
    feltwork.generate(tmp_path / "due")
    return tmp_path / "sheet", files_in(tmp_path / "sheet"), files_in(tmp_path / "due")


@pytest.mark.parametrize("touches", range(1, 26, 6))
def test_generate_killed(changed, touches):
    folder, old, new = changed
    run = subprocess.run([*STOPPED, str(folder), str(touches), "generate", str(folder)])
    assert run.returncode == -signal.SIGKILL
    left = files_in(folder)
    assert all(left[name] in (old[name], new[name]) for name in old)
    feltwork.generate(folder)
    assert files_in(folder) == new


def test_generate_out_of_room(changed):
    folder, old, new = changed
    run = with_little_room([*FELTWORK, "generate", str(folder)], 3000)
    assert (run.returncode, run.stderr) == (2, f"{folder}: cannot be written: File too large\n")
    assert files_in(folder) == old
    feltwork.generate(folder)
    assert files_in(folder) == new


def test_generate_twice_at_once(changed):
    folder, _, new = changed
    runs = [subprocess.Popen([*FELTWORK, "generate", str(folder)]) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert files_in(folder) == new


@pytest.fixture
def solving(cli, tmp_path):
    """A solve that is half done, and the record of one that was never broken off."""
    spot, kept = tmp_path / "spot.json", tmp_path / "kept"
    spot.write_text(json.dumps(SPOT))
    solve = ["solve", str(spot), "--target", "0", "--untimed", "--json", "--max-iterations"]
    checkpoint = ["--checkpoint", str(kept / "river.solve")]
    assert cli(*solve, 20, *checkpoint).code == 0
    return [*solve, "40", *checkpoint], kept, cli(*solve, 40).json


@pytest.mark.parametrize("touches", [1, 2, 3])
def test_a_solve_killed_while_it_saves(cli, solving, touches):
    command, kept, unbroken = solving
    run = subprocess.run([*STOPPED, str(kept), str(touches), *command])
    assert run.returncode == -signal.SIGKILL
    assert cli(*command).json == unbroken
    assert list(files_in(kept)) == ["river.solve"]


def test_a_solve_out_of_room(cli, solving):
    command, kept, unbroken = solving
    old = files_in(kept)
    run = with_little_room([*FELTWORK, *command], 1000)
    assert run.returncode == 2
    assert "river.solve: cannot be written" in run.stderr
    assert files_in(kept) == old
    assert cli(*command).json == unbroken


def test_a_solve_twice_at_once(cli, solving):
    command, kept, unbroken = solving
    runs = [subprocess.Popen([*FELTWORK, *command], stdout=subprocess.PIPE) for _ in range(2)]
    assert [json.loads(run.communicate()[0]) for run in runs] == [unbroken] * 2
    assert list(files_in(kept)) == ["river.solve"]
    assert cli(*command).json == unbroken
