"""The calibration's measures against closed forms, and its stored figures against the engine."""

import pytest

from feltwork.engine.config import CLASSIC, DEFAULT
from feltwork.engine.grading.calibration.adaptation import adaptation_gains
from feltwork.engine.grading.calibration.locked import score_of
from feltwork.engine.grading.calibration.losses import loss_by_part, spot_floor, spot_loss
from feltwork.engine.grading.calibration.measuring import engine_digest
from feltwork.engine.grading.calibration.report import Summary
from feltwork.engine.replay import replay_spot

GAP = 0.0005


def solve(jobs):
    return [score_of(job.work(job.inputs)) for job in jobs]


def start(spot, config=DEFAULT):
    return replay_spot(spot, "", (), config)


@pytest.mark.parametrize(("name", "part"), Summary().digests())
def test_the_accuracy_page_s_figures_are_of_this_engine(name, part):
    command = f"python -m feltwork.engine.calibration --part {part} --preset {name}"
    assert engine_digest(name, part) == Summary().digests()[name, part], f"stale: run {command}"


def test_the_floor_is_what_a_forced_check_costs(polar):
    # Betting, oop wins the pot with nine combos of eighteen. Checked down, he wins with six.
    assert spot_floor(solve, start(polar()), GAP, "") == pytest.approx(0, abs=0.02)
    forced = start(polar(initiative="ip"))
    assert spot_floor(solve, forced, GAP, "") == pytest.approx(8 - 16 / 3, abs=0.02)


def test_the_parts_of_a_loss_add_up_to_it(wide):
    line = start(wide(stack=12), CLASSIC)
    parts = loss_by_part(solve, line, GAP, "")
    assert min(parts.values()) > -0.02
    assert sum(parts.values()) == pytest.approx(spot_loss(solve, line, GAP, "")["loss"], abs=0.001)


def test_against_a_tight_caller_every_bluff_gains_what_his_extra_folds_give(polar):
    # He calls the pot-sized bet 30% of the time, so a bluff wins 0.4 pots. Nine of the eighteen
    # combos are bluffs that a balanced player gives up.
    gains = adaptation_gains(solve, start(polar()), DEFAULT, 1, "tight", GAP)
    assert gains["best"] >= 0.4 * 9 / 18 - 0.02
    assert 0.7 * gains["best"] < gains["adapted"] <= gains["best"] + 2 * GAP
