"""The exact kinds: values known from elsewhere, their limits, and random fixtures."""

import json
import random
from fractions import Fraction

import pytest

from feltcheck.audit import audit_record
from feltcheck.files.pages import check_page
from feltwork.formats.errors import InputError
from feltwork.formats.records import dump, json_text
from feltwork.sheets.page.render import render_pages
from feltwork.sheets.record import build_record
from feltwork.table.line import play
from feltwork.table.setup import Table


def results(kind, pages=True, **given):
    """The results of a fixture, which its checker must agree with."""
    inputs = {"format": 1, "kind": kind, **given}
    record = build_record(inputs)
    audit = audit_record(json.dumps(inputs).encode(), json_text(record).encode())
    assert not audit.problems, inputs
    for name, text in render_pages(record).items() if pages else ():
        assert not check_page(name, text.encode(), audit, ("SHA256SUMS",)), (name, inputs)
    return dump(record.results)


def column(rows, name):
    return [row[name] for row in rows]


def test_the_published_missing_bet_size(root):
    record = json.loads((root / "worksheets/missing-bet-size/results.json").read_bytes())
    branches = record["results"]["branches"]
    assert column(branches, "turn_bet") == ["33", "30", "75/2"]
    assert column(branches, "river_pot") == ["110", "100", "125"]
    assert column(branches, "river_call") == ["55", "60", "95/2"]
    assert column(branches, "break_even") == ["1/4", "3/11", "19/88"]
    assert column(branches, "final_pot") == ["220"] * 3
    assert "GTO Gecko" in record["credit"]


def test_half_pot():
    found = results("pot-odds", pot=100, bets=["50%", 100, "200bb"], equity="25%")
    half = found["prices"][0]
    assert (half["equity_needed"], half["folds_needed"], half["defence"]) == ("1/4", "1/3", "2/3")
    assert column(found["prices"], "verdict") == ["either", "fold", "fold"]
    assert found["largest_call"] == "50"


def test_the_shorter_stack_wins_each_pot():
    found = results("side-pots", stacks=[120, 50, 20], blinds=[1, 2], line="a c c", winners="BB,SB")
    assert (column(found["pots"], "chips"), found["uncalled"]) == (["60", "60"], "70")
    assert column(found["seats"], "final_stack") == ["70", "60", "60"]


def test_a_short_all_in_does_not_reopen_the_betting():
    line = "a c a c c / x x / x x / x x"
    found = results("side-pots", stacks=[10, 100, 13, 100], blinds=[1, 2], line=line, winners="BB")
    assert [(o["seat"], o["rise"], o["may_raise"]) for o in found["reopenings"]] == [
        ("BTN", "3", False)
    ]


def test_an_ante_does_not_count_toward_a_call():
    hand = {"stacks": [100] * 3, "blinds": [1, 2], "bb_ante": 2, "line": "r5 f c / a c"}
    call = results("side-pots", **hand, winners="BB = BTN")["actions"][2]
    assert (call["chips"], call["pot"]) == ("3", "13")


def test_textbook_deals():
    found = results("icm-deal", stacks=[5000, 3000, 2000], payouts=[50, 30, 20])
    assert column(found["players"], "icm") == ["1075/28", "131/4", "202/7"]
    assert column(found["players"], "chip_chop") == ["40", "32", "28"]
    found = results("icm-deal", stacks=[60, 40], payouts=[50, 30, 20])
    assert (column(found["players"], "icm"), found["paid_already"]) == (["42", "38"], ["20"])


def test_the_bubble_and_the_satellite():
    faced = results("icm-call", stacks=[10] * 3, payouts=[70, 30], shover="SB", equity="55%")[
        "faced"
    ]
    assert (faced["bubble_factor"], faced["risk_premium"]) == ("10/7", "3/34")
    assert (faced["money"]["equity_needed"], faced["money"]["win"]) == ("10/17", "170/3")
    assert (faced["chips"]["verdict"], faced["money"]["verdict"]) == ("call", "fold")
    faced = results("icm-call", stacks=[10] * 4, payouts=[1] * 3, shover="co", equity="70%")[
        "faced"
    ]
    assert faced["money"]["equity_needed"] == "3/4"


def test_a_call_of_ten_big_blinds_heads_up_needs_nine_twentieths():
    given = {"stacks": [10, 10], "payouts": [2, 1], "blinds": [0.5, 1]}
    faced = results("icm-call", **given, shover="SB", equity="50%")["faced"]
    assert (faced["money"]["equity_needed"], faced["risk_premium"]) == ("9/20", "0")


def test_the_largest_sheets():
    stacks = [152000, 98500, 87000, 64000, 51500, 43000, 27500, 18000, 8500]
    payouts = [3000, 2000, 1400, 1000, 780, 620, 500, 400, 300]
    leader = results("icm-deal", stacks=stacks, payouts=payouts)["players"][0]
    assert float(Fraction(leader["icm"])) == pytest.approx(1796.1609005268006)
    found = results("icm-call", stacks=stacks, payouts=payouts[:6], shover="UTG", equity="60%")
    assert len(found["shoves"]) == 8
    assert len(results("pot-odds", pot=9, bets=[1, 2, 3, 4, 5, 6], equity="50%")["prices"]) == 6


CALL = {"stacks": [10] * 3, "payouts": [70, 30], "shover": "SB", "equity": "55%"}
HAND = {"stacks": [10, 20, 30, 40, 50, 60], "blinds": [1, 2], "winners": "UTG,HJ,CO,BTN,SB,BB"}
SIZES = {"pot": 20, "stack": 100, "recorded": "60%", "substitutes": ["50%"], "turn": "75%"}
ODD_STACKS = [7**30 + 3**k for k in range(9)]


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        ("missing-bet-size", SIZES | {"stack": 40}, "turn: .* leaves no river bet"),
        ("missing-bet-size", SIZES | {"substitutes": [12]}, r"substitutes\[0\]: .* same bet"),
        ("pot-odds", {"pot": 1, "bets": [1] * 7, "equity": "1%"}, "bets: must hold 1 to 6"),
        ("side-pots", HAND | {"line": "a a a a a c"}, "line: makes 5 pots"),
        (
            "side-pots",
            HAND | {"line": "f f f f f", "winners": "BB"},
            "line: must end in a showdown",
        ),
        ("side-pots", HAND | {"line": "a f f f f c", "winners": ""}, "winners: must rank"),
        ("icm-deal", {"stacks": [1] * 10, "payouts": [1]}, "stacks: must hold 2 to 9"),
        ("icm-deal", {"stacks": [1, 2], "payouts": [20, 30]}, "payouts: must run from first"),
        ("icm-deal", {"stacks": [1, 2], "payouts": [9], "names": ["A"]}, "names: must hold one"),
        ("icm-deal", {"stacks": ODD_STACKS, "payouts": [3, 2]}, "stacks: give fractions of over"),
        ("icm-call", CALL | {"payouts": [5, 5, 5]}, "payouts: must pay first place more"),
        ("icm-call", CALL | {"shover": "BB"}, "shover: .* no opponent's seat"),
        ("icm-call", CALL | {"ante": 1}, "blinds: is missing"),
        ("icm-call", CALL | {"blinds": [5, 10]}, r"stacks\[0\]: must be more than the big blind"),
    ],
)
def test_what_a_sheet_cannot_hold_is_refused(kind, given, message):
    with pytest.raises(InputError, match=message):
        results(kind, **given)


def random_hand(draw):
    stacks = [draw.choice([1, 3, 7, 12, 15, 30, 60]) for _ in range(draw.randint(2, 7))]
    table = {"ante": draw.choice([0, 0, 1]), "bb_ante": draw.choice([0, 2])}
    table["straddles"] = [4] if len(stacks) > 2 and draw.random() < 0.2 else []
    state = Table(tuple(map(Fraction, stacks)), (Fraction(1), Fraction(2)), **table).start()
    line, tokens = [], "/ f x x c c c a b50% be r3x r70% re r4bb"
    while not state.is_over:
        token = draw.choice(tokens.split())
        try:
            state = play(state, token).state
        except InputError:
            continue
        line.append(token)
    live = [state.names[seat] for seat in draw.sample(state.live, len(state.live))]
    winners = "".join(draw.choice(">>=") + name for name in live)[1:]
    return {"stacks": stacks, "blinds": [1, 2], **table, "line": " ".join(line), "winners": winners}


def test_the_generator_and_the_checker_agree_on_random_hands():
    draw, refusals, side_pots, reopenings = random.Random(7), set(), 0, 0
    for number in range(400):
        try:
            found = results("side-pots", pages=number < 20, **random_hand(draw))
        except InputError as error:
            refusals.add(error.cause[:5])
            continue
        side_pots += len(found["pots"]) > 1
        reopenings += len(found["reopenings"])
    assert refusals <= {"must ", "makes"}
    assert side_pots > 100
    assert reopenings > 10


def test_the_generator_and_the_checker_agree_on_random_tournaments():
    draw = random.Random(7)
    for _ in range(25):
        stacks = [draw.randint(6, 60) for _ in range(draw.randint(2, 6))]
        payouts = [
            100,
            *sorted((draw.randint(1, 99) for _ in range(draw.randint(0, 6))), reverse=True),
        ]
        deal = results("icm-deal", stacks=stacks, payouts=payouts)
        assert sum(map(Fraction, column(deal["players"], "chop_gain"))) == 0
        forced = draw.choice([{}, {"blinds": [1, 2], "ante": 1}, {"blinds": [1, 2], "bb_ante": 2}])
        equity = f"{draw.randint(0, 100)}%"
        results("icm-call", stacks=stacks, payouts=payouts, shover="SB", equity=equity, **forced)
