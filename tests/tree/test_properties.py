"""What holds for every spec. The counts and exports are checked against a plain walk."""

import struct
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from feltwork.formats.errors import InputError
from feltwork.formats.records import json_text
from feltwork.formats.text import parse_json
from feltwork.table.setup import Table
from feltwork.table.state import FOLD, Street
from feltwork.tree.builder import walk
from feltwork.tree.estimate import sampled_size
from feltwork.tree.monker_export import MonkerExport
from feltwork.tree.monker_import import import_tree
from feltwork.tree.outline import Outline
from feltwork.tree.spec import Seating, load_spec

BETS = ["25%", "33.3%", "50%", "100%", "110%", "a"]
RAISES = ["10%", "50%", "100%", "2x", "3x", "a"]


def some(*choices):
    return st.sampled_from(choices)


def cell(choices):
    return st.lists(st.sampled_from(choices), min_size=0, max_size=2)


def optional(**members):
    return st.fixed_dictionaries({}, optional=members)


LIMITS = optional(
    raise_cap=some(None, 1, 2, 3),
    shove_spr=some(None, 1, 3),
    add_all_in_spr=some(None, 1, 2),
    all_in_percent=some(None, 40, 50),
    merge_percent=some(None, 10, 50),
)
PREFLOP_SIZES = cell([*RAISES, "2bb", "4.1bb"])
LEVEL = optional(
    ip=PREFLOP_SIZES,
    oop=PREFLOP_SIZES,
    call=some("anyone", "ip", "oop", "vpip", "nobody"),
    seats=optional(CO=PREFLOP_SIZES, BB=PREFLOP_SIZES),
)
PREFLOP = optional(
    open=LEVEL,
    three_bet=LEVEL,
    cold_four_bet=LEVEL,
    squeeze=optional(oop_vs_ip=PREFLOP_SIZES, per_caller=some(0, 1)),
    limps=st.lists(some("CO", "BTN", "SB"), max_size=2),
    cold_calls=optional(ip=st.booleans(), oop=st.booleans(), limit=some(None, 0, 2)),
    max_flop_players=some(None, 2),
    max_entering=some(None, 2, 3),
    jam_or_fold=some(False, False, False, True),
    limits=LIMITS,
)


@st.composite
def specs(draw):
    players = draw(some(2, 3, 3, 4, 5))
    depths = some(0.75, 1, 3, 4.5, 6, 8, 10, 12, 16, 24)
    table = {"players": players, "stack": draw(some(4, 6, 9, 12, 18))}
    if draw(st.booleans()):
        table["stacks"] = draw(st.lists(depths, min_size=players, max_size=players))
    if draw(some(False, False, True)):
        table |= {"street": draw(some("flop", "turn", "river")), "pot": draw(some(2, 4, 8))}
    else:
        table |= draw(optional(ante=some(0.125), bb_ante=some(1), pot=some(1)))
        table["straddle"] = draw(some(0, 0, 2)) * (players > 2)
    fixed = draw(some([], [], ["e", "2e50", "2bb"]))
    side = {"bet": cell(BETS + fixed), "raise": cell(RAISES + fixed)}
    street = optional(oop=optional(**side, donk=cell(BETS)), ip=optional(**side))
    pot = optional(flop=street, turn=street, river=street)
    postflop = draw(optional(single_raised=pot, three_bet=pot, limits=LIMITS))
    data = {"table": table, "preflop": draw(PREFLOP), "postflop": postflop, "overrides": []}
    for _ in range(draw(some(0, 0, 1, 3))):
        node = load_spec(data).tree()
        for _ in range(draw(st.integers(0, 8))):
            if node.actions:
                node = node.child(draw(st.sampled_from(node.actions[::-1])))
                node = node.next_street() if node.is_deal else node
        add = draw(cell(["c", "a", "b60%", "r60%"]))[:1]
        remove = draw(cell([action.token for action in node.actions] or ["f"]))[:1]
        data["overrides"].append({"line": node.line, "add": add, "remove": remove})
    return load_spec(data)


def small(spec, nodes=1500):
    count, whole = Outline(spec.tree()).count_so_far(effort=600)
    assume(whole and count.nodes <= nodes)
    return count


RIVERS_DIFFER = {
    "table": {"players": 2, "stack": 30},
    "postflop": {"three_bet": {"river": {"ip": {"bet": []}}}},
}


@given(specs())
@example(load_spec(RIVERS_DIFFER))
def test_every_node_is_sound_and_the_count_is_the_enumeration(spec):
    count = small(spec)
    chips = sum(spec.table.all_stacks) + spec.table.pot
    nodes = list(walk(spec.tree()))  # `State.act` refuses any action that is not legal
    for node in nodes:
        state, tokens = node.state, [action.token for action in node.actions]
        assert sum(state.stacks + state.bets + state.paid) + state.dead == chips
        assert state.pot + sum(state.stacks) == chips
        assert min(state.stacks) >= 0
        assert bool(tokens) != state.is_over
        called = [min(action.to, state.effective_to) for action in node.actions if action.is_wager]
        assert len(set(tokens)) == len(tokens)
        assert len(set(called)) == len(called)
        if tokens:
            assert (state.passive in node.actions) != (state.passive.token in node.missing)
            assert called or {"b", "r"} & set(node.missing)
            assert all(node.missing.values())
    assert count == (len(nodes), sum(bool(node.actions) for node in nodes))


@pytest.mark.parametrize(
    "table",
    [{"players": 2, "stack": 60}, {"players": 5, "stack": 14}, {"stacks": [30, 11, 22]}],
)
def test_default_sizes_count_as_they_enumerate(table):
    root = load_spec({"table": table}).tree()
    assert Outline(root).count_within(10**6, "a test").nodes == sum(1 for _ in walk(root))


@given(specs())
def test_json_round_trips_to_equal_bytes(spec):
    again = load_spec(parse_json(json_text(spec)))
    assert (again, json_text(again)) == (spec, json_text(spec))


def test_a_count_in_slices_rises_to_the_whole_count():
    root = load_spec({"table": {"players": 4, "stack": 40}}).tree()
    outline, counts, whole = Outline(root), [], False
    while not whole:
        count, whole = outline.count_so_far(effort=60)
        counts.append(count.nodes)
    assert len(counts) > 3
    assert counts == sorted(counts)
    assert counts[-1] == Outline(root).count_within(10**6, "a test").nodes


def test_a_tree_past_a_limit_is_refused_with_its_count_and_what_to_trim():
    root = load_spec({"table": {"players": 2, "stack": 20}}).tree()
    nodes = sum(1 for _ in walk(root))
    with pytest.raises(InputError, match=f"has {nodes:,} nodes, and it holds 99; use fewer sizes"):
        Outline(root).count_within(99, "it")


def test_sampling_estimates_a_size_and_stops_a_hopeless_count(monkeypatch):
    root = load_spec({"table": {"players": 2, "stack": 20}}).tree()
    assert 1 / 3 < sampled_size(root) / sum(1 for _ in walk(root)) < 3
    monkeypatch.setattr("feltwork.tree.outline._BRIEF_EFFORT", 50)
    level = {"ip": ["2x", "3x"], "oop": ["2x", "3x"], "call": "anyone"}
    preflop = dict.fromkeys(("open", "three_bet", "four_bet", "cold_four_bet", "five_bet"), level)
    preflop |= {"cold_calls": {"limit": None}, "max_flop_players": None}
    outline = Outline(
        load_spec({"table": {"players": 10, "stack": 5000}, "preflop": preflop}).tree()
    )
    with pytest.raises(InputError, match=r"roughly 10\^\d\d, by sampling.*use fewer sizes"):
        outline.count_within(25_000_000, "an export")
    assert outline.effort < 100


@pytest.mark.parametrize("players", [3, 10])
def test_a_very_deep_tree_gets_a_brief_count_with_a_bound(players, monkeypatch):
    monkeypatch.setattr("feltwork.tree.outline._BRIEF_EFFORT", 200)
    outline = Outline(load_spec({"table": {"players": players, "stack": 100_000}}).tree())
    count, whole = outline.count_briefly()
    assert (whole, count.nodes > 0, outline.effort < 450) == (False, True, True)
    with pytest.raises(InputError, match="by sampling"):
        outline.count_within(100_000, "an export")
    assert outline.effort < 700


def test_a_war_of_minimum_raises_is_refused():
    side = {"raise": ["1bb"]}
    table = {"players": 2, "street": "river", "pot": 2, "stack": 5000}
    spec = load_spec(
        {"table": table, "postflop": {"single_raised": {"river": {"oop": side, "ip": side}}}}
    )
    with pytest.raises(InputError, match="past 150 actions"):
        Outline(spec.tree()).count_within(10**6, "a test")


def monker_start(data):
    """The first state of a file, in Monker's own units, and the words of its tree."""
    signature, one, players, first, street = struct.unpack_from(">q4i", data)
    assert (signature, one, data[-1]) == (33487, 1, 0)
    fields = players * (1 + (street == 0)) + 1
    (*numbers,) = map(Fraction, struct.unpack_from(f">{fields}i", data, 24))
    blinds, dead, stacks = numbers[: -players - 1], numbers[-players - 1], numbers[-players:]
    body = data[24 + 4 * fields : -1]
    words = iter(struct.unpack(f">{len(body) // 2}H", body))
    turn = 1 if street else 0 if players == 2 else 3
    seats = [(turn + step) % players for step in range(players)]
    stacks = tuple(stacks[seat] for seat in seats)
    if street:
        assert first == 1
        state = Seating(players, street=Street(street).label, pot=dead).start()
        unit = Fraction(2000)
        return replace(state, stacks=stacks, big_blind=unit, full_raise=unit), words
    straddles = (blinds[seats[0]],) if players > 2 and blinds[seats[0]] else ()
    assert first == seats[len(straddles)]
    table = Table(
        stacks, (Fraction(1000), Fraction(2000)), straddles=straddles and (Fraction(4000),)
    )
    return replace(table.start(), dead=dead), words


def replay(state, words, rounded, last_street=Street.RIVER):
    """Play every code by Monker's rules, and count the nodes. Illegal play raises an error."""
    children = next(words)
    if state.actor is None and not state.is_over:
        if state.street is last_street:
            while children:
                _, more = next(words), next(words)
                children += more - 1
            return 1
        state = state.next_street()
    assert bool(children) != state.is_over
    nodes, seen = 1, set()
    for _ in range(children):
        code = next(words)
        if code in (0, 1):
            action = state.passive if code else FOLD
        else:
            assert code == 3 or 12 <= code <= 21 or code > 40000
            by = rounded((code - 40000) * (state.pot + state.to_call) / 100)
            to = state.top_bet + (by if code > 40000 else 1000 * (code - 11))
            assert state.min_raise_to is not None
            assert code == 3 or to < state.all_in_to
            action = state.wager(state.all_in_to if code == 3 else to)
        assert action not in seen
        seen.add(action)
        nodes += replay(state.act(action), words, rounded, last_street)
    return nodes


@settings(max_examples=25)
@given(specs())
@example(load_spec({"table": {"players": 3, "stack": 14, "ante": "1/3"}}))
def test_an_export_is_legal_at_every_node_and_imports_as_itself(spec):
    small(spec, nodes=300)
    assume(all(spec.tree().state.depths))
    export = MonkerExport(spec.tree())
    data = b"".join(export.chunks())
    state, words = monker_start(data)
    assert replay(state, words, lambda units: units) == export.nodes
    assert next(words, None) is None
    assume(min(spec.table.all_stacks) > 3)  # a blind posted short does not say what it was
    imported, notes = import_tree(data)
    assert (notes, imported.unused_overrides) == ([], {})
    assert b"".join(MonkerExport(imported.tree()).chunks()) == data


@pytest.mark.parametrize("rounded", [floor, ceil])
def test_a_preflop_export_is_legal_however_monker_rounds(rounded):
    least = {"ip": ["1.1x"], "oop": ["2.3x"]}
    preflop = {"three_bet": {"ip": ["3.1x"]}, "four_bet": least, "five_bet": least}
    spec = load_spec({"table": {"players": 4, "stack": 60, "ante": 0.125}, "preflop": preflop})
    state, words = monker_start(b"".join(MonkerExport(spec.tree()).chunks()))
    assert replay(state, words, rounded, Street.PREFLOP) > 500
    assert next(words, None) is None
