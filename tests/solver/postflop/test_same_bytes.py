"""Threads, processors, stops and checkpoints must not change a bit of a solve."""

import platform

import numpy as np
import pytest

from feltwork.compiled import build
from feltwork.compiled.program import ENTRY
from feltwork.formats.errors import InputError
from feltwork.solver.postflop.fields import PROGRAM
from feltwork.solver.postflop.solve import solve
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
def test_a_processor_with_vectors_of_four(monkeypatch):
    native = state(solve(TURN, 1))
    oldest = build.native_engine(PROGRAM, "x86-64", "").get_function_address(ENTRY)
    monkeypatch.setattr(build, "native_entry", lambda _: oldest)
    assert state(solve(TURN, 1)) == native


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
        (lambda saved: saved.replace(b'"format": 1', b'"format": 2'), "format"),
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


def test_a_damaged_build_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("FELTWORK_CACHE", str(tmp_path))
    assert build._cached(PROGRAM, "o", "target", lambda: b"first") == b"first"
    assert build._cached(PROGRAM, "o", "target", pytest.fail) == b"first"
    (file,) = tmp_path.glob("kernels/*")
    file.write_bytes(file.read_bytes()[:-1])
    assert build._cached(PROGRAM, "o", "target", lambda: b"second") == b"second"
