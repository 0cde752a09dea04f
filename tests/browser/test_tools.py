"""The live tools, used as a reader would, against the command line."""

import json
import random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from feltwork.cards.deck import CARD_NAMES

MARKUP = "<img/src=x/onerror=alert(1)>"


def shown_result(page):
    return {key: page.text_content(f"#fw-{key}") for key in ("command", "record")}


def figure(page, label):
    return page.locator(".fw-figures > div", has=page.get_by_text(label, exact=True)).locator("dd")


def examples(site, tool):
    text = (site / "tools" / tool / "index.html").read_text(encoding="utf-8")
    return json.loads(text.split('id="fw-examples" type="application/json">')[1].split("<")[0])


def test_a_ledger_is_edited_clicked_mistyped_and_linked(visit, settled, command_line):
    page = visit("tools/ledger/")
    page.get_by_label("Line").fill("x b75% c / x b75% c / x a")
    settled(page)
    expect(figure(page, "A call needs")).to_have_text("19/8821.59%")
    result = shown_result(page)
    assert result["record"] == command_line(result)

    page.get_by_role("button", name="Call", exact=True).press("Enter")
    expect(figure(page, "Pot")).to_contain_text("220")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    page.keyboard.press("Enter")
    expect(figure(page, "To call")).to_have_text("47.5")

    page.get_by_label("Stack", exact=True).fill(MARKUP)
    expect(page.get_by_role("alert")).to_contain_text(f'Stack: "{MARKUP}" is not a number')
    expect(page.get_by_label("Stack", exact=True)).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_label("Stack", exact=True)).to_have_value(MARKUP)
    expect(figure(page, "To call")).to_have_text("47.5")
    assert page.locator("#fw-tool img").count() == 0

    # The address keeps even work that does not yet compute.
    other = visit("tools/ledger/#" + page.url.partition("#")[2], python=False)
    expect(other.get_by_label("Stack", exact=True)).to_have_value(MARKUP)
    expect(other.get_by_label("Line")).to_have_value("x b15 c / x b37.5 c / x a")


def test_icm_from_a_link_and_from_a_spreadsheet_column(visit, settled, command_line):
    state = {"stacks": "10,10,10", "payouts": "70,30", "format": 1}
    page = visit("tools/icm/#" + urlencode(state), width=390, has_touch=True)
    settled(page)
    page.get_by_role("button", name="1.43").first.tap()
    expect(figure(page, "Must win")).to_have_text("58.82%10/17")

    page.get_by_role("button", name="Change the inputs").tap()
    page.get_by_label("Stacks").fill("5,000\n3,000\n2,000\n")
    page.get_by_label("Prizes").fill("$50\t$30\t$20")
    settled(page)
    expect(page.get_by_role("row", name="1 5,000")).to_contain_text("1075/2838.39")
    result = shown_result(page)
    assert result["record"] == command_line(result)


def seeded_calls(site):
    """Inputs that no page holds a result for, so that the browser's Python must work them out."""
    rng = random.Random(7)
    for players in (2, 6, 10, 40, 300):
        stacks = ",".join(str(rng.randrange(1000, 99_000)) for _ in range(players))
        yield "icm.show", {"stacks": stacks, "payouts": "500;300;200.5", "all_in": "2,1"}
    spot = examples(site, "river")[0]["args"]
    for cards in (3, 4, 5):
        board = "".join(rng.sample(CARD_NAMES, cards))
        yield "equity.show", {"range_1": spot["oop"], "range_2": spot["ip"], "board": board}
    for line in ("", "x", "b33%", "x b60%", "x b100% r3x", "a", "b50% c", "x x"):
        changes = {
            "board": "".join(rng.sample(CARD_NAMES, 5)),
            "pot": str(rng.randrange(10, 60) / 2),
            "stack": str(rng.randrange(95, 150)),
            "line": line,
            "oop_profile": rng.choice(["", "tight", "loose,passive"]),
            "ip_profile": rng.choice(["", "loose", "tight,aggressive"]),
            "initiative": rng.choice(["oop", "ip"]),
        }
        yield (
            "river.show",
            spot | changes | rng.choice([{}, {"payouts": "50;30;20", "others": "9;70"}]),
        )


def test_a_river_spot_and_seeded_records_equal_the_command_lines(
    site, visit, settled, call, command_line
):
    page = visit("tools/river/")
    page.get_by_label("Board").fill("2c3d7h8sJc")
    page.get_by_label("Out of position").fill("AA,54s")
    page.get_by_label("In position").fill("KK,65s")
    page.get_by_label("River line").fill("b100%")
    settled(page)
    expect(page.locator("[data-hand='65s']")).to_have_attribute("aria-label", "65s: Fold 100%")
    page.locator("[data-hand=KK]").click()
    expect(page.get_by_role("group", name="Combos")).to_contain_text("overpair")

    page.get_by_text("Check this on the command line").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save spot.json").click()
    result = shown_result(page) | {"files": {"spot.json": download.value.path().read_text()}}
    assert result["record"] == command_line(result)

    for name, arguments in seeded_calls(site):
        result = call(page, name, **arguments)
        assert result["record"] == command_line(result), (name, arguments)

    known = {"range_1": "AhKh", "range_2": "QsQd", "others": "8c7c", "board": "2h7h9c"}
    counted = call(page, "equity.show", **known)
    assert counted["record"] == command_line(counted)

    # Aces win about 82% against kings.
    sampled = call(page, "equity.show", range_1="AA", range_2="KK")
    assert "record" not in sampled
    assert float(sampled["players"][0]["equity"].rstrip("%")) == pytest.approx(81.95, abs=0.5)


@pytest.mark.parametrize("tool", ["ledger", "icm", "equity", "river"])
def test_every_example_shows_before_python_loads(site, visit, settled, tool):
    page = visit(f"tools/{tool}/", python=False, width=390)
    for example in examples(site, tool):
        page.get_by_role("button", name=example["label"]).click()
        settled(page)
        assert page.text_content("#fw-record") == example["result"]["record"]
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.locator(".fw-status")).to_have_text("Loading Python…")


def test_the_grid_works_by_keyboard(visit):
    page = visit("tools/river/", python=False)
    page.get_by_role("button", name="Undo").focus()
    page.keyboard.press("Tab")
    for key in ["ArrowUp"] * 2 + ["ArrowLeft"] * 3 + ["ArrowDown"] * 2 + ["ArrowRight"] * 2:
        page.keyboard.press(key)
    expect(page.locator("[data-hand=QQ]")).to_be_focused()
    combos = page.get_by_role("group", name="Combos")
    expect(combos.get_by_role("heading")).to_have_text("QQ6 combos")
    page.keyboard.press("Tab")
    expect(combos).to_be_focused()


@pytest.mark.parametrize(
    ("link", "message"),
    [("stacks=5000,30", "damaged or cut short"), ("stacks=1&format=2", "newer version")],
)
def test_a_bad_link_gets_a_message_and_the_first_example(visit, link, message):
    page = visit(f"tools/icm/#{link}", python=False)
    expect(page.get_by_role("alert")).to_contain_text(message)
    expect(figure(page, "Players")).to_have_text("4")


def test_a_failed_download_keeps_the_work_and_can_be_tried_again(visit, settled, complaints):
    page = visit("tools/ledger/", blocked=["**/pyodide.asm.wasm"])
    page.get_by_label("Line").fill("x b10")
    expect(page.get_by_role("alert")).to_contain_text("Python could not be downloaded")
    page.context.unroute("**/pyodide.asm.wasm")
    page.get_by_role("button", name="Try again").click()
    settled(page)
    expect(figure(page, "To call")).to_have_text("10")
    complaints[:] = [complaint for complaint in complaints if "pyodide.asm.wasm" not in complaint]


def test_a_site_built_without_npm_says_so(visit):
    page = visit("manual/", python="own")
    page.context.route("**/python.json", lambda route: route.fulfill(json={"pyodide": None}))
    page.goto(page.url.replace("manual", "tools/icm"))
    page.get_by_label("Prizes").fill("100")
    expect(page.get_by_role("alert")).to_contain_text("install npm and build the site again")


def test_solve_this_opens_the_same_spot_in_the_solver(visit):
    page = visit("tools/river/", python=False)
    ranges = [page.locator(f"#fw-{seat}").input_value() for seat in ("oop", "ip")]
    page.get_by_role("link", name="Solve this").click()
    expect(page.locator("#fw-bets")).to_have_value("25%, 50%, 75%, 100%")
    assert [page.locator(f"#fw-{seat}").input_value() for seat in ("oop", "ip")] == ranges
