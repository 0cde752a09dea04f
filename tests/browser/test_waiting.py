"""Nothing that a reader does while Python loads is lost."""

from urllib.parse import parse_qsl

from playwright.sync_api import expect

RIVER = "r2 c Ks7h2d x x 9c x x 4d"


def link(page):
    page.wait_for_selector("#fw-tool[data-state=current]")
    return dict(parse_qsl(page.url.partition("#")[2]))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tile(page, name):
    return page.locator(".fw-tile", has_text=name).first


def test_the_table_keeps_a_link_and_every_choice_in_order(visit, held):
    page = visit("tools/table/#players=3&stack=20&line=r2&format=1", python=False)
    # The page's own hand is not the link's, so it cannot be played.
    expect(page.get_by_label("Table", exact=True)).to_have_value("spin3")
    expect(tile(page, "Fold")).to_be_hidden()

    page = visit("tools/table/")
    stack = page.get_by_label("Stack", exact=True)
    with held(page):
        stack.select_option("40")
        tile(page, "Fold").dblclick()
        for trait in ("Loose", "Passive"):
            page.locator("[data-key='seat BB']").click()
            press(page, trait)
            press(page, "Close")
        tile(page, "Raise").dblclick()
        expect(stack).to_have_value("40")
        expect(page.locator(".fw-waiting")).to_contain_text("40 bb → Fold → Fold → BB loose")
    chosen = {"players": "8", "stack": "40", "line": "f f r2.3", "BB": "loose,passive"}
    assert link(page) == chosen | {"format": "1"}
    expect(page.get_by_role("alert")).to_have_count(0)

    with held(page):
        page.goto(f"{page.url.partition('#')[0]}#players=2&line={RIVER}&BB=loose&format=1")
        expect(tile(page, "Fold")).to_be_hidden()
        stack.select_option("25")
    assert (link(page)["line"], link(page)["stack"]) == (RIVER, "25")

    # These need only a loaded Python, and so they are tried here.
    press(page, "Adjust")
    expect(page.locator(".fw-slider").first).to_contain_text("×, his own")
    size = page.get_by_role("textbox", name="Bet")
    size.fill("2.5x")
    size.press("Enter")
    expect(page.locator(".fw-others").get_by_role("alert")).to_contain_text("Bet: nobody has bet")
    expect(size).to_have_value("2.5x")
    size.fill("50%")
    expect(page.get_by_role("alert")).to_have_count(0)
    size.press("Enter")
    expect(page.locator("#fw-card-title")).to_have_text("SB to act")

    page.get_by_label("Table", exact=True).select_option("mtt8")
    press(page, "ICM")
    page.get_by_label("Players left").fill("3")
    press(page, "Play for prizes")
    expect(page.get_by_role("alert")).to_contain_text("Players left: this table alone seats 8")
    page.get_by_label("Players left").fill("30")
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Play for prizes")
    assert link(page)["left"] == "30"


def test_a_form_keeps_what_was_typed_and_pressed(visit, held):
    page = visit("tools/ledger/")
    line = page.get_by_label("Line")
    with held(page):
        line.fill("x b10 r30")
        press(page, "Undo")
        press(page, "Call")
    expect(line).to_have_value("x b10 c")

    press(page, "Side pots")
    expect(line).to_have_value("a c c")
    press(page, "Back to your inputs")
    expect(line).to_have_value("x b10 c")
    press(page, "Side pots")
    page.go_back()
    expect(line).to_have_value("x b10 c")

    link(page)
    with held(page):
        line.fill("x b5 c")
        press(page, "Make a worksheet")
    inputs = page.get_by_label("inputs.json")
    expect(page.get_by_role("button", name="Print")).to_be_enabled()
    assert '"pot": "20"' in inputs.input_value()
    page.get_by_text("Edit inputs.json").click()
    with held(page):
        page.get_by_label("Title").fill("Mine")
        inputs.fill(inputs.input_value().replace("30%", "45%"))
    expect(page.get_by_role("button", name="Print")).to_be_enabled()
    press(page, "Apply")
    for words in ("Mine", "45%"):
        expect(page.frame_locator("iframe.fw-sheet").locator("body")).to_contain_text(words)


def test_the_tree_builder_keeps_a_link_and_what_follows_it(visit, held):
    page = visit('tools/tree/#spec={"table":{"players":3,"stack":"10"}}&format=1')
    size = page.get_by_label("Open, IP")
    with held(page):
        size.fill("2.2")
    expect(page.locator('[data-token="r2.2"]')).to_be_visible()
    assert '"players":3' in link(page)["spec"]

    with held(page):
        page.locator('[aria-current] [data-token="f"]').dblclick()
    assert link(page)["line"] == "f f"

    press(page, "Jam or fold")
    expect(size).to_have_value("2.5bb")
    press(page, "Back to your tree")
    expect(size).to_have_value("2.2bb")
    assert link(page)["line"] == "f f"
