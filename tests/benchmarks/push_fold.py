"""How long jam or fold for nine, and the table's ICM answer, take natively and in Chromium.

Run `feltwork site build`, then `python tests/benchmarks/push_fold.py`. Times are of the processor,
with the clock's in brackets.
"""

import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

from playwright.sync_api import sync_playwright

from feltwork.web.calls import table

sys.path.insert(0, str(Path(__file__).parents[2]))
from tests.browser.server import serving

FINAL_TABLE = {
    "stacks": "11, 8, 25, 6, 15, 9, 18, 7, 22",
    "bb_ante": "1",
    "payouts": "300, 200, 140, 100, 80, 60, 50, 40, 30",
    "bounties": "60, 40, 150, 30, 80, 70, 90, 40, 120",
    "knockout": "progressive",
}
BUBBLE = {"players": "8", "field": "1000", "left": "151"}
FIRST_IN = [("20", ""), ("40", ""), ("40", "f f f f f")]
CALL = """async ([name, args]) => {
    const { python } = await import("../../assets/feltwork/python/client.js");
    return python.call(name, args);
}"""


@contextmanager
def timed(name, processor):
    start, clock = processor(), time.perf_counter()
    yield
    print(f"{name}: {processor() - start:.2f} s ({time.perf_counter() - clock:.2f} s)", flush=True)


def main(site):
    with serving(site) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, session = browser.new_page(), browser.new_browser_cdp_session()

        def chromium():
            found = session.send("SystemInfo.getProcessInfo")["processInfo"]
            return sum(process["cpuTime"] for process in found)

        page.goto(f"{server.url}tools/push-fold/")
        page.evaluate(CALL, ["icm.show", {"stacks": "3, 2", "payouts": "1"}])  # Python has loaded
        with timed("nine seats, Chromium", chromium):
            result = page.evaluate(CALL, ["push_fold.show", FINAL_TABLE])
        command = [sys.executable, "-m", *shlex.split(result["command"])]
        subprocess.run([*command[:3], "push-fold", "--stack", "5"], check=True, capture_output=True)
        with timed("nine seats, the whole command", lambda: sum(getrusage(RUSAGE_CHILDREN)[:2])):
            printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        print("the same bytes:", printed.strip() == result["record"].strip())

        warming = BUBBLE | {"stack": "10", "line": "f f f f f f"}
        page.evaluate(CALL, ["table.show", warming])
        table.show(**warming)
        for stack, line in FIRST_IN:
            keys = BUBBLE | {"stack": stack, "line": line}
            with timed(f"table at {stack} bb after '{line}', Chromium", chromium):
                page.evaluate(CALL, ["table.show", keys])
            with timed("  natively", time.process_time):
                table.show(**keys)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "site"))
