"""The default tree, sentence by sentence, and each setting that changes it."""

from dataclasses import replace
from fractions import Fraction

import pytest

from feltwork.formats.errors import InputError
from feltwork.formats.records import json_text
from feltwork.tree.builder import walk
from feltwork.tree.explore import describe
from feltwork.tree.spec import load_spec

CO_BTN = "f f r2.5 r7.5"  # the CO opens and the button 3-bets
RAISED = "f f f r2.5 f c /"  # the button against the big blind, in a pot of 5.5
ANY_CALLS = {"cold_calls": {"limit": None}, "max_flop_players": None}


def at(line, **spec):
    return describe(load_spec(spec).tree().follow(line))


def offered(line, **spec):
    return " ".join(at(line, **spec).actions)


@pytest.mark.parametrize(
    "line",
    [
        "f f f f r3.5 r10.5",
        "f f f r2.5 f r10 r25 r55 a",
        "f f r2.5 r7.5 r18.75",
        "r2.5 c f r10",
        "f f r2.5 c r11.25",
        "f f f r2.5 c r10",
    ],
)
def test_each_raise_of_a_worked_line_is_the_only_one_offered(line):
    tokens = line.split()
    for place, token in enumerate(tokens):
        if token[0] in "ra":
            assert [t for t in at(" ".join(tokens[:place])).actions if t[0] in "ra"] == [token]


@pytest.mark.parametrize(
    ("line", "actor", "position"),
    [
        ("f f f f r3.5", "BB", "IP"),  # a 3-bet over the small blind's open
        (f"{CO_BTN} f f", "CO", "OOP"),  # the opener against a 3-bet in position
        ("f f f r2.5 r10", "BB", "IP"),  # a cold 4-bet over the small blind's 3-bet
    ],
)
def test_position_is_against_the_last_raiser(line, actor, position):
    assert (at(line).actor, at(line).position) == (actor, position)


def test_in_an_open_the_blinds_are_out_of_position():
    assert [at("f " * folds).position for folds in range(5)] == ["IP"] * 4 + ["OOP"]
    assert at("f f f f c").position == "OOP"
    assert (offered(""), offered("f f f f")) == ("f r2.5", "f c r3.5")


def test_heads_up_the_button_opens_in_position():
    assert offered("", table={"players": 2}) == "f c r2.5"
    assert offered("r2.5", table={"players": 2}) == "f c r10"
    assert at("r2.5 c /", table={"players": 2}).actor == "BB"


@pytest.mark.parametrize(
    ("rule", "callers"),
    [("anyone", "BTN SB BB"), ("ip", "BTN"), ("oop", "SB BB"), ("vpip", ""), ("nobody", "")],
)
def test_position_picks_who_may_call(rule, callers):
    views = [at("f f r2.5" + " f" * n, preflop={"open": {"call": rule}}) for n in range(3)]
    assert " ".join(view.actor for view in views if "c" in view.actions) == callers
    assert all("c" in view.actions or view.missing["c"] for view in views)


def test_only_vpip_admits_the_opener_and_a_cold_caller_but_no_cold_call():
    rules = ANY_CALLS | {"three_bet": {"call": "vpip"}}
    assert "c" in at(f"{CO_BTN} f f", preflop=rules).actions
    assert "c" in at("f f r2.5 c r11.25 f f", preflop=rules).actions
    assert at(CO_BTN, preflop=rules).missing["c"].startswith("no cold calls at this level")
    assert "c" in at(CO_BTN, preflop={"three_bet": {"call": "anyone"}}).actions


@pytest.mark.parametrize(
    ("level", "cell", "default", "line", "faced"),
    [
        ("three_bet", "ip", "3", "f f r2.5", "2.5"),
        ("three_bet", "oop", "4", "f f r2.5 f", "2.5"),
        ("four_bet", "ip", "2.5", "f f f r2.5 f r10", "10"),
        ("four_bet", "oop", "2.5", f"{CO_BTN} f f", "7.5"),
        ("cold_four_bet", "ip", "2.5", "r2.5 r7.5", "7.5"),
        ("cold_four_bet", "oop", "2.5", CO_BTN, "7.5"),
        ("five_bet", "ip", "2.2", f"{CO_BTN} f f r18.75", "18.75"),
        ("five_bet", "oop", "2.2", "f f f r2.5 f r10 r25", "25"),
        ("six_bet", "ip", "2.2", "f f f r2.5 f r10 r25 r55", "55"),
        ("six_bet", "oop", "2.2", f"{CO_BTN} f f r18.75 r41.25", "41.25"),
        ("squeeze", "ip_vs_ip", "4", "r2.5 c", "2.5"),
        ("squeeze", "oop_vs_ip", "4.5", "f f r2.5 c", "2.5"),
        ("squeeze", "oop_vs_oop", "4", "f f f r2.5 c", "2.5"),
    ],
)
def test_each_cell_sizes_its_own_raise(level, cell, default, line, faced):
    def multiples(**preflop):
        view = at(line, table={"stack": 1000}, preflop=preflop)
        return [Fraction(t[1:]) / Fraction(faced) for t in view.actions if t[0] == "r"]

    assert multiples() == [Fraction(default)]
    assert multiples(**{level: {cell: ["9x", "6x"]}}) == [6, 9]


def test_squeezer_and_caller_are_both_measured_against_the_opener():
    # UTG limps and the CO raises, so UTG is out of position and the button in it.
    preflop = ANY_CALLS | {"limps": ["UTG"]}
    assert at("c f r3.5 f f f", preflop=preflop).why == {"r14": "OOP 3-bet: 4x"}
    assert at("c f r3.5 c f f", preflop=preflop).why == {
        "r15.75": "OOP squeeze over an IP caller: 4.5x"
    }
    # No order of play puts a caller out of position before a squeezer who is in it.
    node = load_spec({}).tree().follow("f f r2.5")
    small_blind_called = replace(node, story=node.story._replace(callers=(4,)))
    assert describe(small_blind_called).why == {"r8.75": "IP squeeze over an OOP caller: 3.5x"}


def test_a_cold_four_bet_has_its_own_call_rule():
    preflop = {"cold_four_bet": {"call": "nobody"}}
    assert at(f"{CO_BTN} r18.75 f", preflop=preflop).missing == {
        "c": "nobody may call the cold 4-bet"
    }
    assert "c" in at(f"{CO_BTN} f f r18.75", preflop=preflop).actions


def test_past_the_raise_cap_only_a_shove_is_left_and_only_at_a_low_spr():
    six_bet = "f f f r2.5 f r10 r25 r55 r121"
    assert offered(six_bet, table={"stack": 1000}) == "f c a"
    deep = at(six_bet, table={"stack": 2000})
    assert deep.actions == ("f", "c")
    assert "raise cap of 6" in deep.missing["r"]
    assert "shove threshold of 5" in deep.missing["r"]


def test_the_raise_cap_can_be_changed():
    assert offered("f f f r2.5 f r10", preflop={"limits": {"raise_cap": 3}}) == "f c a"
    higher = {"table": {"stack": 1000}, "preflop": {"limits": {"raise_cap": 7}}}
    assert offered("f f f r2.5 f r10 r25 r55 r121", **higher) == "f c r266.2"


def test_a_call_is_cold_unless_it_closes_the_action_or_follows_voluntary_chips():
    assert at("f f f r2.5").cold_call
    assert not at("f f f r2.5 f").cold_call
    assert not at(f"{CO_BTN} f f").cold_call
    straddled = {"table": {"straddle": 2}}
    assert at("f f r4 f", **straddled).cold_call
    assert at("f f r4 f f", **straddled).actor == "UTG"
    assert not at("f f r4 f f", **straddled).cold_call


@pytest.mark.parametrize(("switch", "callers"), [("ip", "SB BB"), ("oop", "BTN BB")])
def test_cold_calls_are_switched_by_position_against_the_raiser(switch, callers):
    views = [at("f f r2.5" + " f" * n, preflop={"cold_calls": {switch: False}}) for n in range(3)]
    assert " ".join(view.actor for view in views if "c" in view.actions) == callers


def test_cold_calls_and_flop_players_are_limited():
    assert "limit on cold calls" in at("r2.5 c").missing["c"]
    assert "c" in at("r2.5 c f f f").actions
    more = {"cold_calls": {"limit": 2}}
    assert at("r2.5 c c f f", preflop=more).missing == {"c": "at most 3 players see a flop"}
    flops = [
        node for node in walk(load_spec({"table": {"players": 4}}).tree(), True) if node.is_deal
    ]
    assert {len(node.state.live) for node in flops} == {2, 3}


def test_a_call_of_an_all_in_is_never_gated():
    preflop = {"open": {"ip": ["a"], "call": "nobody"}, "cold_calls": {"ip": False, "limit": 0}}
    assert offered("a c c c c", preflop=preflop) == "f c"
    short_jam = {"stacks": [10, 100, 100, 100, 100, 100]}
    assert offered("a c", table=short_jam, preflop=preflop) == "f c r40"
    short_caller = {"stacks": [100, 2, 100, 100, 100, 100]}
    assert offered("r2.5", table=short_caller, preflop={"open": {"call": "nobody"}}) == "f c"


def percentages(line, **spec):
    node = load_spec(spec).tree().follow(line)
    pot, top = node.state.pot + node.state.to_call, node.state.top_bet
    return [100 * (action.to - top) / pot for action in node.actions if action.is_wager]


@pytest.mark.parametrize("preflop", ["f f f f c x", "f f f r2.5 f c", "f f f r2.5 f r10 c"])
@pytest.mark.parametrize(("streets", "bets"), [(0, [33, 75]), (1, [75, 125]), (2, [75, 125])])
def test_postflop_defaults_in_every_type_of_pot(preflop, streets, bets):
    start, deep = f"{preflop} /" + " x x /" * streets, {"table": {"stack": 1000}}
    if preflop.endswith("x") and not streets:
        bets = [50, 75]  # a third of a limped pot is less than the smallest bet
    if streets or not preflop.endswith("r2.5 f c"):
        assert percentages(start, **deep) == bets
    assert percentages(f"{start} x", **deep) == bets
    assert percentages(f"{start} x b75%", **deep) == [55]


def test_there_is_no_donk_bet_unless_it_is_given_a_size():
    for line in (RAISED, f"{RAISED} x b75% c /", f"{RAISED} x b75% c / x b75% c /"):
        view = at(line)
        assert view.actions == ("x",)
        assert view.missing == {"b": f"no {view.street} donk bet size is set"}
    donks = {"single_raised": {"flop": {"oop": {"donk": ["20%"]}}}}
    assert offered(RAISED, postflop=donks) == "x b1.1"
    assert percentages(f"{RAISED} x b33% r55% c /") == [75, 125]


def test_the_two_sets_of_postflop_sizes_are_independent():
    postflop = {"three_bet": {"flop": {"ip": {"bet": ["10%"]}}}}
    assert percentages(f"{RAISED} x", postflop=postflop) == [33, 75]
    assert percentages("f f f r2.5 f r10 c / x", postflop=postflop) == [10]
    assert percentages("f f f r2.5 f r10 r25 c / x", postflop=postflop) == [10]


def test_in_a_multiway_pot_only_the_last_to_act_is_in_position():
    lines = [f"f f f r2.5 c c / {checks}" for checks in ("", "x", "x x")]
    assert [(at(line).actor, at(line).position) for line in lines] == [
        ("SB", "OOP"),
        ("BB", "OOP"),
        ("BTN", "IP"),
    ]


def test_a_raise_is_a_share_of_the_pot_after_calling():
    spec = {
        "table": {"players": 2, "street": "flop", "pot": 100, "stack": 1000},
        "postflop": {"single_raised": {"flop": {"oop": {"bet": ["50%", "e", "a", "9bb"]}}}},
    }
    assert offered("b50", **spec) == "f c r160"
    # 100 × (1 + 2 × 0.8795)³ = 2,100: both stacks and the pot.
    assert offered("", **spec) == "x b9 b50 b87.95 a"


def test_sizes_are_lifted_merged_and_turned_into_all_ins():
    opens = {"open": {"ip": ["1.5bb", "2.8bb", "3bb", "67bb", "68bb"]}}
    view = at("", preflop=opens)
    assert view.actions == ("f", "r2", "r3", "r67", "a")
    assert "within 10%" in view.missing["r2.8"]
    off = {"limits": {"merge_percent": None, "all_in_percent": None}}
    assert offered("", preflop=opens | off) == "f r2 r2.8 r3 r67 r68"


def test_the_stack_that_counts_is_the_effective_one():
    table = {"stacks": [100, 12]}
    assert offered("c r3.5", table=table) == "f c a"
    assert offered("c r3.5 r20", table=table) == "f c"


@pytest.mark.parametrize(
    ("table", "pot", "big_blind_behind"),
    [({"ante": 0.1}, "2.1", "98.9"), ({"bb_ante": 1}, "2.5", "98"), ({"pot": 1}, "2.5", "99")],
)
def test_antes(table, pot, big_blind_behind):
    view = at("", table=table)
    assert (view.pot, view.to_call) == (Fraction(pot), 1)
    assert view.stacks["BB"] == Fraction(big_blind_behind)


def test_a_short_stacked_tournament_tree():
    three_bet = {"ip": ["2.5x", "a"], "oop": ["3.3x", "a"], "seats": {"BB": ["3.3x", "a"]}}
    spec = {
        "table": {"players": 8, "stack": 25, "pot": 1},
        "preflop": {
            "open": {"ip": ["2bb", "a"], "seats": {"SB": ["3bb", "a"]}},
            "three_bet": three_bet,
            "squeeze": {"ip_vs_ip": ["2.5x"], "per_caller": 1},
            "four_bet": {"oop": ["2.3x"]},
            "max_entering": 3,
            "limits": {"all_in_percent": 40},
        },
    }
    assert offered("", **spec) == "f r2 a"
    assert offered("f f f f f f", **spec) == "f c r3 a"
    assert offered("f f f f f f r3", **spec) == "f c r9.9 a"
    assert offered("r2 c", **spec) == "f r7"
    assert offered("r2 r5 f f f f f f", **spec) == "f c a"  # 11.5 is over 40% of 25
    full = at("a c c", **spec)
    assert (full.actions, set(full.missing.values())) == (("f",), {"at most 3 players enter a pot"})


def test_jam_or_fold_with_unequal_stacks():
    spec = {"table": {"stacks": [5, 20, 12]}, "preflop": {"jam_or_fold": True}}
    decisions = {n.line: describe(n).actions for n in walk(load_spec(spec).tree()) if n.actions}
    assert decisions == {
        "": ("f", "a"),
        "f": ("f", "a"),
        "f a": ("f", "c"),
        "a": ("f", "a"),
        "a f": ("f", "c"),
        "a a": ("f", "c"),
    }


def test_overrides_add_edit_and_remove_at_one_node_only():
    overrides = [
        {"line": "f f f r2.5 f r5x", "remove": ["c"]},
        {"line": "f f f r2.5bb f", "add": ["r5x", "a"], "remove": ["r10"]},
        {"line": f"{RAISED}", "add": ["b20%"]},
    ]
    assert offered("f f f r2.5 f", overrides=overrides) == "f c r12.5 a"
    assert at("f f f r2.5 f r12.5", overrides=overrides).missing == {"c": "removed by an override"}
    assert offered("f f f r2.5 f c Ks7h2d", overrides=overrides) == "x b1.1"
    assert offered("f f r2.5 f f", overrides=overrides) == "f c r10"


@pytest.mark.parametrize(
    ("override", "reason"),
    [
        ({"line": "r3", "add": ["a"]}, "r3 is not in the tree"),
        ({"line": "", "add": ["r1.5"]}, "at least 2"),
        ({"line": "", "remove": ["c"]}, "no c to remove"),
        ({"line": "", "remove": ["f", "r2.5"]}, "no action"),
        ({"line": "f f f f f", "add": ["x"]}, "nobody is to act"),
    ],
)
def test_an_override_that_does_not_fit_is_reported_and_changes_nothing(override, reason):
    spec = load_spec({"overrides": [override]})
    (why,) = spec.unused_overrides.values()
    assert reason in why
    assert describe(spec.tree()) == at("")


def test_equal_specs_give_equal_bytes():
    one = {"preflop": {"limps": ["sb", "BU"], "open": {"ip": ["3bb", "2.50 BB", "3bb"]}}}
    other = {"format": 1, "preflop": {"open": {"ip": ["2.5bb", "3bb"]}, "limps": ["BTN", "SB"]}}
    assert json_text(load_spec(one)) == json_text(load_spec(other | {"table": {"stack": "100.0"}}))
    assert json_text(load_spec(one)) != json_text(load_spec({}))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"format": 2}, "format: 2 is newer"),
        ([], "must be an object"),
        ({"table": {"players": 11}}, "table.players: a table has 2 to 10 seats"),
        ({"table": {"players": 3, "stacks": [9, 9]}}, "table.stacks: lists 2 for 3"),
        ({"table": {"straddle": 1.5}}, "table.straddle: is at least 2"),
        ({"table": {"street": "turn"}}, "table.pot: a tree that starts on the turn"),
        ({"preflop": {"opne": {}}}, 'preflop.opne: is an unknown key; did you mean "open"'),
        ({"preflop": {"open": {"ip": ["big"]}}}, r"preflop.open.ip\[0\]: .* is not a size"),
        ({"preflop": {"limps": ["MP"]}}, "is not a seat"),
        ({"postflop": {"three_bet": {"turn": {"ip": {"bet": ["3x"]}}}}}, "turn.ip.bet: 3x multi"),
    ],
)
def test_a_bad_spec_is_refused_by_field(spec, message):
    with pytest.raises(InputError, match=message):
        load_spec(spec)
