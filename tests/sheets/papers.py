"""A small paper, for the tests of papers, marking and quiz banks."""

import csv
import hashlib
import json

from feltwork.sheets.class_sets.roster import Student

HOSTILE = "=1+1 <script>x</script> {1:SA:=a} ~#\\ ]]> &amp;"
STUDENTS = (Student("0041", "Lee, Zoë"), Student("s2", HOSTILE), Student("=s3", "Bo Ek"))
ODDS = {"kind": "pot-odds", "pot": 30, "bets": ["80%"], "equity": "27%"}
CHOICES = [
    {"label": "The bet & the call", "right": True},
    {"label": HOSTILE.replace("{", "{{").replace("}", "}}"), "mistake": "A <b>3-bet</b> ~ #1"},
]
CONCEPT = {"kind": "questions", "questions": [{"ask": "What joins the pot?", "choices": CHOICES}]}


def problem(name, **keys):
    return {"kind": "problems", "problems": [{name: keys}]}


PARTS = [
    {"worksheet": ODDS, "ask": {"call-or-fold": 1, "equity-needed": 2, "largest-call": 3}},
    {
        "pool": [
            {"worksheet": problem("outs", outs=8, pot=12, bet=6), "ask": ["a-turn"]},
            {"worksheet": problem("bluff", pot=4000, bet=3000, folds="35%"), "ask": ["a-ev"]},
        ],
        "points": 2,
    },
    {"worksheet": CONCEPT, "versions": 1},
]


def write(folder, fixture):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "inputs.json").write_text(json.dumps({"format": 1, **fixture}))
    return folder


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def variants(folder):
    return [json.loads(line) for line in (folder / "variants.jsonl").read_bytes().splitlines()]


def forge(folder, name, change):
    """Change a file, and make its checksum agree."""
    old = (folder / name).read_bytes()
    new = change(old)
    assert new != old
    (folder / name).write_bytes(new)
    sums = (folder / "SHA256SUMS").read_text()
    digests = (hashlib.sha256(data).hexdigest() for data in (old, new))
    (folder / "SHA256SUMS").write_text(sums.replace(*digests))
