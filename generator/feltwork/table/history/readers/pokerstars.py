"""PokerStars, and the rooms, trackers and converters that write its layout."""

import re
from dataclasses import replace
from fractions import Fraction

from ..layout import Layout, Phrases, refusal, require_total
from ..notation import AMOUNT, CARDS, CHIPS, amount
from ..transcript import Transcript

_ALL_IN = r"(?P<all_in>,? and is all.in)?"
_WINNER = re.compile(rf"^ *Seat ([0-9]+): .* (?:won|collected) \(?({AMOUNT})", re.MULTILINE)

PLAYER: Phrases = {
    r"folds\b": Transcript.fold,
    r"checks\b": Transcript.check,
    rf"calls {CHIPS}{_ALL_IN}": Transcript.call,
    rf"bets {CHIPS}{_ALL_IN}": Transcript.make_it,
    rf"raises (?:{AMOUNT} )?to {CHIPS}{_ALL_IN}": Transcript.make_it,
    rf"posts (?:the |a )?small blind (?:of )?{CHIPS}": Transcript.post_small_blind,
    rf"posts (?:the |a )?big blind (?:of )?{CHIPS}": Transcript.post_big_blind,
    rf"(?:posts (?:the |an )?ante(?: of)?|ante processed) {CHIPS}": Transcript.post_ante,
    rf"(?:posts small & big blinds?|post now|posts) {CHIPS}": Transcript.post,
    rf"(?:posts )?(?:missed|dead) blind {CHIPS}": Transcript.post_missed,
    rf"posts? dead {CHIPS}": Transcript.post_missed,
    rf"(?:posts (?:a )?)?straddles? (?:of )?{CHIPS}": Transcript.straddle,
    rf"collected {CHIPS} from": Transcript.collect,
    rf"cashed out the hand for {CHIPS}": Transcript.cash_out,
    rf"shows {CARDS}": Transcript.show,
}


def _note_mucked(hand: Transcript, number: int, cards: tuple[int, ...]) -> None:
    """Mucked cards are given only in the summary."""
    for player, seat in hand.seats.items():
        if seat.number == number and len(cards) == 2:
            hand.show(player, cards)


def _state_total(hand: Transcript, chips: Fraction, text: str) -> None:
    fees = re.findall(rf"\| (?!Main|Side|STP)[A-Za-z ]+:? ({AMOUNT})", text)
    hand.state_total(chips, sum(map(amount, fees), Fraction(0)) if fees else None)


DEALER: Phrases = {
    rf"Seat (?P<number>[0-9]+): (?=.*\[).* (?:mucked|showed) {CARDS}": _note_mucked,
    rf"Dealt to (?=.*\[)(?P<player>.+?):? {CARDS}$": Transcript.deal_to,
    rf"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER)(?: 1)? \*\*\*.*{CARDS}": Transcript.deal,
    rf"Uncalled bet \(?{CHIPS}\)? returned": Transcript.return_uncalled,
    rf"Total pot:? {CHIPS}(?P<text>.*)": _state_total,
    r"Hand cancell?ed": refusal("the site cancelled the hand"),
    rf"STP added: {CHIPS}": Transcript.add_to_pot,
}


def _finish(hand: Transcript, text: str) -> None:
    require_total(hand, text)
    if " Cap" in text and (cap := re.match(rf".*/.* - ({AMOUNT}) Cap\b", text)):
        hand.cap = amount(cap[1])
    if not hand.collected and not hand.cash_outs:  # some rooms name winners only in the summary
        won = {int(number[:3]): amount(chips) for number, chips in _WINNER.findall(text)}
        seats = hand.seats.items()
        hand.collected = {name: won[seat.number] for name, seat in seats if seat.number in won}
    for name, chips in list(hand.big_blinds.items())[1:]:
        if hand.stakes and chips >= 2 * hand.stakes[1]:  # as some apps write a straddle
            hand.straddle(name, hand.big_blinds.pop(name))


LAYOUT = Layout(
    site="PokerStars",
    header=r"(?i:PokerStars[\w .]{0,30}? (?:Hand|Game)) #(?P<id>\w+)",
    game=r"Hold'?em,? \(?No[ -]Limit|No[ -]Limit (?:Texas )?Hold'?em(?![^\n]*(?:Pot |m )Limit)",
    seat=rf"Seat (?P<number>[0-9]+): (?P<player>.+) \({CHIPS}(?i: in chips[^()]*)?\)",
    after_name=":? ",
    player=PLAYER,
    dealer=DEALER,
    finish=_finish,
)
_OTHER_ROOM = replace(
    LAYOUT,
    header=r"(?P<site>(?:[A-Z0-9]|[a-z]{0,9}[Pp]oker)[\w .'-]{0,30}?)"
    r" (?:Hand|Game) #(?P<id>[\w-]+):",
)

READERS = (LAYOUT.reader(), _OTHER_ROOM.reader(is_last_resort=True))
