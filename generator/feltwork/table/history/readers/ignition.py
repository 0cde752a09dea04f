"""Ignition, Bovada and Bodog. Players are named by position, and every hand's cards are given."""

import re

from ....formats.errors import InputError, quoted
from ...state import ZERO
from ..layout import Layout, require_winner
from ..notation import AMOUNT, CARDS, CHIPS
from ..transcript import Transcript, Verb

_NOTE = r"(?: chip info)?(?: ?\([\w -]+\))?"  # such as "(timeout)"


def _place(position: str) -> int:
    if early := re.fullmatch(r"UTG(?:\+([0-9]))?", position):
        return 3 + int(early[1] or 0)
    places = {"Small Blind": 1, "Big Blind": 2, "Dealer": 20}
    if position not in places:
        raise InputError(f"{quoted(position)} is not a position")
    return places[position]


def _post_all_in(hand: Transcript, player: str) -> None:
    """A forced bet that takes the whole stack does not say which it is."""
    stack = hand.seats[player].stack
    if player not in hand.antes:
        hand.post_ante(player, min(stack, max(hand.antes.values(), default=ZERO)))
    if rest := stack - hand.antes.get(player, ZERO):
        if player == "Big Blind":
            hand.post_big_blind(player, rest)
        elif player == "Small Blind" or len(hand.seats) == 2:
            hand.post_small_blind(player, rest)
        else:
            hand.post(player, rest)


def _time_out(hand: Transcript, player: str, text: str) -> None:
    hand.leave(player)
    (hand.fold if text.lower() == "fold" else hand.check)(player)
    hand.come_back(player)


def _finish(hand: Transcript, text: str) -> None:
    if hand.total is None:  # as at Zone tables
        require_winner(hand, text)
    # In a tournament, a seat's number is the player's own, and says nothing of where he sits.
    hand.seats = {name: seat._replace(number=_place(name)) for name, seat in hand.seats.items()}
    hand.button, hand.are_names_seats = _place("Dealer"), True
    before_deal = hand.line + text.count("\n", 0, max(text.find("HOLE CARDS"), 0))
    while hand.events and hand.events[0].line < before_deal:
        if (event := hand.events.pop(0)).verb is Verb.ALL_IN:
            _post_all_in(hand, event.player)
    if hero := re.search(r"Seat [0-9]+: (.+?) +\[ME\]", text):
        hand.hero = hero[1]


_LAYOUT = Layout(
    site="Ignition",
    header=r"(?P<site>Ignition|Bovada|Bodog)[\w. ]{0,10}? Hand #(?P<id>\w+)",
    game=r"HOLDEM\w* +No Limit|HOLDEM Tournament(?!.*(?:Fixed|Pot) Limit)",
    seat=rf"Seat (?P<number>[0-9]+): (?P<player>.+?)(?: +\[ME\])? +\({CHIPS} in chips\)",
    after_name=r" *(?:\[ME\])? *: ",
    player={
        r"(?P<text>Fold|Check)s? ?\([\w -]*(?:timeout|disconnect)": _time_out,
        r"Folds?\b": Transcript.fold,
        r"Checks?\b": Transcript.check,
        rf"Calls?{_NOTE} {CHIPS}": Transcript.call,
        rf"(?:Bets|Raises){_NOTE} (?:{AMOUNT} to )?{CHIPS}": Transcript.make_it,
        r"All-in": Transcript.go_all_in,
        rf"(?:Ante/)?Small Blind {CHIPS}": Transcript.post_small_blind,
        rf"Big Blind(?:/Bring in)? {CHIPS}": Transcript.post_big_blind,
        rf"Ante chip {CHIPS}": Transcript.post_ante,
        rf"Posts chip {CHIPS}": Transcript.post,
        rf"Posts dead chip {CHIPS}": Transcript.post_missed,
        rf"Card dealt to a spot {CARDS}": Transcript.show,
        rf"Return uncalled portion of bet {CHIPS}": Transcript.take_back,
        rf"Hand result(?:-Side pot)? {CHIPS}": Transcript.collect,
    },
    dealer={
        rf"(?:\*\*\* (?:FLOP|TURN|RIVER) \*\*\*.*|Card .*table ){CARDS}": Transcript.deal,
        rf"Total Pot ?\({CHIPS}\)": Transcript.state_total,
        rf"Board {CARDS}": Transcript.set_board,
    },
    repeats_lines=True,
    finish=_finish,
)

READERS = (_LAYOUT.reader(),)
