"""`feltwork flops`: its figures, its files, and the same bytes however it is run."""

import csv
import json
from xml.etree import ElementTree

import pytest

from feltcheck.audit import walk
from feltcheck.files.figures import check_figures
from feltcheck.files.markup import read_markup
from feltwork.solver import flop_report

SPOT = {
    "board": "Ks7h2d",
    "pot": 6,
    "stack": 9,
    "initiative": "ip",
    "ranges": {"oop": "88,QJs", "ip": "AA,65s"},
    "sizes": {"flop": {"ip": {"bet": ["50%", "a"]}}, "turn": {}, "river": {}},
}
BOARDS = "Kd9c4h,As8h3h:2,Th9h7h"
FILES = ("flops.csv", "textures.csv", "chart.svg", "report.json")


@pytest.fixture
def flops(cli, tmp_path):
    def run(*flags, out="report", **changes):
        (tmp_path / "spot.json").write_text(json.dumps({**SPOT, **changes}))
        return cli("flops", tmp_path / "spot.json", "--out", tmp_path / out, *flags)

    return run


def files(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_each_row_is_that_flops_own_solve_and_the_average_counts_deals(flops, cli, tmp_path):
    report = flops("--boards", BOARDS, "--workers", 1, "--json").json
    assert (report["line"], report["actor"], report["label"]) == ("x", "ip", "bounded")
    # No card is shared: 10 combos against 10, then 7 against 7 at twice the weight.
    deals = [100, 2 * 49, 100]
    assert [row["weight"] for row in report["flops"]] == [round(n / 298, 6) for n in deals]
    for row in report["flops"]:
        equity = cli("equity", *SPOT["ranges"].values(), "--board", row["name"], "--json").json
        assert row["oop_equity"] == pytest.approx(equity["equity"][0], abs=1e-5)
        assert sum(row["actions"].values()) == pytest.approx(1, abs=1e-5)
        assert row["exploitability"] <= 0.005
    (tmp_path / "one.json").write_text(json.dumps({**SPOT, "board": "Th9h7h"}))
    solved = cli("solve", tmp_path / "one.json", "--target", 0.5, "--json").json
    assert report["flops"][-1]["oop_value"] == pytest.approx(solved["oop_value"], abs=1e-5)
    for field in (lambda row: row["oop_value"], lambda row: row["actions"]["a"]):
        mean = sum(n * field(row) for n, row in zip(deals, report["flops"], strict=True)) / 298
        assert field(report["average"]) == pytest.approx(mean, abs=1e-5)
    textures = {row["name"]: row["flops"] for row in report["textures"]}
    alone = dict.fromkeys(["A-high", "K-high", "T-high", "rainbow", "two-tone", "monotone"], 1)
    assert textures == {**alone, "unpaired": 3}


def test_the_table_and_the_chart_show_the_record(flops, tmp_path):
    assert "over 3 flops (sampled)" in flops("--sample", 3, "--runouts", 6, "--workers", 1).out
    written = files(tmp_path / "report")
    report = json.loads(written["report.json"])
    rows = list(csv.DictReader(written["flops.csv"].decode().splitlines()))
    assert [(row["name"], float(row["actions.b3"])) for row in rows] == [
        (row["name"], row["actions"]["b3"]) for row in report["flops"]
    ]
    values = dict(pair for name, part in report.items() for pair in walk(name, part))
    assert not check_figures(read_markup(written["chart.svg"]), values)
    bars = ElementTree.fromstring(written["chart.svg"]).findall(".//*[@data-stack]")
    assert len(bars) == 1 + len(report["textures"]) + 3


def test_one_process_two_and_a_cluster_give_the_same_bytes(flops, tmp_path, cluster):
    ways = {"one": ("--workers", 1), "two": ("--workers", 2)}
    for out, flags in {**ways, "dask": ("--scheduler", cluster.scheduler_address)}.items():
        assert flops("--boards", BOARDS, "--runouts", 6, *flags, out=out).code == 0
    assert set(FILES) < files(tmp_path / "one").keys()
    assert files(tmp_path / "one") == files(tmp_path / "two") == files(tmp_path / "dask")


def test_a_longer_list_or_another_line_solves_only_what_is_new(flops, tmp_path, monkeypatch):
    solved, solve = [], flop_report.solve
    monkeypatch.setattr(flop_report, "solve", lambda *a, **k: solved.append(a) or solve(*a, **k))
    quick = "--runouts", 6, "--workers", 1, "--json"
    flops("--boards", "Kd9c4h", *quick)
    bets = flops("--boards", BOARDS, *quick).json
    answers = flops("--boards", BOARDS, "--line", "x b150%", *quick).json
    assert len(solved) == 3
    assert (answers["line"], answers["actor"], answers["tokens"]) == ("x a", "oop", ["f", "c"])
    assert answers["average"]["reached"] == pytest.approx(bets["average"]["actions"]["a"], abs=1e-5)
    flops("--boards", "Kd9c4h", *quick, stack=10)
    assert len(solved) == 4


def test_a_flop_that_empties_a_range_is_left_out_and_named(flops):
    report = flops(
        "--boards", "8s8h8d,Kd9c4h", "--runouts", 6, "--json", ranges={"oop": "88", "ip": "AA,65s"}
    ).json
    assert (report["left_out"], report["average"]["flops"]) == (["8s8h8d"], 1)


@pytest.mark.parametrize(
    ("flags", "changes", "message"),
    [
        ([], {}, "choose the flops with one of"),
        (["--all", "--sample", 3], {}, "choose the flops with one of"),
        (["--sample", 0], {}, "--sample: must be from 1"),
        (["--boards", "Ks7h"], {}, "--boards: "),
        (["--all", "--target", "nan"], {}, "--target: must be more than 0"),
        (["--sample", 2, "--runouts", 1], {}, "--runouts: "),
        (["--sample", 2, "--runouts", 1, "--workers", 1], {}, "--runouts: "),
        (["--all", "--line", "x b4"], {}, "--line: b4 is not in the tree"),
        (["--all", "--line", "x x /"], {}, "--line: must end at a decision on the flop"),
        (["--sample", 2, "--scheduler", ""], {}, "--scheduler: is empty"),
        (["--all"], {"board": "Ks7h2d3c"}, "spot.json: board: must be a flop"),
        (["--all"], {"ranges": {"oop": "8s8h", "ip": "AA"}}, "spot.json: ranges: name suits"),
        (["--all"], {"sizes": {"flop": {}}}, "give neither player a bet"),
    ],
)
def test_bad_input_is_refused_before_any_solve(flops, tmp_path, flags, changes, message):
    run = flops(*flags, **changes)
    assert run.code == 2
    assert message in run.err
    assert not list(tmp_path.glob("report/jobs/[0-9a-f]*"))
