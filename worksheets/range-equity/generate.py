"""Rebuild this worksheet from inputs.json: `python generate.py`. It needs Python 3.10 or later.

With Feltwork installed it rebuilds everything. Without, maker/ rebuilds the JSON and CSV by the
standard library alone; this worksheet's own arithmetic is in maker/sheets/kinds/. A worksheet
that needs the engine or a solver has no maker/.
"""

import importlib
import sys
from pathlib import Path

INSTALL = (
    "This worksheet is worked out by Feltwork, which is not installed for this Python. In a "
    "checkout of Feltwork, run `pip install .` (Python 3.11 or later), then run this again. "
    "verify.py needs no installation."
)


def main() -> int:
    if sys.hexversion < 0x030A0000:
        sys.exit("generate.py needs Python 3.10 or later")
    sys.dont_write_bytecode = True
    folder = Path(__file__).resolve().parent
    sys.path.insert(0, str(folder))
    try:
        package, generator = "feltwork", importlib.import_module("feltwork.sheets.folders")
    except ImportError:
        if not (folder / "maker").is_dir():
            print(INSTALL, file=sys.stderr)
            return 2
        try:
            package, generator = "maker", importlib.import_module("maker.sheets.rebuild")
        except Exception as error:
            print(f"a file in maker/ is missing or damaged: {error}", file=sys.stderr)
            return 2
    errors = importlib.import_module(f"{package}.formats.errors")
    try:
        outcome = generator.generate_folder(folder)
    except errors.InputError as error:
        print(error, file=sys.stderr)
        return 2
    encoding = sys.stdout.encoding
    print(outcome.text().encode(encoding, "backslashreplace").decode(encoding))
    return 0


if __name__ == "__main__":
    sys.exit(main())
