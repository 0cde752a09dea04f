"""Rebuild this worksheet from inputs.json: `python generate.py`. It needs Python 3.10 or later.

With Feltwork installed it rebuilds everything. Without, maker/ rebuilds the JSON and CSV by the
standard library alone; this worksheet's own arithmetic is in maker/sheets/kinds/. In Feltwork's
repository, ../../generator/feltwork stands in for maker/. A worksheet that needs the engine or a
solver cannot be rebuilt without installing them.
"""

import sys
from importlib import import_module
from pathlib import Path

INSTALL = (
    "This worksheet is worked out by Feltwork, which is not installed for this Python. In a "
    "checkout of Feltwork, run `pip install .` (Python 3.11 or later), then run this again. "
)
CHECKING = "verify.py needs no installation."
PACK = "For a copy with its own modules, run `feltwork pack FOLDER --out DIR` there."


def main() -> int:
    if sys.hexversion < 0x030A0000:
        sys.exit("generate.py needs Python 3.10 or later")
    sys.dont_write_bytecode = True
    folder = Path(__file__).resolve().parent
    home = folder.parent.parent / "generator"
    whole = (folder / "checker").is_dir()
    at_home = not whole and (home / "feltcheck").is_dir()
    sys.path.insert(0, str(home if at_home else folder))
    try:
        package, generator = "feltwork", import_module("feltwork.sheets.folders")
    except ImportError:
        package = "feltwork" if at_home else "maker"
        if not at_home and not (folder / "maker").is_dir():
            return refuse(INSTALL + (CHECKING if whole else PACK))
        try:
            generator = import_module(f"{package}.sheets.folder.rebuild")
        except Exception as error:
            return refuse(f"a file in {package}/ is missing or damaged: {error}")
    errors = import_module(f"{package}.formats.errors")
    try:
        outcome = generator.generate_folder(folder)
    except errors.InputError as error:
        return refuse(str(error))
    except ImportError as error:
        return refuse(f"{error}. {INSTALL}{CHECKING}")
    encoding = sys.stdout.encoding
    print(outcome.text().encode(encoding, "backslashreplace").decode(encoding))
    return 0


def refuse(cause: str) -> int:
    print(cause, file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main())
