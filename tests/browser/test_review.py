"""The review tool, with a history that a student opens from a file."""

from playwright.sync_api import expect

NAME = "<b>Zoë</b>"


def test_a_history_saved_by_windows_becomes_a_worksheet(visit, settled, tmp_path):
    page = visit("tools/review/")
    prices = page.get_by_role("table", name="The price of each decision")
    expect(page.get_by_role("table", name="Your decisions")).to_contain_text("River")
    expect(prices).to_contain_text("38.1%")
    history = page.get_by_label("Hand history").input_value().replace("Player4", NAME)
    shorter = {"($170": "($140", "calls $130": "calls $100", "bet ($90)": "bet ($120)"}
    for old, new in (shorter | {"$338": "$278", "$341": "$281"}).items():
        history = history.replace(old, new)
    (tmp_path / "hand.txt").write_bytes(history.replace("\n", "\r\n").encode("utf-16"))
    page.locator("#fw-tool input[type=file]").set_input_files(tmp_path / "hand.txt")
    expect(prices).to_contain_text("35.6%")  # 100 ÷ 281
    page.get_by_label("Players").select_option("keep")
    settled(page)
    assert "PokerStars" not in page.url

    page.get_by_role("button", name="Make a worksheet").click()
    sheet = page.frame_locator("iframe.fw-sheet").locator("body")
    expect(sheet).to_contain_text(f"BTN ({NAME})")
    expect(sheet).to_contain_text("100/281")
    page.get_by_role("button", name="Close").click()

    page.get_by_label("Your seat").fill("BTN")
    many = "\n\n".join(history.replace("#1001", f"#{number}") for number in range(2001, 2031))
    page.get_by_label("Hand history").fill(many)
    expect(page.get_by_label("Your seat")).to_have_value("")
    page.get_by_role("button", name="List all 30").click()
    expect(page.locator(".fw-hands .fw-chip")).to_have_count(30)


def test_the_browser_reads_every_site(visit, root, tmp_path):
    page = visit("tools/review/")
    samples = sorted((root / "tests" / "table" / "histories").iterdir())
    (tmp_path / "all.txt").write_bytes(b"\n".join(path.read_bytes() for path in samples))
    page.locator("#fw-tool input[type=file]").set_input_files(tmp_path / "all.txt")
    expect(page.locator("#fw-tool")).to_contain_text(f"{len(samples)} hands", timeout=90_000)
