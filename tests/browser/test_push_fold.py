"""The push-or-fold page: the preflop kernels as WebAssembly, against the native ones."""

from playwright.sync_api import expect

NINE = {
    "stacks": "Ann 24k\nBo 16k\nCy 50k\nDi 12k\nEd 30k\nFlo 18k\nGus 36k\nHal 14k\nIda 44k",
    "blinds": "1000/2000",
    "bb_ante": "2000",
    "payouts": "300, 200, 140, 100, 80, 60, 50, 40, 30",
    "bounties": "60, 40, 150, 30, 80, 70, 90, 40, 120",
    "knockout": "progressive",
}


def test_nine_seats_give_the_command_lines_bytes(visit, call, command_line):
    result = call(visit("tools/push-fold/"), "push_fold.show", **NINE)
    assert result["record"] == command_line(result)
    assert [seat["name"] for seat in result["seats"]][::8] == ["Ann", "Ida"]


def test_a_reader_opens_a_range_stops_a_solve_and_mends_an_event(visit, settled):
    page = visit("tools/push-fold/", python="own")
    page.get_by_role("button", name="BB calls SB:").click()
    expect(page.get_by_role("heading", name="BB calls SB")).to_be_visible()

    page.get_by_label("Stacks", exact=True).fill("9, 12, 8, 25, 6, 15, 10, 18, 14")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator(".fw-waiting")).to_contain_text("Solving: ")
    page.get_by_role("button", name="Stop").click()

    page.get_by_label("Stacks", exact=True).fill("9, 12, 8")
    page.get_by_label("Players left").fill("2")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("2 is fewer than the 3 players")
    page.get_by_label("Players left").fill("4")
    page.get_by_role("button", name="Solve", exact=True).click()
    settled(page)
    expect(page.get_by_role("rowheader", name="CO")).to_have_count(0)
    expect(page.get_by_role("heading", name="BB calls SB")).to_be_visible()
