"""The stored library: its accuracy, what a strong player expects of it, and its rebuilding."""

import numpy as np
import pytest

from feltwork.cards.deck import CLASS_NAMES
from feltwork.cards.ranges import parse_range
from feltwork.solver.preflop import fitting
from feltwork.solver.preflop.classes import COMBO_COUNTS
from feltwork.solver.preflop.library import library_solution
from feltwork.solver.preflop.packing import LIBRARY
from feltwork.solver.preflop.rebuild import differing, entry_job
from feltwork.solver.preflop.solution import WHOLE
from feltwork.solver.preflop.tables import table_format, table_formats
from tests.benchmarks.preflop_simulation import compare

HAND = {name: place for place, name in enumerate(CLASS_NAMES)}
SUITED, OFFSUIT = np.array([(at, HAND[n[:2] + "o"]) for n, at in HAND.items() if "s" in n]).T
each_entry = pytest.mark.parametrize(
    ("table", "stack"), [(t.id, s) for t in table_formats() for s in t.stacks]
)


def choices(solution):
    """(chance, the actor's range, his folds, the decision) wherever he may fold or go on."""
    waiting = [(0, 1.0, np.ones((len(solution.root.state.names), len(HAND))))]
    while waiting:
        decision, chance, reach = waiting.pop()
        actor = solution.actor[decision]
        edges = range(*solution.first[decision : decision + 2])
        if len(edges) > 1 and solution.words[solution.token[edges[0]]] == "f":
            folds = solution.shares[edges[0]] / WHOLE * (not solution.assumed[edges[0]])
            yield chance, reach[actor], folds, decision
        for edge in edges:
            if solution.target[edge] >= 0 and not solution.assumed[edge]:
                after = reach.copy()
                after[actor] *= solution.shares[edge] / WHOLE
                share = after[actor] @ COMBO_COUNTS / (reach[actor] @ COMBO_COUNTS)
                waiting.append((solution.target[edge], chance * share, after))


def plays(stack, line, hand, move):
    point = library_solution(8, stack).at(line)
    taken = [row for row, token in enumerate(point.tokens) if token[0] in move]
    return point.strategy[taken, HAND[hand]].sum()


@each_entry
def test_no_best_response_gains_and_the_best_hands_stay_in(table, stack):
    solution = library_solution(table, stack)
    assert max(solution.summary.gains) <= 0.01
    for chance, reach, folds, decision in choices(solution):
        assert not reach[HAND["AA"]] * folds[HAND["AA"]]
        if chance > 1e-5:
            rows = slice(*solution.first[decision : decision + 2])
            kings = solution.ev[rows, HAND["KK"]].max() * solution.ev_step[decision]
            assert (
                not reach[HAND["KK"]] * folds[HAND["KK"]] or kings < 0.15 * solution.pot[decision]
            )
            held = (reach[SUITED] > 0) & (reach[OFFSUIT] > 0)
            assert (folds[SUITED] <= folds[OFFSUIT] + 0.5)[held].all()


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


@pytest.mark.parametrize(("players", "line"), [(2, "a c"), (3, "a c c"), (8, "f f f f f a")])
def test_real_deals_confirm_the_all_in_evs(players, line):
    found = compare(library_solution(players, 10), line, deals=60_000)
    assert abs(found.stored - found.played) < 4 * found.error + 0.005 * found.pot


def test_an_entry_solved_again_has_the_same_bytes():
    job = entry_job(
        table_format("spin3"), 10, fitting.fit((LIBRARY / fitting.FILE_NAME).read_bytes())
    )
    assert differing({job.label: job.work(job.inputs)}) == []


def test_the_library_is_small_enough_to_ship():
    assert sum(path.stat().st_size for path in LIBRARY.rglob("*.bin")) <= 20e6


@pytest.mark.parametrize("notation", ["compact", "pio", "gto+", "combos"])
def test_an_exported_range_reads_back_as_the_stored_one(cli, notation):
    flags = ("--stack", 40, "--line", "f f f f f r2.3", "--notation", notation)
    weights = parse_range(cli("preflop", "range", *flags, "--json").json["range"]).weights
    opened = 1 - library_solution(8, 40).at("f f f f f").frequencies["f"]
    assert float(sum(weights)) / 1326 == pytest.approx(opened, abs=1e-6)
