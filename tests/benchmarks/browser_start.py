"""How soon Python answers in Chromium, on a first visit and on a later page.

    python -m tests.benchmarks.browser_start site [ANOTHER…] [--rounds 3] [--tools table,icm]

Each site is a built one, such as an earlier release's. They take turns, each time with a new
profile. The times run from the navigation to the first result that no example holds. On a busy
machine, read the busiest thread's CPU time, which is the worker's.
"""

import argparse
import gzip
import shutil
import statistics
import tempfile
from collections import defaultdict
from contextlib import suppress

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.server import serving

# A site that prepares for the next visit says when it has.
PREPARED = """!document.getElementById("fw-offline")
    || document.getElementById("fw-kept")?.textContent.includes("tools")"""
# A trailing space makes the call differ from the example, so that Python has to answer it.
FIRST_ANSWER = """async () => {
    const { python, examples } = await import("../../assets/feltwork/python/client.js");
    const [{ call, args }] = examples;
    const padded = ["line", "stacks", "board", "stack"];
    const field = Object.keys(args).find((name) => padded.includes(name));
    await python.call(call, { ...args, [field]: `${args[field]} ` });
    return performance.now() / 1000;
}"""


def thread_seconds():
    """The CPU time of each of the browser's threads."""
    seconds = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "chrom" in process.name():
                seconds |= {t.id: t.user_time + t.system_time for t in process.threads()}
    return seconds


def first_answer(page, address):
    before = thread_seconds()
    page.goto(address, wait_until="domcontentloaded")
    seconds = page.evaluate(FIRST_ANSWER)
    spent = [now - before.get(thread, 0) for thread, now in thread_seconds().items()]
    return {"s": seconds, "busiest thread s": max(spent), "all threads s": sum(spent)}


def two_visits(chromium, site, tool):
    options = {"executable_path": shutil.which("chromium"), "args": ["--disable-gpu"]}
    with (
        serving(site) as server,
        tempfile.TemporaryDirectory() as profile,
        chromium.launch_persistent_context(profile, **options) as context,
    ):
        context.set_default_timeout(0)
        page = context.pages[0]
        page.wait_for_timeout(2000)  # for the browser's own start
        first = first_answer(page, f"{server.url}tools/{tool}/")
        files = [path for path in server.asked.copy() if path.is_file()]
        page.wait_for_function(PREPARED, polling=100)
        first["s until prepared"] = page.evaluate("performance.now() / 1000")
        page.goto(f"{server.url}tools/")
        later = first_answer(page, f"{server.url}tools/{tool}/")
    first["gzipped MB"] = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) / 1e6
    return {"first visit": first, "later page": later}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sites", nargs="+")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--tools", default="table,ledger")
    given = parser.parse_args()
    found = defaultdict(list)
    with sync_playwright() as playwright:
        for tool in given.tools.split(",") * given.rounds:
            for site in given.sites:
                for visit, figures in two_visits(playwright.chromium, site, tool).items():
                    found[tool, visit, site].append(figures)
    for case, rounds in sorted(found.items()):
        medians = (f"{statistics.median(r[name] for r in rounds):.2f} {name}" for name in rounds[0])
        print(f"{', '.join(case)}: {', '.join(medians)}")


if __name__ == "__main__":
    main()
