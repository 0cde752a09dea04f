"""Check this worksheet: `python verify.py`. It needs Python 3.10 or later, and nothing else.

The checking is done by checker/, which shares no code with the generator. Start reading at
checker/folder.py; this worksheet's own arithmetic is in checker/kinds/.
"""

import importlib
import sys
from pathlib import Path


def main() -> int:
    if sys.hexversion < 0x030A0000:
        sys.exit("verify.py needs Python 3.10 or later")
    sys.dont_write_bytecode = True
    folder = Path(__file__).resolve().parent
    sys.path.insert(0, str(folder))
    try:
        checker = importlib.import_module("checker.folder")
    except Exception as error:
        print(f"{folder.name}: FAILED\n  a file in checker/ is missing or damaged: {error}")
        return 1
    report = checker.verify_folder(folder)
    encoding = sys.stdout.encoding
    print(report.text().encode(encoding, "backslashreplace").decode(encoding))
    return 0 if report.ok else 1


if __name__ == "__main__":
    sys.exit(main())
