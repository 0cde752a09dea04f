"""The Winning network (ACR, Black Chip), in its layouts since and before 2019.

Its total is after rake and the jackpot fee.
"""

import re
from dataclasses import replace
from fractions import Fraction

from ....formats.errors import InputError
from ...state import ZERO
from ..layout import Layout, require_winner
from ..notation import AMOUNT, CARDS, CHIPS, known_cards
from ..transcript import Transcript
from . import pokerstars


def _reach_cap(hand: Transcript, player: str, chips: Fraction) -> None:
    hand.add(player, chips)
    hand.cap = hand.put_in(player)


_LAYOUT = replace(
    pokerstars.LAYOUT,
    site="Winning",
    header=r"(?:Game )?Hand #(?P<id>[0-9]+) - (?![0-9]{4}-)",
    game=r"Hold'?em ?\(No Limit\)",
    after_name=" ",
    player={**pokerstars.PLAYER, rf"caps {CHIPS}": _reach_cap},
    dealer={
        rf"Total pot {CHIPS}(?P<fees>.*)": Transcript.state_total_after_fees,
        **pokerstars.DEALER,
    },
)


def _receive(hand: Transcript, player: str, cards: tuple[int, ...]) -> None:
    """The hero's cards come one to a line."""
    hand.hero = player
    held = hand.cards.pop(player, ()) + cards
    hand.show(player, held)
    hand.cards[player] = held


def _note_result(hand: Transcript, player: str, text: str, bets: Fraction, chips: Fraction) -> None:
    """The stated pot leaves out a jackpot fee that is stated nowhere, so the bets are summed."""
    hand.state_total((hand.total or ZERO) + bets)
    hand.collect(player, chips)
    if shown := re.search(CARDS, text):
        hand.show(player, known_cards(shown["cards"]))


def _finish_older(hand: Transcript, text: str) -> None:
    require_winner(hand, text)
    hand.total = hand.total or None  # data miners write every bet as 0
    hand.cards = {player: cards for player, cards in hand.cards.items() if len(cards) == 2}
    # The heading names no limit. A fixed one shows in stakes that start at the big blind.
    if hand.stakes and all(chips == hand.stakes[0] for chips in hand.big_blinds.values()):
        is_fixed = all(chips < hand.stakes[0] for chips in hand.small_blinds.values())
        if is_fixed and hand.big_blinds and hand.stakes[0] < hand.stakes[1]:
            raise InputError("Fixed Limit is not no-limit hold'em")


_IN_BRACKETS = rf" \({CHIPS}\)"
_OLDER_LAYOUT = Layout(
    site="Winning",
    header=r"Game ID: (?P<id>[0-9]+) ",
    game=r"\(Hold'em\)",
    seat=rf"Seat (?P<number>[0-9]+): (?P<player>.*) \({CHIPS}\)",
    before_name=r"\*?Player ",
    player={
        r"folds\b": Transcript.fold,
        r"checks\b": Transcript.check,
        rf"calls{_IN_BRACKETS}": Transcript.call,
        rf"(?:bets|raises|allin){_IN_BRACKETS}": Transcript.add,
        rf"caps{_IN_BRACKETS}": _reach_cap,
        rf"has small blind{_IN_BRACKETS}": Transcript.post_small_blind,
        rf"has big blind{_IN_BRACKETS}": Transcript.post_big_blind,
        rf"(?:posts )?ante{_IN_BRACKETS}": Transcript.post_ante,
        rf"posts{_IN_BRACKETS} as a dead bet": Transcript.post_dead,
        rf"posts{_IN_BRACKETS}": Transcript.post,
        rf"straddles?{_IN_BRACKETS}": Transcript.straddle,
        rf"received card: {CARDS}": _receive,
        rf"(?P<text>.*)Bets: (?P<bets>{AMOUNT})\. Collects: {CHIPS}": _note_result,
    },
    dealer={
        rf"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*.*{CARDS}": Transcript.deal,
        rf"Uncalled bet{_IN_BRACKETS}": Transcript.return_uncalled,
    },
    finish=_finish_older,
)

READERS = (_LAYOUT.reader(), _OLDER_LAYOUT.reader())
