"""Threads, processors, stops and checkpoints must not change a bit of a solve."""

import json
import platform
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from feltwork.compiled import build
from feltwork.compiled.program import ENTRY
from feltwork.formats.errors import InputError
from feltwork.solver.postflop.fields import PROGRAM
from feltwork.solver.postflop.holdem import Holdem
from feltwork.solver.postflop.layout import Layout
from feltwork.solver.postflop.solve import solve
from feltwork.solver.postflop.solver import Solver
from feltwork.tree.spot import read_spot
from tests.solver.postflop.spots import both, spot

TURN = spot("Kd8d3s2s", sizes={"turn": both("10% 20% 30% 45% 60%", "3x"), "river": both("a")})
RAKED_FLOP = spot("Qs8s4s", rake={"percent": 5, "cap": 3})


def state(solution):
    solver = solution.solver
    start, end = solver.layout.stored, solver.layout.words
    stored = solver.machine.read(start, end - start, np.uint32)
    assert stored.any()
    return solver.progress, solution.score, stored.tobytes()


def stop_after(iterations):
    return lambda progress: progress.iterations < iterations


@pytest.mark.parametrize("given", [spot(), TURN, RAKED_FLOP], ids=["river", "turn", "flop"])
def test_threads(given):
    alone = state(solve(given, 3))
    assert state(solve(given, 3, threads=2)) == alone
    assert state(solve(given, 3, threads=5)) == alone


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="names an x86 processor")
@pytest.mark.usefixtures("storage")
def test_a_processor_with_vectors_of_four(monkeypatch):
    native = state(solve(TURN, 1))
    oldest = build.native_engine(PROGRAM, "x86-64", "").get_function_address(ENTRY)
    monkeypatch.setattr(build, "native_entry", lambda _: oldest)
    assert state(solve(TURN, 1)) == native


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.usefixtures("storage")
def test_webassembly(tmp_path, monkeypatch):
    solver, calls = Solver(Layout(Holdem(TURN).game, threads=1)), []
    memory, run = solver.machine.read(0, solver.layout.words, np.uint32), solver.machine.run
    memory.tofile(tmp_path / "memory")
    monkeypatch.setattr(solver.machine, "run", lambda *call: calls.append(call) or run(*call))
    solver.solve(0, 20)
    (tmp_path / "kernels").write_bytes(build.webassembly(PROGRAM))
    script = Path(__file__).with_name("run_webassembly.mjs")
    subprocess.run(
        ["node", script, "kernels", "memory", json.dumps(calls)], cwd=tmp_path, check=True
    )
    assert np.array_equal(np.fromfile(tmp_path / "memory", np.uint32), memory)


@pytest.mark.usefixtures("storage")
def test_a_solve_stopped_twice_and_resumed_on_other_threads(tmp_path):
    file, whole = tmp_path / "turn.solve", solve(TURN, 0.2)
    first = solve(TURN, 0.2, checkpoint=file, max_iterations=7)
    second = solve(TURN, 0.2, threads=2, checkpoint=file, report=stop_after(20))
    assert not second.converged
    assert first.iterations == 7 < 20 <= second.iterations < whole.iterations
    seen = []
    last = solve(TURN, 0.2, checkpoint=file, report=lambda p: not seen.append(p.iterations))
    assert min(seen) > second.iterations
    assert state(last) == state(whole)
    assert state(solve(TURN, 0.2, checkpoint=file, report=pytest.fail)) == state(whole)


def test_a_checkpoint_of_format_1_keeps_its_strategies_and_goes_on(root, tmp_path, storage):
    stored = root / "tests/release/stored"
    given, file = read_spot(stored / "locked-turn-1.json"), tmp_path / "turn.solve"
    shutil.copy(stored / "locked-turn-checkpoint-1.bin", file)
    # What the release that wrote the file reported.
    opened, near = (
        solve(given, max_iterations=1, checkpoint=file),
        1e-6 if storage == "plain" else 1e-4,
    )
    assert opened.iterations == 20
    assert opened.values[0] == pytest.approx(0.773943, abs=near)
    assert opened.score.gains == pytest.approx((0.01808947, 0.01239936), abs=near)
    assert solve(given, 0, max_iterations=25, checkpoint=file).exploitability_pct < 1.524
    assert solve(given, checkpoint=file).converged


def test_a_finished_checkpoint_can_be_solved_further(tmp_path):
    rough = solve(spot(), 1, checkpoint=tmp_path / "river")
    fine = solve(spot(), 0.01, checkpoint=tmp_path / "river")
    assert fine.iterations > rough.iterations
    assert fine.exploitability_pct <= 0.01


def test_a_solve_longer_than_one_block_of_the_schedule(tmp_path):
    solve(spot(), 0, max_iterations=1024, checkpoint=tmp_path / "river")
    resumed = solve(spot(), 0, max_iterations=1100, checkpoint=tmp_path / "river")
    assert state(resumed) == state(solve(spot(), 0, max_iterations=1100))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda saved: saved[:-100], "damaged or cut short"),
        (lambda saved: saved + b"!", "damaged or cut short"),
        (lambda saved: saved[:-50] + b"\x55" + saved[-49:], "damaged or cut short"),
        (lambda saved: saved.replace(b'"iterations": 5', b'"iterations": 6'), "damaged"),
        (lambda saved: saved.replace(b'"format": 2', b'"format": 3'), "format"),
        (lambda saved: b"my notes\n", "is not a checkpoint"),
    ],
)
def test_a_bad_checkpoint_is_refused_and_left_alone(tmp_path, spoil, cause):
    file = tmp_path / "river.solve"
    solve(spot(), max_iterations=5, checkpoint=file)
    file.write_bytes(spoiled := spoil(file.read_bytes()))
    with pytest.raises(InputError, match=rf"river\.solve.*{cause}"):
        solve(spot(), checkpoint=file)
    assert file.read_bytes() == spoiled


def test_the_checkpoint_of_another_spot_is_refused(tmp_path):
    solve(spot(), checkpoint=tmp_path / "river")
    with pytest.raises(InputError, match="another spot"):
        solve(spot(stack=41), checkpoint=tmp_path / "river")


@pytest.mark.parametrize("package", ["numba", "llvmlite"])
def test_another_compiler_builds_again(tmp_path, monkeypatch, package):
    monkeypatch.setenv("FELTWORK_CACHE", str(tmp_path))
    build._cached(PROGRAM, "o", "target", lambda: b"first")
    installed = build.version
    monkeypatch.setattr(build, "version", lambda name: "9" if name == package else installed(name))
    assert build._cached(PROGRAM, "o", "target", lambda: b"second") == b"second"


def test_a_damaged_build_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("FELTWORK_CACHE", str(tmp_path))
    assert build._cached(PROGRAM, "o", "target", lambda: b"first") == b"first"
    assert build._cached(PROGRAM, "o", "target", pytest.fail) == b"first"
    (file,) = tmp_path.glob("kernels/*")
    file.write_bytes(file.read_bytes()[:-1])
    assert build._cached(PROGRAM, "o", "target", lambda: b"second") == b"second"
