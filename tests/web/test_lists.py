"""Pasted lists on the pages, and the worksheets that the ICM page makes of them."""

import json
import shlex

import pytest

from feltwork.web.dispatch import call

PASTE = "Seat\tPlayer\tChips\n2\tAnn\t5,000\n5\tBob\t3,000\n9\tCy\t2,000\n\tTotal\t10,000\n"
RIVER = {"board": "Kd8c3s2hJd", "pot": "16", "stack": "64", "oop": "99,AJ", "ip": "QQ,A5s"}


def icm(stacks, payouts="50,30,20", all_in=""):
    return call("icm.show", {"stacks": stacks, "payouts": payouts, "all_in": all_in})


def test_the_page_shows_what_was_read():
    view = icm(PASTE, "3rd\t20\n1st-2nd\t40")
    assert [row["name"] for row in view["rows"]] == ["Ann", "Bob", "Cy"]
    assert view["prizes"] == [["1-2", "40"], ["3", "20"]]
    assert 'Stacks: The row "Total 10,000" is left out.' in view["notes"]


@pytest.mark.parametrize(
    ("name", "more"), [("icm", {"payouts": "50\n30\n20"}), ("ledger", {"blinds": "25/50"})]
)
def test_the_command_of_a_paste_gives_its_record(cli, tmp_path, monkeypatch, name, more):
    view = call(f"{name}.show", {"stacks": PASTE} | more)
    monkeypatch.chdir(tmp_path)
    for file, text in view["files"].items():
        (tmp_path / file).write_text(text, encoding="utf-8")
    assert cli(*shlex.split(view["command"])[1:]).out == view["record"]
    assert json.loads(view["record"])["names"] == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize(
    ("stacks", "names", "payouts"),
    [
        (f"{'W' * 24}\t5\nBo\t3\nCy\t1", ["W" * 19 + "…", "Bo", "Cy"], 3),
        ("Bo\t5\nBo\t3\n\t1", ["1 Bo", "2 Bo", "3 Player"], 3),
        ("Ann\t5\nBo\t0\nCy\t1", ["Ann", "Cy"], 2),
    ],
)
def test_awkward_tables_still_make_a_sheet(stacks, names, payouts):
    view = icm(stacks, all_in="3,1")
    deal = json.loads(view["worksheets"][0]["inputs"])
    assert (deal["names"], len(deal["payouts"])) == (names, payouts)
    for sheet in view["worksheets"]:
        assert "<html" in call("sheet.make", {"inputs": sheet["inputs"]})["page"]


@pytest.mark.parametrize(
    ("stacks", "payouts", "reason"),
    [
        ("100x10", "50,30", "A worksheet holds 2 to 9 players with chips, not 10."),
        ("5,3", "10,10", "No worksheet: the prizes must pay first place more than last."),
    ],
)
def test_or_else_the_page_says_why_not(stacks, payouts, reason):
    view = icm(stacks, payouts)
    assert (view["worksheets"], view["no_worksheet"]) == ([], reason)


def test_bare_sizes_on_the_solver_page_are_percentages():
    view = call("solve.show", RIVER | {"bets": "33, 1/2"}, progress=lambda _: None)
    sizes = json.loads(view["files"]["spot.json"])["sizes"]
    assert sizes["river"]["oop"]["bet"] == ["33%", "50%"]
