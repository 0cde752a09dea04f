"""A class set, and one ten times as large: python tests/benchmarks/class_sets.py"""

import tempfile
import time
from pathlib import Path

from feltcheck.folder import verify_folder
from feltwork.sheets.class_sets.folder import generate_class_set
from feltwork.sheets.folder.generate import new_folder

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        source, seconds = new_folder("pot-odds", Path(folder, "source")).parent, []
        for count in (250, 2500):
            started = time.process_time()
            generate_class_set(source, count, 1, out := Path(folder, str(count)))
            report = verify_folder(out)
            seconds.append(time.process_time() - started)
            print(
                f"{count:,} variants, {'verified' if report.ok else 'FAILED'}: {seconds[-1]:.1f} s"
            )
        print(f"Ten times the variants took {seconds[1] / seconds[0]:.1f} times as long")
