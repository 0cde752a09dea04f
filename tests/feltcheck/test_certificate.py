"""Certificates from `feltwork solve`, through `feltwork verify`: honest ones, and altered ones."""

import json
import subprocess
import sys

import pytest

from feltcheck.certificate import prove
from feltwork.formats.records import json_text, load
from feltwork.solver.certificate import certify
from feltwork.solver.postflop.solve import solve
from feltwork.tree.spot import Spot

BOTH = {"bet": ["50%", "a"], "raise": ["3x"]}
RIVER = {
    "board": "Kd8c3s2hJd",
    "pot": 16,
    "stack": 64,
    "ranges": {"oop": "88,33,KTs,K9s:0.5,QTs,A5s,98s", "ip": "KK,JJ,AKs,KQs,T9s,76s:0.25"},
    "sizes": {"river": {"oop": BOTH, "ip": BOTH}},
}
# Diamonds and spades are alike here, so the solver merges them and the certificate must not.
TURN = {
    "board": "Jh9h4c2c",
    "pot": 12,
    "stack": 30,
    "ranges": {"oop": "99,AJs,QTs,87s", "ip": "QQ,KJs,T9s,A5s"},
    "sizes": {
        "turn": {"oop": {"bet": ["50%"]}, "ip": {"raise": ["a"]}},
        "river": {"ip": {"bet": ["a"]}},
    },
}
BUBBLE = {"payouts": [50, 30, 20], "others": [25, 6, 40], "behind": {"ip": 90}}
LOCKS = [
    {"line": "b50%", "strategy": {"f": "AKs:0.7,T9s", "c": "AKs:0.3,KK"}},
    {"line": "x a", "strategy": {"c": "KTs:1/3"}},
]
RIVER_LOCKS = [
    {"line": "x x / x", "strategy": {"a": "A5s"}},
    {"line": "x x 5d x", "strategy": {"x": "A5s"}},
]
SPOTS = {
    "river": RIVER,
    "rake": {**RIVER, "rake": {"percent": 5, "cap": 3}},
    "locks": {**RIVER, "locks": LOCKS},
    "deep": {**RIVER, "stack": 1600},
    "all at once": {**RIVER, "locks": LOCKS, "rake": {"percent": 2}, "tournament": BUBBLE},
    "turn": TURN,
    "turn with prizes": {**TURN, "tournament": BUBBLE},
    "turn with river locks": {**TURN, "locks": RIVER_LOCKS},
}


def certificate_of(spot, target=0.05):
    return json.loads(json_text(certify(solve(load(Spot, spot), target))))


@pytest.fixture
def verify(cli, tmp_path):
    def run(certificate):
        (tmp_path / "proof.json").write_text(json.dumps(certificate))
        return cli("verify", tmp_path / "proof.json")

    return run


@pytest.mark.parametrize("name", SPOTS)
def test_the_verifier_finds_what_the_solver_claims(name):
    certificate = certificate_of(SPOTS[name])
    proof = prove(name, certificate)
    assert not proof.problems
    assert 0 < proof.exploitability <= 0.0005 + proof.within


def test_the_peers_river_values_lie_within_what_the_verifier_proves(reference):
    cases = json.loads((reference / "solver.json").read_text())
    rivers = [case for case in cases if len(case["spot"]["board"]) == 10]
    assert rivers
    for case in rivers:
        proof = prove(case["id"], certificate_of(case["spot"], 0.1))
        (value, _), (gain, loss) = proof.verdict.values, proof.verdict.gains
        least, most = case["oop_value_bounds"]
        assert not proof.problems
        assert value - loss <= most
        assert value + gain >= least


def test_solve_writes_a_file_that_a_bare_python_verifies(cli, tmp_path, root):
    (tmp_path / "spot.json").write_text(json.dumps(RIVER))
    solved = cli(
        "solve", tmp_path / "spot.json", "--certificate", tmp_path / "c.json", "--json"
    ).json
    command = [sys.executable, "-S", "-O", root / "generator/verify.py", tmp_path / "c.json"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"OOP wins {solved['oop_value']:.3%}"[:-2] in run.stdout


def swapped(certificate, line, hand, side):
    """The hand plays each action as often as it used to play the opposite one."""
    column = certificate["hands"][side].index(hand)
    rows = list(certificate["strategy"][line].values())
    for row, share in zip(rows, [row[column] for row in reversed(rows)], strict=True):
        row[column] = share
    return certificate


@pytest.mark.parametrize(
    ("spot", "line", "hand", "side"),
    [(RIVER, "x a", "8s8h", "oop"), (TURN, "b6 c 3d x a", "AcJc", "oop")],
)
def test_one_hand_played_worse_at_one_decision_is_rejected(verify, spot, line, hand, side):
    certificate = certificate_of(spot)
    assert verify(certificate).code == 0
    run = verify(swapped(certificate, line, hand, side))
    assert run.code == 1
    assert "exploitability is" in run.out


def test_a_strategy_that_leaves_its_lock_is_rejected(verify):
    run = verify(swapped(certificate_of(SPOTS["locks"]), "b8", "AsKs", "ip"))
    assert run.code == 1
    assert "AsKs does not keep to its lock" in run.out


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (lambda c: c["values"].update(oop=c["values"]["oop"] + 0.001), "values.oop is"),
        (lambda c: c["gains"].update(ip=float("nan")), "gains.ip is"),
        (lambda c: c["spot"].update(rake={"percent": 1}), "values.ip is"),
        (lambda c: c["spot"].update(stack="200"), "every hand needs a share"),
        (lambda c: c["spot"].update(board="Kd8c3s"), "only turn and river"),
        (lambda c: c["spot"].update(pot="0"), "more than 0"),
        (lambda c: c["hands"]["ip"].pop(), "hands.ip is not the range"),
        (lambda c: c["strategy"].pop("x"), 'at "x" every hand needs a share of x, b8, a'),
        (lambda c: c["strategy"]["x"].pop("a"), "every hand needs a share"),
        (lambda c: c["strategy"].update({"b9": {}}), '"b9" is not a choice'),
        (lambda c: c["strategy"]["x"]["x"].__setitem__(0, 2), "no way to play it"),
        (lambda c: c["strategy"]["x"]["x"].__setitem__(0, "1"), "cannot be checked"),
        (lambda c: c.pop("gains"), "it lacks 'gains'"),
    ],
)
def test_an_altered_certificate_fails_with_its_cause(verify, alter, cause):
    certificate = certificate_of(RIVER, 1)
    alter(certificate)
    run = verify(certificate)
    assert (run.code, run.err) == (1, "")
    assert cause in run.out


@pytest.mark.parametrize(
    ("content", "cause"),
    [(RIVER, "is not a certificate"), ({"kind": "certificate", "format": 2}, "has format 2")],
)
def test_another_file_is_bad_input(verify, content, cause):
    run = verify(content)
    assert run.code == 2
    assert cause in run.err


@pytest.mark.parametrize(
    ("change", "flags", "cause"),
    [
        ({"board": "Jh9h4c"}, [], "board: is a flop"),
        ({}, ["--runouts", 8], "--runouts: a certificate needs every river card"),
        ({"tournament": {"payouts": [2, 1], "others": [9] * 9}}, [], "at most 10 players"),
        ({"ranges": {"oop": "random", "ip": "random"}, "sizes": {}, "stack": 200}, [], "shares"),
    ],
)
def test_what_cannot_be_certified_is_refused_before_it_is_solved(
    cli, tmp_path, change, flags, cause
):
    (tmp_path / "spot.json").write_text(json.dumps({**TURN, **change}))
    run = cli("solve", tmp_path / "spot.json", "--certificate", tmp_path / "c.json", *flags)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err
