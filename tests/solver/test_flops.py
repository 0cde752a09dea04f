from collections import Counter
from itertools import combinations

import pytest

from feltwork.formats.errors import InputError
from feltwork.solver.flops import MAX_SAMPLE, Flop, all_flops, sample_flops


def deals_by(flops, trait):
    counts = Counter()
    for flop in flops:
        counts[trait(flop)] += flop.deals
    return counts


def test_the_classes_stand_for_every_deal():
    def shape(flop):
        by_suit = [sorted(c // 4 for c in flop.cards if c % 4 == suit) for suit in range(4)]
        return str(sorted(by_suit))

    dealt = deals_by(map(Flop, combinations(range(52), 3)), shape)
    assert deals_by(all_flops(), shape) == dealt
    assert len(all_flops()) == len(dealt) == 1755


def test_textures_have_their_known_counts():
    suits = {"rainbow": 4 * 13**3, "two-tone": 4 * 78 * 39, "monotone": 4 * 286}
    pairs = {"unpaired": 286 * 4**3, "paired": 13 * 6 * 48, "trips": 13 * 4}
    assert deals_by(all_flops(), lambda flop: flop.suiting) == suits
    assert deals_by(all_flops(), lambda flop: flop.pairing) == pairs


@pytest.mark.parametrize("count", [1, 12, 49, MAX_SAMPLE])
def test_a_sample_gives_each_texture_its_due_to_within_one_flop(count):
    def texture(flop):
        return flop.pairing, flop.suiting

    for seed in range(5):
        sample = sample_flops(count, seed)
        assert len({flop.cards for flop in sample}) == count
        found = deals_by(sample, texture)
        for name, deals in deals_by(all_flops(), texture).items():
            assert abs(found[name] - deals) < 22100 / count


def test_over_many_seeds_a_sample_is_unbiased():
    def ace_high(seed):
        return sum(flop.ranks[0] == 12 for flop in sample_flops(20, seed)) / 20

    exact = 1 - (48 * 47 * 46) / (52 * 51 * 50)
    assert sum(map(ace_high, range(100))) / 100 == pytest.approx(exact, abs=0.015)
    assert sample_flops(20, 1) == sample_flops(20, 1) != sample_flops(20, 2)


@pytest.mark.parametrize("count", [0, MAX_SAMPLE + 1])
def test_a_sample_past_the_limits_is_refused(count):
    with pytest.raises(InputError, match="from 1 to 920"):
        sample_flops(count)
