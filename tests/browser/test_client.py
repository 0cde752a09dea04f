"""The worker and its client, on a package that has one more module: these tests' own."""

import pytest

from tests.browser.offline import source_with

PROBE = b"""
import sys
from pathlib import Path

__all__ = ["count", "has_numpy", "spin", "total", "data", "divide"]

def count(to, progress):
    for step in range(to):
        progress({"step": step})
    return to

def has_numpy():
    return "numpy" in sys.modules

def spin(progress):
    progress("spinning")
    while True:
        pass

def total(numbers):
    import numpy
    return int(numpy.sum(numbers))

def data(name):
    return (Path(__file__).parents[2] / name).read_text()

def divide(by):
    return 1 / by
"""
CLIENT = "const { python } = await import('../assets/feltwork/python/client.js');"
DATA_FILE = "sheets/kinds/missing_bet_size/page.html"


@pytest.fixture
def page(site, visit):
    source = source_with(site, PROBE)
    page = visit("manual/", python="own")
    page.context.route("**/feltwork.pack?*", lambda route: route.fulfill(body=source))
    return page


def failure(page, name, /, **arguments):
    script = f"""async ([name, args]) => {{
        {CLIENT}
        return python.call(name, args).catch(({{ kind, message }}) => [kind, message]);
    }}"""
    return page.evaluate(script, [name, arguments])


def test_libraries_and_data_arrive_when_a_call_needs_them(page, call, complaints, root):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    assert call(page, "probe.has_numpy") is False
    assert not [url for url in asked if "numpy" in url or "/package/" in url]

    for pattern in ("**/numpy.pack?*", "**/package/**"):
        page.context.route(pattern, lambda route: route.abort(), times=1)
    for name, arguments in (("total", {"numbers": [1]}), ("data", {"name": DATA_FILE})):
        kind, message = failure(page, f"probe.{name}", **arguments)
        assert kind == "unavailable"
        assert "could not be downloaded" in message
    complaints.clear()

    assert call(page, "probe.total", numbers=[1, 2, 3]) == 6
    on_disk = (root / "generator/feltwork" / DATA_FILE).read_text(encoding="utf-8")
    assert call(page, "probe.data", name=DATA_FILE) == on_disk

    kind, message = failure(page, "probe.divide", by=0)
    assert (kind, "ZeroDivisionError" in message) == ("fault", True)
    assert "Traceback" in complaints.pop()
    assert call(page, "probe.divide", by=4) == 0.25


def test_progress_and_cancel(page):
    outcome = page.evaluate(f"""async () => {{
        {CLIENT}
        const steps = [];
        const [running, waiting] = [new AbortController(), new AbortController()];
        const calls = [
            python.call("probe.spin", {{}}, {{
                signal: running.signal,
                onProgress: () => {{ waiting.abort(); running.abort(); }},
            }}),
            python.call("probe.spin", {{}}, {{ signal: waiting.signal }}),
            python.call("probe.count", {{ to: 3 }}, {{ onProgress: (p) => steps.push(p.step) }}),
        ];
        return [await Promise.all(calls.map((call) => call.catch((error) => error.name))), steps];
    }}""")
    assert outcome == [["AbortError", "AbortError", 3], [0, 1, 2]]
