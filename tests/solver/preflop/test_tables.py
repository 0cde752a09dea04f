"""Table formats: the shipped ones, and what it takes to add one."""

import json
import shutil
from pathlib import Path

import pytest

from feltwork.solver.preflop import library, packing, rebuild, tables
from feltwork.solver.preflop.tables import table_format

CASH = ("cash6-nl50", "cash6-nl500")


def test_the_command_lists_the_tables(cli):
    listed = {table["id"]: table for table in cli("tables", "--json").json["tables"]}
    players = {"mtt8": 8, "spin3": 3, "hu": 2, "cash6-nl50": 6, "cash6-nl500": 6}
    assert {name: listed[name]["players"] for name in players} == players
    assert [listed[name]["rake"] for name in CASH] == [
        {"percent": "5", "cap": "4"},
        {"percent": "5", "cap": "3/5"},
    ]
    assert "5% rake capped at 0.6 bb" in cli("tables").out


@pytest.mark.parametrize(
    ("table", "stack", "line", "actions"),
    [
        ("mtt8", 25, "", "f r2 a"),
        ("mtt8", 35, "f f f f f f", "f c r3"),
        ("mtt8", 40, "r2.3", "f c r5.75 a"),
        ("mtt8", 50, "r2.3 f f f f f f", "f c r7.59"),
        ("spin3", 40, "", "f c r2"),
        ("hu", 40, "c", "x r3.5"),
        *(
            (table, 100, line, actions)
            for table in CASH
            for line, actions in {
                "": "f r2.5",
                "f f f f": "f c r3",
                "r2.5": "f c r8.5",
                "r2.5 c": "f c r11",
                "f f f r2.5 f": "f c r11",
                "f f f r2.5 f r11": "f c r24.2 a",
                "r2.5 r8.5": "f r18.7 a",
                "r2.5 r8.5 f f f f": "f c r21.25 a",
            }.items()
        ),
    ],
)
def test_the_sizes(table, stack, line, actions):
    assert " ".join(library.library_solution(table, stack).at(line).tokens) == actions


def test_the_dearer_rake_costs_more():
    dear, cheap = (library.library_solution(table, 100) for table in CASH)
    assert sum(dear.summary.values) < sum(cheap.summary.values) < 0


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--table", "cash6"), 'table: "cash6" is unknown'),
        (("--table", "hu", "--players", 8, "--stack", 20), "hu has 2 players, not 8"),
        (("--players", 6, "--stack", 100), "choose the table cash6-nl50 or cash6-nl500"),
        (("--players", 0, "--stack", 100), "tables of 2, 3 and 8, not 0"),
        (("--table", "mtt8"), "--stack: is needed"),
    ],
)
@pytest.mark.parametrize("command", ["advise", "preflop range"])
def test_a_wrong_table_is_refused(cli, command, flags, words):
    run = cli(*command.split(), *flags, "--line", "f")
    assert run.code == 2
    assert words in run.err


def _tables(folder, names):
    return [name for name in names if Path(folder, name, "format.json").exists()]


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """The folder of a new table, in a library that holds no other."""
    shutil.copytree(packing.LIBRARY, tmp_path, ignore=_tables, dirs_exist_ok=True)
    for module in (library, packing, rebuild, tables):
        monkeypatch.setattr(module, "LIBRARY", tmp_path)
    tables.table_formats.cache_clear()
    (tmp_path / "duel").mkdir()
    yield tmp_path / "duel"
    tables.table_formats.cache_clear()


def test_a_table_is_one_folder_and_one_command(cli, shelf):
    written = {"format": 1, "name": "Duel", "order": 9, "players": 2, "ante": 0.5, "stacks": [6]}
    written |= {"iterations": 30, "preflop": {"jam_or_fold": True}}
    (shelf / "format.json").write_text(json.dumps(written))
    assert cli("tables", "--json").json["tables"] == []
    assert "Duel" in cli("tables", "--solve", "duel", "--workers", 1).out
    advice = cli("advise", "--table", "duel", "--json").json
    assert (advice["table"], advice["pot"], advice["options"]) == ("duel", "2", ["f", "a"])

    (shelf / "format.json").write_text(json.dumps(written | {"ante": 1}))
    tables.table_formats.cache_clear()
    assert "feltwork tables --solve duel" in cli("advise", "--table", "duel").err
    (shelf / "format.json").write_text(json.dumps(written | {"preflop": {"opne": {}}}))
    assert "format.json: preflop.opne" in cli("tables", "--solve", "duel").err


def test_a_number_of_players_stands_for_the_table_that_it_always_has():
    assert [table_format(players).id for players in (8, 3, 2)] == ["mtt8", "spin3", "hu"]
