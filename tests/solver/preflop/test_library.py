"""The stored library: its accuracy, what a strong player expects of it, and its rebuilding."""

import numpy as np
import pytest

from feltwork.cards.deck import CLASS_NAMES
from feltwork.cards.ranges import parse_range
from feltwork.solver.preflop.classes import CLASS_OF_COMBO, COMBO_COUNTS
from feltwork.solver.preflop.library import library_solution
from feltwork.solver.preflop.packing import LIBRARY
from feltwork.solver.preflop.rebuild import differing, table_jobs
from feltwork.solver.preflop.solution import UNSETTLED, WHOLE
from feltwork.solver.preflop.solve import solve
from feltwork.solver.preflop.tables import table_format, table_formats
from tests.benchmarks.preflop_simulation import compare

HAND = {name: place for place, name in enumerate(CLASS_NAMES)}
SUITED, OFFSUIT = np.array([(at, HAND[n[:2] + "o"]) for n, at in HAND.items() if "s" in n]).T
each_entry = pytest.mark.parametrize(
    ("table", "stack"), [(t.id, s) for t in table_formats() for s in t.stacks]
)


def choices(solution):
    """(chance, the actor's range, strategy, EVs, pot) in every line that is not marked."""
    waiting = [(0, 1.0, np.ones((len(solution.root.state.names), len(HAND))))]
    while waiting:
        decision, chance, reach = waiting.pop()
        if solution.unsettled[decision]:
            assert chance < 1e-4
            continue
        actor, rows = solution.actor[decision], slice(*solution.first[decision : decision + 2])
        strategy = solution.shares[rows] / WHOLE * (solution.assumed[rows, None] == 0)
        ev = solution.ev[rows] * solution.ev_step[decision]
        yield chance, reach[actor], strategy, ev, solution.pot[decision]
        for shares, target in zip(strategy, solution.target[rows], strict=True):
            if target >= 0 and (reach[actor] * shares).any():
                after = reach.copy()
                after[actor] *= shares
                share = after[actor] @ COMBO_COUNTS / (reach[actor] @ COMBO_COUNTS)
                waiting.append((target, chance * share, after))


def plays(stack, line, hand, move):
    point = library_solution(8, stack).at(line)
    taken = [row for row, token in enumerate(point.tokens) if token[0] in move]
    return point.strategy[taken, HAND[hand]].sum()


@each_entry
def test_no_best_response_gains_and_no_hand_often_takes_a_worse_action(table, stack):
    solution = library_solution(table, stack)
    assert max(solution.summary.gains) <= 0.002
    for _, reach, strategy, ev, pot in choices(solution):
        losses = (ev.max(axis=0) - ev)[(strategy >= 0.1) & (reach > 0)]
        assert losses.max() <= max(0.1, 0.005 * pot) + 1e-6


@each_entry
def test_no_suited_hand_folds_where_its_offsuit_twin_opens(table, stack):
    point = library_solution(table, stack).root
    while point.tokens and point.tokens[0] == "f":
        folds = point.strategy[0]
        assert not folds[HAND["AA"]]
        assert (folds[SUITED] <= folds[OFFSUIT]).all()
        point = point.child("f")


def test_a_rare_line_that_has_not_settled_says_so():
    solution = library_solution("spin3", 100)
    rough = solve(solution.summary.spec, 40)
    marked = [point for point in rough.root.below() if point.unreached == UNSETTLED]
    assert marked
    assert marked[0].warning.startswith("Unreached: under one hand in 10,000")
    assert not rough.at("r2 f").unreached


@pytest.mark.parametrize("stack", table_format("mtt8").stacks)
def test_opening_ranges_widen_toward_the_button(stack):
    folds = [library_solution(8, stack).at("f " * seat).frequencies["f"] for seat in range(6)]
    assert folds == sorted(folds, reverse=True)


def test_the_ranges_have_the_shape_that_players_know():
    assert plays(8, "f f f f f", "A5o", "a") > 0.9
    assert all(plays(100, "f f f f", hand, "r") > 0.9 for hand in ("76s", "33"))
    assert library_solution(8, 40).at("f f f f f f").frequencies["c"] > 0.3
    assert library_solution(8, 25).at("f f f f f r2 f").frequencies["f"] < 0.25
    bluffs = ("A5s", "A4s", "87s", "76s", "65s", "54s")
    assert max(plays(100, "f f f f f r2.3 f", hand, "r") for hand in bluffs) > 0.5


def test_deep_play_prefers_high_cards_to_the_lowest_suited_ones():
    first = library_solution(8, 100).root.ev[1]
    assert min(first[HAND[h]] for h in ("K8s", "QJo")) > max(first[HAND[h]] for h in ("43s", "53s"))
    assert plays(100, "", "43s", "f") == plays(100, "", "53s", "f") == 1
    button = "f f f f f r2.3 f"
    assert plays(100, button, "AKo", "r") == plays(100, button, "72o", "f") == 1
    assert plays(100, button, "32s", "r") == plays(60, "r2.3 f f f f f f", "32o", "r") == 0


@pytest.mark.parametrize("stack", [20, 25])
@pytest.mark.parametrize(("players", "line", "size"), [(2, "", "r2"), (8, "f " * 6, "r3")])
def test_a_short_small_blind_has_a_small_raise(players, line, size, stack):
    assert library_solution(players, stack).at(line).frequencies[size] > 0.15


def test_real_deals_confirm_each_hands_ev_after_many_folds():
    """Without the folded cards' effect on the board, the classes are off by about 0.25 bb."""
    assert compare(library_solution(8, 20), "f f f f r2 f f a", deals=400_000).by_class < 0.15


@pytest.mark.parametrize(("players", "line"), [(2, "a c"), (3, "a c c"), (8, "f f f f f a")])
def test_real_deals_confirm_the_all_in_evs(players, line):
    found = compare(library_solution(players, 10), line, deals=60_000)
    assert abs(found.stored - found.played) < 4 * found.error + 0.005 * found.pot


def test_an_entry_solved_again_has_the_same_bytes():
    job = table_jobs(table_format("spin3"))[-2]
    assert differing({job.label: job.work(job.inputs)}) == []


def test_the_library_is_small_enough_to_ship():
    assert sum(path.stat().st_size for path in LIBRARY.rglob("*.bin")) <= 25e6


@pytest.mark.parametrize("notation", ["compact", "pio", "gto+", "combos"])
def test_an_exported_range_reads_back_as_the_stored_one(cli, notation):
    flags = ("--stack", 40, "--line", "f f f f f r2.3", "--notation", notation)
    weights = parse_range(cli("preflop", "range", *flags, "--json").json["range"]).weights
    opened = library_solution(8, 40).at("f f f f f").strategy[1, CLASS_OF_COMBO]
    assert np.array(weights, float) == pytest.approx(opened, abs=0.000501)  # to three places
