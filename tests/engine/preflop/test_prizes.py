"""Preflop play in a tournament: solved for the prizes, shifted by `classic`, or from a file."""

from dataclasses import replace
from fractions import Fraction

import pytest

from feltwork.engine.hand import Hand
from feltwork.engine.replay import replay_hand
from feltwork.formats.records import load
from feltwork.icm.exact import icm_values
from feltwork.solver.preflop.library import library_solution
from feltwork.solver.preflop.solution import read_solution
from feltwork.solver.preflop.solve import solve
from feltwork.solver.preflop.tournament.event import Event, Prizes
from feltwork.tree.spec import load_spec
from tests.engine.measures import OPEN, advice, calls

BUBBLE = {"field": 1000, "left": 151}


def entering(record):
    return 1 - record["actions"]["f"]


def raising(record):
    return sum(share for token, share in record["actions"].items() if token[0] in "ra")


def test_i3_the_table_answers_as_a_solve_of_the_real_stacks_does():
    """The big stack is double the others, so his further chips change nothing in the tree."""
    library = library_solution(3, 12).summary.spec
    spec = load_spec({"table": {"stacks": [24, 12, 12]}})
    event = Event(payouts=(Fraction(50), Fraction(30), Fraction(20)), others=(Fraction(12),))
    real = solve(replace(library, table=spec.table), 300, Prizes(event, spec.table))
    keys = {"players": 3, "stack": 12, "stack_classes": {"BTN": "big"}}
    keys["tournament"] = {"left": 4, "payouts": [50, 30, 20]}
    for line in ("", "a", "a f"):
        shares = advice(line, **keys)["actions"]
        assert shares["f"] == pytest.approx(real.at(line).frequencies["f"], abs=0.03)
    assert entering(advice("a f", **keys)) < entering(advice("a f", players=3, stack=12)) / 2


def test_i3_a_covered_player_needs_more_equity_and_most_on_the_bubble():
    def needs(left):
        event = {"field": 1000, "left": left} if left else None
        keys = {"stack": 10, "line": "f f f f f f a", "stack_classes": {"SB": "big"}}
        return replay_hand(load(Hand, keys | {"tournament": event})).preflop_decision.needs

    assert needs(0) < needs(600) < needs(151) > needs(120)
    assert entering(calls(151)) < entering(calls(0))


def test_i3_a_covering_stack_goes_all_in_widely_on_the_bubble_and_a_covered_one_does_not():
    covering, covered = (
        advice("f f f f f", stack=10, tournament=BUBBLE, stack_classes={seat: "big"})
        for seat in ("BTN", "BB")
    )
    assert entering(covering) > entering(advice("f f f f f", stack=10)) + 0.15
    assert entering(covered) < entering(covering) - 0.15


@pytest.mark.parametrize("preset", ["default", "classic"])
def test_between_equal_stacks_pressure_does_not_make_any_two_cards_a_raise(preset):
    pressed, in_chips = advice(OPEN, tournament=BUBBLE, preset=preset), advice(OPEN)
    assert raising(pressed) < raising(in_chips) + 0.1
    assert pressed["actions"]["f"] > in_chips["actions"]["f"]
    assert pressed["hands"]["7h2d"]["strategy"] == {"f": 1}
    assert "f" not in pressed["hands"]["AhKd"]["strategy"]
    assert ("rough estimate" in pressed["estimate"]) == (preset == "classic")


def test_a_line_that_the_first_solve_left_out_is_solved_with_its_ranges_held():
    keys = {"stack": 10, "tournament": BUBBLE}
    first, crowded = (
        replay_hand(load(Hand, keys | {"line": line})).preflop.point
        for line in ("f f f f r2", "f f f f r2 c c")
    )
    assert crowded.solution is not first.solution
    assert crowded.reach[4] == pytest.approx(first.reach[4])
    assert len(crowded.tokens) > 1
    assert crowded.strategy[0, 0] == 0 < crowded.frequencies["f"]


def test_a_profile_moves_the_solve_for_prizes():
    usual, loose = (advice(OPEN, tournament=BUBBLE, profiles=p) for p in ({}, {"BTN": "loose"}))
    assert (usual["vs"], loose["vs"]) == ([], ["BTN"])
    assert entering(loose) > entering(usual)


def test_a_tournament_is_solved_saved_and_advised_to_the_flop(cli, tmp_path):
    out, prizes = tmp_path / "final.bin", ("--payouts", "50,30,20", "--others", "4000")
    table = "--stacks", "30000,9000,18000", "--blinds", "500/1000", "--bb-ante", "1000"
    found = cli("preflop", "solve", *table, *prizes, "--bounties", 10, "--out", out, "--json").json
    chips = [30, 9, 18, 4]
    worth = [
        icm + 40 * Fraction(s, 61)
        for icm, s in zip(icm_values(chips, [50, 30, 20]), chips, strict=True)
    ]
    assert [seat["worth"] for seat in found["seats"].values()] == pytest.approx(worth[:3])
    assert max(seat["gain_bb"] for seat in found["seats"].values()) < 0.01
    assert read_solution(out).to_bytes() == out.read_bytes()
    opening = cli("advise", "--solution", out, "--json").json
    assert "r2" in opening["options"]
    assert "stacks of BTN 30, SB 9, BB 18 bb" in opening["summary"][0]
    assert "f" not in opening["hands"]["AsAh"]["strategy"]
    hand = Hand(players=3, stack=Fraction(30), line="r2 f c Ks7h2d")
    tournament = replay_hand(hand, read_solution(out)).spot.tournament
    assert (tournament.others, tournament.behind.oop) == ((Fraction(17, 2), 4), 15)
    refused = cli("advise", "--solution", out, "--field", 100, "--left", 20)
    assert "has its own stacks and prizes" in refused.err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("advise --stack 20 --field 100 --left 5", "left: this table alone seats 8"),
        ("preflop solve --stacks 9,9,9 --payouts 5,3 --left 2", "2 is fewer than the 3 players"),
        ("preflop solve --stacks 9,9,9 --bounties 5", "give the payouts too"),
        ("preflop solve --payouts 5,3", "give a tree spec, or else each seat's stack"),
    ],
)
def test_an_impossible_event_is_refused_with_its_cause(cli, tmp_path, command, words):
    run = cli(*command.split(), *["--out", tmp_path / "x.bin"] * command.startswith("preflop"))
    assert (run.code, list(tmp_path.iterdir())) == (2, [])
    assert words in run.err


def test_a_cold_caller_still_has_the_players_behind_him_to_fear():
    """Far from the money he calls about as seldom as for chips."""
    line, early = "f f f r2", {"field": 1000, "left": 900}
    for_prizes, in_chips = (advice(line, stack=20, tournament=event) for event in (early, None))
    assert for_prizes["actions"].get("c", 0) < in_chips["actions"].get("c", 0) + 0.04
