"""Decisions on the library's nearest table and line, and those that cannot fairly be graded."""

from fractions import Fraction

import pytest

from feltwork.engine.hand import Hand
from feltwork.engine.hand_record import advise_hand
from feltwork.study.leaks.grading import grade_hand
from feltwork.study.leaks.postflop import grade
from feltwork.table.history.files import read_hands
from tests.study.leaks.hands import history, recorded

ANTES = {"ante": Fraction("0.12"), "tournament": True}
TO_THE_RIVER = "f f f r2.5 f c Ks9d4c x x 2h x x Jd x b4"


def graded(line, hero, cards, **more):
    return grade_hand(*recorded(line, hero, cards, **more))


def after_the_flop(line, hero, cards, **more):
    flop = graded(line, hero, cards, **more).flop
    return flop.graded(grade(flop.inputs))


def test_a_loss_is_the_one_that_advise_gives():
    [fold] = graded("f f f r2.5 f f", "BB", "AhAd").decisions
    asked = Hand(table=fold.table, stack=Fraction(fold.stack), line=fold.line)
    assert (fold.table, fold.line, fold.verdict) == ("cash6-nl50", "f f f r2.5 f", "blunder")
    assert fold.loss_bb == max(advise_hand(asked)["hands"]["AhAd"]["ev"].values())
    assert fold.drift.ev_bb == 0


@pytest.mark.parametrize(
    ("line", "hero", "more", "expected"),
    [
        ("f f f f f r3 f f", "BB", {"stacks": (100,) * 8}, ("cash6-nl50", 100, "f f f r2.5 f")),
        ("r2.2 f f", "BB", {"stacks": (24,) * 3, "tournament": True}, ("spin3", 25, "r2 f")),
        ("r2 f f f f f f f f", "BB", {"stacks": (20,) * 9} | ANTES, ("mtt8", 20, "r2 f f f f f f")),
        ("r2 f", "BB", {"stacks": (100, 48)}, ("hu", 50, "r2")),
        (
            "f f f a f f",
            "BB",
            {"stacks": (60, 60, 60, 11.5, 60, 60)} | ANTES,
            ("mtt8", 12, "f f f f f a f"),
        ),
    ],
)
def test_the_nearest_table_and_line(line, hero, more, expected):
    [decision] = graded(line, hero, "7c2d", **more).decisions
    assert (decision.table, decision.stack, decision.line) == expected
    assert not decision.is_mistake


def test_a_drift_is_told_and_widens_the_margin():
    [exact], [dearer] = (graded(f"f f f {r} f f", "BB", "Jh9h").decisions for r in ("r2.5", "r3.5"))
    assert (dearer.drift.pot, dearer.drift.to_call) == ((5, 4), (2.5, 1.5))
    # A call keeps its share of a pot that is 2 bb larger, and costs 1 bb more.
    share = (exact.ev["c"] + 1.5) / 5.5
    # The stack holds 1.4 times fewer such raises, which counts a twentieth when deep.
    assert dearer.drift.ev_bb == pytest.approx(abs(2 * share - 1) + 4 * 0.4 / 20, abs=0.005)
    assert (dearer.loss_bb, dearer.margin_bb > exact.margin_bb) == (exact.loss_bb, True)


def test_an_all_in_stays_an_all_in():
    """At 8 bb the library also has a raise to 2, which is nearer to 5.6 by the pot."""
    stacks = (5.72, *(60,) * 7)
    [shove] = graded("a f f f f f f f", "UTG", "AhAd", stacks=stacks, **ANTES).decisions
    assert (shove.played, shove.drift.stack, shove.drift.size) == ("a", (5.6, 8), None)


@pytest.mark.parametrize(
    ("line", "hero", "more", "cause"),
    [
        ("a f f f f f", "UTG", {"stacks": (4.3, *(100,) * 5)}, "the stacks are too short"),
        ("a f f f f f", "UTG", {}, "your all-in is one that"),
        ("r9 f f f f f", "BB", {}, "a size too far"),
        ("c f f r4 f f f", "BTN", {}, "an opponent’s limp"),
        ("r2.5 a c f f f f", "BB", {"stacks": (100, 9, *(100,) * 4)}, "a short stack is all-in"),
        ("f f f f f", "BB", {"straddles": (Fraction(2),)}, "a straddle"),
        ("f f f f f f f f f", "UTG", {"stacks": (100,) * 10}, "so many seats"),
        ("f f f f f", "UTG", {"ante": Fraction(1)}, "antes"),
        ("r2.5 c f f f c Ks9d4c b5 f f", "HJ", {}, "three or more"),
    ],
)
def test_what_cannot_fairly_be_graded_has_its_cause(line, hero, more, cause):
    assert cause in graded(line, hero, "AhAd", **more).ungraded[-1].cause


@pytest.mark.parametrize(
    ("old", "new", "steps"),
    [
        ("Alice: folds", "Alice has timed out\nAlice: folds", [5]),
        ("Alice ($100.00 in chips)", "Alice ($100.00 in chips) is sitting out", [5]),
        ("Alice: folds", "Alice: folds\nAlice is sitting out", []),
        ("Alice: folds", "Alice is sitting out\nAlice has returned\nAlice: folds", []),
        ("RivalSB: folds", "RivalSB has timed out\nRivalSB: folds", []),
    ],
)
def test_a_fold_that_the_site_makes_is_no_decision(old, new, steps):
    [hand] = read_hands(history("f f f r2.5 f f", "BB", "AhAd").replace(old, new))
    found = grade_hand(hand, 5)
    assert [each.step for each in found.ungraded if "timed out" in each.cause] == steps
    assert len(found.decisions) == 1 - len(steps)


def test_a_small_blind_under_a_half_is_no_ante():
    text = history("f f f r2 f f", "BB", "7c2d", stacks=(40,) * 6)
    for old, new in (("blind $0.50", "blind $0.40"), ("$2.50", "$2.40")):
        text = text.replace(old, new)
    [hand] = read_hands(text)
    assert len(grade_hand(hand, 5).decisions) == 1


def test_a_river_call_that_cannot_win_loses_the_call():
    """Three high is outside the range that calls before the flop, and still gets its EVs."""
    decisions, ungraded = after_the_flop(f"{TO_THE_RIVER} c", "BB", "5h3d")
    call = decisions[-1]
    assert (len(decisions), ungraded, call.spot, call.best) == (4, [], "river-defend", "f")
    assert (call.loss_bb, call.verdict) == (pytest.approx(4, abs=0.2), "blunder")


def test_after_the_flop_the_pot_and_the_stack_are_the_hand_s_own():
    line = "f f f r3 f c Ks9d4c x b3.25 c 2h x b13 c Jd x a f"
    decisions, _ = after_the_flop(line, "BB", "KhKd", stacks=(70,) * 6)
    fold = decisions[-1]
    assert fold.line == "f f f r2.5 f c Ks9d4c x b2.8 c 2h x b11.1 c Jd x a"
    # Top set wins at most the 39 in the pot and the 50.75 behind, less the rake's cap of 4.
    assert 50 < fold.loss_bb <= 39 + 50.75 - 4


def test_the_decisions_before_an_unfair_one_are_kept():
    decisions, ungraded = after_the_flop("f f f r2.5 f c Ks9d4c x b2 a f", "BB", "KhKd")
    assert [each.played for each in decisions] == ["x"]
    assert [each.cause for each in ungraded] == ["the engine has no all-in that large"]
