"""PHH files, against the format's specification and against pokerkit."""

import random
import warnings
from pathlib import Path

import pytest
from pokerkit import Automation, HandHistory, Mode, NoLimitTexasHoldem

from feltwork.formats.errors import InputError
from feltwork.table.history.files import read_history
from tests.table.test_history import edited, only

SAMPLES = Path(__file__).parent / "phh"


def sample(name):
    return next(SAMPLES.glob(f"{name}.*")).read_text()


def test_winnings_are_after_rake():
    result = only(sample("winnings-with-rake")).result
    assert (result.rake, result.net) == (2, (19, -1, -20))
    result = only(sample("winnings-at-showdown")).result
    assert (result.rake, result.net) == (2, (-20, -1, 19))


@pytest.mark.parametrize(
    ("venue", "bet", "won", "rake"),
    [("", 30, 69, 2), ("PartyPoker", 2, 40, 3), ("Absolute Poker", 2, 40, 1)],
)
def test_winnings_may_hold_the_uncalled_bet(venue, bet, won, rake):
    text = edited(sample("winnings-with-rake"), ("cbr 30", f"cbr {bet}"), ("39", str(won)))
    assert only(f"venue = '{venue}'\n{text}").result.rake == rake


@pytest.mark.parametrize(
    ("name", "ids"),
    [("quoted-sections", ["hand one", "hand two"]), ("commented-sections", ["1", "2"])],
)
def test_tables_are_named_in_any_way_that_toml_allows(name, ids):
    assert [hand.source.id for hand in read_history(sample(name)).hands] == ids


def test_the_rest_of_toml_is_read():
    text = sample("no-small-blind")
    inline = "h = {" + ", ".join(text.splitlines()) + "}"
    assert only(f'_note = """\n[1]\n"""\n{text}[_meta]\nseen = true\n').total_pot == 6
    assert len(read_history(f"[[hand]]\n{text}[[hand]]\n{text}").hands) == 2
    assert len(read_history(f"[a.1]\n{text}[a.2]\n{text}").hands) == 2
    assert only(inline).total_pot == 6


def test_a_small_blind_of_nothing_keeps_its_seat(cli, tmp_path):
    hand = only(sample("no-small-blind"))
    assert dict(zip(hand.seats, hand.result.stacks, strict=True)) == {
        "SB": 204,
        "BB": 198,
        "BTN": 198,
    }
    assert cli("review", SAMPLES / "no-small-blind.phh", tmp_path / "mine").code == 0
    assert cli("verify", tmp_path / "mine").code == 0


def test_antes_are_trimmed_only_where_the_file_says_so(cli, tmp_path):
    assert only(sample("short-ante")).pots == (12, 40)
    assert only(sample("short-ante").replace("false", "true")).pots == (6, 46)
    assert cli("review", SAMPLES / "short-ante.phh", tmp_path / "mine").code == 0
    assert cli("verify", tmp_path / "mine").code == 0


def test_the_least_bet_is_the_files_own():
    assert only(sample("min-bet")).next.min_raise_to == 5


@pytest.mark.parametrize(
    ("name", "more", "cause"),
    [
        ("contradicting-stacks", "", "though he folded"),
        ("unknown-stacks", "", "the starting stacks are unknown"),
        ("winnings-with-rake", "finishing_stacks = [199, 180, 220]", "contradict"),
        ("short-ante", "winnings = [0, 0, 52]", "more than he is all-in for"),
        ("min-bet", "finishing_stacks = [200, 198, 198]", "stop before it is over"),
        ("no-small-blind", "winnings = [6, 0]", "one number a player"),
    ],
)
def test_a_file_that_cannot_be_right_is_refused(name, more, cause):
    with pytest.raises(InputError, match=cause):
        read_history(sample(name) + more)


def random_hand(rng):
    """A hand that pokerkit plays and writes, and the stacks that it ends with."""
    seats = rng.randint(2, 6)
    blinds = [rng.choice([0, 2, 2, 2]), 4] + [0] * (seats - 2)
    if seats > 2 and rng.random() < 0.3:
        blinds[rng.choice([2, -1])] = 8
    antes = rng.choice([[0] * seats, [3] * seats, [0, 4] + [0] * (seats - 2)])
    is_trimmed = len(set(antes)) == 1 and rng.random() < 0.5
    game = NoLimitTexasHoldem(tuple(Automation), is_trimmed, antes, blinds, 4, mode=Mode.CASH_GAME)
    stacks = [rng.choice([2, 14, 30, 200]) for _ in blinds]
    stacks = [
        max(s, blind and 14)
        for s, blind in zip(stacks, blinds[::-1] if seats == 2 else blinds, strict=True)
    ]
    state = game(stacks, seats)
    while state.status:
        luck = rng.random()
        if luck < 0.25 and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to(state.min_completion_betting_or_raising_to_amount)
        elif luck > 0.75 and state.checking_or_calling_amount:
            state.fold()
        else:
            state.check_or_call()
    return HandHistory.from_game_state(game, state, finishing_stacks=state.stacks).dumps(), state


def test_hands_that_pokerkit_writes_give_its_stacks_and_no_rake():
    rng = random.Random(1)
    for _ in range(150):
        random.seed(rng.random())  # pokerkit shuffles with the shared generator
        with warnings.catch_warnings(action="ignore"):
            text, state = random_hand(rng)
        hand = only(text, keep_names=True)
        ended = dict(zip(hand.source.players, hand.result.stacks, strict=True))
        assert [ended[f"p{seat + 1}"] for seat in range(len(ended))] == state.stacks, text
        assert hand.result.rake == 0, text
