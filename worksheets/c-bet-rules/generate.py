"""Rebuild this worksheet from inputs.json: `python generate.py`. It needs Python 3.10 or later.

With Feltwork installed it rebuilds everything. Without, maker/ rebuilds the JSON and CSV.
"""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    if sys.hexversion < 0x030A0000:
        sys.exit("generate.py needs Python 3.10 or later")
    sys.dont_write_bytecode = True
    folder = Path(__file__).resolve().parent
    home, whole = folder.parent.parent / "generator", (folder / "checker").is_dir()
    at_home = not whole and (home / "feltcheck").is_dir()
    sys.path.insert(0, str(home if at_home else folder))
    try:
        try:
            generator = import_module("feltwork.sheets.folders")
        except ImportError:
            generator = import_module(f"{'feltwork' if at_home else 'maker'}.sheets.folder.rebuild")
        outcome = generator.generate_folder(folder).text()
    except ValueError as error:
        cause = str(error)
    except (ImportError, SyntaxError) as error:
        cause = "This worksheet needs Feltwork: run `pip install .` in a checkout, on Python 3.11+."
        if (folder / "maker").is_dir():
            cause = f"a file in maker/ is missing or damaged: {error}"
        elif not whole and not at_home:
            cause += " For a copy that stands alone, run `feltwork pack FOLDER --out DIR`."
    else:
        print(outcome.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))
        sys.exit(0)
    print(cause, file=sys.stderr)
    sys.exit(2)
