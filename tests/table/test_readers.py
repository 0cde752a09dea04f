"""Each site's layout, on hands of our own whose pots and nets were worked on paper."""

import csv
import io
import random
from fractions import Fraction
from pathlib import Path

import pytest

from feltwork.formats.errors import InputError
from feltwork.formats.records import dump, load
from feltwork.table.history.files import read_history
from feltwork.table.ledger import Hand, build_ledger
from tests.table.test_history import HAND, edited, only

SAMPLES = Path(__file__).parent / "histories"

# The pot, the rake, and the hero's seat and net.
EXPECTED = {
    "888poker.txt": ("3.1", "0.12", "BTN", "1.48"),
    "cash-out-net.txt": ("40.25", "1.81", "SB", "10.5"),
    "coinpoker.txt": ("2.7", "0.11", "BTN", "1.29"),
    "converted-walk.txt": ("4", "0", "BB", "2"),
    "gg-bet-and-muck.txt": ("2.25", "0.11", "BB", "1.04"),
    "gg-header-names-next-level.txt": ("6800", "0", "BTN", "3550"),
    "gg-straddle-other-seat.txt": ("3.3", "0.16", "HJ", "1.64"),
    "ignition-bovada.txt": ("12.5", "0.5", "BTN", "6"),
    "ipoker.xml": ("6.3", "0.25", "BB", "2.95"),
    "partypoker.txt": ("13.5", "0.54", "BTN", "6.46"),
    "pokernow-converted-game-name.txt": ("15.5", "0", "BTN", "8"),
    "pokernow-converted-raises-to.txt": ("2400", "0", "BTN", "1275"),
    "pokernow-converted-total-pot-colon.txt": ("6.75", "0", "BTN", "3.5"),
    "pokernow-log.csv": ("330", "0", None, None),
    "stars-all-in-player-folds.txt": ("1090", "0", "BTN", "590"),
    "stars-big-blind-all-in-on-ante.txt": ("493", "0", "SB", "268"),
    "stars-layout-other-room.txt": ("31", "1.24", "BTN", "14.76"),
    "stars-mixed-game-header.txt": ("13.5", "0.54", "BTN", "6.46"),
    "tracker-export-one-card-shown.txt": ("35", "1.4", "BTN", "16.6"),
    "tracker-export-total-after-rake.txt": ("16.5", "0.66", "BTN", "7.84"),
    "winamax.txt": ("13.5", "0.54", "BTN", "6.46"),
    "winning-network.txt": ("3.3", "0.13", "BTN", "1.57"),
}


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def nets(hand):
    return dict(zip(hand.seats, map(float, hand.result.net), strict=True))


def test_ignition_marks_a_timeout_on_the_action_itself():
    text = sample("ignition-bovada.txt")
    timed_out = only(text.replace("Folds", "Folds (timeout)", 1))
    assert (only(text).source.timeouts, timed_out.source.timeouts) == ((), (0,))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_pot_rake_and_net(name):
    pot, rake, hero, net = EXPECTED[name]
    hand = only(sample(name))
    assert (hand.total_pot, hand.result.rake) == (Fraction(pot), Fraction(rake))
    assert hand.source.hero == hero
    if hero:
        assert hand.result.net[hand.seats.index(hero)] == Fraction(net)
        assert len(hand.source.cards[hero]) == 2
    assert hand.rows[-1].pot == 0
    again = build_ledger(load(Hand, dump(hand.hand)))
    assert (again.line, again.pots) == (hand.line, hand.pots)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_a_review_that_verifies(name, cli, tmp_path):
    assert cli("review", SAMPLES / name, tmp_path / "mine").code == 0
    assert cli("verify", tmp_path / "mine").code == 0


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_that_is_cut_short_is_refused_or_gives_the_same_result(name):
    text, whole = sample(name), only(sample(name))
    for kept in range(1, text.count("\n")):
        try:
            (hand,) = read_history("\n".join(text.split("\n")[:kept])).hands
        except InputError:
            continue
        assert (hand.line, hand.total_pot) == (whole.line, whole.total_pot), kept


def test_the_hands_of_all_sites_are_read_from_one_text_in_any_order():
    names = list(EXPECTED)
    for seed in range(3):
        random.Random(seed).shuffle(names)
        history = read_history("\n".join(map(sample, names)))
        assert history.skipped == ()
        assert [hand.total_pot for hand in history.hands] == [
            Fraction(EXPECTED[name][0]) for name in names
        ]


@pytest.mark.parametrize(
    ("stranger", "cause"),
    [
        ("Full Tilt Poker Game #77001: Table Elm - $1/$2 - No Limit Hold'em\n", "Full Tilt"),
        (HAND.replace("PokerStars Hand #1", "Main n°1").replace("Seat ", "Siège "), "Main n°1"),
        (HAND.replace("PokerStars Hand #1:", "*"), "is not the header"),
    ],
)
@pytest.mark.parametrize("gap", ["", "\n\n"])
def test_a_hand_that_no_reader_knows_is_counted_wherever_it_stands(stranger, cause, gap):
    history = read_history(gap.join([stranger, HAND, stranger, sample("888poker.txt"), stranger]))
    assert len(history.hands) == 2
    assert [cause in skipped.cause for skipped in history.skipped] == [True] * 3


@pytest.mark.parametrize(
    ("name", "old", "new", "game"),
    [
        ("winamax.txt", "Holdem no limit", "Omaha pot limit", "Omaha"),
        ("partypoker.txt", "NL Texas", "FL Texas", "FL Texas Hold'em"),
        ("888poker.txt", "No Limit", "Pot Limit", "Pot Limit"),
        ("ipoker.xml", "Holdem NL", "Six Plus Holdem NL", "Six Plus Holdem"),
        ("ignition-bovada.txt", "No Limit", "Fixed Limit", "Fixed Limit"),
        ("coinpoker.txt", "NLH", "PLO 4", "PLO"),
        ("winning-network.txt", "No Limit", "Fixed Limit", "Fixed Limit"),
        ("pokernow-log.csv", "No Limit Texas Hold'em", "Pot Limit Omaha Hi", "Omaha"),
        ("stars-mixed-game-header.txt", "Hold'em No Limit", "Omaha Pot Limit", "Omaha"),
    ],
)
def test_another_game_is_refused_by_name(name, old, new, game):
    with pytest.raises(InputError, match=f"{game} is not no-limit hold'em"):
        read_history(edited(sample(name), (old, new)))


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("888poker.txt", "[ $2.98 ]", "[ $5.58 ]", "a pot of 3.1, but 3.98 is won"),
        ("partypoker.txt", "$22.96", "$12.96", None),
        ("partypoker.txt", "cobalt72 wins", "wombat62 wins", "though he folded"),
        ("winamax.txt", "pot 25.96", "pot 26.96", "the summary states 27.5"),
        ("coinpoker.txt", "RETURN ₮2.60", "RETURN ₮2.50", "2.6 uncalled, but 2.5 is returned"),
        ("pokernow-log.csv", "collected 330", "collected 300", "a pot of 330"),
        ("ignition-bovada.txt", "[6c 5d]", "[Qh 5d]", "Qh is dealt twice"),
    ],
)
def test_figures_that_contradict_each_other_are_refused(name, old, new, cause):
    text = edited(sample(name), (old, new))
    if cause is None:  # a skin that leaves the uncalled bet out of the win
        assert only(text).result.rake == Fraction("0.54")
    else:
        with pytest.raises(InputError, match=cause):
            read_history(text)


def test_the_blinds_are_those_posted_whatever_the_header_says():
    text = sample("gg-header-names-next-level.txt")
    assert only(text).hand.blinds == (200, 400)
    three_bet = edited(
        text,
        ("cobalt43: calls 800\n", "cobalt43: raises 2,400 to 3,600\nHero: calls 2,400\n"),
        ("collected 6,800", "collected 11,600"),
        ("pot 6,800", "pot 11,600"),
    )
    assert only(three_bet).hand.blinds == (200, 400)


def test_the_house_keeps_the_pot_of_a_winner_who_cashed_out():
    hand = only(
        edited(
            sample("cash-out-net.txt"),
            ("okapi collected $38.44 from pot", "okapi cashed out the hand for $7.10 | Fee $0.07"),
        )
    )
    assert nets(hand) == {"BTN": -12.9, "SB": 10.5, "BB": -0.25}
    assert [row.token or row.event for row in hand.rows[-4:]] == [
        "rake",
        "house",
        "cash-out",
        "cash-out",
    ]
    assert hand.rows[-1].pot == 0


def test_ggpoker_pays_and_takes_for_a_cash_out():
    text = edited(
        sample("cash-out-net.txt"),
        ("PokerStars Hand #", "Poker Hand #RC"),
        ("gannet cashed out the hand for $30.50", "gannet: Receives Cashout ($30.50)\n"),
        ("*** SHOW", "okapi: Pays Cashout Risk ($31)\n*** SHOW"),
    )
    assert nets(only(text)) == {"BTN": -12.56, "SB": 10.5, "BB": -0.25}


def test_a_blind_may_straddle(cli, tmp_path):
    text = edited(
        HAND,
        ("*** HOLE", "<b>: straddle $4\n*** HOLE"),
        ("raises $4 to $6", "raises $4 to $8"),
        ("Total pot $13", "Total pot $17"),
        ("$12.50", "$16.50"),
    )
    assert nets(only(text)) == {"CO": 0, "BTN": 8.5, "SB": -1, "BB": -8}
    (tmp_path / "hand.txt").write_text(text)
    assert cli("review", tmp_path / "hand.txt", tmp_path / "mine").code == 0
    assert cli("verify", tmp_path / "mine").code == 0


def test_coinpoker_states_the_chips_that_an_all_in_adds_and_pays_a_splash_apart():
    text = edited(
        sample("coinpoker.txt"),
        ("gannet76: posts", "SPLASH dropped ₮1\ngannet76: posts"),
        ("Hero: bets ₮2.60", "Hero: ALLIN ₮16.70"),
        ("RETURN ₮2.60", "RETURN ₮16.70"),
        ("pot ₮2.70", "pot ₮3.70"),
    )
    hand = only(text)
    assert (hand.line[-3:], nets(hand)["BTN"]) == ("a f", 2.29)


IGNITION_TOURNAMENT = """\
Bovada Hand #51: HOLDEM Tournament #7 TBL#3, Turbo- Level 5 (50/100) - 2026-01-01 12:00:00
Seat 412: UTG [ME] (3,000 in chips)
Seat 77: Dealer (2,000 in chips)
Seat 90: Small Blind (1,500 in chips)
Seat 8: Big Blind (70 in chips)
UTG [ME] : Ante chip 10
Dealer : Ante chip 10
Small Blind : Ante chip 10
Big Blind : Ante chip 10
Small Blind : Small blind 50
Small Blind : Small blind 50
Big Blind : All-in 60
*** HOLE CARDS ***
UTG [ME] : Card dealt to a spot [9c 9d]
UTG [ME] : Call 100
Dealer : Folds(timeout)
Small Blind : All-in(raise) 1440 to 1490
UTG [ME] : Call(timeout) 1390
UTG [ME] : Hand Result-Side Pot 2860
Big Blind : Hand Result 220
*** SUMMARY ***
Total Pot(3080)
Board [Ks 7h 2d 3c Jh]
"""


def test_ignition_seats_players_by_position_and_may_leave_streets_unmarked():
    hand = only(IGNITION_TOURNAMENT)
    assert (hand.line, hand.pots) == ("c f a c Ks7h2d 3c Jh", (220, 2860))
    assert nets(hand) == {"CO": 1360, "BTN": -10, "SB": -1500, "BB": 150}
    assert (hand.source.hero, hand.source.tournament) == ("CO", True)


PARTY_TOURNAMENT = """\
***** Hand History for Game 61 *****
NL Texas Hold'em $5 USD Buy-in Trny: 7 Level: 2  Blinds(500/1 000) - Sunday, March 15, 2026
Seat 6 is the button
Seat 6: elm ( 12,000 )
Seat 2: ash ( 9,500 )
Seat 4: oak ( 20,000 )
Blinds(500/1 000)
** Dealing down cards **
elm raises [2,500]
ash is all-In  [9,000]
oak folds
elm folds
ash wins 13,000 chips
"""


def test_an_older_partypoker_tournament_leaves_the_blinds_unsaid():
    assert nets(only(PARTY_TOURNAMENT)) == {"BTN": -2500, "SB": 3500, "BB": -1000}


def test_888poker_writes_amounts_in_the_players_locale():
    text = """\
***** 888.ro Hand History for Game 71 *****
500 $/1.000 $ Blinds No Limit Holdem - *** 14 03 2026 20:15:00
Seat 1 is the button
Seat 1: elm ( 74.322 $ )
Seat 2: ash ( 800 $ )
elm posts small blind [500 $]
ash posts big blind [800 $]
** Dealing down cards **
elm calls [500 $]
** Summary **
ash collected [ 1.600 $ ]
elm collected [ 200 $ ]
"""
    hand = only(text)
    assert (hand.hand.stacks, hand.hand.blinds) == ((74322, 800), (500, 1000))
    assert nets(hand) == {"SB": -800, "BB": 800}


OLDER_WINNING = """\
Game started at: 2016/3/14 20:15:0
Game ID: 81 0.50/1 Larch (JP) (Hold'em)
Seat 1 is the button
Seat 1: elm (100).
Seat 2: ash (100).
Player elm has small blind (0.50)
Player ash has big blind (1)
Player ash received card: [10d]
Player ash received card: [Ts]
Player elm raises (2.50)
Player ash caps (19)
Player elm calls (17)
*** FLOP ***: [Ks 7h 2d]
*** TURN ***: [Ks 7h 2d] [3c]
*** RIVER ***: [Ks 7h 2d 3c] [Jh]
------ Summary ------
Pot: 37.75. Rake 2
Player elm shows: One pair of 9s [9s 9c]. Bets: 20. Collects: 0. Loses: 20.
*Player ash shows: One pair of 10s [10d 10s]. Bets: 20. Collects: 37.75. Wins: 17.75.
"""


def test_the_older_winning_layout_hides_a_jackpot_fee_and_states_a_cap_by_reaching_it():
    hand = only(OLDER_WINNING)
    assert (hand.hand.stacks, hand.result.rake) == ((20, 20), Fraction("2.25"))
    assert dump(hand.source)["cards"] == {"SB": "9s9c", "BB": "TdTs"}
    with pytest.raises(InputError, match="Fixed Limit"):
        read_history(OLDER_WINNING.replace("0.50/1", "1/2"))


def test_ipoker_as_text():
    text = """\
GAME #91 Version:26.1 Uncalled:Y Texas Hold'em NL €1/€2 2026-03-14 20:15:00/GMT
Seat 3: elm (€200.00 in chips) DEALER
Seat 8: ash (€150.00 in chips)
elm: Post SB €1.00
ash: Post BB €2.00
*** HOLE CARDS ***
Dealt to ash [S10 DQ]
elm: Raise (NF) €6.00
ash: Call €4.00
*** FLOP *** [CK D6 S5]
ash: Bet €8.00
elm: Fold
*** SUMMARY ***
Total pot €11.40 Rake €0.60
ash: wins €11.40
"""
    assert nets(only(text)) == {"SB": -6, "BB": 5.4}


@pytest.mark.parametrize(("bet", "win"), [("€3.10", "€4.22"), ("€1.10", "€2.22")])
def test_ipoker_holds_an_uncalled_bet_in_both_bet_and_win_or_in_neither(bet, win):
    text = edited(
        sample("ipoker.xml"),
        ('type="3" sum="€2.00"', 'type="0" sum="€0.00"'),
        ('win="€0.00" bet="€3.10"', 'win="€0.00" bet="€1.10"'),
        ('win="€6.05" bet="€3.10"', f'win="{win}" bet="{bet}"'),
    )
    assert only(text).result.rake == Fraction("0.08")


def test_a_broken_ipoker_game_costs_only_itself():
    text = sample("ipoker.xml")
    game = text[text.index("<game ") : text.index("</session>")]
    history = read_history(text.replace(game, game + game[:600] + game))
    assert (len(history.hands), [each.id for each in history.skipped]) == (2, ["6999681581"])


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("order", [1, -1])
def test_pokernow_finds_its_hero_by_the_cards_that_he_shows(delimiter, order):
    head, *rows = csv.reader(io.StringIO(sample("pokernow-log.csv")))
    rows.insert(0, ['"juniper31 @ 13RepinujZq" shows a Q♦.', "", "1.78E+14"])
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([head, *rows[::order]])
    hand = only(saved.getvalue())
    assert (dump(hand.source)["cards"], nets(hand)["BTN"]) == ({"BTN": "AcQd"}, 170)


def test_a_converter_may_return_the_whole_big_blind_of_a_walk():
    text = edited(
        sample("converted-walk.txt"),
        ("ferret50 collected $6", "Uncalled bet ($4) returned to ferret50\nferret50 collected $2"),
        ("pot $6", "pot $2"),
    )
    assert (only(text).total_pot, nets(only(text))["BB"]) == (4, 2)


def test_winamax_may_put_both_missed_blinds_in_one_figure():
    text = edited(
        sample("winamax.txt"),
        ("Dealt", "marlin16 posts small blind 1.50€ out of position\nDealt"),
        ("marlin16 folds", "marlin16 checks"),
        ("calls 2.50€\n", "calls 2.50€\nmarlin16 folds\n"),
        ("25.96", "27.46"),
    )
    assert (only(text).total_pot, nets(only(text))["CO"]) == (15, -1.5)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (
            "ipoker.xml",
            "</players>",
            '<player seat="5" name=""/><player seat="6" name=""/></players>',
        ),
        ("ignition-bovada.txt", "UTG : Card", "\x1b[32mUTG : Card"),
        ("winamax.txt", " - ", " – "),
        ("partypoker.txt", "NL Texas", "NL  Texas"),
        ("partypoker.txt", "lagoon43 folds", "marlin43 Forward Folds\nlagoon43 folds"),
        ("pokernow-log.csv", "entry,at,order", '"Entry",at'),
        ("coinpoker.txt", "₮", "â‚®"),
    ],
)
def test_a_history_is_the_same_however_it_was_saved(name, old, new):
    assert only(edited(sample(name), (old, new))) == only(sample(name))


def damaged(text, rng):
    lines = text.split("\n")
    at, other = rng.randrange(len(lines)), rng.randrange(len(lines))
    place = rng.randint(0, len(lines[at]))
    slip = rng.choice(["", "0", "9", "-", " ", ",", "[", '"', "<", "0.0"])
    typo = lines[at][:place] + slip + lines[at][place + rng.randint(0, 3) :]
    lines[at : at + 1] = rng.choice([[], [typo], [typo], [lines[other], lines[at]]])
    return "\n".join(lines)


@pytest.mark.parametrize("name", EXPECTED)
def test_damage_is_refused_or_leaves_a_hand_whose_chips_add_up(name):
    rng, refused = random.Random(1), 0
    for _ in range(40):
        try:
            hands = read_history(damaged(sample(name), rng)).hands
        except InputError:
            refused += 1
            continue
        assert all(hand.rows[-1].pot == 0 for hand in hands if hand.result)
    assert refused > 5
