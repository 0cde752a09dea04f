"""The chart browser: usual lines from the build, and the rest from Python."""

from playwright.sync_api import expect


def test_usual_lines_need_no_python(visit):
    page = visit("tools/charts/#players=8&stack=20&line=f+f+f+f+f+r2+f&format=1", python=False)
    title = page.locator(".fw-output > h2")
    expect(title).to_have_text("BB to act, pot 4.5 bb with the 1 bb ante")
    page.get_by_role("button", name="40", exact=True).click()
    expect(title).to_have_text("BB to act, pot 4.8 bb with the 1 bb ante")
    assert "line=f+f+f+f+f+r2.3+f&" in page.url
    expect(page.get_by_role("button", name="Copy range: Whole defence")).to_be_visible()
    page.locator("[data-hand=AA]").click()
    expect(page.get_by_role("group", name="Combos")).to_contain_text("6 combos")
    page.get_by_role("group", name="BB", exact=True).get_by_role("button", name="Call").click()
    expect(page.get_by_text("These ranges see the flop.")).to_be_visible()
    expect(page.get_by_role("grid")).to_have_count(2)


def test_a_rare_line_is_worked_out_in_the_page(visit):
    page = visit("tools/charts/#players=3&stack=100&line=c+c+r+r+r+a&format=1")
    expect(page.locator("#fw-command")).to_contain_text(
        '--players 3 --stack 100 --line "c c r3.5 r'
    )
    expect(page.locator(".fw-turn [aria-pressed=true]")).to_have_count(6)
