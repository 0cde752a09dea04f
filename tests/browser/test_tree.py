"""The tree builder, used as a coach would, against the command line."""

import json

from playwright.sync_api import expect

MARKUP = "<img/src=x/onerror=alert(1)>"


def now(page):
    return page.locator("#fw-line [aria-current]")


def offered(page):
    return now(page).locator("[data-token]").evaluate_all("all => all.map(b => b.dataset.token)")


def take(page, *tokens):
    for token in tokens:
        now(page).locator(f'[data-token="{token}"]').click()
        quiet(page)


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def quiet(page):
    page.wait_for_selector("#fw-tool[data-state=current]")


def test_a_tree_is_changed_edited_saved_found_again_and_downloaded(visit, cli, tmp_path):
    page = visit("tools/tree/")
    expect(page.locator("#fw-count")).to_contain_text("302,398 nodes")
    expect(page.locator("#fw-saved")).to_contain_text("No saved trees yet. Name this one")
    expect(page.get_by_text("only you can see them")).to_be_visible()
    expect(page.get_by_text("verify an import in Monker before bulk use")).to_be_visible()
    expect(now(page)).to_contain_text("UTG may not limp")

    page.get_by_role("form").get_by_text("Table", exact=True).click()
    page.get_by_label("Players").select_option("3")
    page.get_by_label("Stack, or each").fill("30")
    page.get_by_label("Open, IP").fill("2.2")
    quiet(page)
    take(page, "r2.2", "f")
    assert offered(page) == ["f", "c", "r8.8"]
    expect(now(page)).to_contain_text("Pot 3.7 · 29 behind · SPR 5.7")

    now(page).get_by_label("Add an action").click()
    page.get_by_label("Size", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_contain_text("must raise to at least 3.4")
    page.get_by_label("Size", exact=True).fill("7x")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_be_hidden()
    now(page).locator('[data-token="r8.8"]').click(button="right")
    page.get_by_label("Size", exact=True).fill("7")
    page.get_by_role("button", name="Change").click()
    expect(page.locator("dialog")).to_be_hidden()
    assert offered(page) == ["f", "c", "r7", "r15.4"]

    page.get_by_label("Name", exact=True).fill(MARKUP)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#fw-saved")).to_contain_text(MARKUP)
    page.get_by_role("button", name="Heads-up").click()
    quiet(page)
    page.reload()
    page.get_by_role("button", name=f"Open {MARKUP}").click()
    expect(page.get_by_label("Open, IP")).to_have_value("2.2bb")
    assert page.locator("#fw-tool img").count() == 0

    spec = {
        "table": {"players": 3, "stack": 30},
        "preflop": {"open": {"ip": ["2.2bb"]}},
        "overrides": [{"line": "r2.2 f", "add": ["r7", "r7x"], "remove": ["r8.8"]}],
    }
    (tmp_path / "spec.json").write_text(json.dumps(spec))
    for to, button in (("json", "Download JSON"), ("monker", "Download .tree")):
        cli("tree", "export", tmp_path / "spec.json", "--to", to, "--out", tmp_path / to)
        assert downloaded(page, button) == (tmp_path / to).read_bytes()
    nodes = cli("tree", "count", tmp_path / "spec.json", "--json").json["nodes"]
    expect(page.locator("#fw-count b")).to_have_text(f"{nodes:,} nodes")

    page.get_by_role("button", name=f"Delete {MARKUP}").click()
    expect(page.locator("#fw-saved")).to_contain_text("No saved trees yet")
    page.keyboard.press("Enter")  # on Undo
    expect(page.locator("#fw-saved")).to_contain_text(MARKUP)


def test_on_a_phone_by_keyboard_with_mistakes_and_imports(visit, cli, tmp_path):
    page = visit("tools/tree/#spec=%7B%7D&line=f+f+r2.5+r7.5&format=1", width=390, has_touch=True)
    expect(now(page)).to_contain_text("no cold calls at this level")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    now(page).get_by_label("Edit or remove").tap()
    page.get_by_role("button", name="Remove", exact=True).tap()
    expect(now(page)).to_contain_text("removed by an override")
    expect(now(page).get_by_role("button", name="Fold")).to_be_focused()
    page.keyboard.press("Enter")
    expect(now(page).locator("b")).to_have_text("BB")
    expect(now(page).get_by_role("button", name="Fold")).to_be_focused()

    page.get_by_label("3-bet, IP", exact=True).fill(MARKUP)
    expect(page.locator("#fw-setting-problem")).to_contain_text("is not a size")
    expect(page.get_by_label("3-bet, IP", exact=True)).to_have_attribute("aria-invalid", "true")
    page.get_by_role("button", name="Download JSON").tap()
    expect(page.get_by_text("Correct the marked setting first.")).to_be_visible()
    page.get_by_label("3-bet, IP", exact=True).fill("4")
    expect(page.locator('[data-token="r10"]')).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Drop these edits").tap()
    expect(page.get_by_text("no longer fit")).to_be_hidden()

    theirs = tmp_path / "theirs.tree"
    cli("tree", "export", "--players", 2, "--stack", 8, "--to", "monker", "--out", theirs)
    page.locator("input[type=file]").set_input_files(theirs)
    expect(page.locator("#fw-report")).to_have_text("Read theirs.tree.")
    assert offered(page) == ["f", "c", "r2.5"]
    theirs.write_bytes(theirs.read_bytes()[:99])
    page.locator("input[type=file]").set_input_files(theirs)
    expect(page.get_by_text("theirs.tree: is cut short")).to_be_visible()
