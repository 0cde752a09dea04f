"""The range grid, the cards and scaled shapes, and the verifier's check of each."""

import re
from fractions import Fraction

import pytest

from feltcheck.audit import Audit
from feltcheck.files.markup import read_markup
from feltcheck.files.views import check_markup
from feltcheck.poker.grids import expect_grid
from feltwork.cards.deck import COMBO_NAMES
from feltwork.formats.records import dump
from feltwork.sheets.page import tags
from feltwork.sheets.page.pictures.canvas import BET, CALL, Picture
from feltwork.sheets.page.pictures.grid import grid_picture
from feltwork.sheets.parts.grid import GridAction, GridCell, strategy_grid

WEIGHTS = {"AsAh": 1.0, "AdAc": 0.5, "AhKd": 1.0, "7s6s": 1.0}
STRATEGY = {
    "x": {"AdAc": 1.0, "AhKd": 0.25},
    "b8": {"AhKd": 0.75},
    "b16": {"AsAh": 1.0},
    "a": {"7s6s": 1.0},
}


def by_combo(shares):
    return [shares.get(name, 0.0) for name in COMBO_NAMES]


GRID = strategy_grid(by_combo(WEIGHTS), {token: by_combo(s) for token, s in STRATEGY.items()})
CURVE = [{"x": Fraction(1), "y": Fraction(2)}, {"x": Fraction(3), "y": Fraction(5)}]
RECORD = {"grid": GRID, "board": "Kd8c3s2h", "curve": CURVE}
R = tags.Ref(RECORD)


def problems(svg):
    return check_markup(read_markup(svg.encode()), Audit(dump(RECORD), {}).values, [])


def test_a_cell_averages_its_combos_by_weight():
    assert GRID.cells[0] == GridCell("AA", 0.25, {"x": 0.3333, "b8": 0, "b16": 0.6667, "a": 0})
    assert GRID.actions[0] == GridAction("x", round(0.75 / 3.5, 4))
    audit = Audit(dump({"grid": GRID}), {})
    expect_grid(audit, "grid", WEIGHTS, STRATEGY)
    assert (audit.problems, audit.open) == ([], set())
    expect_grid(audit, "grid", WEIGHTS | {"AdAc": 0.6}, STRATEGY)
    assert "grid.cells.0.weight is 0.25" in " ".join(audit.problems)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('width="8.67"', 'width="9.67"', "draws AA"),
        ('height="6.5"', 'height="26"', "draws AA"),
        ('fill="url(#size-0)" height="6.5"', f'fill="{BET}" height="6.5"', "draws AA"),
        (">72o<", ">73o<", "labels the cell of 72o"),
        (f'fill="{CALL}" height="16"', 'fill="#DCEBFA" height="16"', "wrong colour"),
        (">Bet 16<", ">Bet 18<", "shows Bet 18"),
        (">8</text>", ">9</text>", "draws Kd9c3s2h"),
        ('fill="#1565C0" transform', 'fill="#C62828" transform', "draws Kh8c3s2h"),
    ],
)
def test_a_grid_or_card_that_is_drawn_wrongly_fails(old, new, fault):
    svg = grid_picture("A strategy", "Its grid.", R.grid, board=R.board).svg()
    assert not problems(svg)
    assert fault in " ".join(problems(svg.replace(old, new)))


def test_the_grid_has_aces_at_the_top_left_and_suited_hands_above_the_diagonal():
    svg = grid_picture("A strategy", "Its grid.", R.grid).svg()
    corners = dict(re.findall(r'data-hand="(\w+)">\n<rect [^>]* (x="\d+" y="\d+")', svg))
    assert [corners[hand] for hand in ("AA", "AKs", "AKo")] == [
        'x="0" y="0"',
        'x="26" y="0"',
        'x="0" y="26"',
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('width="30"', 'width="31"'),
        ('x="10"', 'x="12"'),
    ],
)
def test_a_shape_out_of_scale_or_out_of_place_fails(old, new):
    picture = Picture("Shapes", "Drawn to scale.")
    axes = picture.scaled(40, 300, 10)
    axes.bar(0, 8, [(R.curve[0].x, CALL), (R.curve[1].x, BET)])
    assert not problems(picture.svg())
    assert problems(picture.svg().replace(old, new))


@pytest.mark.parametrize(
    ("style", "value", "text"),
    [
        (tags.amount, Fraction(2469, 2), "1,234.5"),
        (tags.amount, Fraction(-10, 3), "≈−3.33"),
        (tags.fixed, Fraction(1, 8), "0.13"),
        (tags.fixed, 2.675, "2.68"),
        (tags.signed, Fraction(1, 1000), "0.00"),
        (tags.signed, Fraction(-1, 1000), "0.00"),
        (tags.signed, 10, "+10.00"),
        (tags.percent, Fraction(3, 8), "37.5%"),
        (tags.both, Fraction(19, 88), "19/88\u00a0(21.59%)"),
        (tags.odds, Fraction(1, 4), "3 to 1"),
        (tags.action, "r2.5", "Raise to 2.5"),
    ],
)
def test_the_generator_and_the_verifier_show_a_value_alike(style, value, text):
    shown = style(tags.Ref({"value": value}).value)
    assert tags.plain(shown) == text
    assert not check_markup(read_markup(shown.__html__().encode()), {"value": dump(value)}, [])
