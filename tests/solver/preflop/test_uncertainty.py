"""The error that each preflop EV carries."""

from dataclasses import replace

import numpy as np
import pytest

from feltwork.solver.preflop.library import library_solution
from feltwork.solver.preflop.outline import Ending
from feltwork.solver.preflop.uncertainty import model_error


def pot_at_the_flop(point, seat):
    """By the rules of play, over every line that follows."""
    if seat not in point.state.live:
        return 0.0
    if point.ending:
        return float(point.state.pot) if point.ending is Ending.FLOP else 0.0
    taken = ((token, share) for token, share in point.frequencies.items() if share)
    return sum(share * pot_at_the_flop(point.child(token), seat) for token, share in taken)


@pytest.mark.parametrize(
    ("table", "stack", "line"),
    [("spin3", 25, ""), ("mtt8", 40, "f f f f r2.3 c"), ("cash6-nl50", 100, "f f r2.5")],
)
def test_it_is_a_share_of_the_pot_that_the_action_takes_to_a_flop(table, stack, line):
    point = library_solution(table, stack).at(line)
    for token, error in point.errors.items():
        exact = model_error() * pot_at_the_flop(point.child(token), point.state.actor)
        assert exact - 1e-6 <= error < exact + 0.01001


def test_a_fold_and_a_called_all_in_have_none():
    solution = library_solution("hu", 20)
    assert solution.at("a").errors == {"f": 0, "c": 0}
    assert solution.at("r2").errors["c"] == pytest.approx(4 * model_error(), abs=0.01)


def test_a_file_without_them_gives_the_same():
    solution = library_solution("spin3", 30)
    assert np.array_equal(replace(solution, flop_pot=None).flop_pots, solution.flop_pot)
