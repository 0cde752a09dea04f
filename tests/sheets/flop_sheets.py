"""Tiny flop worksheets. A monotone flop has the fewest different runouts, and so is quickest."""

import json

from feltcheck.folder import verify_folder
from feltwork.sheets.folder.generate import generate_folder
from feltwork.sheets.kind import unwatched
from feltwork.sheets.redraw import redraw

FLOP = "Ks8s3s"
SHOVES = {"oop": {"bet": ["a"]}, "ip": {"bet": ["a"]}}
SPOT = {
    "board": FLOP,
    "pot": 10,
    "stack": 15,
    "ranges": {"oop": "TT-99,KQs,QJs", "ip": "AA,AKs,JTs,76s"},
    "sizes": {
        "flop": {"oop": {"raise": ["a"]}, "ip": {"bet": ["50%"]}},
        "turn": SHOVES,
        "river": {},
    },
}


def write(folder, kind, **keys):
    folder.mkdir(exist_ok=True)
    (folder / "inputs.json").write_text(
        json.dumps({"format": 1, "kind": kind, "spot": SPOT} | keys)
    )
    return folder


def made(folder, watch=unwatched):
    """The results of a folder, once it is generated and verified."""
    generate_folder(folder, watch=watch)
    report = verify_folder(folder, redraw)
    assert report.ok, report.text()
    return json.loads((folder / "results.json").read_bytes())["results"]


def must_not_solve(notes):
    raise AssertionError(f"it solves: {notes}")
