"""Feed damaged input to every parser: `python -m tests.release.fuzz [SECONDS] [SEED] [TARGET…]`.

A parser may accept its input or raise InputError. Anything else is a find, and so is a slow answer,
or a fixture that generates and then fails to verify. Keep each find in test_fuzz.py.
"""

import json
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from functools import cache
from pathlib import Path

import feltwork
from feltwork.cards.cells import range_cells
from feltwork.cards.ranges import parse_range
from feltwork.formats.lists.reader import read_prizes, read_stacks
from feltwork.formats.records import json_text
from feltwork.formats.text import decode, parse_json
from feltwork.sheets.kind import find_kind, kind_names
from feltwork.table.history.files import read_history
from feltwork.tree.exchange import Format, export, import_file, load_source
from feltwork.tree.explore import describe
from tests.table.test_history import HAND, HEADS_UP

PATIENCE = 10  # CPU seconds for one input
WORDS = (
    *("0", "1", "-1", "2", "0.5", "100", "1e9", "1e-9", "1e99", "1/3", "1/0", "9" * 29, "9" * 400),
    *(
        "%",
        "x",
        "a",
        "c",
        "f",
        "r",
        "b",
        "/",
        ",",
        ";",
        ":",
        ".",
        "-",
        "+",
        "@",
        "[",
        "]",
        "(",
        ")",
    ),
    *(" ", "\n", "\t", '"', "\\", "\0", "²", "٣", "İ", "ß", "\u2028", "As", "AA", "BB", "nan"),
)
VALUES = (
    *(None, True, 0, 1, -1, 2, 3, 7, 11, 0.1, 0.001, 1000, 10**12, 10**29, "", "1/3", "2,5"),
    *("0%", "1%", "100%", "900%", "a", "3x", "BB", "bb ", "AA", "none", "x x", [], {}, [[]], [0]),
)
SPOT = {
    "board": "Kd8c3s2hJd",
    "pot": 16,
    "stack": 64,
    "ranges": {"oop": "99-88,AJo:0.5", "ip": "QQ+,A5s"},
    "sizes": {"river": {"oop": {"bet": ["50%", "a"], "raise": ["3x"]}, "ip": {"bet": ["100%"]}}},
}
HAND_FILE = {
    "players": 3,
    "stack": 15,
    "line": "r2 f c Ks7h2d x",
    "profiles": {"BB": "loose,passive"},
    "stack_classes": {"BTN": "big"},
    "tournament": {"field": 100, "left": 16},
    "edits": {"r2 f": {"range": 1.2, "paint": {"a": "A5s"}}},
}


def damaged_text(rng, text):
    for _ in range(rng.choice((1, 1, 2, 4))):
        pieces = re.findall(r"[0-9.]+|\w+|.", text, re.S) or [""]
        at = rng.randrange(len(pieces))
        new = rng.choice(([], [rng.choice(WORDS)], [rng.choice(pieces)], pieces[at : at + 9]))
        pieces[at : at + rng.choice((0, 1, 1, 1, 5))] = new
        text = "".join(pieces)
    return text


def damaged_bytes(rng, data):
    at = rng.randrange(len(data))
    new = rng.choice((b"", b"\xff", b"\0", b"\x7f\xff\xff\xff", rng.randbytes(1)))
    return data[:at] + new + data[at + rng.choice((len(new), len(new), 1, len(data))) :]


def damaged_data(rng, data):
    """One value somewhere inside is dropped, repeated, mistyped or replaced."""
    if isinstance(data, dict | list) and data and rng.random() < 0.95:
        copy = data.copy()
        key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
        if (luck := rng.random()) < 0.08:
            del copy[key]
        elif luck < 0.2 and isinstance(data, list):
            copy.insert(key, data[key])
        else:
            copy[key] = damaged_data(rng, data[key])
        return copy
    if isinstance(data, str) and rng.random() < 0.7:
        return damaged_text(rng, data)
    return rng.choice(VALUES)


def damaged_json(rng, text):
    if rng.random() < 0.1:
        return damaged_text(rng, text)
    return json.dumps(damaged_data(rng, json.loads(text)))


def open_tree(data, name="file"):
    found, _ = import_file(data.encode() if isinstance(data, str) else data, name)
    if hasattr(found, "tree"):
        describe(found.tree())
        if import_file(json_text(found).encode(), "again.json")[0] != found:
            raise AssertionError("it does not read back as it was written")


def generate_and_verify(text):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "inputs.json").write_text(text, encoding="utf-8")
        feltwork.generate(folder)
        (report,) = feltwork.verify(folder)["reports"]
    if not report["ok"]:
        raise AssertionError(f"{json.loads(text)['kind']}: {report['problems'][0]}")


def exported(data, to):
    return b"".join(export(load_source(data), to).chunks)


@cache
def targets():
    """Each parser, how its input is damaged, and the sound inputs to start from."""
    kinds = {name: find_kind(name) for name in kind_names()}
    fixtures = [
        json_text({"format": 1, "kind": name, **kind.example})
        for name, kind in kinds.items()
        if kind.standalone
    ]
    lists = ["5000,3000x4,2 000", 'Place,Prize\n1st,"$1,250.50"\n2-3,200\nTotal,9\n']
    lists += ["Ann 12.5k\nBo 8 000\nSum 20500", "1.;500 €\n2.-3.;1.200,5", "1\t2\t3\n50%\t30%\t20%"]
    ranges = ["TT+,A9s-A5s:0.5,[25]KQ,AhKh[/25] 50%(76s)", "Hand\tWeight\nAA\t1\nAKs\t0,5"]
    lines = ["r5 c a c f", "c c r3x c f Ks7h2d b60% r55% c 9c x x / a c"]
    small = {"table": {"players": 2, "stack": 6}}
    return {
        "amounts": (read_stacks, damaged_text, lists),
        "prizes": (read_prizes, damaged_text, lists),
        "range": (lambda text: parse_range(range_cells(text)), damaged_text, ranges),
        "line": (
            lambda line: feltwork.hand_ledger(line, stacks=[100, 60, 100], blinds=[1, 2]),
            damaged_text,
            lines,
        ),
        "history": (read_history, damaged_text, [HAND, HEADS_UP]),
        "encoding": (decode, damaged_bytes, [HAND.encode("utf-16"), HAND.encode("utf-8-sig")]),
        "spec": (open_tree, damaged_json, [exported({}, Format.JSON).decode()]),
        "spot": (open_tree, damaged_json, [exported(SPOT, Format.JSON).decode()]),
        "pio": (open_tree, damaged_text, [exported(SPOT, Format.PIO).decode()]),
        "monker": (open_tree, damaged_bytes, [exported(small, Format.MONKER)]),
        "hand": (
            lambda text: feltwork.advise(_members(parse_json(text))),
            damaged_json,
            [json.dumps(HAND_FILE)],
        ),
        "fixture": (generate_and_verify, damaged_json, fixtures),
    }


def _members(data):
    return data if isinstance(data, dict) else {}


def attempt(target, given):
    """Whether the input was accepted. A find is raised."""
    try:
        targets()[target][0](given)
    except feltwork.InputError:
        return False
    return True


def inputs(target, seed):
    rng = random.Random(f"{target} {seed}")
    _, damage, samples = targets()[target]
    while True:
        yield damage(rng, rng.choice(samples))


def _too_slow(*_):
    raise KeyboardInterrupt(f"no answer in {PATIENCE} s")


def main(seconds="5", seed="0", *names):
    signal.signal(signal.SIGVTALRM, _too_slow)
    seen = set()
    for target in names or targets():
        tally, end = Counter(), time.process_time() + float(seconds)
        for given in inputs(target, seed):
            signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
            try:
                tally["accepted" if attempt(target, given) else "refused"] += 1
            except (Exception, KeyboardInterrupt) as error:
                if not error.args and isinstance(error, KeyboardInterrupt):
                    raise
                tally["finds"] += 1
                frame = traceback.extract_tb(error.__traceback__)[-1]
                place = f"{Path(frame.filename).name}:{frame.lineno}"
                if (find := (place, re.sub(r"[\d/.]+", "", str(error))[:40])) not in seen:
                    seen.add(find)
                    print(f"{target}: {place}: {error!r:.300}\n  {given!r:.3000}")
            if time.process_time() > end:
                break
        print(f"{target}: {dict(tally)}", flush=True)
    return bool(seen)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
