"""What the table and the trainer ask of Python."""

from fractions import Fraction

import pytest

from feltwork.formats.errors import InputError
from feltwork.web.dispatch import call

RIVER = {"players": "2", "stack": "20", "line": "r2 c Ks7h2d x x 9c x x 4d"}


def show(**keys):
    return call("table.show", keys)


def play(state, *tokens):
    return call("table.play", {"state": state, "tokens": tokens})["state"]


def refusal(name, **arguments):
    with pytest.raises(InputError) as caught:
        call(name, arguments)
    return caught.value.field, caught.value.cause


def test_later_steps_stay_unless_another_action_is_taken():
    state = RIVER | {"at": "1", "edit.1.range": "0.9", "edit.3.range": "0.8"}
    assert play(state, "c") == state | {"at": "2"}
    assert play(state, "f") == {
        "players": "2",
        "stack": "20",
        "line": "r2 f",
        "edit.1.range": "0.9",
    }


def test_other_cards_keep_the_later_steps_unless_one_comes_twice():
    assert play(RIVER | {"at": "2"}, "AsQh3d")["line"] == "r2 c AsQh3d x x 9c x x 4d"
    assert play(RIVER | {"at": "2"}, "As9c3d")["line"] == "r2 c As9c3d"


def test_a_raise_chosen_at_one_stack_takes_the_size_of_another():
    assert play({"players": "8", "stack": "40"}, "r2")["line"] == "r2.3"


@pytest.mark.parametrize("line", ["", "f f f f f f", "f f f f f r2 f"])
def test_the_bets_and_the_ante_on_show_add_up_to_the_pot(line):
    asked = call("trainer.ask", {"line": line, "cards": "AsAh"})
    for felt in (show(line=line)["felt"], asked["felt"]):
        bets = [Fraction(seat["did"]["label"].split()[-1]) for seat in felt["seats"] if seat["did"]]
        assert (felt["note"], sum(bets) + 1) == ("with the ante of 1", Fraction(felt["pot"]))


def test_a_table_with_no_ante_names_none():
    assert show(players="2")["felt"]["note"] is None


@pytest.mark.parametrize(
    ("keys", "stacks"),
    [
        ({"line": "f f f f f r2 f f"}, {"BTN": "22.5", "SB": "19.5", "BB": "19"}),
        (RIVER | {"line": RIVER["line"] + " b3 f"}, {"SB": "18", "BB": "22"}),
    ],
)
def test_the_last_player_in_is_paid(keys, stacks):
    seats = {seat["name"]: seat for seat in show(**keys)["felt"]["seats"]}
    assert {name: seats[name]["behind"] for name in stacks} == stacks
    assert sum(bool(seat["did"]) for seat in seats.values()) == 1


@pytest.mark.parametrize("line", ["a c", RIVER["line"] + " x x"])
def test_a_showdown_shares_the_pot_by_equity_and_loses_no_chip(line):
    view = show(players="2", line=line)
    seats, pot = view["felt"]["seats"], float(view["felt"]["pot"])
    assert sum(Fraction(seat["behind"]) for seat in seats) == 40
    won = {seat["name"]: float(seat["did"]["label"].removeprefix("Wins ")) for seat in seats}
    by_equity = {each["seat"]: each["equity"] * pot for each in view["ranges"]}
    assert won == pytest.approx(by_equity, abs=0.03)


def test_a_stack_class_alone_is_kept_for_the_next_hand():
    view = show(players="3", BB="big")
    assert (view["has_players"], show(players="3")["has_players"]) == (True, False)
    assert call("table.next", {"state": view["state"]})["state"]["SB"] == "big"


@pytest.mark.parametrize("profile", ["loose,passive", "tight,aggressive"])
@pytest.mark.parametrize("line", ["r2", RIVER["line"] + " x b2"])
@pytest.mark.parametrize(("slider", "tokens"), [("range", "cra"), ("aggression", "ra")])
def test_a_notch_to_the_left_of_a_profile_is_less_and_to_the_right_more(
    profile, line, slider, tokens
):
    keys = {"players": "2", "stack": "20", "line": line, "BB": profile}
    start = (show(**keys)["sliders"] or call("table.sliders", keys))[slider]

    def combos(notches):
        edit = {f"edit.{len(line.split())}.{slider}": f"{max(start + 0.05 * notches, 0):.2f}"}
        actions = show(**keys | (edit if notches else {}))["strategy"]["actions"]
        return sum(action["combos"] for action in actions if action["token"][0] in tokens)

    assert combos(-1) <= combos(0) + 0.01
    assert combos(0) <= combos(1) + 0.01
    assert combos(-12) < combos(0) or start == 0


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ("abc", '"abc" is not a size; type a share of the pot (60%) or big blinds (4)'),
        ("2.5x", "nobody has bet, so 2.5x has nothing to multiply; type a share of the pot"),
        ("0.1", "at least 1"),
        ("99", "18"),
    ],
)
def test_a_bad_size_is_refused_in_the_words_of_its_box(size, cause):
    field, said = refusal("table.wager", state=RIVER, size=size)
    assert (field, cause in said, "token" in said) == ("size", True, False)


@pytest.mark.parametrize(("size", "token"), [("50%", "b2"), ("bet 3", "b3"), ("all in", "a")])
def test_a_typed_size_is_played(size, token):
    assert call("table.wager", {"state": RIVER, "size": size})["state"]["line"].endswith(token)


def test_the_form_refuses_fewer_players_than_seats_and_an_old_link_is_warned():
    field, cause = refusal("table.tournament", state={}, field="100", left="3")
    assert (field, "this table alone seats 8" in cause) == ("left", True)
    assert refusal("table.tournament", state={}, left="9")[0] == "field"
    assert "only 3 are left" in show(field="100", left="3")["summary"][0]


def test_the_trainer_passes_over_topics_that_a_short_stack_never_meets():
    asked = {"seed": 1, "players": "2", "due": ["river", "defend", "open"]}
    assert call("trainer.deal", asked | {"stack": "10"})["topic"] == "defend"
