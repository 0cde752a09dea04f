"""What the tools show, against values worked by hand."""

import pytest

from feltwork.cards.deck import CLASS_NAMES
from feltwork.formats.errors import InputError
from feltwork.web.dispatch import call
from feltwork.web.views.parts.actions import action_view
from feltwork.web.views.parts.strategy import ComboFigures, strategy_view


def ledger(**fields):
    return call("ledger.show", fields)


def river(**fields):
    return call("river.show", fields)


def icm(stacks, payouts, all_in=""):
    return call("icm.show", {"stacks": stacks, "payouts": payouts, "all_in": all_in})


def equity(range_1, range_2, **fields):
    return call("equity.show", {"range_1": range_1, "range_2": range_2, **fields})


def labels(view):
    return [move["label"] for move in view["moves"]]


def test_a_short_all_in_offers_no_raise():
    view = ledger(stacks="10,100,13,100", blinds="1,2", line="a c a c")
    assert labels(view) == ["Fold", "Call"]
    # 3 more, for a pot of 10 + 3 × 13.
    assert view["next"]["break_even"] == {"exact": "3/49", "percent": "6.12%"}


def test_every_offered_move_is_legal_and_undo_takes_it_back():
    table = {"start": "flop", "pot": "20", "stack": "30"}
    assert labels(ledger(**table)) == ["Check", "Bet 6.6", "Bet 10", "Bet 20", "All-in"]
    lines, ends = [""], 0
    for line in lines:
        view = ledger(**table, line=line)
        ends += view["over"]
        if line.count("/") < 1:
            for move in view["moves"]:
                assert ledger(**table, line=move["line"])["undo"] == line
                lines.append(move["line"])
    assert ends > 10


def test_side_pots_are_paid_out():
    view = ledger(stacks="120,50,20", blinds="1,2", line="a c c", winners="BB > SB > BTN")
    assert [(seat["behind"], seat["net"]) for seat in view["seats"]] == [
        ("70", "-50"),
        ("60", "+10"),
        ("60", "+40"),
    ]


def test_icm_shares_and_an_all_in():
    first = icm("5000,3000,2000", "50,30,20")["rows"][0]
    assert (first["value"], first["exact"]) == ("38.39", "1075/28")
    assert (first["chip_share"]["percent"], first["prize_share"]["percent"]) == ("50.0%", "38.4%")
    contest = icm("10,10,10", "70,30", "1,2")["all_in"]
    assert [contest[key] for key in ("now", "after_win", "after_loss", "needs_exact")] == [
        "33.33",
        "56.67",
        "0.00",
        "10/17",
    ]


def test_a_large_field_shares_rows_between_equal_stacks():
    view = icm("300x10, 100x20", "1000")
    rows = [(row["players"], row["value"]) for row in view["rows"]]
    assert (view["label"], rows) == ("bounded", [("1–10", "60.00"), ("11–30", "20.00")])


def test_equity_with_weights_and_dead_cards():
    hero, villain = equity("KhKd", "AA:0.25,QQ", board="2c3d7h8sJc", dead="Qs")["players"]
    # 1.5 combos of aces against 3 of queens.
    assert (hero["exact"], hero["cards"], villain["combos"]) == ("2/3", "KhKd", "4.5")


@pytest.mark.parametrize(("mine", "left"), [("AhQc", "9"), ("JhQc", "12"), ("AhQc,JhQc", "12")])
def test_a_known_hand_blocks_the_other_range(mine, left):
    # Three kings are unseen, and three aces or four.
    assert equity(mine, "AK", board="Ks7h2d")["players"][1]["combos"] == left


def test_a_fault_in_a_further_range_is_laid_at_its_field():
    with pytest.raises(InputError, match="range 4") as raised:
        equity("AA", "KK", others="QQ\n\nZZ")
    assert raised.value.field == "others"


def test_a_cell_averages_its_combos_by_weight():
    view = strategy_view(
        [action_view("x"), action_view("b8")],
        {
            "AsKs": ComboFigures(1, {"b8": 1}, why="Value."),
            "AhKh": ComboFigures(0.5, {"x": 0.5, "b8": 0.5}, ev={"x": 2}),
        },
    )
    cell = view.cells[CLASS_NAMES.index("AKs")]
    assert (cell.weight, cell.shares) == (0.375, [0.17, 0.83])
    assert [(combo.cards, combo.ev) for combo in cell.combos] == [
        ("AsKs", [None, None]),
        ("AhKh", [2, None]),
    ]
    assert [action.combos for action in view.actions] == [0.25, 1.25]


def test_a_three_way_chop_has_decimals_beside_its_fractions_and_no_negative_win():
    view = ledger(stacks="33,33,33", blinds="1,2", bb_ante="1", line="a c c", winners="BTN=SB=BB")
    # The main pot is 3 × 32 and the ante; the side pot is the last chip of two players.
    wins = [row["chips"] for row in view["rows"] if row["event"] == "Wins"]
    assert wins == ["97/3 (32.33)"] * 3 + ["1"] * 2
    assert [seat["net"] for seat in view["seats"]] == ["+0.33", "+0.33", "-0.67"]
    folded = ledger(stacks="100,100", blinds="1,2", line="r10 f", rake="1")
    assert [row["chips"] for row in folded["rows"][-3:]] == ["8", "1", "3"]


RIVER = {"board": "2c3d7h8sJc", "pot": "10", "stack": "30", "oop": "AA,54s", "ip": "KK,65s"}


def test_the_river_tells_its_line_and_ends():
    view = river(line="x b50%", **RIVER)
    assert (view["story"], view["pot"], view["to_call"]) == (["OOP: Check", "IP: Bet 5"], "15", "5")
    assert labels(view) == ["Fold", "Call", "Raise to 15", "All-in"]
    over = river(line=view["moves"][1]["line"], **RIVER)
    assert (over["strategy"], over["moves"], over["undo"]) == (None, [], "x b5")
    folded = river(line="x b50% f", **RIVER)
    assert (folded["pot"], folded["winner"]) == ("10", "ip")


@pytest.mark.parametrize(("line", "kept"), [("x b50% a", "x b5 a"), ("x b60%", "")])
def test_the_solvers_link_keeps_a_line_that_its_tree_holds(line, kept):
    assert river(line=line, **RIVER)["solver"]["line"] == kept


def test_the_page_and_the_command_round_a_prize_alike(cli):
    assert [row["value"] for row in icm("29;171", "1")["rows"]] == ["0.15", "0.86"]
    assert {"0.15", "0.86"} <= set(cli("icm", "--stacks", "29;171", "--payouts", "1").out.split())


def test_places_that_pay_nothing_are_left_out_of_a_worksheet():
    offers = (icm("5,3,2", prizes)["worksheets"] for prizes in ("70;30;0", "70;30"))
    assert next(offers) == next(offers)
