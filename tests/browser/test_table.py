"""The table and the trainer, used as a student would."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from feltwork.site.downloads import Pin
from feltwork.site.runtime import npm_files
from tests.browser.hands import seeded_state

AXE = Pin("axe-core", "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745")
STORED_RECORD = "localStorage['feltwork.progress /a-coach/course/']"
STORED = Path(__file__).parents[1] / "release" / "stored"
RIVER = "players=2&stack=20&line=r2+c+Ks7h2d+x+x+9c+x+x+4d+x"


def ready(page):
    page.wait_for_selector("#fw-tool:is([data-state=current], [data-state=failed])")


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).first.click()
    ready(page)


def act(page, name=""):
    ready(page)
    page.locator(".fw-tile", has_text=name).first.click()
    ready(page)


def serious_violations(page):
    page.evaluate(npm_files(AXE, ["axe.min.js"])["axe.min.js"].decode())
    found = page.evaluate("axe.run({iframes: false})")["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], each["nodes"][0]["html"][:120]) for each in serious]


def test_a_hand_is_played_changed_solved_and_made_into_a_worksheet(visit, cli, tmp_path):
    page = visit("tools/table/")
    title = page.locator("#fw-card-title")
    page.locator(".fw-others").get_by_role("button", name="BTN").click()
    expect(title).to_have_text("BTN to act")
    for name in ("Raise", "Fold", "Call"):
        act(page, name)
    expect(title).to_have_text("Deal the flop")
    press(page, "Deal at random")
    act(page, "Check")
    expect(title).to_have_text("BTN to act")

    page.locator("[data-key='seat BB']").click()
    press(page, "Loose")
    page.keyboard.press("Escape")
    expect(page.locator(".fw-versus")).to_have_text("vs BB")
    press(page, "Back")
    expect(title).to_have_text("BB to act")
    press(page, "Next", exact=True)
    assert "SB=loose" in page.url

    page.goto(f"{page.url.partition('#')[0]}#{RIVER}&format=1")
    expect(title).to_have_text("SB to act")
    press(page, "Adjust")
    page.locator("[data-key='brush x']").click()
    page.locator(".fw-grid [data-hand=AA]").click()
    expect(page.locator(".fw-cell--painted")).to_have_count(1)
    press(page, "Solve this")
    expect(page.get_by_text("The engine loses as SB")).to_be_visible()

    press(page, "Make a worksheet")
    with page.expect_download() as inputs:
        page.get_by_role("button", name="Save inputs.json").click()
    with page.expect_download() as sheet:
        page.get_by_role("button", name="Save worksheet.html").click()
    inputs.value.save_as(tmp_path / "inputs.json")
    assert cli("generate", tmp_path).code == cli("verify", tmp_path).code == 0
    assert (tmp_path / "worksheet.html").read_bytes() == sheet.value.path().read_bytes()


def test_fifty_seeded_hands_give_the_command_lines_bytes(visit, call, command_line):
    page = visit("tools/table/")
    for seed in range(50):
        result = call(page, "table.check", **seeded_state(seed))
        assert result["record"] == command_line(result), seed


def test_bad_links_get_a_message_and_the_hand_stays(visit):
    page = visit("tools/table/#players=3&stack=20&line=r2&format=1")
    base, title = page.url.partition("#")[0], page.locator("#fw-card-title")
    expect(title).to_have_text("SB to act")
    for link, words in (
        ("players=3&line=r2+c", "damaged or cut short"),
        ("line=f&format=2", "newer version"),
        ("line=r2&edit.0.paint.f=A1s&format=1", "edit.0"),
        ("BB=<img+src=x>&format=1", '"<img" is unknown'),
    ):
        page.goto(f"{base}#{link}")
        expect(page.locator(".fw-desk > .fw-problem")).to_contain_text(words)
        expect(title).to_have_text("SB to act")


def test_a_failed_download_can_be_tried_again(visit, complaints):
    page = visit("tools/table/", blocked=["**/spin3/20bb.bin*"])
    page.get_by_label("Table", exact=True).select_option("spin3")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    expect(page.locator("#fw-card-title")).to_have_text("UTG to act")
    page.context.unroute("**/spin3/20bb.bin*")
    press(page, "Try again")
    expect(page.locator("#fw-card-title")).to_have_text("BTN to act")
    complaints.clear()


def test_on_a_phone_in_the_dark_by_touch_and_by_keyboard(visit):
    link = "tools/table/#players=2&stack=20&format=1"
    page = visit(link, width=390, has_touch=True, color_scheme="dark")
    title = page.locator("#fw-card-title")
    expect(title).to_have_text("SB to act")
    page.get_by_role("button", name="Raise").first.tap()
    expect(title).to_have_text("BB to act")
    page.locator(".fw-tile").first.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(title).to_have_text("Deal the flop")
    page.keyboard.press("Enter")
    expect(title).to_have_text("BB to act")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert serious_violations(page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "path",
    ["", "lessons/ranges/combos/", *(f"tools/{t}/" for t in ("table", "trainer", "charts", "icm"))],
)
def test_a_page_is_readable_and_accessible_before_python_loads(visit, path, scheme):
    page = visit(path, python=False, color_scheme=scheme)
    expect(page.locator(".fw-grid, .fw-question, .fw-tile, .fw-table").first).to_be_visible()
    assert serious_violations(page) == []


def test_the_trainer_marks_keeps_exports_and_brings_a_miss_back(visit):
    page = visit("tools/trainer/#players=2&stack=20&line=r2&cards=AsAh&topic=open&format=1")
    title = page.locator("#fw-card-title")
    expect(title).to_contain_text("You are BB")
    act(page, "Fold")
    expect(page.locator(".fw-verdict")).to_contain_text("A blunder")
    page.get_by_label("Topic").select_option("")
    for _ in range(3):
        act(page)
        press(page, "Next spot")
    expect(page.locator(".fw-versus")).to_have_text("Missed before")
    assert "cards=AsAh" in page.url
    press(page, "Skip")
    expect(page.locator(".fw-versus")).to_be_hidden()

    page.reload()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Export").click()
    assert len(json.loads(saved.value.path().read_text())["answers"]) == 4


def test_a_missed_spot_comes_back_on_a_later_day_with_other_cards(visit):
    page = visit("tools/trainer/#players=2&stack=20&cards=AsAh&format=1")
    expect(page.locator("#fw-card-title")).to_contain_text("You are SB")
    act(page, "Fold")
    expect(page.get_by_text("1 missed spot will come back tomorrow")).to_be_visible()
    page.clock.set_system_time(datetime.now(UTC) + timedelta(days=2))
    press(page, "Next spot")
    expect(page.locator(".fw-versus")).to_have_text("Missed before")
    spot = dict(parse_qsl(page.url.partition("#")[2]))
    assert (spot["stack"], spot.get("line"), spot["cards"] == "AsAh") == ("20", None, False)
    act(page)
    expect(page.get_by_text("come back today")).to_be_hidden()


def test_stored_progress_opens_and_blocked_storage_is_explained(visit):
    page = visit("tools/trainer/", python=False)
    page.locator("input[type=file]").set_input_files(STORED / "trainer-progress-1.json")
    expect(page.get_by_text("1 missed spot will come back")).to_be_visible()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('blocked'); }; }")
    page.locator(".fw-tile").first.click()
    expect(page.get_by_text("will not store your progress")).to_be_visible()
    expect(page.locator(".fw-dot")).to_have_count(3)


def test_an_answer_counts_once_across_the_back_button_and_other_tabs(visit):
    page = visit("tools/trainer/", python=False)
    other = page.context.new_page()
    other.goto(page.url)
    act(page, "Fold")
    page.get_by_role("link", name="Study it at the table").click()
    page.wait_for_url("**/table/**")
    page.go_back()
    expect(page.locator(".fw-verdict").first).to_be_visible()
    expect(page.locator(".fw-tile")).to_have_count(0)
    expect(other.locator(".fw-dot")).to_have_count(1)

    press(page, "Start over")
    press(page, "Erase my progress")
    act(other, "Call")
    stored = json.loads(other.evaluate(STORED_RECORD))["answers"]
    assert [answer["token"] for answer in stored] == ["c"]

    # A returning student's spot is being dealt, so the page's own is not on offer.
    other.goto(other.url.partition("#")[0])
    expect(other.locator("[data-veil='Dealing your spot…']")).to_be_visible()
    expect(other.locator(".fw-tile").first).to_be_hidden()
