"""Check this worksheet: `python verify.py`. It needs Python 3.10 or later, and nothing else.

checker/ does the work, and shares no code with the generator: start reading at its folder.py.
"""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    if sys.hexversion < 0x030A0000:
        sys.exit("verify.py needs Python 3.10 or later")
    sys.dont_write_bytecode = True
    folder = Path(__file__).resolve().parent
    places = (folder / "checker", folder.parent.parent / "generator" / "feltcheck")
    modules = next(filter(Path.is_dir, places), None)
    if modules is None:
        sys.exit(
            "This folder has no checker/: in Feltwork's repository it borrows those modules. "
            "For a copy that stands alone, run `feltwork pack FOLDER --out DIR`."
        )
    sys.path.insert(0, str(modules.parent))
    try:
        checker = import_module(f"{modules.name}.folder")
    except Exception as error:
        sys.exit(f"{folder.name}: FAILED: a file in {modules.name}/ is missing or damaged: {error}")
    report = checker.verify_folder(folder)
    print(report.text().encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))
    sys.exit(0 if report.ok else 1)
