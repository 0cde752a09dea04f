"""What holds on every street, over seeded boards, ranges, stakes, profiles and lines."""

import json
import random
import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from feltcheck.poker.cards import DECK, read_cards, spell
from feltcheck.poker.ranges import HOLDINGS, hand_class
from feltwork.cards.deck import COMBO_NAMES, parse_board
from feltwork.cards.matchups import Matchups
from feltwork.engine.advice import advise
from feltwork.engine.assumptions import CLASSIC, DEFAULT
from feltwork.engine.river import River
from feltwork.formats.records import json_text, load
from feltwork.table.line import play
from feltwork.tree.spot import Spot

CLASSES = sorted({hand_class(holding) for holding in HOLDINGS})
ODD_BOARDS = ["AsKsQsJsTs", "5c6d7h8s9c", "7c7d7h7sAc", "2h5h9hJhKh", "KhKd7s7cQd", "3d8dJdQd2c"]
STREETS = (5, 4, 5, 3, 5, 4, 5)
CASES = 84

each_case = pytest.mark.parametrize("seed", range(CASES))


def random_spot(rng, board):
    def hands():
        if rng.random() < 0.2:
            live = [h for h in HOLDINGS if not {h[:2], h[2:]} & set(read_cards(board))]
            return ",".join(rng.sample(live, rng.choice([4, 10])))
        chosen = rng.sample(CLASSES, rng.choice([3, 12, 40]))
        return ",".join(f"{name}:{rng.choice([1, 1, 0.5, 0.03])}" for name in chosen)

    pot = rng.choice([2, 7.5, 20])
    stack = pot * rng.choice([0.25, 1, 2.5, 6, 40])
    written = {
        "board": board,
        "pot": pot,
        "stack": stack,
        "ranges": {"oop": hands(), "ip": hands()},
    }
    written["initiative"] = rng.choice([None, "oop", "ip"])
    if rng.random() < 0.2:
        written["tournament"] = {"payouts": [50, 30, 20], "others": [pot, 3 * pot]}
    elif rng.random() < 0.2:
        written["rake"] = {"percent": 5, "cap": 1}
    return written


def random_line(rng, state):
    """Up to four actions that leave someone to act, at sizes of nobody's choosing."""
    tokens = []
    if rng.random() < 0.6:
        tokens.append("x")
        state = state.act(state.passive)
    while state.min_raise_to and len(tokens) < 4 and rng.random() < 0.55:
        action = state.wager(state.min_raise_to + state.pot * Fraction(rng.randrange(12), 8))
        tokens.append(action.token)
        state = state.act(action)
    return " ".join(tokens)


@cache
def case(seed):
    rng = random.Random(seed)
    board = ODD_BOARDS[seed // 3 % 6] if seed % 3 == 0 else "".join(rng.sample(DECK, 5))
    written = random_spot(rng, board[: 2 * STREETS[seed % len(STREETS)]])
    spot = load(Spot, written)
    line = random_line(rng, spot.start())
    traits = ["loose", "tight", "passive", "aggressive", "tight,aggressive"]
    profiles = [f"{seat}={rng.choice(traits)}" for seat in ("oop", "ip") if rng.random() < 0.2]
    arguments = (line, profiles, CLASSIC if rng.random() < 0.3 else DEFAULT)
    return written, spot, arguments, advise(spot, *arguments)


@each_case
def test_shares_add_up_and_every_number_is_finite(seed):
    advice = case(seed)[-1]
    json.dumps(advice, allow_nan=False)
    hands = advice["hands"].values()
    for shares in (advice["actions"], *(hand["strategy"] for hand in hands)):
        assert sum(shares.values()) == pytest.approx(1, abs=1e-12)
        assert min(shares.values()) >= 0
    for token, share in advice["actions"].items():
        taken = sum(hand["weight"] * hand["strategy"].get(token, 0) for hand in hands)
        assert taken / sum(hand["weight"] for hand in hands) == pytest.approx(share, abs=3e-4)


@each_case
def test_every_action_is_legal_and_has_an_ev(seed):
    _, spot, (line, *_), advice = case(seed)
    for token in advice["options"]:
        assert play(spot.start(), f"{line} {token}").steps[-1].token == token
    for hand in advice["hands"].values():
        assert set(hand["strategy"]) <= set(advice["actions"]) <= set(hand["ev"])
        assert list(hand["ev"]) == advice["options"]


@each_case
def test_the_nuts_never_fold_nor_does_a_hand_that_beats_most_of_the_bets(seed):
    written, _, (_, profiles, _), advice = case(seed)
    anything = Matchups(parse_board(written["board"])).showdown(np.ones(1326, dtype=np.int64))
    unbeaten = {
        COMBO_NAMES[i] for i in np.flatnonzero(anything.wins + anything.ties == anything.total)
    }
    for name, hand in advice["hands"].items():
        ahead = (
            hand["equity"] > (0.6 if len(written["board"]) == 10 else 0.9)
            and not profiles
            and "tournament" not in written
        )
        if name in unbeaten or ahead:
            assert "f" not in hand["strategy"], name


@each_case
def test_swapping_suits_changes_nothing(seed):
    written, _, arguments, advice = case(seed)
    swap = str.maketrans("cdhs", "hscd" if seed % 2 else "dhsc")

    def swapped(text):
        return re.sub(r"(?:[2-9TJQKA][cdhs]){2,}", lambda cards: cards[0].translate(swap), text)

    ranges = {seat: swapped(text) for seat, text in written["ranges"].items()}
    twin = load(Spot, written | {"board": swapped(written["board"]), "ranges": ranges})
    theirs = advise(twin, *arguments)
    hands = {spell(read_cards(swapped(name))): hand for name, hand in advice["hands"].items()}
    assert theirs == advice | {"board": theirs["board"], "hands": hands}


@pytest.mark.parametrize("seed", [seed for seed in range(CASES) if STREETS[seed % 7] < 5])
def test_a_reason_before_the_river_names_the_main_action_and_quotes_its_numbers(seed):
    moves = {"Fold": "f", "Call": "c", "Check": "x", "Give": "x", "Slow": "xc"}
    for hand in case(seed)[-1]["hands"].values():
        why, ev, strategy = hand["why"], hand["ev"], hand["strategy"]
        main = [token[0] for token, share in strategy.items() if share == max(strategy.values())]
        assert set(main) & set(moves.get(re.match(r"\w+", why)[0], "bra")), why
        if quoted := re.search(r"(\d+)% equity at showdown", why):
            assert int(quoted[1]) == pytest.approx(100 * hand["equity"], abs=0.51), why
        if call := re.search(r"a call earns ([\d.]+) bb (more|less)", why):
            signed = float(call[1]) * (1 if call[2] == "more" else -1)
            assert signed == pytest.approx(ev["c"], abs=0.0052), why


@pytest.mark.parametrize("seed", [seed for seed in range(CASES) if STREETS[seed % 7] == 5])
def test_no_reason_on_the_river_contradicts_its_numbers(seed):
    for name, hand in case(seed)[-1]["hands"].items():
        why, ev, strategy = hand["why"], hand["ev"], hand["strategy"]
        role = re.match(r"[A-Za-z -]+?(?=:| \d)", why)[0]
        main = {token for token, share in strategy.items() if share == max(strategy.values())}
        wagers = {token: share for token, share in strategy.items() if token[0] in "bra"}
        quiet = max(value for token, value in ev.items() if token in "fxc")
        assert why.endswith(f"({', '.join(hand['rules'])})."), name
        if role in ("Check", "Give up", "Fold", "Slow play"):
            assert main & {"f" if role == "Fold" else "x"}, why
        elif role in ("Call", "Bluff-catch"):
            assert "c" in main, why
        else:
            gain = ev[max(reversed(wagers), key=wagers.get)] - quiet
            if stated := re.search(r"(?:and|it) earns ([\d.]+) bb (more|less)", why):
                assert float(stated[1]) * (1 if stated[2] == "more" else -1) == pytest.approx(
                    gain, abs=0.0052
                ), why
            if odds := re.search(r"folds (\d+)% where (\d+)%", why):
                assert (int(odds[1]) > int(odds[2])) == (gain > 0), why
        if quoted := re.search(r"(\d+)% equity (?:at showdown|and needs (-?\d+)%)", why):
            assert int(quoted[1]) == pytest.approx(100 * hand["equity"], abs=0.51), why
            if quoted[2] and quoted[1] != quoted[2]:
                ahead = int(quoted[1]) > int(quoted[2])
                assert ahead == (ev["c"] > 0), why
                assert ahead == (role != "Fold") or "so a call earns" in why, why
        if called := re.search(r"(\d+)% equity when called", why):
            # A bet that is behind when called is thin value only for a favourite.
            is_thin = role == "Thin value" and hand["equity"] > 0.5
            assert int(called[1]) >= (25 if is_thin else 50), why


@pytest.mark.parametrize("board", ODD_BOARDS)
def test_the_river_sweep_counts_what_the_general_one_does(board):
    rng, cards = random.Random(board), parse_board(board)
    weights = np.array([rng.choice([0, rng.randrange(2**31)]) for _ in range(1326)], dtype=np.int64)
    ours, theirs = River(cards).showdown(weights), Matchups(cards).showdown(weights)
    for count in ("wins", "ties", "total"):
        assert getattr(ours, count).tolist() == getattr(theirs, count).tolist()


@pytest.mark.parametrize("rules", [DEFAULT, CLASSIC], ids=["default", "classic"])
@pytest.mark.parametrize("line", ["b8 a", "x b8", "x b8 a", "b4 c", "a f", "x x"])
def test_a_line_that_no_hand_takes_is_explained(polar, rules, line):
    # Neither range can beat a call: six high has nothing to bet or raise with.
    spot = polar(stack=40, ranges={"oop": "AA", "ip": "65s"})
    advice = advise(spot, line, assumptions=rules)
    json_text(advice)
    if line not in ("a f", "x x"):
        assert any(sentence.startswith("No hand in") for sentence in advice["summary"])
    assert bool(advice["hands"]) == (advice["actor"] is not None)


def test_a_combo_that_cannot_be_dealt_is_left_out(polar):
    spot = polar(ranges={"oop": "AsAh,QsQh", "ip": "AsKd"})
    assert list(advise(spot)["hands"]) == ["QsQh"]


def test_a_long_raising_war_keeps_both_ranges(wide):
    line = " ".join(["b1", *(f"r{to}" for to in range(2, 60))])
    advice = advise(wide(stack=1000), line)
    assert all(hand["weight"] > 0 for hand in advice["hands"].values())
    assert len(advice["hands"]) == len(advise(wide(), "x")["hands"])
