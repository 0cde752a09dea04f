"""A saved solution says what the solve said, and a bad file says what is wrong with it."""

import json
import random
import zipfile

import numpy as np
import pytest

from feltwork.formats.errors import InputError
from feltwork.solver.postflop.holdem import FixedPlay
from feltwork.solver.postflop.record import solve_record
from feltwork.solver.postflop.saved import open_solution, save_solution
from feltwork.solver.postflop.solve import solve
from feltwork.solver.postflop.solver import Solver
from tests.solver.postflop.spots import spot, written

TURN = "Kd8d3s2s"
LOCKS = [{"line": "x x / x", "strategy": {"a": "87s:0.5", "x": "87s:0.5"}}]
BUBBLE = {"payouts": [50, 30, 20], "others": [30, 12], "behind": {"ip": 120}}


@pytest.fixture
def file(tmp_path):
    save_solution(solve(spot(TURN), 2), tmp_path / "turn.solution")
    return tmp_path / "turn.solution"


@pytest.fixture
def spot_file(tmp_path):
    (tmp_path / "spot.json").write_text(json.dumps(written(TURN)))
    return tmp_path / "spot.json"


@pytest.mark.parametrize(
    ("given", "runouts", "lines"),
    [
        (spot(), None, ["", "x b8", "b8 f"]),
        (spot(TURN, locks=LOCKS, tournament=BUBBLE), None, ["", "x x 9h x", "x x 9c x", "x x"]),
        (spot("Qs8s4s"), None, ["", "x a", "x x 2h", "x x 2c b8 c 2d x", "x x As x x 7h"]),
        (spot(TURN, rake={"percent": 5, "cap": 2}), 8, ["", "b8"]),
    ],
    ids=["river", "locked turn", "flop", "sampled"],
)
def test_every_figure_is_the_solves_own(tmp_path, given, runouts, lines):
    solution = solve(given, 0, max_iterations=10, runouts=runouts)
    save_solution(solution, tmp_path / "saved")
    for line in lines:
        opened = open_solution(tmp_path / "saved")
        assert solve_record(opened, line, timed=False) == solve_record(solution, line, timed=False)


@pytest.mark.usefixtures("storage")
def test_a_figure_that_was_not_kept_ready_is_computed(file, monkeypatch):
    solution = solve(spot(TURN), 2)
    monkeypatch.undo()  # the file says how it was packed
    found = open_solution(file).at("b8").equity(0)
    assert np.array_equal(found, solution.at("b8").equity(0), equal_nan=True)


def test_a_line_reads_only_its_own_boards_and_solves_nothing(file, monkeypatch):
    names, read = [], zipfile.ZipFile.read
    monkeypatch.setattr(zipfile.ZipFile, "read", lambda z, n: names.append(n) or read(z, n))
    monkeypatch.setattr(Solver, "solve", pytest.fail)
    opened = open_solution(file)
    for line in ("", "x b8", "x x 9d x"):
        assert solve_record(opened, line).hands
    assert [name for name in names if name.startswith("boards")] == ["boards/first", "boards/9d"]


def test_threads_save_the_same_bytes(file, tmp_path):
    save_solution(solve(spot(TURN), 2, threads=2), tmp_path / "other")
    assert (tmp_path / "other").read_bytes() == file.read_bytes()


def test_locks_that_the_spot_does_not_hold_cannot_be_saved(tmp_path):
    solution = solve(spot(), 5, locks=[FixedPlay("b8", {"c": np.ones(1326)})])
    with pytest.raises(ValueError, match="own locks"):
        save_solution(solution, tmp_path / "saved")


def test_the_command_saves_and_reads(cli, spot_file, tmp_path):
    flags, saved = ("--line", "x b50% c 9c", "--untimed"), tmp_path / "new" / "turn"
    first = cli("solve", spot_file, "--save", saved, *flags)
    spot_file.unlink()
    assert cli("solve", saved, *flags) == first
    assert cli("solve", saved, "--json").json["solve_seconds"] == 0
    assert cli("solve", saved, "--certificate", tmp_path / "proof.json").code == 0
    assert cli("verify", tmp_path / "proof.json").code == 0


def test_a_certificate_replaces_no_other_file_of_the_command(cli, file, spot_file, tmp_path):
    before = file.read_bytes(), spot_file.read_bytes()
    (link := tmp_path / "link").hardlink_to(file)
    new = tmp_path / "new"
    for given, certificate, *flags in [
        (file, file),
        (file, link),
        (spot_file, spot_file),
        (spot_file, new, "--checkpoint", new),
        (spot_file, new, "--save", new),
    ]:
        run = cli("solve", given, "--certificate", certificate, *flags)
        assert run.code == 2
        assert "needs a file of its own" in run.err
    assert (file.read_bytes(), spot_file.read_bytes()) == before
    assert not new.exists()


def test_a_saved_solution_is_judged_against_a_target_that_is_asked_for(cli, file):
    plain = cli("solve", file, "--json")
    assert (plain.json["converged"], plain.err) == (True, "")
    for target, is_met, verdict in [(0.0001, False, "does not meet"), (2, True, "meets")]:
        run = cli("solve", file, "--json", "--target", target)
        assert run.json == plain.json | {"converged": is_met}
        assert f"Nothing was solved: the saved solution {verdict}" in run.err
    assert "--target: must be from 0 to 100" in cli("solve", file, "--target", -1).err


@pytest.mark.parametrize("kept", [1, 4, 20, 100, 50_000, -30, -1])
def test_a_cut_file(cli, file, spot_file, kept):
    file.write_bytes(file.read_bytes()[:kept])
    run = cli("solve", file)
    assert (run.code, run.out) == (2, "")
    assert "turn.solution: is damaged or cut short" in run.err
    assert cli("solve", spot_file, "--target", 5, "--save", file).code == 0


def test_a_changed_byte_is_refused_or_harmless(tmp_path):
    save_solution(solve(spot(), 5), file := tmp_path / "river")
    whole, right, refused = file.read_bytes(), solve_record(open_solution(file)), 0
    for at in [*random.Random(0).sample(range(len(whole)), 20), *range(-140, 0, 3)]:
        changed = bytearray(whole)
        changed[at] ^= 0x81
        file.write_bytes(changed)
        try:
            assert solve_record(open_solution(file)) == right
        except InputError:
            refused += 1
    assert refused >= 20


def rewritten(file, change):
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in change(parts).items():
            archive.writestr(name, content)


def header(**changes):
    return lambda p: p | {"solution.json": json.dumps(json.loads(p["solution.json"]) | changes)}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _: {"notes.txt": "mine"}, "is a zip file, but not a solution"),
        (lambda _: {"solution.json": "[1]"}, "is a zip file, but not a solution"),
        (header(format=2), "format: 2 is newer than this Feltwork"),
        (header(spot=written("Kd8d3s2h")), "is damaged"),
        (lambda parts: parts | {"boards/9d": b""}, "is damaged"),
    ],
)
def test_another_zip(cli, file, change, cause):
    rewritten(file, change)
    run = cli("solve", file)
    assert (run.code, run.out) == (2, "")
    assert f"turn.solution: {cause}" in run.err


@pytest.mark.parametrize(
    ("name", "cause"),
    [("checkpoint-1.bin", "is a checkpoint"), ("solution-1.bin", "is neither a spot file nor")],
)
def test_another_of_our_files(cli, root, name, cause):
    assert f"{name}: {cause}" in cli("solve", root / "tests/release/stored" / name).err


def test_saving_over_other_work_is_refused_before_solving(cli, spot_file, tmp_path, monkeypatch):
    monkeypatch.setattr(Solver, "solve", pytest.fail)
    before = spot_file.read_bytes()
    assert "would be overwritten" in cli("solve", spot_file, "--save", spot_file).err
    assert "would be overwritten" in cli("solve", spot_file, "--save", tmp_path).err
    assert "cannot be written" in cli("solve", spot_file, "--save", spot_file / "below").err
    both = ("--save", tmp_path / "one", "--checkpoint", tmp_path / "one")
    assert "--save: needs a file of its own" in cli("solve", spot_file, *both).err
    assert spot_file.read_bytes() == before


@pytest.mark.parametrize("flags", [["--runouts", 8], ["--estimate"], ["--checkpoint", "c"]])
def test_flags_that_need_a_spot(cli, file, flags):
    assert f"{flags[0]}: is for a spot file" in cli("solve", file, *flags).err
