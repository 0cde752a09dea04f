"""Each lesson's tool link, opened, shows the lesson's own figures."""

import json
import re
from fractions import Fraction
from urllib.parse import parse_qsl, unquote_plus

import pytest
from playwright.sync_api import expect

from feltwork.web.dispatch import answer
from tests.browser.conftest import SILENT_WORKER
from tests.site.our_lessons import OUTLINE, Page, sheet, with_pictures

LESSONS = [Page(lesson.source) for lesson in OUTLINE.lessons if not lesson.is_test]
LINK = re.compile(r"tools/([\w-]+)\.md(?:#([^)]*))?\)\{ \.fw-button")
# Dozens of solves would take the browser's Python minutes, so this one answers the page.
NATIVE_WORKER = """
onmessage = async ({ data }) =>
  postMessage(await (await fetch("native", { method: "POST", body: JSON.stringify(data) })).json());
postMessage({ ready: true });
"""
FREQUENCIES = ".fw-legend b, .fw-tile b"
RESULTS = (
    f"{FREQUENCIES}, .fw-figures dd, .fw-number b, .fw-number small, .fw-heat, .fw-tree__size > *"
    ", .fw-tree__node .fw-row > button"
)
# These work on what the reader brings or is dealt.
WITHOUT_A_SPOT = ("trainer", "leaks")


class Figure:
    """A printed number, which stands for all that round to it."""

    def __init__(self, digits, sign):
        number = digits.replace(",", "").replace("−", "-")
        self.is_share = sign == "%" or "/" in number
        self.value = Fraction(number) * (100 if "/" in number else 1)
        self.slack = 0 if "/" in number else Fraction(1, 2 * 10 ** len(number.partition(".")[2]))

    def __eq__(self, other):
        near = abs(self.value - other.value) <= max(self.slack, other.slack)
        return self.is_share == other.is_share and near


def figures(texts):
    pattern = r"(?<![\w.])(−?\d[\d,]*(?:\.\d+|/[1-9]\d*)?)(%?)"
    return [Figure(*found) for text in texts for found in re.findall(pattern, text)]


def grids(data):
    """The shares of the actions at each decision of a record."""
    if isinstance(data, dict) and "actions" in data and "cells" in data:
        yield [100 * float(Fraction(str(action["share"]))) for action in data["actions"]]
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from grids(part)


def taken(shares):
    return sorted(share for share in shares if share >= 0.5)


@pytest.fixture
def opened(visit):
    """`opened(tool, state)` gives the page once it has answered."""

    def work_out(route):
        asked = route.request.post_data_json
        route.fulfill(body=answer(asked["name"], asked["args"], lambda progress: None))

    def open_tool(tool, state):
        page = visit("assets/feltwork/python.json", python=False)
        script = {"body": NATIVE_WORKER, "content_type": "text/javascript"}
        page.context.route("**/python/worker.js", lambda route: route.fulfill(**script))
        # Material's own script takes longer than most tools.
        page.context.route("**/javascripts/bundle.*", lambda route: route.fulfill(**SILENT_WORKER))
        page.context.route("**/python/native", work_out)
        page.goto(page.url.replace("assets/feltwork/python.json", f"tools/{tool}/#{state}"))
        page.wait_for_selector("#fw-tool:is([data-state=current], [data-state=failed])")
        expect(page.locator(".fw-problem:not(:empty)")).to_have_count(0, timeout=1)
        return page

    return open_tool


def faults(lesson, state, page):
    """How the page falls short of showing the lesson's spot."""
    markup = with_pictures(lesson.markdown)
    printed = re.findall(r'data-key="[^"]*"[^>]*>([^<]*)', markup)
    shown = page.locator("#fw-tool").locator(RESULTS).filter(visible=True).all_inner_texts()
    typed = figures([unquote_plus(state).replace(",", " ")])
    worked_out = [each for each in figures(shown) if each not in typed]

    keys = dict(parse_qsl(state))
    hands = [keys.get(key, "") for key in ("board", "range_1", "range_2")]
    cards = "".join(printed).translate(str.maketrans("♠♥♦♣", "shdc", " "))
    is_showdown = len(hands[0]) == 10 and all(re.fullmatch(r"(\w[shdc]){2}", h) for h in hands[1:])
    if is_showdown:
        # It has a winner and no figure, so the cards must be the lesson's.
        yield from (f"the lesson has no {hand}" for hand in hands if hand not in cards)
    elif not any(each in figures(printed) for each in worked_out if each.value not in (0, 1, 100)):
        yield f"the lesson prints none of {shown}"

    texts = page.locator(FREQUENCIES).filter(visible=True).all_inner_texts()
    played = taken(float(each.value) for each in figures(texts))
    records = (json.loads(sheet(name).files["results.json"]) for name in lesson.worksheets)
    own = [taken(shares) for record in records for shares in grids(record)]
    if played and own and not any(played == pytest.approx(each, abs=0.6) for each in own):
        yield f"it plays {played}, which no decision of the lesson's worksheets does"


@pytest.mark.parametrize("lesson", LESSONS, ids=str)
def test_a_lessons_tool_shows_its_figures(lesson, opened):
    links = LINK.findall(lesson.markdown)
    assert links
    for tool, state in links:
        page = opened(tool, state)
        if tool not in WITHOUT_A_SPOT:
            assert list(faults(lesson, state, page)) == [], tool


def test_a_link_to_another_spot_is_noticed(opened):
    lesson = Page("lessons/later-streets/thin-value.md")
    state = next(state for tool, state in LINK.findall(lesson.markdown) if tool == "solver")
    state = re.sub(r"\bpot=\d+", "pot=137", state)
    assert "no decision" in " ".join(faults(lesson, state, opened("solver", state)))
