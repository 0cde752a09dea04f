"""A whole hand: the library, profiles, adaptation, prizes and edits before the flop."""

import json
import random
import re
from dataclasses import replace

import numpy as np
import pytest

from feltcheck.poker.cards import DECK
from feltwork.cards.deck import CLASS_NAMES, parse_board
from feltwork.cards.evaluator import live_combos
from feltwork.cards.ranges import parse_range
from feltwork.engine.calibration.bots import BOTS, Bot, Habit
from feltwork.engine.calibration.matches import _Deal
from feltwork.engine.hand import Hand, advise_hand, next_hand, street_spot
from feltwork.engine.shares import ALL
from feltwork.engine.tournament import usual_payouts
from feltwork.formats.records import dump, load
from feltwork.solver.preflop.library import library_solution
from feltwork.table.line import play

TO_BUTTON, OPEN = "f f f f f", "f f f f f r2 f"
JAM = "f f f f f f a"


def advice(line="", **keys):
    return advise_hand(load(Hand, {"stack": 20, "line": line} | keys))


def entering(record):
    return 1 - record["actions"]["f"]


def raising(record):
    return sum(share for token, share in record["actions"].items() if token[0] in "ra")


@pytest.mark.parametrize("seed", range(12))
def test_f1_with_no_profile_or_edit_preflop_play_is_the_librarys(seed):
    rng = random.Random(seed)
    players, stack = rng.choice([2, 3, 8]), rng.choice([10, 20, 40, 100])
    point = library_solution(players, stack).root
    while not point.ending:
        record = advice(point.line, players=players, stack=stack)
        assert record["vs"] == []
        for hand in record["hands"].values():
            column = CLASS_NAMES.index(hand["hand"])
            stored = dict(zip(point.tokens, point.strategy[:, column], strict=True))
            assert hand["strategy"] == pytest.approx(
                {t: s for t, s in stored.items() if s}, abs=1e-4
            )
        taken = [t for t, shares in zip(point.tokens, point.strategy, strict=True) if shares.any()]
        point = point.child(rng.choice(taken))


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


@pytest.mark.parametrize(("trait", "factor"), [("tight", 0.75), ("loose", 1.35)])
def test_r1_a_profile_scales_the_hands_that_enter_in_order_of_ev(trait, factor):
    usual, changed = advice(TO_BUTTON), advice(TO_BUTTON, profiles={"BTN": trait})
    assert entering(changed) == pytest.approx(factor * entering(usual), abs=0.003)
    assert "f" not in changed["hands"]["AsAh"]["strategy"]
    assert changed["hands"]["7s2h"]["strategy"] == {"f": 1}


@pytest.mark.parametrize(("trait", "factor"), [("passive", 0.6), ("aggressive", 1.5)])
def test_r2_aggression_moves_hands_between_raising_and_calling(trait, factor):
    usual, changed = advice(OPEN), advice(OPEN, profiles={"BB": trait})
    assert raising(changed) == pytest.approx(factor * raising(usual), abs=0.003)
    assert entering(changed) == pytest.approx(entering(usual), abs=0.003)


def test_r4_paint_goes_before_sliders_and_sliders_before_the_profile():
    edit = {"range": 1.2, "paint": {"f": "AA"}}
    record = advice(TO_BUTTON, profiles={"BTN": "tight"}, edits={TO_BUTTON: edit})
    assert record["hands"]["AsAh"]["strategy"] == {"f": 1}
    assert entering(record) == pytest.approx(
        1.2 * entering(advice(TO_BUTTON)) - 6 / 1326, abs=0.003
    )


def test_r4_a_painted_hand_reaches_the_flop_and_can_be_painted_there():
    line = f"{OPEN} c Ks7h2d x"
    edits = {TO_BUTTON: {"paint": {"r2": "72o"}}, line: {"paint": {"a": "7s2h"}}}
    assert "7s2h" not in advice(line)["hands"]
    assert advice(line, edits=edits)["hands"]["7s2h"]["strategy"] == {"a": 1}
    # Only bottom two pair goes all-in, so only a better hand or a good draw calls.
    assert advice(f"{line} a", edits=edits)["actions"]["f"] > 0.85


def test_r5_next_moves_each_profile_one_seat():
    hand = load(Hand, {"players": 2, "stack": 20, "line": "r2", "profiles": {"SB": "loose"}})
    assert (dump(next_hand(hand))["profiles"], next_hand(hand).line) == ({"BB": "loose"}, "")


def test_a1_a_loose_raiser_is_played_back_at_more_and_a3_the_header_says_so():
    tight, usual, loose = (
        advice(OPEN, profiles={"BTN": p}) for p in ("tight", "balanced", "loose")
    )
    assert raising(tight) < raising(usual) < raising(loose)
    assert (usual["header"], loose["header"]) == ("BB", "BB vs BTN")


def test_a1_half_of_the_change_counts():
    def jam(share):
        record = advice(OPEN, profiles={"BTN": "loose"}, assumptions={"adaptation": share})
        return record["hands"]["As5s"]["ev"]["a"]

    assert jam(0.5) == pytest.approx((jam(0) + jam(1)) / 2, abs=2e-4)
    assert jam(0) == advice(OPEN)["hands"]["As5s"]["ev"]["a"] != jam(1)


def test_a2_the_button_steals_more_from_tight_blinds():
    tight = advice(TO_BUTTON, profiles={"SB": "tight", "BB": "tight"})
    assert entering(tight) > entering(advice(TO_BUTTON)) + 0.02


def test_i1_the_usual_prizes_pay_15_percent_and_return_the_buy_ins():
    prizes = usual_payouts(1000, load(Hand, {"stack": 20}).rules.paid_share)
    assert (len(prizes), list(prizes)) == (150, sorted(prizes, reverse=True))
    assert sum(prizes) == pytest.approx(1000, abs=0.5)


def calls(left, **classes):
    event = {"field": 1000, "left": left} if left else None
    return advice(JAM, stack=15, tournament=event, stack_classes=classes)


@pytest.mark.parametrize("profile", ["aggressive", "tight", "loose,aggressive"])
def test_a4_adapting_does_not_make_any_two_cards_a_three_bet(profile):
    line = "f f f f f r2.3 f"
    usual, adapted = (advice(line, stack=40, profiles=p) for p in ({}, {"BTN": profile}))
    for token in ("r7.59", "a"):
        assert adapted["actions"][token] < 1.5 * usual["actions"][token] + 0.03
    assert adapted["actions"]["c"] > 0.5
    assert set(adapted["hands"]["AhAd"]["strategy"]) & {"r7.59", "a"}


def test_i3_a_covered_player_calls_less_and_least_on_the_bubble():
    chips, early, near, bubble, paid = (
        entering(calls(left, SB="big")) for left in (0, 900, 250, 151, 120)
    )
    assert chips >= early > near > bubble < paid
    assert "I6" in calls(151)["estimate"]


@pytest.mark.parametrize("left", [900, 160])
@pytest.mark.parametrize(("stack", "line"), [(20, OPEN), (40, "r2.3 f f f f f f")])
def test_i7_between_equal_stacks_pressure_does_not_make_any_two_cards_a_raise(stack, line, left):
    def raises(record):
        return sum(share for token, share in record["actions"].items() if token[0] in "ra")

    in_chips = advice(line, stack=stack)
    pressed = advice(line, stack=stack, tournament={"field": 1000, "left": left})
    assert raises(pressed) < raises(in_chips) + 0.06
    assert pressed["actions"]["f"] > in_chips["actions"]["f"] - 0.02
    assert pressed["hands"]["7h2d"]["strategy"] == {"f": 1}
    assert pressed["hands"]["AhKd"]["strategy"].get("c", 0) < 0.5


def test_i7_a_covering_stack_goes_all_in_widely_on_the_bubble():
    event = {"field": 1000, "left": 151}
    pressing = advice("f f f f f f", stack=10, tournament=event, stack_classes={"SB": "big"})
    assert pressing["actions"]["a"] > 0.85


def test_i2_a_loss_costs_a_big_stack_least_and_one_that_can_bust_most():
    def bubble_factor(**classes):
        summary = " ".join(calls(151, **classes)["summary"])
        return float(re.search(r"costs him ([\d.]+) times", summary)[1])

    assert 1 < bubble_factor(BB="big") < bubble_factor() <= bubble_factor(SB="big")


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


def test_a_match_counts_a_folded_blind_and_an_all_in():
    table = load(Hand, {"players": 2, "stack": 20})
    deal = _Deal(Bot("tight", *[Habit(0, 0)] * 4), seat=1, board=(0, 9, 18, 27, 36))
    assert deal.value(table, ALL, ALL) == pytest.approx(0.5)
    aces = np.array(parse_range("AA").weights, dtype=float)
    # Aces have 85.2% equity against a random hand.
    all_in = deal.value(replace(table, line="a c"), aces, ALL)
    assert all_in == pytest.approx(6 / 1326 * (40 * 0.852 - 20), rel=1e-3)


def test_a_checked_down_deal_between_equal_ranges_is_worth_nothing():
    deal = _Deal(BOTS["nit"], seat=0, board=parse_board("Ks7h2d9c3s"))
    hand = load(Hand, {"players": 2, "stack": 20, "line": "r2 c Ks7h2d x a c"})
    dealt = 1.0 * live_combos(deal.board)
    assert deal.value(hand, dealt, dealt) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("name", BOTS)
def test_a_bots_shares_are_of_the_hands_that_can_be_dealt(name):
    bot = BOTS[name]
    wagers, goes_on = bot.play((), is_facing=False)
    assert (wagers.mean(), goes_on.mean()) == pytest.approx(
        (bot.first_in.wagers, bot.first_in.goes_on), abs=1e-4
    )
