from collections import Counter
from itertools import combinations

import pytest

from feltwork.formats.errors import InputError
from feltwork.solver.flops import MAX_SAMPLE, Flop, all_flops, parse_flops, sample_flops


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
        return flop.texture

    def high_card(flop):
        return flop.ranks[0]

    for seed in range(5):
        sample = sample_flops(count, seed)
        assert len({flop.cards for flop in sample}) == count
        found = deals_by(sample, texture)
        for name, deals in deals_by(all_flops(), texture).items():
            assert abs(found[name] - deals) < 22100 / count
        found = deals_by(sample, high_card)
        for rank, deals in deals_by(all_flops(), high_card).items():
            assert abs(found[rank] - deals) < (2 + count / 100) * 22100 / count


def test_over_many_seeds_a_sample_is_unbiased():
    def ace_high(seed):
        return sum(flop.ranks[0] == 12 for flop in sample_flops(20, seed)) / 20

    exact = 1 - (48 * 47 * 46) / (52 * 51 * 50)
    assert sum(map(ace_high, range(40))) / 40 == pytest.approx(exact, abs=0.02)
    assert sample_flops(20, 1) == sample_flops(20, 1) != sample_flops(20, 2)


@pytest.mark.parametrize("count", [0, MAX_SAMPLE + 1])
def test_a_sample_past_the_limits_is_refused(count):
    with pytest.raises(InputError, match="from 1 to 300"):
        sample_flops(count)


def test_a_list_is_read_as_people_write_it():
    flops = parse_flops('2d ks 7h\n"10h9h8h:0.5";A♠A♥2♣,\n')
    assert flops == (Flop((47, 22, 1), 1), Flop((34, 30, 26), 0.5), Flop((51, 50, 0), 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no flop"),
        ("Ks7h", "not a flop of three cards"),
        ("Ks7h7h", "holds 7h twice"),
        ("Ks7h2d,2d7hKs", "lists Ks7h2d twice"),
        ("Ks7h2d:0", "Ks7h2d: its weight must be more than 0"),
    ],
)
def test_a_bad_list_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_flops(text)
