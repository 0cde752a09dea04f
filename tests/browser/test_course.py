"""A coach's own small course, as a reader goes through it over days, tabs and browsers."""

import json
import shutil
from contextlib import chdir
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

from feltwork.site import assets
from feltwork.site.course import Plan, start_course
from feltwork.site.downloads import DownloadError
from feltwork.site.teaching.course import scheduler_files
from tests.browser.conftest import EMPTY_INDEX, PATIENCE_MS, SILENT_WORKER
from tests.browser.server import serving
from tests.browser.test_table import STORED, serious_violations
from tests.extras import unavailable

MONDAY = datetime(2030, 3, 4, 9, tzinfo=UTC)
KEY = "feltwork.progress /site/"
PAGES = {
    "price": """---
{order: 1, paths: [new, cash], worksheets: {r: pot-odds}}
---
# The price

A bluff-catcher needs some equity.

{{ ask("call-or-fold") }}

## The call pays

It needs {{ r.example.equity_needed | both }}.

{{ ask("largest-call") }}

The end.
""",
    "detour": "---\n{order: 2, paths: [cash], worksheets: {r: pot-odds}}\n---\n# A detour\n",
    "test": """---
{order: 3, paths: [new], test: true, worksheets: {r: pot-odds}}
---
# The test

{{ ask("call-or-fold") }}

{{ ask("equity-needed") }}

That was all.
""",
    "glossary": """---
searches: {Equity: [sharing]}
---
# Glossary

| word | meaning |
|---|---|
| [Equity](detour.md) | Your <share> of the pot. |
| Bluff | A bet that hopes for a fold. |
| Bluff-catcher | It beats only bluffs. |
""",
}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    try:
        scheduler_files()
    except DownloadError as error:
        unavailable(str(error))
    folder = tmp_path_factory.mktemp("coach") / "course"
    start_course(folder, Plan("A coach's course"))
    (folder / "content/lessons/pot-odds.md").unlink()
    for name, text in PAGES.items():
        (folder / f"content/lessons/{name}.md").write_text(text, encoding="utf-8")
    with chdir(folder), pytest.MonkeyPatch.context() as patch:
        # Lessons need no Python.
        patch.setattr(assets, "interpreter_files", dict)
        patch.setattr(assets, "package_files", lambda tell: {})
        build(load_config("mkdocs.yml", strict=True))
    with serving(folder) as server:
        yield f"{server.url}site/"


class Reader:
    """One browser, whose clock runs on from Monday morning."""

    def __init__(self, context, address, complaints):
        self.context, self.address = context, address
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        context.route("**/python/worker.js", lambda route: route.fulfill(**SILENT_WORKER))
        context.route("**/search_index.json", lambda route: route.fulfill(json=EMPTY_INDEX))
        context.clock.set_system_time(MONDAY)

    def open(self, path, days=None):
        if days is not None:
            self.context.clock.set_system_time(MONDAY + timedelta(days=days))
        page = self.context.new_page()
        page.goto(self.address + path)
        if path.startswith("lessons/") and path != "lessons/":
            page.wait_for_selector(".fw-onward", state="attached")
        return page


OPTIONS = {
    "viewport": {"width": 390, "height": 800},
    "service_workers": "block",
    "timezone_id": "Europe/London",
}


@pytest.fixture
def new_reader(browser, address, complaints):
    contexts = []

    def new(**options):
        contexts.append(browser.new_context(**OPTIONS | options))
        return Reader(contexts[-1], address, complaints)

    yield new
    for context in contexts:
        context.close()


@pytest.fixture
def reader(new_reader):
    return new_reader()


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def answer_rightly(question):
    right = question.evaluate(
        "form => [...form.querySelectorAll('template')].map(each => 'right' in each.dataset)"
    )
    question.locator(f"button[value='{right.index(True)}']").click()


def finish_the_first_lesson(page):
    press(page, "Fold")
    page.get_by_role("textbox", name="Your answer").fill("17.6")
    press(page, "Check")
    expect(page.get_by_text("The end.")).to_be_visible()


def test_what_follows_a_question_waits_for_its_answer(reader):
    page = reader.open("lessons/price/")
    table = page.get_by_role("group", name="The table").first
    expect(table).to_contain_text("Pot 30")
    expect(table).to_contain_text("Bet 15")
    for told in ("The call pays", "25.00%", "A call is worth"):
        assert told not in page.locator("body").inner_text()

    press(page, "Fold")
    expect(page.get_by_role("heading", name="The call pays")).to_be_visible()
    page.get_by_role("textbox", name="Your answer").fill("999")
    press(page, "Check")
    expect(page.get_by_text("Try again, or show the answer.")).to_be_visible()
    expect(page.get_by_text("The end.")).to_be_hidden()
    page.get_by_text("Show the answer", exact=True).click()
    expect(page.get_by_text("The end.")).to_be_visible()
    assert serious_violations(page) == []


def test_print_a_link_to_a_heading_and_no_script_get_everything(reader, new_reader, address):
    page = reader.open("lessons/price/")
    page.emulate_media(media="print")
    expect(page.get_by_text("The end.")).to_be_visible()
    expect(page.get_by_text("A call is worth")).to_be_visible()
    expect(reader.open("lessons/price/#the-call-pays").get_by_text("The end.")).to_be_visible()

    plain = new_reader(java_script_enabled=False).context.new_page()
    plain.goto(address + "lessons/price/")
    expect(plain.get_by_text("The end.")).to_be_visible()


def test_another_one_has_new_numbers_that_its_mark_follows(reader):
    page = reader.open("lessons/price/")
    press(page, "Call")
    prompts, verdicts = set(), set()
    for _ in range(6):
        press(page, "Another one")
        question = page.locator(".fw-another .fw-question")
        prompt = question.locator(".fw-question__prompt").inner_text()
        bet, pot, wins = (float(w.strip("%")) for w in prompt.split() if w[0].isdigit())
        gain = wins / 100 * (pot + 2 * bet) - bet
        press(question, "Call")
        expect(question).to_have_attribute("data-mark", "right" if gain > 0 else "wrong")
        prompts.add(prompt)
        verdicts.add(gain > 0)
    assert (len(prompts), verdicts) == (6, {True, False})


def test_a_word_explains_itself_to_a_finger_and_to_the_keyboard(new_reader):
    page = new_reader(has_touch=True).open("lessons/price/")
    note, word = page.get_by_role("note"), page.get_by_role("button", name="equity")
    page.get_by_role("button", name="bluff-catcher").tap()
    expect(note).to_contain_text("It beats only bluffs.")
    word.tap()
    expect(note).to_contain_text("Your <share> of the pot.")
    box = note.bounding_box()
    assert 0 <= box["x"] <= 390 - box["width"]
    word.tap()
    expect(note).to_be_hidden()

    word.press("Enter")
    expect(word).to_have_attribute("aria-expanded", "true")
    page.keyboard.press("Escape")
    expect(note).to_be_hidden()
    word.press("Space")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url("**/detour/")


def test_next_follows_the_readers_path(reader):
    page = reader.open("lessons/")
    page.get_by_role("link", name="Start New to poker").click()
    finish_the_first_lesson(page)
    footer = page.locator(".md-footer__link--next")
    expect(footer).to_contain_text("The test")
    page.get_by_role("combobox", name="Your path").select_option("cash")
    expect(footer).to_contain_text("A detour")
    page.reload()
    page.locator(".fw-onward").get_by_role("link", name="Next: A detour").click()
    page.locator(".fw-onward").get_by_role("link", name="Next: Your progress").click()
    expect(page.get_by_text("2 of 2 done")).to_be_visible()


def test_a_held_lesson_is_still_to_do_when_its_key_is_released(reader):
    def hold(route):
        course = route.fetch().json()
        course["lessons"][1]["isHeld"] = True
        route.fulfill(json=course)

    reader.context.route("**/course.json", hold)
    page = reader.open("lessons/detour/")
    page.locator(".fw-onward").get_by_role("link", name="Next: The test").click()
    page.wait_for_url("**/test/")
    expect(reader.open("lessons/detour/").get_by_role("link", name="0 of 3 done")).to_be_visible()
    expect(reader.open("").get_by_role("link", name="Continue: The test")).to_be_visible()


def test_a_test_is_marked_as_a_whole_and_taken_again_with_other_numbers(reader):
    page = reader.open("lessons/test/")
    # A worksheet's cover may show the answers.
    expect(page.locator(".fw-gallery")).to_be_attached()
    expect(page.locator(".fw-gallery")).to_be_hidden()
    press(page, "Call")
    press(page, "Mark my test")
    expect(page.get_by_text("1 question without an answer")).to_be_visible()
    page.get_by_role("textbox", name="Your answer").fill("1/3")
    page.reload()
    expect(page.get_by_role("button", name="Call")).to_have_attribute("aria-pressed", "true")
    for told in ("Right.", "Answer:", "That was all."):
        assert told not in page.locator("article").inner_text()

    press(page, "Mark my test")
    page.reload()
    expect(page.get_by_text("1 of 2 right")).to_be_visible()
    expect(page.get_by_text("Leaving your own call out of the pot")).to_be_visible()
    assert serious_violations(page) == []
    first = page.locator(".fw-question__prompt").all_inner_texts()
    press(page, "Take it again")
    assert not set(first) & set(page.locator(".fw-question__prompt").all_inner_texts())
    expect(reader.open("progress/").get_by_text("1 of 2 right")).to_be_visible()


def test_progress_survives_a_reload_and_a_restart(browser, address, complaints, tmp_path):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    start = partial(
        browser.browser_type.launch_persistent_context,
        tmp_path,
        executable_path=chromium,
        args=["--disable-gpu", "--no-proxy-server"],
        **OPTIONS,
    )
    with start() as context:
        page = Reader(context, address, complaints).open("lessons/price/#path=new")
        finish_the_first_lesson(page)
        page.reload()
        expect(page.get_by_text("That loses 1.20 bb.")).to_be_visible()
        expect(page.get_by_role("textbox", name="Your answer")).to_have_value("17.6")
    with start() as context:
        home = Reader(context, address, complaints).open("", days=1)
        expect(home.get_by_role("link", name="Continue: The test")).to_be_visible()
        expect(home.get_by_role("link", name="Review 1 idea")).to_be_visible()
        expect(home.locator("[data-done]")).to_have_text("The price")


def test_two_tabs_keep_each_others_answers(reader):
    one, other, test = (reader.open(f"lessons/{name}/") for name in ("price", "price", "test"))
    press(one, "Call")
    expect(other.get_by_role("heading", name="The call pays")).to_be_visible()
    press(test, "Fold")
    other.get_by_role("textbox", name="Your answer").fill("17.6")
    press(other, "Check")
    expect(one.get_by_text("The end.")).to_be_visible()
    stored = json.loads(one.evaluate("key => localStorage[key]", KEY))
    assert [attempt["given"] for attempt in stored["attempts"]] == ["1", "17.6"]
    assert stored["sittings"][0]["given"][0][1] == "0"


def test_an_export_takes_lessons_and_the_trainer_to_another_browser(reader, new_reader, tmp_path):
    finish_the_first_lesson(reader.open("lessons/price/#path=cash"))
    trainer = reader.open("tools/trainer/")
    trainer.locator(".fw-tile").first.click()
    with trainer.expect_download() as saved:
        press(trainer, "Export")
    # As an editor on Windows would save it again.
    file = tmp_path / "mine.json"
    file.write_text(saved.value.path().read_text(), encoding="utf-8-sig", newline="\r\n")

    elsewhere = new_reader()
    page = elsewhere.open("progress/")
    for _ in range(2):
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_text("2 answers in lessons and 1 in the trainer")).to_be_visible()
    expect(page.get_by_role("link", name="Continue: A detour")).to_be_visible()
    expect(elsewhere.open("lessons/price/").get_by_text("That loses 1.20 bb.")).to_be_visible()

    record = json.loads(saved.value.path().read_text())
    for text, cause in [
        ("", "is damaged, or is not"),
        ("[1]", "is not a record of progress"),
        (json.dumps(record | {"format": 3}), "is from a newer version"),
        (json.dumps(record | {"attempts": [None]}), "is damaged."),
    ]:
        file.write_text(text)
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_text(f"mine.json {cause}")).to_be_visible()
    expect(page.get_by_text("2 answers in lessons and 1 in the trainer")).to_be_visible()


def test_a_missed_idea_comes_back_afresh_after_longer_and_longer(reader):
    lesson = reader.open("lessons/price/")
    press(lesson, "Fold")
    press(lesson, "Call")
    seen = [lesson.locator(".fw-question__prompt").first.inner_text()]
    page = reader.open("progress/")
    expect(page.get_by_text("Next: 1 idea tomorrow.")).to_be_visible()

    days = [0, 1]
    for _ in range(4):
        page = reader.open("progress/", days=days[-1])
        seen.append(page.locator(".fw-question__prompt").inner_text())
        answer_rightly(page.locator(".fw-question"))
        press(page, "Finish")
        said = page.get_by_text("Nothing more is due today").inner_text().partition("1 idea ")[2]
        due = said != "tomorrow." and datetime.strptime(f"{said}2030+0000", "on %d %B.%Y%z")
        days.append((due.date() - MONDAY.date()).days if due else days[-1] + 1)
        page.close()
    gaps = [later - day for day, later in pairwise(days)]
    assert len(set(seen)) == 5
    assert gaps == sorted(set(gaps)), gaps
    expect(
        reader.open("progress/", days=days[-1] - 1).get_by_text("1 idea tomorrow")
    ).to_be_visible()


def test_the_first_releases_stored_progress_is_migrated(reader):
    old = (STORED / "trainer-progress-1.json").read_text()
    page = reader.open("")
    page.evaluate("text => localStorage.setItem('feltwork.trainer', text)", old)
    expect(page.reload() and page.get_by_role("link", name="Replay 1 missed spot")).to_be_visible()
    press(reader.open("lessons/price/"), "Call")
    trainer = reader.open("tools/trainer/")
    stored = json.loads(trainer.evaluate("key => localStorage[key]", KEY))
    assert (stored["format"], stored["answers"]) == (2, json.loads(old)["answers"])

    press(trainer, "Start over")
    press(trainer, "Erase my progress")
    assert trainer.evaluate("Object.keys(localStorage).filter(k => k.startsWith('feltwork'))") == []


def test_an_export_in_the_present_format_opens(reader):
    page = reader.open("progress/")
    page.locator("input[type=file]").set_input_files(STORED / "progress-2.json")
    expect(page.get_by_text("1 idea to go over today.")).to_be_visible()
    expect(page.get_by_text("1 of 2 right")).to_be_visible()
    expect(page.get_by_text("1 of 2 done")).to_be_visible()
    assert serious_violations(page) == []


FILL_STORAGE = """
for (let size = 2 ** 23, n = 0; size; size >>= 1) {
  try { for (;;) localStorage.setItem(n++, "x".repeat(size)); } catch {}
}
"""
BLOCK_STORAGE = """
const refuse = () => { throw new DOMException("Access is denied.", "SecurityError"); };
Storage.prototype.getItem = Storage.prototype.setItem = function (key) {
  return key.startsWith("feltwork") ? refuse() : null;
};
"""


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (FILL_STORAGE, "This browser's storage is full"),
        (BLOCK_STORAGE, "This browser will not store your progress"),
        (f"localStorage['{KEY}'] ??= '{{'", "The progress stored in this browser is damaged"),
    ],
    ids=["full", "blocked", "damaged"],
)
def test_failing_storage_is_explained_and_the_lesson_goes_on(reader, script, message):
    reader.context.add_init_script(f"if (location.protocol === 'http:') {{ {script} }}")
    page = reader.open("lessons/price/#path=new")
    finish_the_first_lesson(page)
    expect(page.get_by_role("alert")).to_contain_text(message)
    with page.expect_download() as saved:
        press(page, "Export")
    assert len(json.loads(saved.value.path().read_text())["attempts"]) == 2
    assert page.evaluate("key => localStorage[key]", KEY) in (None, "{")
    page.locator(".fw-onward").get_by_role("link", name="Next: The test").click()
    expect(page.locator(".md-footer__link--prev")).to_contain_text("The price")
