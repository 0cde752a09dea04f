"""What holds of every record of advice."""

import json
import re

import numpy as np
import pytest

from feltcheck.poker.cards import read_cards, spell
from feltwork.cards.deck import COMBO_NAMES, parse_board
from feltwork.cards.matchups import Matchups
from feltwork.engine.advice import advise
from feltwork.formats.records import load
from feltwork.table.line import play
from feltwork.tree.spot import Spot
from tests.engine.seeded_cases import case, each_case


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


def test_a_combo_that_cannot_be_dealt_is_left_out(polar):
    spot = polar(ranges={"oop": "AsAh,QsQh", "ip": "AsKd"})
    assert list(advise(spot)["hands"]) == ["QsQh"]
