"""Range notation. The counts in known_ranges.json are arithmetic, as eval7 and pokerkit agree."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import parse_range as pokerkit_range

from feltcheck.poker.ranges import read_range
from feltwork.cards.deck import CLASS_NAMES, COMBO_NAMES, combo_index, parse_cards
from feltwork.cards.ranges import CLASS_COMBOS, Range, dialect_notes, parse_range, range_text
from feltwork.formats.errors import InputError

KNOWN = json.loads(Path(__file__).with_name("known_ranges.json").read_text())


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["text"][:20])
def test_known_notations(cli, case):
    run = cli("range", case["text"], "--json")
    if case.get("refuse"):
        assert (run.code, run.out) == (2, "")
        assert case["text"][:3] in run.err
    else:
        assert (run.json["combos"], run.json["weight"]) == (case["combos"], case["weight"])


@pytest.mark.parametrize("text", ["T7", "A9s+", "K9o+", "88+", "99-55", "JTs-76s", "J8o-74o"])
def test_the_same_combos_as_pokerkit(text):
    theirs = {combo_index(*parse_cards("".join(map(repr, hand)))) for hand in pokerkit_range(text)}
    assert set(parse_range(text).combos) == theirs


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("55-99, A3s – A5s", "99-55,A5s,A4s,A3s"),
        ("{ TT+ , KA }", "TT+,AK"),
        ("A♥️K♦, A10s; 1010", "AhKd,ATs,TT"),
        ("AhQh+ Kd9c-Kd8c", "AhQh,AhKh,Kd9c,Kd8c"),
        ("Axs AxKy", "A2s+,AKo"),
        ("AKs : 50% QQ:.5 JJ:5e-1 TT:1/2", "[50.0]AKs,QQ-TT[/50]"),
        ("50% (AA:0.5)", "AA:0.25"),
        ("\ufeffAA\r\n0.5;-12.0\r\n22\r\n1;3\r\n32s\r\n0.25\r\n", "AA:0.5,22,32s:0.25"),
        ("AA\n22;33\n44", "AA,22,33,44"),
        ("any,72o:0,22:0", "100%,22:0, 72o:0"),
        ("AA:0,22", "22"),
    ],
)
def test_other_spellings(text, plain):
    assert parse_range(text) == parse_range(plain)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("AAs", "cannot be suited"),
        ("A1s", "no such rank"),
        ("AKx", "no such suffix"),
        ("AhKz", "no such suit"),
        ("AhAh", "Ah twice"),
        ("A", "two cards"),
        ("AsKsQdJd", "Omaha"),
        ("AKs-QTs", "neither"),
        ("AKs-AQo", "same suits"),
        ("AA-AKs", "pair"),
        ("AA-", "two ends"),
        ("AKs:50", "did you mean 0.5"),
        ("AKs:-0.1", "negative"),
        ("AKs:", "missing"),
        ("AKs:nan", "not a number"),
        ("AKs:1/0", "not a number"),
        ("AKs:0,25", "ambiguous"),
        ("AKs:1e-999", "40 decimal"),
        ("AKs@101", "at most 100"),
        ("[50]AKs", "not closed"),
        ("[50]AKs[/40]", "does not match"),
        ("[50]AA,[40]KK[/40][/50]", "opens before"),
        ("AA)", "closes nothing"),
        ("15%", "list the hands"),
        pytest.param("AA," * 40_000, "100,000 characters", id="long"),
    ],
)
def test_refusals_give_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_range(text)


@given(st.lists(st.sampled_from([*"AK29sohx+-:@%,;()[]/.0 5\neİ²", "AKs", "[50]", "[/50]"])))
def test_any_text_is_read_or_refused(pieces):
    try:
        hands = parse_range("".join(pieces))
    except InputError:
        return
    assert all(0 <= weight <= 1 for weight in hands.weights)


WEIGHTS = st.sampled_from([0, 1, Fraction(1, 2), Fraction(1, 3), Fraction(1, 10**20)]).map(Fraction)


@given(
    WEIGHTS,
    st.dictionaries(st.sampled_from(CLASS_NAMES), WEIGHTS),
    st.dictionaries(st.integers(0, 1325), WEIGHTS),
)
def test_written_text_reads_back(rest, classes, singles):
    chosen = {combo: w for name, w in classes.items() for combo in CLASS_COMBOS[name]} | singles
    hands = Range(tuple(chosen.get(combo, rest) for combo in range(1326)))
    assert parse_range(range_text(hands)) == hands


def test_card_removal_and_whole_weights():
    hands = parse_range("AA:0.5,KsQs:0.75").without(parse_cards("AhAd"))
    whole = dict(zip(COMBO_NAMES, hands.whole_weights(), strict=True))
    assert {name: weight for name, weight in whole.items() if weight} == {"AsAc": 2, "KsQs": 3}


def test_notes_only_where_dialects_differ():
    assert dialect_notes("AKs+,A9s+,22+,AK,AKs") == []
    assert "later" in dialect_notes("AA,AA:0.5")[0]
    assert "AKo-T9o" in dialect_notes("T9o+")[0]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("100: KK, AQs, 60: AJs, 30: ATs", "KK,AQs,AJs:0.6,ATs:0.3"),
        ("KK\n55: 99-77, 76s\n12.5:22", "KK,99-77:0.55,76s:0.55,22:0.125"),
        ("75: 22+, 25 : AhKh,50%:T9s", "22+:0.75,AhKh:0.25,T9s:0.5"),
        ("0.25(JJ, AQs)", "JJ:0.25,AQs:0.25"),
        ("#UTG#, AA, .5 (KK), 1(22), 40%(ATs+)", "AA,KK:0.5,22,ATs+:0.4"),
        ("99:25%, 88:25/50, 77:25e-2, 66:1", "99:0.25,88:0.5,77:0.25,66"),
    ],
)
def test_power_equilab_and_eval7_are_read_by_the_verifier_too(text, plain):
    hands = parse_range(text)
    assert hands == parse_range(plain)
    assert read_range(text) == {COMBO_NAMES[combo]: hands.weights[combo] for combo in hands.combos}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("99:55", "at most 1"),
        ("0.5: AKs", "ambiguous"),
        ("100: KK, 37,5: AJs", "ambiguous"),
        ("150: AA", "at most 100"),
        ("25(JJ)", "did you mean 25%"),
    ],
)
def test_a_weight_that_could_be_read_two_ways_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_range(text)
