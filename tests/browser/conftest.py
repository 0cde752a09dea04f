"""Fixtures that open the built site in Chromium, under a sub-path and with no other network."""

import json
import logging
import os
import re
import shlex
import shutil
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from urllib.parse import urljoin

import pytest
from filelock import FileLock
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect, sync_playwright

from tests.browser.server import serving
from tests.browser.shared_python import shared_python
from tests.extras import unavailable

SUB_PATH = "a-coach/course"
# Python takes seconds to start, and far longer on a busy machine.
PATIENCE_MS = 240_000
SILENT_WORKER = {"body": "", "content_type": "text/javascript"}
EMPTY_INDEX = {
    "config": {"lang": ["en"], "separator": " ", "pipeline": [], "fields": {}},
    "docs": [],
}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory):
    """A folder for the whole run, shared by the workers of pytest-xdist."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(scope="session")
def site(root, run_folder, pytestconfig):
    """The folder of the project's site, built once a run. A warning spoils only its own page."""
    folder = run_folder / "www" / SUB_PATH
    with FileLock(run_folder / "site.lock"):
        if built := pytestconfig.getoption("site"):
            folder.parent.mkdir(parents=True, exist_ok=True)
            if not folder.exists():
                folder.symlink_to(built.resolve())
        elif not (run_folder / "warnings.json").exists():
            heard = BufferingHandler(capacity=10_000)
            heard.setLevel(logging.WARNING)
            logging.getLogger("mkdocs").addHandler(heard)
            try:
                build(load_config(str(root / "mkdocs.yml"), site_dir=str(folder)))
            finally:
                logging.getLogger("mkdocs").removeHandler(heard)
            warnings = [record.getMessage() for record in heard.buffer]
            (run_folder / "warnings.json").write_text(json.dumps(warnings))
    return folder


@pytest.fixture(scope="session")
def build_warnings(site, run_folder, pytestconfig):
    if pytestconfig.getoption("site"):
        pytest.skip("the site was not built in this run")
    return json.loads((run_folder / "warnings.json").read_text())


@pytest.fixture(scope="session")
def site_url(site, run_folder):
    """The site's address, ending in a slash."""
    if not json.loads((site / "assets/feltwork/python.json").read_text())["pyodide"]:
        unavailable("the browser's Python could not be fetched; it needs npm and a network")
    with serving(run_folder / "www") as server:
        yield f"{server.url}{SUB_PATH}/"


@pytest.fixture(scope="package")
def launch_options():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if chromium is None:
        unavailable("chromium is not on the PATH")
    flags = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]
    return {"executable_path": chromium, "args": flags}


@pytest.fixture(scope="package")
def browser(launch_options):
    """Chromium. Playwright keeps an event loop running, so it stops when these tests end."""
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options) as launched:
        yield launched


@pytest.fixture(scope="package")
def relay(browser, site_url, run_folder):
    """The address of a worker that passes a page's calls to one lasting Python."""
    # Chromium lets a worker open a local socket only if a local server sent its script.
    name = f"relay-{os.getpid()}.js"
    page = browser.new_page()
    page.goto(site_url + "assets/feltwork/python.json")
    with shared_python(page) as script:
        (run_folder / "www" / name).write_text(script)
        yield urljoin(site_url, f"/{name}")


@pytest.fixture
def complaints():
    """Console errors and outside requests so far. A test that provokes some clears the list."""
    found = []
    yield found
    assert not found


@pytest.fixture
def visit(site_url, browser, complaints, request):
    """`visit("tools/ledger/")` opens a page, and returns it as a Playwright page.

    Its calls go to a Python that is running already, and that all tests share. `python="own"`
    starts the page's own, to test what it downloads, and with `python=False` none ever answers.
    `blocked` are globs of addresses whose download fails, and they imply `python="own"`.
    The search index is empty, unless `search=True`. Other options go to `new_context`.
    """
    contexts = []

    def note_error(message):
        if message.type == "error":
            complaints.append(f"{message.text} ({message.location['url']})")

    def refuse(route):
        complaints.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(path, *, width=1280, python=True, search=False, blocked=(), **options):
        # Routes do not see what a service worker asks for.
        options = {
            "viewport": {"width": width, "height": 900},
            "service_workers": "block",
        } | options
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note_error)
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        context.route(re.compile(f"^(?!{re.escape(site_url)}|blob:|data:)"), refuse)
        if not python:
            context.route("**/python/worker.js", lambda route: route.fulfill(**SILENT_WORKER))
        elif python != "own" and not blocked:
            relay = request.getfixturevalue("relay")
            context.route("**/python/worker.js", lambda route: route.continue_(url=relay))
        if not search:
            context.route("**/search_index.json", lambda route: route.fulfill(json=EMPTY_INDEX))
        for pattern in blocked:
            context.route(pattern, lambda route: route.abort())
        page = context.new_page()
        page.goto(site_url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def call():
    """`call(page, "ledger.show", pot="20")` calls feltwork.web in that page's Python."""

    def call_in_page(page, name, /, **arguments):
        script = """async ([name, args]) => {
            const logo = document.querySelector("link[rel=icon]").href;
            const { python } = await import(new URL("python/client.js", logo));
            return python.call(name, args);
        }"""
        return page.evaluate(script, [name, arguments])

    return call_in_page


@pytest.fixture
def held():
    """Inside `with held(page):` Python hears nothing, as if it were still loading."""

    @contextmanager
    def hold(page):
        page.evaluate("""() => {
            const [send, kept] = [Worker.prototype.postMessage, []];
            Worker.prototype.postMessage = function (message) { kept.push([this, message]); };
            window.release = () => {
                Worker.prototype.postMessage = send;
                for (const [worker, message] of kept) worker.postMessage(message);
            };
        }""")
        yield
        page.evaluate("release()")

    return hold


@pytest.fixture
def settled():
    """`settled(page)` waits until a tool's result answers its form."""

    def wait(page):
        page.wait_for_selector("#fw-tool:is([data-state=current], [data-state=failed])")
        assert page.locator(".fw-problem").all_text_contents() == [""]

    return wait


@pytest.fixture
def command_line(cli, tmp_path, monkeypatch):
    """`command_line(result)` runs a result's `command`, beside its `files`, and gives its text."""

    def run(result):
        monkeypatch.chdir(tmp_path)
        for name, text in result.get("files", {}).items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        program, *arguments = shlex.split(result["command"])
        done = cli(*arguments)
        assert (program, done.code) == ("feltwork", 0), done.err
        return done.out

    return run
