"""One example of each tool in Firefox: drawn by its page, and worked out by Firefox's Python.

The server is stopped after one lesson, so all of it comes from what Firefox kept, and its snapshot.
"""

import json
import shutil
from pathlib import Path

import pytest
from mkdocs.utils.meta import get_data

from feltwork.web.dispatch import call
from tests.browser.firefox import firefox_tab
from tests.browser.offline import LESSON, SNAPSHOTS
from tests.browser.server import serving
from tests.extras import unavailable

PAGES = sorted((Path(__file__).parents[2] / "content/tools").glob("*.md"))
EXAMPLES = {
    page.stem: (meta["examples"][0]["call"], meta["examples"][0]["args"])
    for page in PAGES
    if "examples" in (meta := get_data(page.read_text("utf-8"))[1])
}
# Their first examples would leave out the engine's kernels, and the charts' own work.
EXAMPLES["table"] = "table.show", {"players": "2", "stack": "10", "line": "c x Ks7h2d x"}
EXAMPLES["charts"] = "charts.show", {"players": "3", "stack": "100", "line": "c c r r"}

# A page of its own holds the one Python, since a tool's page would answer from its examples.
CLIENT = "(await import('../../../assets/feltwork/python/client.js')).python"
FRAMED = """new Promise((resolve) => {
    const frame = Object.assign(document.createElement("iframe"), { src: %s });
    frame.style.cssText = "width: 1280px; height: 900px";
    document.body.append(frame);
    const look = setInterval(() => {
        const tool = frame.contentDocument.querySelector("#fw-tool[data-state=current]");
        if (!tool) return;
        clearInterval(look);
        const drawn = tool.querySelectorAll(".fw-cell, .fw-seat, .fw-table tbody tr");
        const shown = [...drawn].filter((part) => part.offsetHeight).length;
        resolve([shown, tool.querySelector(".fw-problem:not(:empty)")?.textContent ?? ""]);
        frame.remove();
    }, 50);
})"""
PREPARED = """new Promise((resolve) => setInterval(() => {
    if (document.getElementById("fw-kept")?.textContent.includes("the tools")) resolve();
}, 100))"""


@pytest.fixture(scope="module")
def tab(site, site_url, tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        unavailable("firefox-esr is not on the PATH")
    with firefox_tab(program, tmp_path_factory.mktemp("firefox")) as opened:
        with serving(site.parent) as server:
            lesson = f"{server.url}{site.name}/{LESSON}"
            opened.open(lesson)
            opened.evaluate(PREPARED)
        opened.open(lesson)
        yield opened


@pytest.mark.parametrize("tool", EXAMPLES)
def test_a_tool_draws_its_example_and_python_gives_the_native_result(tab, tool):
    shown, problems = tab.evaluate(FRAMED % json.dumps(f"../../../tools/{tool}/"))
    assert (shown > 1, problems) == (True, "")

    name, arguments = EXAMPLES[tool]
    result = tab.evaluate(f"{CLIENT}.call({json.dumps(name)}, {json.dumps(arguments)})")
    assert result == call(name, arguments)
    assert (tab.errors, len(tab.evaluate(SNAPSHOTS))) == ([], 1)
