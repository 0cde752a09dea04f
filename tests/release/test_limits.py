"""Each stated limit from both sides, in a process with a cap on its memory and its time."""

import json
import subprocess
import sys

import pytest

# The process runs its commands one after another, and prints the code and error of each.
PROGRAM = """
import contextlib, io, json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
from feltwork.cli.app import main
found = []
for command in json.load(sys.stdin):
    errors = io.StringIO()
    with contextlib.redirect_stderr(errors), contextlib.redirect_stdout(open("out", "w")):
        try:
            main(command)
        except SystemExit as stop:
            found.append([stop.code or 0, errors.getvalue()])
print(json.dumps(found))
"""
SPOT = {"board": "Ks9d7h4c2s", "pot": 1, "stack": 1, "ranges": {"oop": "AA", "ip": "QQ"}}


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def fixture(kind, **keys):
    return {"format": 1, "kind": kind, **keys}


def raises(count):
    return " ".join(["b1", *(f"r{to}" for to in range(2, count + 1))])


def sizes(count):
    return {"river": {"ip": {"bet": [f"{10 + n}%" for n in range(count)]}}}


# Each limit, and the command for a value. A dict or bytes in a command is saved as inputs.json.
LIMITS = {
    "digits": (30, lambda n: ["ledger", "--pot", "9" * n, "--stack", "5"]),
    "seats": (10, lambda n: ["ledger", "--stacks", ",".join(["90"] * n), "--blinds", "1,2"]),
    "line": (500, lambda n: ["ledger", "--pot", "9", "--stack", "999", "--line", raises(n)]),
    "range text": (100_000, lambda n: ["range", "AA".ljust(n - 2) + "KK"]),
    "ranges": (
        10,
        lambda n: ["equity", *[r + r for r in "AKQJT987654"[:n]], "--board", "2c2d2h3s3d"],
    ),
    "field": (20_000, lambda n: ["icm", "--stacks", f"50x{n}", "--payouts", "5,3"]),
    "file": (5_000_000, lambda n: ["advise", json.dumps(SPOT).encode().ljust(n)]),
    "nesting": (
        32,
        lambda n: [
            "generate",
            fixture("variance", win_rate=1, deviation=9, hands=[1000], vary={"a": nested(n - 2)}),
        ],
    ),
    "sizes": (12, lambda n: ["tree", "show", SPOT | {"stack": 99, "pot": 99, "sizes": sizes(n)}]),
    "tree stack": (100_000, lambda n: ["tree", "show", "--players", "2", "--stack", str(n)]),
    "threads": (64, lambda n: ["solve", SPOT, "--estimate", "--threads", str(n)]),
    "iterations": (100_000, lambda n: ["solve", SPOT, "--max-iterations", str(n)]),
    "pots behind": (
        10_000,
        lambda n: ["solve", SPOT | {"stack": n, "sizes": sizes(1)}, "--estimate"],
    ),
    "slider": (10, lambda n: ["advise", "--stack", "20", "--slider", f"range={n}"]),
    "title": (
        80,
        lambda n: ["generate", fixture("pot-odds", title="t" * n, pot=9, bets=[3], equity="9%")],
    ),
    "bets": (6, lambda n: ["generate", fixture("pot-odds", pot=9, bets=[3] * n, equity="9%")]),
    "problems": (
        8,
        lambda n: [
            "generate",
            fixture("problems", problems=[{"outs": {"outs": 9, "pot": 9, "bet": 3}}] * n),
        ],
    ),
    "deal": (
        9,
        lambda n: ["generate", fixture("icm-deal", stacks=[*range(1, n + 1)], payouts=[3, 1])],
    ),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder, commands = tmp_path_factory.mktemp("limits"), []
    for limit, command_for in LIMITS.values():
        for value in (limit, limit + 1):
            command, own = command_for(value), folder / str(len(commands))
            for at, word in enumerate(command):
                if not isinstance(word, str):
                    own.mkdir()
                    data = word if isinstance(word, bytes) else json.dumps(word).encode()
                    (own / "inputs.json").write_bytes(data)
                    command[at] = str(own if command[0] == "generate" else own / "inputs.json")
            commands.append(command)
    program = [sys.executable, "-c", PROGRAM]
    run = subprocess.run(
        program, input=json.dumps(commands), cwd=folder, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    found = json.loads(run.stdout)
    return dict(zip(LIMITS, zip(found[::2], found[1::2], strict=True), strict=True))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such caps")
@pytest.mark.parametrize("name", LIMITS)
def test_the_limit_is_taken_and_one_more_is_refused_by_it(outcomes, name):
    within, (code, message) = outcomes[name]
    assert within[0] == 0, within[1]
    assert code == 2
    assert f"{LIMITS[name][0]:,}".replace("5,000,000", "5 MB") in " ".join(message.split())
