"""The solver tool's form, without a browser."""

import pytest

from feltwork.formats.errors import InputError
from feltwork.web.dispatch import call

POLAR = {"board": "Ks9d7h4c", "pot": "16", "stack": "16", "oop": "AA,65s", "ip": "QQ", "bets": "a"}


def test_a_line_is_walked_through_the_river_card_without_solving_again():
    heard = []
    first = call("solve.show", POLAR | {"target": "0.2%"}, heard.append)
    assert [move["line"] for move in first["moves"]] == ["x", "a"]
    assert "iterations" in heard[0]
    due = call("solve.show", POLAR | {"target": "0.2", "line": "x x"}, pytest.fail)
    assert (len(due["cards"]), due["cards"]["2c"], due["strategy"]) == (48, "x x 2c", None)
    river = call("solve.show", POLAR | {"target": "0.2", "line": "x x 2c"}, pytest.fail)
    assert (river["board"], river["undo"]) == ("Ks9d7h4c2c", "x x")
    assert river["story"] == ["OOP: Check", "IP: Check", "2c"]


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("board", "Ks9d7h"),
        ("pot", "lots"),
        ("oop", "AKx"),
        ("bets", "half"),
        ("raises", "50%, big"),
        ("target", "200"),
        ("line", "b3"),
        ("more", "[1]"),
        ("more", '{"rake": {"percent": 101}}'),
        ("more", '{"raek": {}}'),
        ("more", '{"tournament": {"payouts": [5, 5]}}'),
    ],
)
def test_an_error_names_the_forms_field(field, text):
    with pytest.raises(InputError) as caught:
        call("solve.show", POLAR | {field: text})
    assert field in caught.value.field.split(".")


def test_sizes_are_parted_by_commas_with_or_without_a_space():
    deep = POLAR | {"board": "Ks9d7h4c2c", "stack": "99", "bets": "12,5%", "raises": "2x,3x"}
    moves = call("solve.show", deep | {"line": "b2"}, lambda _: None)["moves"]
    assert [move["token"] for move in moves] == ["f", "c", "r4", "r6"]


def test_bare_sizes_are_percentages_as_on_the_tree_page():
    deep = POLAR | {"board": "Ks9d7h4c2c", "pot": "100", "stack": "999", "bets": "33, 75"}
    assert [move["token"] for move in call("solve.show", deep)["moves"]] == ["x", "b33", "b75"]
