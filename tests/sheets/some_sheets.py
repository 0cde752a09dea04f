"""The worksheets that the costly tests try: two of each kind, or with EVERY_SHEET=1 them all."""

import json
import os
from collections import defaultdict
from pathlib import Path

from feltwork.sheets.folder.generate import find_folders


def some_sheets():
    by_kind = defaultdict(list)
    for folder in find_folders(Path(__file__).parents[2]):
        by_kind[json.loads((folder / "inputs.json").read_bytes())["kind"]].append(folder)
    most = None if os.environ.get("EVERY_SHEET") else 2
    # Each type of problem has code of its own.
    problems = by_kind.pop("problems")
    return problems + [folder for folders in by_kind.values() for folder in folders[::-1][:most]]
