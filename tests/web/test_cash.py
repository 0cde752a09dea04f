"""A raked table in the browser's calls, and the errors that its EVs are shown with."""

import pytest

from feltwork.solver.preflop.library import library_solution
from feltwork.solver.preflop.tables import table_formats
from feltwork.web.dispatch import call

DEFENCE = {"table": "cash6-nl50", "stack": "100", "line": "f f f r2.5 f"}


def test_a_new_table_brings_its_stack_and_drops_the_prizes():
    state = {"players": "8", "stack": "20", "field": "100", "left": "20"}
    cash = call("table.new", {"state": state, "table": "cash6-nl500"})
    assert cash["state"] == {"table": "cash6-nl500", "stack": "100"}
    assert cash["felt"]["note"] == "5% rake capped at 0.6 bb"
    back = call("table.new", {"state": cash["state"], "table": "hu"})
    assert back["state"] == {"players": "2", "stack": "100"}


@pytest.mark.parametrize(("line", "won"), [("f", "2.5"), ("c Ks7h2d b3 f", "5.22")])
def test_only_a_pot_that_saw_a_flop_is_raked(line, won):
    view = call("table.show", DEFENCE | {"line": f"{DEFENCE['line']} {line}"})
    assert [seat["did"]["label"] for seat in view["felt"]["seats"] if seat["did"]] == [
        f"Wins {won}"
    ]


def test_every_page_shows_the_same_errors():
    errors = list(library_solution("cash6-nl50", 100).at(DEFENCE["line"]).errors.values())
    for name in ("table.show", "charts.show"):
        assert [action["error"] for action in call(name, DEFENCE)["strategy"]["actions"]] == errors
    marks = call("trainer.ask", DEFENCE | {"cards": "7h6h"})["marks"]
    assert [mark["error"] for mark in marks.values()] == errors


@pytest.mark.parametrize("table", [table.id for table in table_formats()])
@pytest.mark.parametrize("topic", ["open", "defend", "three-bet"])
def test_the_trainer_deals_at_every_table_and_marks_beyond_the_error(table, topic):
    view = call("trainer.deal", {"seed": 2, "topic": topic, "table": table})
    keys = next(each["keys"] for each in view["tables"] if each["id"] == table)
    assert keys.items() <= view["spot"].items()
    assert call("trainer.ask", view["spot"])["marks"] == view["marks"]
    for mark in view["marks"].values():
        assert mark["verdict"] in ("right", "close") or mark["loss"] > mark["error"]
