"""How long the site's tools take in Chromium, and what they download.

Run `feltwork site build`, then `python tests/benchmarks/browser.py`.
"""

import gzip
import json
import shutil
import statistics
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

TOOLS = ("table", "ledger", "icm", "equity", "river")
# Trailing spaces make each call differ from the example, so that Python has to answer it.
TIME_CALLS = """async () => {
    const { python, examples } = await import("../../assets/feltwork/python/client.js");
    const [{ call, args }] = examples;
    const padded = ["line", "stacks", "board", "stack"];
    const field = Object.keys(args).find((name) => padded.includes(name));
    const times = [];
    for (let spaces = 1; spaces <= 6; spaces++) {
        const start = spaces === 1 ? 0 : performance.now();
        await python.call(call, { ...args, [field]: args[field] + " ".repeat(spaces) });
        times.push((performance.now() - start) / 1000);
    }
    return times;
}"""

# Each step of a hand on three boards, and the solves. The first hand warms Python up.
TIME_HANDS = """async () => {
    const { python } = await import("../../assets/feltwork/python/client.js");
    const found = {};
    async function time(name, call, args) {
        const start = performance.now();
        await python.call(call, args);
        (found[name] ??= []).push((performance.now() - start) / 1000);
    }
    for (const flop of ["Ah6d6c", "Ks7h2d", "Qs8h3d", "Th9h4c"]) {
        const state = { players: "8", stack: "40", line: "" };
        const steps = [
            ...["f f f f f", "r2.3", "f", "c"].map((token) => ["preflop step", token]),
            ["new flop", flop], ["flop step", "x"], ["flop step", "b25%"], ["flop step", "c"],
            ["new turn", "5c"], ["turn step", "x"], ["turn step", "x"], ["new river", "2s"],
        ];
        for (const [name, token] of steps) {
            state.line += ` ${token}`;
            await time(name, "table.show", state);
            const solve = { "5c": "turn solve", "2s": "river solve" }[token];
            if (solve) await time(solve, "grading.solve", { state, tree: "quick" });
        }
        state.line = `f f f f f r2.3 f c ${flop} x x`;
        await python.call("table.show", state);
        state.line += " 5c";
        await time("new turn, with whole ranges", "table.show", state);
        if (flop === "Ah6d6c") for (const name in found) found[name] = [];
    }
    return found;
}"""


def main(site):
    sent = set()

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            path = Path(self.translate_path(self.path))
            sent.add(path / "index.html" if path.is_dir() else path)

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for tool in TOOLS:
            sent.clear()
            page = browser.new_page(service_workers="block")
            page.goto(f"http://127.0.0.1:{server.server_port}/tools/{tool}/", wait_until="commit")
            shown = page.wait_for_function(
                "document.querySelector('[data-state=current]') && performance.now() / 1000"
            )
            cold, *warm = page.evaluate(TIME_CALLS)
            size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in sent if path.is_file())
            figures = {
                "example_shown_s": shown.json_value(),
                "first_live_result_s": cold,
                "later_result_s": statistics.median(warm),
                "gzipped_mb": size / 1e6,
            }
            print(tool, json.dumps({name: round(value, 3) for name, value in figures.items()}))
            for name, times in page.evaluate(TIME_HANDS).items() if tool == "table" else ():
                print(f"  {name}: median {statistics.median(times):.2f} s, most {max(times):.2f} s")
            page.close()


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "site")
