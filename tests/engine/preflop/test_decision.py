"""The library's play, as profiles, adaptation and edits move it."""

import random

import pytest

from feltwork.cards.deck import CLASS_NAMES
from feltwork.solver.preflop.library import library_solution
from tests.engine.measures import OPEN, TO_BUTTON, advice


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


def test_a1_a_loose_raiser_is_played_back_at_more_and_a3_the_header_says_so():
    tight, usual, loose = (
        advice(OPEN, profiles={"BTN": p}) for p in ("tight", "balanced", "loose")
    )
    assert raising(tight) < raising(usual) < raising(loose)
    assert (usual["header"], loose["header"]) == ("BB", "BB vs BTN")


def test_a1_the_assumed_share_of_the_change_counts():
    def jam(share):
        record = advice(OPEN, profiles={"BTN": "loose"}, assumptions={"adaptation": share})
        return record["hands"]["As5s"]["ev"]["a"]

    # With more of it, A4 holds the jam back.
    assert jam(0.1) == pytest.approx((jam(0) + jam(0.2)) / 2, abs=2e-4)
    assert jam(0) == advice(OPEN)["hands"]["As5s"]["ev"]["a"] != jam(0.2)


def test_a2_the_button_steals_more_from_tight_blinds():
    tight = advice(TO_BUTTON, profiles={"SB": "tight", "BB": "tight"})
    assert entering(tight) > entering(advice(TO_BUTTON)) + 0.02


@pytest.mark.parametrize("profile", ["aggressive", "tight", "loose,aggressive"])
def test_a4_adapting_does_not_make_any_two_cards_a_three_bet(profile):
    line = "f f f f f r2.3 f"
    usual, adapted = (advice(line, stack=40, profiles=p) for p in ({}, {"BTN": profile}))
    for token in ("r7.59", "a"):
        assert adapted["actions"][token] < 1.5 * usual["actions"][token] + 0.03
    assert adapted["actions"]["c"] > 0.5
    assert set(adapted["hands"]["AhAd"]["strategy"]) & {"r7.59", "a"}
