"""A whole hand, from the library to the river."""

import json
import random

import pytest

from feltcheck.poker.cards import DECK
from feltwork.engine.hand import Hand
from feltwork.engine.hand_record import street_spot
from feltwork.formats.records import load
from feltwork.solver.preflop.library import library_solution
from feltwork.table.line import play
from tests.engine.measures import OPEN, TO_BUTTON, advice


def test_f3_a_flop_weight_is_the_product_of_the_preflop_shares():
    line = f"{TO_BUTTON} r2.3 f"
    opened = advice(TO_BUTTON, stack=40)["hands"]
    three_bet = next(token for token in advice(line, stack=40)["options"] if token[0] == "r")
    called = advice(f"{line} {three_bet}", stack=40)["hands"]
    flop = advice(f"{line} {three_bet} c 2c2d2h x", stack=40)["hands"]
    for name, hand in flop.items():
        product = opened[name]["strategy"]["r2.3"] * called[name]["strategy"]["c"]
        assert hand["weight"] == pytest.approx(product, abs=2e-3)


def test_f4_three_players_stop_at_the_flop_with_their_equities():
    record = advice("f f f f r2.3 c f c Ks7h2d", stack=40)
    assert (record["next"], list(record["ranges"])) == ("end", ["CO", "BTN", "BB"])
    assert sum(seat["equity"] for seat in record["ranges"].values()) == pytest.approx(1, abs=1e-3)


def test_a_stack_between_two_depths_takes_the_nearer_and_says_so():
    record = advice(stack=21)
    assert record["stack"] == "20"
    assert "20" in record["summary"][0]


def test_r4_a_painted_hand_reaches_the_flop_and_can_be_painted_there():
    line = f"{OPEN} c Ks7h2d x"
    edits = {TO_BUTTON: {"paint": {"r2": "72o"}}, line: {"paint": {"a": "7s2h"}}}
    assert "7s2h" not in advice(line)["hands"]
    assert advice(line, edits=edits)["hands"]["7s2h"]["strategy"] == {"a": 1}
    # Only bottom two pair goes all-in, so only a better hand or a good draw calls.
    assert advice(f"{line} a", edits=edits)["actions"]["f"] > 0.85


def test_i4_a_river_spot_carries_the_tournament():
    keys = {"stack": 20, "tournament": {"field": 60, "left": 10}, "stack_classes": {"BTN": "big"}}
    spot = street_spot(load(Hand, keys | {"line": f"{OPEN} c Ks7h2d x x 3c x x 9d"}))
    assert (spot.behind, spot.tournament.others) == ((18, 38), (20,) * 8)


@pytest.mark.parametrize("seed", range(8))
def test_a_random_hand_is_legal_and_finite_to_its_end(seed):
    rng = random.Random(seed)
    keys = {"players": rng.choice([2, 3]), "stack": rng.choice([12, 25, 60])}
    keys["profiles"] = {"BB": rng.choice(["loose", "tight,aggressive", "balanced"])}
    keys["tournament"] = rng.choice([None, {"field": 200, "left": 32}])
    deck, line = rng.sample(DECK, 5), ""
    start = library_solution(keys["players"], keys["stack"]).root.state
    while (record := advice(line, **keys))["next"] != "end":
        json.dumps(record, allow_nan=False)
        for hand in record["hands"].values():
            assert sum(hand["strategy"].values()) == pytest.approx(1, abs=1e-9)
        for token in record["options"]:
            play(start, f"{line} {token}")
        moves = [t for t in record["options"] if t not in "fa"] or record["options"]
        step = (
            rng.choice(moves) if moves else "".join(deck.pop() for _ in range(record["cards_due"]))
        )
        line = f"{record['line']} {step}"
    assert record["summary"]
