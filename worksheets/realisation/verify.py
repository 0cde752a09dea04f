"""Check this worksheet: `python verify.py`. It needs Python 3.10 or later, and nothing else.

The checking is done by checker/, which shares no code with the generator. Start reading at
checker/folder.py; this worksheet's own arithmetic is in checker/kinds/. In Feltwork's repository,
../../generator/feltcheck stands in for checker/.
"""

import sys
from importlib import import_module
from pathlib import Path

PACK = (
    "This folder has no checker/: in Feltwork's repository it borrows those modules. For a copy "
    "that stands alone, run `feltwork pack FOLDER --out DIR`, or download it from the site."
)


def main() -> int:
    if sys.hexversion < 0x030A0000:
        sys.exit("verify.py needs Python 3.10 or later")
    sys.dont_write_bytecode = True
    folder = Path(__file__).resolve().parent
    modules = folder / "checker"
    if not modules.is_dir():
        modules = folder.parent.parent / "generator" / "feltcheck"
    if not modules.is_dir():
        print(PACK, file=sys.stderr)
        return 2
    sys.path.insert(0, str(modules.parent))
    try:
        checker = import_module(f"{modules.name}.folder")
    except Exception as error:
        print(f"{folder.name}: FAILED\n  a file in {modules.name}/ is missing or damaged: {error}")
        return 1
    report = checker.verify_folder(folder)
    encoding = sys.stdout.encoding
    print(report.text().encode(encoding, "backslashreplace").decode(encoding))
    return 0 if report.ok else 1


if __name__ == "__main__":
    sys.exit(main())
