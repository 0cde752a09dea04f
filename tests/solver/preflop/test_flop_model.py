"""The model of what a flop is worth: its samples, its fit, and its error on flops it never saw."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from feltwork.cards.deck import CLASS_NAMES
from feltwork.formats.records import dump
from feltwork.solver.preflop.classes import CLASS_OF_COMBO, COMBO_COUNTS
from feltwork.solver.preflop.flop_model import held_out
from feltwork.solver.preflop.flop_model.fitting import fit
from feltwork.solver.preflop.flop_model.realisation import FILE_NAME, Meeting, fitted
from feltwork.solver.preflop.flop_model.sampling import kept_combos, sample_from, sampling_job
from feltwork.solver.preflop.flop_model.situations import drawn
from feltwork.solver.preflop.flop_model.stored import (
    HELD_OUT,
    TRAINING,
    samples_bytes,
    samples_from,
)
from feltwork.solver.preflop.library import library_solution
from feltwork.solver.preflop.packing import LIBRARY
from feltwork.solver.preflop.rebuild import differing
from feltwork.table.pots import Rake

STORED = json.loads((LIBRARY / FILE_NAME).read_bytes())


@pytest.fixture(scope="module")
def training():
    return samples_from((LIBRARY / TRAINING).read_bytes())


@pytest.fixture(scope="module")
def unseen():
    return samples_from((LIBRARY / HELD_OUT).read_bytes())


def test_the_stored_flops_give_the_stored_weights_and_errors(training, unseen):
    again = fit(training)
    assert again.model.stored() == fitted().stored()
    assert dump(held_out.errors(again, unseen)) == STORED["errors"]
    assert differing({TRAINING: samples_bytes(training)}) == []


def test_a_stored_flop_solved_again_has_the_same_figures(training):
    stored = min((each for each in training if each.rake), key=lambda each: each.situation.spr)
    job = sampling_job(stored.situation)
    again = sample_from(stored.situation, job.work(job.inputs))
    assert samples_bytes([again]) == samples_bytes([stored])


def test_no_held_out_range_was_fitted(training, unseen):
    learnt = {weights for each in training for weights in (each.situation.oop, each.situation.ip)}
    assert not learnt & {w for each in unseen for w in (each.situation.oop, each.situation.ip)}


def test_only_the_groups_that_the_manual_names_are_far_off_on_unseen_flops():
    groups = STORED["errors"]["groups"]
    assert len(groups) == 2 * len(held_out.ENDINGS) * len(held_out.GROUPS)
    far = [g for g in groups if abs(g["error"]) > max(0.015, 0.04 * g["value"])]
    assert [(g["group"], g["in_range"]) for g in far] == [("small pairs", False), ("QQ+", False)]


def test_a_thinned_range_keeps_the_weight_of_every_class():
    weights = np.linspace(0.05, 1, len(CLASS_NAMES))
    kept = kept_combos(weights, (48, 21, 2))
    assert np.bincount(CLASS_OF_COMBO, kept) == pytest.approx(weights * COMBO_COUNTS)
    assert np.count_nonzero(kept) < 400


def test_drawn_flops_come_as_often_as_dealt_ones():
    flops = [each.flop for each in drawn([library_solution("hu", 8)], 600, first=7)]
    suits = Counter(len({card % 4 for card in flop}) for flop in flops)
    unpaired = sum(len({card // 4 for card in flop}) == 3 for flop in flops)
    assert suits[1] / 600 == pytest.approx(12 / 51 * 11 / 50, abs=0.02)
    assert suits[3] / 600 == pytest.approx(39 / 51 * 26 / 50, abs=0.03)
    assert unpaired / 600 == pytest.approx(48 / 51 * 44 / 50, abs=0.02)


def test_with_nothing_left_to_bet_a_hand_wins_its_equity():
    small, big = library_solution("hu", 20).at("r2 c").reach
    shares = fitted().shares(big, small, spr=0.0, initiative=1)
    assert shares[0] == pytest.approx(Meeting(big, small).equity, abs=1e-9)


def test_position_suits_and_depth_are_worth_what_players_know():
    wide = library_solution("hu", 100).at("r2 c").reach[1]
    at = CLASS_NAMES.index
    short, deep = (fitted().shares(wide, wide, spr, initiative=0) for spr in (2.0, 15.0))
    assert np.average(deep[1] - deep[0], weights=wide * COMBO_COUNTS) > 0.05
    assert deep[0, at("76s")] - deep[0, at("76o")] > short[0, at("76s")] - short[0, at("76o")] > 0
    assert deep[0, at("AA")] > short[0, at("AA")] > 1


def test_later_streets_add_rake_until_the_cap():
    rake, pot, stack = Rake(Fraction(5), Fraction(4)), Fraction(11, 2), Fraction(195, 2)
    assert 0 < fitted().later_rake(pot, stack, rake) < 4 - rake.of(pot)
    assert fitted().later_rake(pot, stack, replace(rake, cap=rake.of(pot))) == 0
