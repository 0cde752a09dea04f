"""How a rule of thumb is read: by the generator, and by the verifier's own code."""

from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from feltcheck.kinds.rule_of_thumb import reading, taken
from feltcheck.poker import flops as checked_flops
from feltcheck.poker.spot_game import read_game
from feltwork.cards.deck import COMBO_NAMES, cards_text
from feltwork.formats.errors import InputError
from feltwork.formats.records import load
from feltwork.sheets.kinds.rule_of_thumb.conditions import Term
from feltwork.sheets.kinds.rule_of_thumb.rule import parts_taken, read_rule
from feltwork.sheets.parts.flop_hands import MADE, OTHERS, flop_hands
from feltwork.solver.flops import parse_flops, sample_flops
from feltwork.tree.spot import Spot

SIDE = {"bet": ["33%", "75%", "a"], "raise": ["3x", "a"]}
SPOT = {
    "board": "Ks7h2d",
    "pot": 20,
    "stack": 80,
    "ranges": {"oop": "22+", "ip": "22+"},
    "sizes": {"flop": {"oop": SIDE, "ip": SIDE}},
}
TREE, CHECKED_TREE = load(Spot, SPOT).tree(), read_game(SPOT, (3,)).start


def told(text, line=""):
    """Each clause in words, once both readers agree on them."""
    ours = [
        (c.flops and str(c.flops), str(c.hands), c.share, c.token)
        for c in read_rule(text, TREE.follow(line))
    ]
    theirs = [
        (reading.flops_told(c.flops), reading.hands_told(c), c.share, c.token)
        for c in reading.read_rule(text, CHECKED_TREE.follow(line).node)
    ]
    assert ours == theirs
    return " | ".join(
        f"{flops}: " * bool(flops) + f"{hands} = {token}" + f" {share}" * (share < 1)
        for flops, hands, share, token in ours
    )


@pytest.mark.parametrize(
    "text",
    [
        "bet a third of the pot with everything",
        "Always c-bet 1/3 pot.",
        "Range bet small",
        "C-bet ⅓ pot 100% of the time on every flop",
        "cbet my whole range for 33 percent",
        "Bet 6.6bb with any two cards!",
        "I bet one-third pot on the flop",
    ],
)
def test_the_ways_to_say_a_range_bet(text):
    assert told(text) == "any hand = b6.6"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (
            "bet 75% with top pair or better and every flush draw, check the rest",
            "top pair or better, or a flush draw = b15 | any hand = x",
        ),
        (
            "With top pair, top kicker+, bet three quarters of the pot; otherwise check",
            "top pair with the top kicker or better = b15 | any hand = x",
        ),
        (
            "On paired boards, bet everything small. On other boards check.",
            "paired: any hand = b6.6 | not paired: any hand = x",
        ),
        (
            "On ace-high or king-high flops bet small with everything, otherwise check",
            "A-high or K-high: any hand = b6.6 | any hand = x",
        ),
        (
            "On low, connected boards bet big with sets; check the rest. Bet small otherwise",
            "low connected: a set = b15 | low connected: any hand = x | any hand = b6.6",
        ),
        ("bet small except on monotone boards", "not monotone: any hand = b6.6"),
        (
            "Bet small. If the flop is monotone, check",
            "monotone: any hand = x | any hand = b6.6",
        ),
        (
            "bet small with all hands except underpairs and ace high without a backdoor flush draw",
            "any hand; except an underpair, or ace high and not a backdoor flush draw = b6.6",
        ),
        (
            "bet small with any pair but check pocket pairs below top pair",
            "a pocket pair and worse than top pair = x | one pair or better = b6.6",
        ),
        (
            "bet small with pairs and big with sets, flush draws and OESDs",
            "one pair = b6.6 | a set, or a flush draw, or an open-ender = b15",
        ),
        (
            "bet big with half my flush draws, jam sets, check back everything else",
            "a flush draw = b15 1/2 | a set = a | any hand = x",
        ),
        (
            "bet at 33% with JJ+, AT, A5s-A2s and AhKh 40% of the time",
            "JJ+, or AT, or A5s-A2s, or AhKh = b6.6 2/5",
        ),
        ("Top pair+: bet big. Never bet air", "top pair or better = b15 | air = x"),
        ("bet small with draws without a pair", "a draw and not one pair or better = b6.6"),
        (
            "bet big with top pair+ and half my flush draws",
            "top pair or better = b15 | a flush draw = b15 1/2",
        ),
        (
            "check on low flops, bet\u00a0small on the rest",
            "low: any hand = x | not low: any hand = b6.6",
        ),
        ("check ace high and no draw", "ace high and not a draw = x"),
    ],
)
def test_what_a_coach_types(text, meaning):
    assert told(text) == meaning


PAIRS_AND_DRAWS = "top pair or better, or a flush draw = b6.6 | any hand = x"
NEITHER = "not one pair or better and not a draw = x"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("bet small with top pair+, or with a flush draw, check the rest", PAIRS_AND_DRAWS),
        ("bet small top pair+, and with flush draws, otherwise check", PAIRS_AND_DRAWS),
        ("bet small top pair+, and with flush draws, check the rest", PAIRS_AND_DRAWS),
        (
            "bet small top pair+, on rainbow flops, and check the rest",
            "rainbow: top pair or better = b6.6 | any hand = x",
        ),
        (
            "With sets, bet big, with draws, bet small, with air, check",
            "a set = b15 | a draw = b6.6 | air = x",
        ),
        ("bet small, but on monotone flops, check", "monotone: any hand = x | any hand = b6.6"),
        ("bet small with draws, with no draw check", "a draw = b6.6 | not a draw = x"),
        (
            "bet small top pair+ and half of my draws",
            "top pair or better = b6.6 | a draw = b6.6 1/2",
        ),
        ("bet big with half the flush draws", "a flush draw = b15 1/2"),
        ("bet big sets and draws half the time", "a set, or a draw = b15 1/2"),
        ("half the time, bet big with sets, draws", "a set, or a draw = b15 1/2"),
        ("check without a pair or a draw", NEITHER),
        ("check with no pair or draw", NEITHER),
        ("check no pair or worse", "no pair or worse = x"),
        ("check high cards or draws", "no pair, or a draw = x"),
        (
            "check ace high without a flush draw or a gutshot",
            "ace high and not a flush draw and not a gutshot = x",
        ),
        ("bet small flush or straight draws", "a draw = b6.6"),
        ("bet small straight and flush draws", "a draw = b6.6"),
        ("bet small flushes and straight draws", "a flush, or a straight draw = b6.6"),
        (
            "bet small everything on rainbow flops; check with air",
            "rainbow: any hand = b6.6 | not rainbow: air = x",
        ),
        (
            "bet small except on low flops; jam sets",
            "not low: any hand = b6.6 | low: a set = a",
        ),
    ],
)
def test_how_far_a_word_reaches(text, meaning):
    assert told(text) == meaning


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("jam sets, on low flops, check the rest", 'the "jam" before it or the "check" after'),
        ("check draws and the rest", "the hands that it names or about every hand"),
        ("Sets: jam, draws: check", 'could narrow "Sets" or be other hands'),
        ("jam top pair+, and flush draws 50% of the time", "or only of the nearest"),
        ("jam half my draws and sets", "or only of the nearest"),
        ("jam draws half the time and sets", "or only of the nearest"),
        ("jam sets always and draws half the time", "or only of the nearest"),
        ("jam everything except sets and half my draws", "or more exceptions"),
        ("bet 1/3 my whole range", "a size or a frequency"),
        ("check without a pair and a draw", 'could deny "draw" too, or leave it'),
        ("check with no pair or a draw", 'could deny "draw" too, or leave it'),
        ("jam pairs without a draw or sets", 'could deny "sets" too, or leave it'),
        ("check no pair, no draw", "both at once or either"),
        ("jam a draw and no pair", "both at once or either"),
        ("jam top pair with a flush draw or a gutshot", "or count alone"),
        ("jam straight and nut flush draws", "made or a draw"),
        ("jam backdoor flush or straight draws", "could be backdoor too"),
        ("jam pairs except bottom pair, and all draws", "one more exception or more hands"),
        ("jam on paired flops or with top pair", "both the hands and the flops, or either"),
        ("jam sets, and draws on rainbow flops", "or only for the nearest"),
        ("jam sets and half my draws on low flops", "or for one alone"),
        ("jam everything on rainbow flops but check air", "or for one alone"),
        ("jam on K-high and Q-high rainbow boards", '"rainbow" could hold for K-high flops too'),
        ("jam sets, check the rest on low flops", "every hand on those flops, or only those"),
    ],
)
def test_what_can_be_read_in_two_ways_is_refused_with_both(text, readings):
    with pytest.raises(InputError) as caught:
        read_rule(text, TREE)
    assert readings in str(caught.value)


def test_a_rule_against_a_bet():
    text = "check-raise sets and combo draws to 3x, call at least second pair, otherwise fold"
    assert told(text, "b33%") == (
        "a set, or a combo draw = r19.8 | second pair or better = c | any hand = f"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bet top pair", "needs a size; the choices are check, bet 33%, bet 75%, jam"),
        ("bet half pot", "add it to spot.sizes.flop"),
        ("bet 33 with everything", 'for a size, write "33%"'),
        ("bet 50 with everything", '"50" needs a unit'),
        ("bet small on dry boards", '"dry" is a matter of opinion; say rainbow'),
        ("bet small with strong hands", '"strong" is a matter of opinion; name the hands'),
        ("bet small with top piar", 'did you mean "top pair"?'),
        ("bet small with flush draws or better", "only made hands are better or worse"),
        ("bet small with sets overpairs", 'join hands by "and" for either'),
        ("bet small with sets check the rest", "put a semicolon between"),
        ("mostly bet small", '"mostly" needs a number'),
        ("bet small on the turn", "a rule covers one decision of the flop"),
        ("bet small on ace-high king-high flops", "no flop is A-high and K-high at once"),
        ("bet small 120% of the time", "at most 100%"),
        ("bet 0% with sets", "must be more than 0"),
        ("check half pot", "a check has no size"),
        ("call everything", "cannot call at this decision"),
        ("bet a th\u0131rd", "is not understood"),
        ("top pair", "has no action"),
        ("bet small except", 'must name some hands after "except"'),
        ("...", "must have 1 to 40 clauses"),
        ("<b>bet</b>", '"<" is not understood; a rule reads like'),
    ],
)
def test_a_refusal_says_what_to_write(text, message):
    with pytest.raises(InputError) as caught:
        read_rule(text, TREE)
    assert message in str(caught.value)


HANDS = (
    "sets|two pair|top pair|top pair good kicker|TPTK|middle pair|any pair|pairs|overpairs|air"
    "|flush draws|gutshots|open-ended straight draws|overcards|a BDFD|no pair|99-22|AQs+|ace high"
    "|pocket pairs|third pair|the nut flush draw|a straight flush|three of a kind"
)
ANY_WORD = (
    f"{HANDS}|bet|bet small|bet 75%|check|jam|with|with|and|or|,|,|;|.|but|except|without|no|+"
    "|or better|below|everything|the rest|otherwise|half the time|half my|on paired flops|big"
    "|on other boards|on low or monotone flops|a|of the pot|two thirds|range|all"
    "|flush|straight|draws|pair"
).split("|")


@st.composite
def sentences(draw):
    def some(choices):
        return draw(st.sampled_from(choices.split("|")))

    def clause():
        hands = some(HANDS) + some("|| or better| with a draw| without a pair")
        hands = some(f"everything|{hands}|{hands} and {some(HANDS)}|{hands} except {some(HANDS)}")
        verb, flops = some("bet small|bet 3/4 pot|check|shove"), some("||on two-tone boards ")
        often = some("|| half the time")
        return some(f"{flops}{verb} {hands}{often}|{flops}with {hands}, {verb}{often}")

    words = clause()
    for _ in range(draw(st.integers(0, 3))):
        words += some(", |; |. | and | but |, otherwise ") + clause()
    return words


@given(sentences() | st.lists(st.sampled_from(ANY_WORD), min_size=1, max_size=6).map(" ".join))
def test_whatever_is_accepted_is_read_alike_by_the_verifier(text):
    try:
        told(text)
    except InputError:
        assume(False)


def members(name, flop, compared=""):
    (flop,) = parse_flops(flop)
    return {COMBO_NAMES[h.combo] for h in flop_hands(flop.cards) if h in Term(name, compared)}


def test_the_classes_hold_the_combos_that_counting_gives():
    assert len(members("a set", "Ks7h2d")) == 3 * 3
    assert len(members("two pair", "Ks7h2d")) == 3 * 9
    assert len(members("top pair", "Ks7h2d")) == 3 * 40
    assert len(members("top pair with a good kicker", "Ks7h2d")) == 3 * 16
    assert len(members("a flush draw", "Ks7s2d")) == 11 * 10 // 2
    assert len(members("a flush draw", "Ks7s2s")) == 10 * 39
    assert len(members("an open-ender", "9s8h2d")) == 3 * 16
    at_least_second = members("second pair", "Ks7h2d", "or better")
    assert {"9s9h", "As7s", "2s2h"} <= at_least_second
    assert not {"6s6h", "As2s"} & at_least_second


@pytest.mark.parametrize(
    "flop", ["Ks7h2d", "AsKsQs", "9s8s7h", "KsKh7s", "Ks7h7d", "5s5h5d", "As4s2h"]
)
def test_the_verifier_puts_every_combo_in_the_same_classes(flop):
    (parsed,) = parse_flops(flop)
    hands = [COMBO_NAMES[hand.combo] for hand in flop_hands(parsed.cards)]
    for name in (*MADE, *OTHERS):
        clause = reading.Clause(None, [[(False, name, "")]], [], Fraction(1), "x")
        assert members(name, flop) == {hand for hand in hands if clause.takes(hand, flop)}, name


def test_a_clause_takes_its_share_or_what_is_left():
    text = "bet big with sets 70% of the time, bet small with any pair half the time"
    (flop,) = parse_flops("Ks7h2d")
    parts = parts_taken(read_rule(text, TREE), flop)
    assert [part[COMBO_NAMES.index("7s7d")] for part in parts] == pytest.approx([0.7, 0.3, 0])
    assert [part[COMBO_NAMES.index("AsKh")] for part in parts] == pytest.approx([0, 0.5, 0.5])
    theirs = taken(reading.read_rule(text, CHECKED_TREE.node), ["7s7d", "AsKh"], "Ks7h2d")
    assert theirs == [[0.7, 0], [0.3, 0.5]]


@pytest.mark.parametrize(("count", "seed"), [(1, 0), (12, 5), (200, -3)])
def test_the_verifier_draws_the_same_sample(count, seed):
    flops = sample_flops(count, seed)
    assert checked_flops.sample(count, seed) == [cards_text(flop.cards) for flop in flops]
    assert [checked_flops.traits(cards_text(f.cards)) for f in flops] == [f.traits for f in flops]
