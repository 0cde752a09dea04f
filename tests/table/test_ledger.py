"""Ledgers worked on paper, and the faults that other poker software has shipped."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork.table.ledger import Hand, build_ledger
from feltwork.table.pots import Rake
from feltwork.table.setup import Table, seat_names
from feltwork.table.state import FOLD


@pytest.fixture
def ledger(cli):
    def run(flags, line=""):
        return cli("ledger", *flags.split(), "--line", line, "--json").json["hands"][0]

    return run


def decision(hand):
    return hand["next"]["seat"], hand["next"]["to_call"], hand["next"]["min_raise_to"]


@pytest.mark.parametrize(
    ("size", "line", "needs"),
    [
        ("60%", "x b12 c / x b33 c / x a c", "1/4"),
        ("50%", "x b10 c / x b30 c / x a c", "3/11"),
        ("75%", "x b15 c / x b37.5 c / x a c", "19/88"),
    ],
)
def test_one_final_pot_hides_three_prices(ledger, size, line, needs):
    hand = ledger("--pot 20 --stack 100", f"x b{size} c / x b75% c / x a c")
    assert (hand["line"], hand["total_pot"], hand["next"]) == (line, "220", None)
    assert hand["rows"][-1]["break_even"] == needs


def test_side_pots_go_to_the_best_hand_in_each(ledger):
    hand = ledger("--stacks 20,50,120 --blinds 1,2 --winners BTN,SB", "a a a")
    assert (hand["pots"], hand["uncalled"], hand["total_pot"]) == (["60", "60"], "70", "120")
    assert hand["result"]["stacks"] == ["60", "60", "70"]


def test_a_short_all_in_does_not_reopen_the_betting(ledger):
    assert decision(ledger("--stacks 10,100,13,100 --blinds 1,2", "a c a c")) == (1, "3", None)


def test_short_all_ins_that_add_up_to_a_full_raise_do_reopen_it(ledger):
    hand = ledger("--stacks 100,14,18,100 --blinds 1,2", "r10 a a c")
    assert decision(hand) == (0, "8", "26")


def test_a_short_all_in_raise_is_allowed(ledger):
    assert decision(ledger("--pot 100 --stack 50", "b30")) == (1, "30", "50")
    assert ledger("--pot 100 --stack 50", "b30 a")["next"]["break_even"] == "1/10"


def test_heads_up_the_button_acts_first_then_last(ledger):
    assert decision(ledger("--stacks 100,100 --blinds 1,2")) == (0, "1", "4")
    assert decision(ledger("--stacks 100,100 --blinds 1,2", "c x Ks7h2d")) == (1, "0", "2")


def test_an_ante_does_not_count_toward_a_call(ledger):
    flags = "--stacks 100,100,100 --blinds 1,2 --bb-ante 2"
    assert decision(ledger(flags, "r5 f")) == (2, "3", "8")
    hand = ledger(flags, "r5 f c")
    assert (hand["pots"], hand["uncalled"]) == (["13"], "0")


def test_an_uncalled_bet_is_not_invested(ledger):
    hand = ledger("--stacks 100,30 --blinds 1,2 --winners SB --rake 3", "a c")
    assert (hand["uncalled"], hand["total_pot"]) == ("70", "60")
    assert hand["result"]["net"] == ["27", "-30"]


def test_rake_stops_at_its_cap(ledger):
    flags = "--stacks 120,50,20 --blinds 1,2 --winners BB,SB --rake 5% --rake-cap 4"
    assert ledger(flags, "a c c")["result"]["stacks"] == ["70", "59", "57"]


def test_the_odd_chip_goes_left_of_the_button(ledger):
    flags = "--stacks 10,10,10 --blinds 1,2 --winners BTN=BB"
    assert ledger(flags + " --chip 1", "a f c")["result"]["stacks"] == ["10", "9", "11"]
    assert ledger(flags, "a f c")["result"]["stacks"] == ["21/2", "9", "21/2"]


def test_a_straddler_acts_last_and_sets_the_minimum_raise(ledger):
    flags = "--stacks 100,100,100,100 --blinds 1,2 --straddles 4"
    assert decision(ledger(flags)) == (1, "4", "8")
    assert decision(ledger(flags, "c f f")) == (0, "0", "8")


def test_a_short_big_blind_does_not_lower_the_price(ledger):
    flags = "--stacks 100,100,15 --blinds 10,20"
    assert decision(ledger(flags)) == (0, "20", "40")
    assert decision(ledger(flags, "f")) == (1, "5", None)
    assert ledger(flags, "c c")["pots"] == ["45", "10"]


def test_a_short_stack_pays_for_only_the_pot_it_can_win(ledger):
    assert ledger("--stacks 100,100,10 --blinds 1,2", "r50 c")["next"]["break_even"] == "4/15"


def test_the_blinds_alone_can_end_the_betting(ledger):
    hand = ledger("--stacks 100,3 --blinds 5,10")
    assert (hand["next"], hand["pots"], hand["uncalled"]) == (None, ["6"], "2")


@pytest.mark.parametrize(
    ("flags", "line", "written"),
    [
        ("--pot 100 --stack 900", "b50 r3x", "b50 r150"),
        ("--pot 100 --stack 900", "b50 r55%", "b50 r160"),
        ("--pot 10 --stack 130", "be c / be c / be", "b10 c / b30 c / a"),
        ("--pot 10 --stack 20", "b10/3 r500%", "b10/3 a"),
        ("--pot 10 --stack 20", "ks 7H 2d X X 10c", "Ks7h2d x x Tc"),
        ("--stacks 50,50 --blinds 1,2", "r2.5bb a a / / /", "r5 a c / / /"),
    ],
)
def test_lines_are_written_with_amounts(ledger, flags, line, written):
    assert ledger(flags, line)["line"] == written


@pytest.mark.parametrize(
    ("flags", "line", "message"),
    [
        ("--stacks 100,-5 --blinds 1,2", "", "stacks[1]: -5 is negative"),
        ("--stacks 100 --blinds 1,2", "", "stacks: a table has 2 to 10 seats"),
        ("--stacks 5,000,3,000 --blinds 1,2", "", "ambiguous"),
        ("--stacks 9,9", "", "blinds: is missing"),
        ("--stacks 9,9 --blinds 1,2 --pot 3", "", "pot: does not go with stacks"),
        ("--stacks 9,9 --blinds 1,2", "r3", 'line: token 1, "r3": SB must raise to at least 4'),
        ("--stacks 9,9 --blinds 1,2", "x", "SB cannot check: it is 1 to call"),
        ("--stacks 9,9 --blinds 1,2", "b5", "this is written r5"),
        ("--stacks 9,9 --blinds 1,2", "r10", "SB has only 9"),
        ("--stacks 9,9 --blinds 1,2", "c /", "BB is still to act"),
        ("--stacks 9,9 --blinds 1,2", "c x x", "this street is over"),
        ("--stacks 9,9 --blinds 1,2", "f c", "the hand is over"),
        ("--stacks 9,9 --blinds 1,2", "c x Ks7h", "the flop is 3 cards, not 2"),
        ("--stacks 9,9 --blinds 1,2", "c x Ks7h2d x x Ks", "Ks is on the board already"),
        ("--stacks 9,9 --blinds 1,2", "call", "is not f, x, c, a"),
        ("--stacks 10,99,13,99 --blinds 1,2", "a c a c a", "does not reopen"),
        ("--stacks 9,9,9 --blinds 1,2 --winners BTN", "f a c", "winners: BTN has folded"),
        ("--stacks 5,9,9 --blinds 1,2 --winners BTN", "a a c", "between SB and BB"),
    ],
)
def test_bad_input_is_named(cli, flags, line, message):
    run = cli("ledger", *flags.split(), "--line", line)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_the_table_for_people_shows_the_price(cli):
    out = cli("ledger", "--pot", 125, "--stack", 47.5, "--line", "x a").out
    assert "oop is to act: fold; call 47.5, which needs 19/88 (21.59%)." in out


def test_seat_names():
    assert seat_names(2) == ("SB", "BB")
    assert seat_names(5) == ("HJ", "CO", "BTN", "SB", "BB")
    assert seat_names(6) == ("UTG", "HJ", "CO", "BTN", "SB", "BB")
    assert seat_names(7) == ("UTG", "LJ", "HJ", "CO", "BTN", "SB", "BB")
    assert seat_names(10)[:5] == ("UTG", "UTG1", "UTG2", "UTG3", "LJ")


@given(
    st.lists(st.fractions(Fraction(1, 4), 40, max_denominator=4), min_size=2, max_size=10),
    st.sampled_from([Fraction(0), Fraction(1)]),
    st.sampled_from([Fraction(0), Fraction(2)]),
    st.randoms(),
)
def test_chips_are_conserved_at_every_row(stacks, ante, bb_ante, rng):
    straddles = (Fraction(4),) * (len(stacks) > 3 and rng.random() < 0.5)
    table = Table(tuple(stacks), (Fraction(1), Fraction(2)), ante, bb_ante, straddles)
    state, tokens = table.start(), []
    while not state.is_over:
        if state.actor is None:
            state, token = state.next_street(), "/"
        else:
            options = [state.passive] * 2 + [FOLD] * bool(state.to_call)
            if state.min_raise_to is not None:
                options.append(state.wager(state.min_raise_to + rng.randint(0, 9)))
            action = rng.choice(options)
            state, token = state.act(action), action.token
        tokens.append(token)
    live = [state.names[seat] for seat in state.live]
    winners = "".join(rng.choice(">=") + name for name in live)[1:]
    rake = Rake(Fraction(5), Fraction(3))
    hand = Hand(" ".join(tokens), **vars(table), winners=winners, rake=rake, chip=Fraction(1))
    ledger = build_ledger(hand)
    raked = 0
    for row in ledger.rows:
        raked -= row.chips * (row.event == "rake")
        assert row.pot + sum(row.stacks) + raked == sum(stacks)
        assert min(row.pot, *row.stacks) >= 0
    assert (ledger.rows[-1].pot, ledger.result.rake) == (0, raked)
