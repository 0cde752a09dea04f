"""The solver's kernels as WebAssembly, against the command line's native ones."""

import json

from playwright.sync_api import expect

WIDE = {
    "pot": "16",
    "stack": "64",
    "oop": "99-22, A2s+, K2s+, Q5s+, J7s+, T7s+, 96s+, 86s+, 75s+, 64s+, 54s, A7o+:0.5, K9o+, QTo+",
    "ip": "22+, A2s+, K5s+, Q8s+, J8s+, T8s+, 97s+, 87s, 76s, 65s, A4o+, KTo+, QTo+, JTo:0.25",
    "bets": "75%",
    "raises": "3x",
}
FURTHER = {
    "rake": {"percent": 5, "cap": 3},
    "tournament": {"payouts": [50, 30, 20], "others": [30, 12], "behind": {"ip": 120}},
    "locks": [{"line": "b12", "strategy": {"c": "88,77"}}],
}


def test_rivers_and_turns_give_the_command_lines_bytes(visit, settled, call, command_line):
    page = visit("tools/solver/")
    for fields in (
        {"board": "Kd8c3s2hJd", "bets": "25%, 50%, 100%, a", "target": "0.05"},
        {"board": "Td9d6hQc", "line": "x b75% c 2d"},
        {"board": "Ks8s3s2s", "more": json.dumps(FURTHER), "target": "0.5"},
    ):
        result = call(page, "solve.show", **WIDE | fields)
        assert json.loads(result["record"])["converged"]
        assert result["record"] == command_line(result)

    page.get_by_role("button", name="A turn", exact=True).click()
    for _ in range(2):
        page.get_by_role("button", name="Check", exact=True).click()
        settled(page)
    page.get_by_role("button", name="ace of hearts").click()
    expect(page.get_by_label("Line")).to_have_value("x x Ah")
    expect(page.get_by_role("rowheader", name="Middle pocket pair")).to_be_visible()

    page.get_by_label("Board").fill("Jh9h5c")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Board: a flop takes minutes")

    page.set_viewport_size({"width": 1280, "height": 400})
    page.get_by_label("Board").fill("Jh9h5c2d")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_label("OOP range").fill("AKx")
    page.get_by_role("button", name="Solve", exact=True).evaluate("b => b.scrollIntoView()")
    page.get_by_role("button", name="Solve", exact=True).dispatch_event("click")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
