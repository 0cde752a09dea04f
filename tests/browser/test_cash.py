"""A cash table, chosen from each page's own menu."""

from playwright.sync_api import expect


def test_the_charts_offer_it(visit):
    page = visit("tools/charts/", python=False)
    page.get_by_role("button", name="6-max cash NL50", exact=True).click()
    expect(page.locator("#fw-tool h2").first).to_contain_text("5% rake capped at 4 bb")
    expect(page.locator(".fw-plays")).to_contain_text("±")
    assert "table=cash6-nl50&stack=100" in page.url


def test_the_table_and_the_trainer_play_it(visit):
    page = visit("tools/table/")
    page.get_by_role("combobox", name="Table").select_option("cash6-nl500")
    expect(page.locator(".fw-felt")).to_contain_text("5% rake capped at 0.6 bb")
    expect(page.locator(".fw-seat")).to_have_count(6)
    expect(page.get_by_role("button", name="ICM")).to_have_count(0)

    page = visit("tools/trainer/#topic=defend&players=2&stack=20&format=1")
    page.get_by_role("combobox", name="Table").select_option("cash6-nl50")
    expect(page.locator(".fw-felt")).to_contain_text("5% rake capped at 4 bb")
    assert "table=cash6-nl50&stack=100" in page.url
