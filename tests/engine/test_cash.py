"""A whole hand at a raked table."""

import pytest

import feltwork

FLOP = "f f f r2.5 f c Ks7h2d"
RIVER = f"{FLOP} x x 9c x x 3s"


def advice(table, line, **more):
    return feltwork.advise({"table": table, "stack": 100, "line": line, **more})


def test_the_table_gives_the_seats_and_says_its_rake(cli):
    record = advice("cash6-nl500", "f f f r2.5 f")
    assert (record["table"], record["players"], record["actor"]) == ("cash6-nl500", 6, "BB")
    assert any("5% rake capped at 0.6 bb" in sentence for sentence in record["summary"])
    flags = ("--table", "cash6-nl500", "--line", "f f f r2.5 f")
    assert cli("advise", *flags, "--json").json == record
    error = record["hands"]["AsAh"]["ev_error"]["c"]
    assert f"± {error:.2f}" in cli("advise", *flags, "--hand", "AA").out


@pytest.mark.parametrize(("table", "cap"), [("cash6-nl50", 4), ("cash6-nl500", 0.6)])
@pytest.mark.parametrize("preset", ["default", "classic"])
def test_the_nuts_call_a_river_bet_for_the_pot_less_the_rake(table, cap, preset):
    record = advice(table, f"{FLOP} x x Kc x x 3s b20", preset=preset)
    nuts = max(record["hands"].values(), key=lambda hand: hand["equity"])
    assert nuts["equity"] == 1
    assert nuts["ev"]["c"] == pytest.approx(25.5 - min(0.05 * 45.5, cap), abs=1e-3)


def test_the_price_of_a_preflop_call_counts_the_rake():
    whys = [hand["why"] for hand in advice("cash6-nl50", "f f f r2.5 f")["hands"].values()]
    assert any(f"needs {1.5 / (5.5 * 0.95):.0%} after the rake" in why for why in whys)


def test_a_spot_and_a_grade_keep_the_rake(cli):
    spot = cli("preflop", "spot", "--table", "cash6-nl50", "--line", FLOP).json
    assert (spot["pot"], spot["rake"]) == ("11/2", {"percent": "5", "cap": "4"})
    assert cli("grade", "--table", "cash6-nl50", "--line", RIVER, "--json").json["loss"]["oop"] < 1


def test_a_cash_game_has_no_prizes(cli):
    run = cli("advise", "--table", "cash6-nl50", "--field", 100, "--left", 20)
    assert "cash game" in run.err


def test_a_flag_replaces_the_table_of_a_file(cli, tmp_path):
    (hand := tmp_path / "hand.json").write_text('{"table": "cash6-nl50", "stack": 100}')
    flags = (("--players", 6), ("--players", 3), ("--table", "hu"))
    tables = [cli("advise", hand, *flag, "--json").json["table"] for flag in flags]
    assert tables == ["cash6-nl50", "spin3", "hu"]
