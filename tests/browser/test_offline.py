"""The site with its server stopped, after a new release, and where it cannot be stored."""

import json
import os
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from feltwork.site.offline import fingerprint, write_service_worker
from tests.browser.conftest import PATIENCE_MS
from tests.browser.offline import LESSON, SNAPSHOTS, SOURCE, source_with
from tests.browser.server import serving

SCRIPT, MANIFEST = "assets/feltwork/pages/lesson.js", "assets/feltwork/python.json"
PROBE = b"__all__ = ['edition']\ndef edition(): return 2"
RIVER = {"players": "2", "stack": "10", "line": "c x Ks7h2d x x 9c x x 4d x"}
LEDGER = {"start": "flop", "pot": "21", "stack": "9"}
ALL_KEPT = "This page and the tools work offline."
KEPT = """async () => {
    const cache = await caches.open("feltwork /course/");
    return (await cache.keys()).map(({ url }) => new URL(url).pathname);
}"""
NEXT_WORKER = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (!["activated", "redundant"].includes(installing.state)) {
        await new Promise((resolve) => (installing.onstatechange = resolve));
    }
    return installing.state;
}"""
DAMAGE = """async (address) => {
    const cache = await caches.open((await caches.keys()).find((n) => n.includes("snapshot")));
    const whole = await (await cache.match(address)).blob();
    await cache.put(address, new Response(whole.slice(0, 999)));
}"""


@pytest.fixture
def context(browser, site_url, complaints):
    with browser.new_context() as opened:
        opened.set_default_timeout(PATIENCE_MS)
        opened.on("weberror", lambda error: complaints.append(str(error.error)))
        yield opened


def replace(path, content):
    later = path.stat().st_mtime + 2  # HTTP's dates are in whole seconds
    path.unlink()  # a link to the site that all tests share
    path.write_bytes(content)
    os.utime(path, (later, later))


def release(course):
    """Change a page, a script and Python, and withdraw a page. Gives the files that changed."""
    page, source = LESSON + "index.html", source_with(course, PROBE)
    address = f"modules/feltwork.pack?{fingerprint(source)}"
    manifest = json.loads((course / MANIFEST).read_bytes())
    changed = {
        page: (course / page).read_bytes() + b"<p>Revised</p>",
        SCRIPT: (course / SCRIPT).read_bytes() + b"window.edition = 2;",
        SOURCE: source,
        MANIFEST: json.dumps(manifest | {"source": address, "fingerprint": "second"}).encode(),
        "service-worker.js": b"",
    }
    for name, content in changed.items():
        replace(course / name, content)
    (course / "tools/icm/index.html").unlink()
    write_service_worker(course, ["tools/table/index.html"])
    return {course / name for name in changed}


def test_a_visit_keeps_the_lesson_and_the_tools_until_a_release_replaces_them(
    site, context, call, command_line, tmp_path
):
    course = shutil.copytree(site, tmp_path / "course", copy_function=os.symlink)
    page, other = context.new_page(), context.new_page()
    with serving(tmp_path) as server:
        top = server.url + "course/"
        for tab in (page, other):
            tab.goto(top + LESSON)
        for tab in (page, other):
            expect(tab.locator("#fw-kept")).to_have_text(ALL_KEPT)
        [snapshot] = page.evaluate(SNAPSHOTS)
        online = page.get_by_role("article").inner_text()

    failed = []
    page.on("requestfailed", lambda request: failed.append(request.url))
    page.reload()
    assert page.get_by_role("article").inner_text() == online
    other.goto(f"{top}tools/table/#{urlencode(RIVER)}&format=1")
    expect(other.locator("#fw-card-title")).to_have_text("SB to act")
    result = call(other, "table.check", **RIVER)
    assert result["record"] == command_line(result)
    assert (failed, page.evaluate(SNAPSHOTS)) == ([], [snapshot])
    other.goto(top + "manual/site/")
    expect(other.locator("body")).to_contain_text("the site cannot be reached")

    page.evaluate(DAMAGE, snapshot)
    assert call(page, "ledger.show", **LEDGER)["total_pot"] == "21"
    assert page.evaluate(SNAPSHOTS) == []
    page.reload()
    expect(page.locator("#fw-kept")).to_have_text(ALL_KEPT)
    assert page.evaluate(SNAPSHOTS) == [snapshot]

    before = page.evaluate(KEPT)
    assert "/course/tools/icm/" in before
    changed = release(course)
    with serving(tmp_path, server.server_port) as server:
        # A host that still sends one file of the earlier release must not have it kept as new.
        replace(course / SOURCE, (site / SOURCE).read_bytes())
        assert page.evaluate(NEXT_WORKER) == "redundant"
        assert set(before) <= set(page.evaluate(KEPT))
        replace(course / SOURCE, source_with(course, PROBE))
        assert page.evaluate(NEXT_WORKER) == "activated"
    assert server.asked == changed

    page.reload()
    expect(page.get_by_text("Revised")).to_be_attached()
    assert (page.evaluate("window.edition"), call(page, "probe.edition")) == (2, 2)
    kept = page.evaluate(KEPT)
    assert "/course/tools/icm/" not in kept
    assert len(kept) == len(set(kept))
    expect(page.locator("#fw-kept")).to_have_text(ALL_KEPT)
    assert page.evaluate(SNAPSHOTS) not in ([], [snapshot])


def test_with_storage_full_the_page_says_so_and_python_answers(context, site_url, call):
    page = context.new_page()
    origin = "/".join(site_url.split("/")[:3])
    quota = {"origin": origin, "quotaSize": 5_000_000}
    context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.goto(site_url + LESSON)
    expect(page.locator("#fw-kept")).to_contain_text("storage is full")
    assert call(page, "ledger.show", **LEDGER)["total_pot"] == "21"


def test_with_storage_blocked_the_page_says_so_and_python_answers(
    browser, launch_options, site_url, call, tmp_path
):
    (tmp_path / "Default").mkdir()
    blocking = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocking))
    with browser.browser_type.launch_persistent_context(tmp_path, **launch_options) as context:
        context.set_default_timeout(PATIENCE_MS)
        [page] = context.pages
        page.goto(site_url + LESSON)
        expect(page.locator("#fw-kept")).to_contain_text("works only online")
        assert call(page, "ledger.show", **LEDGER)["total_pot"] == "21"
