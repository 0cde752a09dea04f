"""Flops in `solved-spot` and `spot-comparison`, and the solves that their folders keep."""

import hashlib
import json
import shutil
from contextlib import nullcontext
from fractions import Fraction

import numpy as np
import pytest

from feltcheck import flop_solves
from feltcheck.audit import audit_record
from feltcheck.folder import read_folder, verify_folder
from feltcheck.reading import UnreadableError
from feltwork.cards.deck import COMBO_NAMES
from feltwork.formats.errors import InputError
from feltwork.formats.records import load
from feltwork.sheets.folder.generate import generate_folder
from feltwork.solver.flop_play import FlopPlay
from feltwork.solver.postflop.solve import solve
from feltwork.solver.stored_flop import flop_game, solve_to_store
from feltwork.tree.spot import Spot
from tests.sheets.flop_sheets import SPOT, made, must_not_solve, write

ASKED = [{"line": "x", "hands": ["AhAd", "7h6h"]}, {"line": "x b50%", "hands": ["ThTd", "QsJs"]}]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("flop"), "solved-spot", decisions=ASKED)
    made(folder)
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "sheet")


def resealed(folder, change):
    """solves.json after a change to its first solve, with its own checksum put right."""
    file = json.loads((folder / "solves.json").read_bytes())
    change(file["solves"][0])
    text = json.dumps(file["solves"], separators=(",", ":"))
    return json.dumps(file | {"sha256": hashlib.sha256(text.encode()).hexdigest()}).encode()


def test_a_stored_flop_gives_what_the_whole_solution_does():
    spot = load(Spot, SPOT | {"rake": {"percent": 5}})
    whole, play = (
        solve(spot, 0.1),
        FlopPlay(spot, solve_to_store(flop_game(spot, Fraction(1, 1000)))),
    )
    for line in ("x", "x b50%", "x b50% a"):
        view, stored = whole.at(line), play.at(line)
        assert stored.frequencies == pytest.approx(view.frequencies, abs=2e-4)
        np.testing.assert_allclose(stored.equity(view.actor), view.equity(view.actor), atol=2e-4)
        for token in view.tokens:
            np.testing.assert_allclose(stored.action_evs[token], view.action_evs[token], atol=0.005)


def test_other_words_questions_and_spellings_solve_nothing(folder):
    before = (folder / "solves.json").read_bytes()
    ranges = {"oop": "QJs 99 TT KQs", "ip": SPOT["ranges"]["ip"]}
    spot = SPOT | {"board": "3s Ks 8s", "pot": "10.0", "pot_type": "3bet", "ranges": ranges}
    asked = [{"line": "x b5", "hands": ["9h9d"], "note": "Mine."}]
    write(folder, "solved-spot", title="Another", spot=spot, decisions=asked, target="0.1%")
    assert made(folder, must_not_solve)["solved"]["answers"][0]["cards"] == "9h9d"
    assert (folder / "solves.json").read_bytes() == before


def test_another_stack_is_solved_and_the_old_solve_dropped(folder):
    write(folder, "solved-spot", spot=SPOT | {"stack": 16}, decisions=ASKED)
    made(folder)
    (only,) = json.loads((folder / "solves.json").read_bytes())["solves"]
    assert only["game"]["spot"]["stack"] == "16"


def test_a_solve_by_another_solver_is_kept_until_the_flag_solves_it_again(folder, original, cli):
    older = resealed(folder, lambda solve: solve.update(solver="feltwork 0.0.1 00000000"))
    (folder / "solves.json").write_bytes(older)
    made(folder, must_not_solve)
    assert b"feltwork 0.0.1" in (folder / "solves.json").read_bytes()
    run = cli("generate", folder, "--solve-again")
    assert (run.code, "1 flop solve to run" in run.err, "%: 1 of 1" in run.err) == (0, True, True)
    assert read_folder(folder) == read_folder(original)


def test_a_stopped_solve_goes_on_to_the_same_bytes(original, tmp_path):
    folder, shares = write(tmp_path, "solved-spot", decisions=ASKED), []

    def watch(stop_at):
        return lambda notes: nullcontext(
            lambda share, _: shares.append(share) or len(shares) != stop_at
        )

    with pytest.raises(KeyboardInterrupt):
        generate_folder(folder, watch=watch(stop_at=1))
    assert not (folder / "results.json").exists()
    made(folder, watch(stop_at=None))
    assert shares[1] != shares[0], "it started afresh"
    assert read_folder(folder) == read_folder(original)
    assert not (folder / ".solving").exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[: len(data) // 2], "is damaged"),
        (
            lambda data: data.replace(b'"iterations": ', b'"iterations": 1'),
            "its own checksum; restore it, or",
        ),
        (lambda data: data.replace(b'"format": 1', b'"format": 2', 1), "2 is newer than"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(folder, cli, damage, message):
    damaged = damage((folder / "solves.json").read_bytes())
    (folder / "solves.json").write_bytes(damaged)
    run = cli("generate", folder)
    assert (run.code, "solves.json" in run.err, message in run.err) == (2, True, True)
    assert (folder / "solves.json").read_bytes() == damaged


def swap_ends(solve):
    ends = solve["ends"]
    ends["x b5 a c"], ends["x b5 c"] = ends["x b5 c"], ends["x b5 a c"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (swap_ends, 'an EV after "x b5 a c" is not that of its showdowns'),
        (lambda s: s["ends"].update({"x x": ["", ""]}), "do not add up to the pot"),
        (lambda s: s["strategy"]["x b5"].update(c=""), "on the flop alone"),
        (lambda s: s.update(values=[0.5, 0.5]), "not 50.000%"),
        (lambda s: s.update(gains=[0.01, 0.01]), "misses the target"),
        (lambda s: s["game"]["spot"].update(stack="16"), "has no solve of Ks8s3s"),
    ],
)
def test_a_wrong_solve_fails_even_with_its_checksum_put_right(original, change, fault):
    files = [(original / name).read_bytes() for name in ("inputs.json", "results.json")]
    try:
        problems = audit_record(*files, ("solves.json", resealed(original, change))).problems
    except UnreadableError as error:
        problems = [str(error)]
    assert fault in " ".join(problems)


def test_the_report_says_what_was_not_checked(original, monkeypatch):
    report = verify_folder(original)
    assert "on 1 of 1 flops, every showdown" in " ".join(report.recomputed)
    assert "the play of the turn and the river" in " ".join(report.not_checked)
    monkeypatch.setattr(flop_solves, "MOST_PAIRS", 0)
    assert "all-ins on Ks8s3s" in " ".join(verify_folder(original).not_checked)


def test_a_question_on_the_turn_is_solved_from_the_stored_flop(folder):
    write(folder, "solved-spot", decisions=[{"line": "x b50% c 2h x", "hands": ["AhAd"]}])
    (answer,) = made(folder, must_not_solve)["solved"]["answers"]
    whole = solve(load(Spot, SPOT), 0.02).at("x b50% c 2h x")
    ev = whole.ev(1)[COMBO_NAMES.index("AhAd")]
    assert max(answer["ev"].values()) == pytest.approx(ev, abs=0.1)
    assert "Turn <span" in (folder / "worksheet.html").read_text("utf-8")
    assert (folder / "certificate-a.json").exists()


@pytest.mark.parametrize(
    "change",
    [
        {"rake": {"percent": 5, "cap": 1}},
        {"tournament": {"payouts": [65, 35], "others": [8], "behind": {"oop": 50}}},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_flop_is_compared(folder, change):
    asked = [ASKED[0], {"line": "x b50% c 2h", "hands": ["QsJs"]}]
    write(folder, "spot-comparison", spot=SPOT | change, decisions=asked)
    results = made(folder)
    assert results["changed"]["values"] != results["plain"]["values"]


def test_a_flop_s_leak_is_exploited_at_a_risk(folder):
    locks = [{"line": "x b50%", "strategy": {"c": "random"}}]
    write(folder, "spot-comparison", spot=SPOT | {"locks": locks}, decisions=ASKED[:1])
    exploit = made(folder)["exploit"]
    assert exploit["countered"] < exploit["balanced"] < exploit["exploiting"]


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        ("solved-spot", {"decisions": [{"line": "x", "hands": ["2h2d"]}]}, "cannot hold 2h2d"),
        ("solved-spot", {"decisions": [{"line": "x b9", "hands": ["AhAd"]}]}, "not in the tree"),
        ("solved-spot", {"decisions": [{"line": "x x /", "hands": ["ThTd"]}]}, "so name it"),
        (
            "spot-comparison",
            {"spot": SPOT | {"locks": [{"line": "x x 2h", "strategy": {"x": "TT"}}]}},
            "spot.locks[0].line: must stay on the flop",
        ),
    ],
)
def test_a_bad_question_is_refused_before_any_solve(tmp_path, kind, keys, message):
    with pytest.raises(InputError) as caught:
        generate_folder(write(tmp_path, kind, **{"decisions": ASKED} | keys), watch=must_not_solve)
    assert message in str(caught.value)
