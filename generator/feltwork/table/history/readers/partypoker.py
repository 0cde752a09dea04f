"""partypoker, bwin and their skins. A raise states the chips added, unless it says "to".

The older layout states no pot, and its winnings hold any uncalled bet.
"""

import re
from fractions import Fraction

from ..layout import Layout, Phrases, refusal, require_winner
from ..notation import AMOUNT, CARDS, CHIPS, local_amount
from ..transcript import Transcript

BRACKETED = rf" *[\[(] *{CHIPS}[^\])+]*[\])]"


def _note_result(hand: Transcript, player: str, chips: Fraction) -> None:
    hand.collected[player] = chips


def _start_play(hand: Transcript) -> None:
    hand.events.clear()  # a player who declines his blind is said to fold


PLAYER: Phrases = {
    r"folds\b": Transcript.fold,
    r"checks\b": Transcript.check,
    rf"calls{BRACKETED}": Transcript.call,
    rf"(?:bets|raises|is all-In){BRACKETED}": Transcript.add,
    rf"raises {AMOUNT} to {CHIPS}": Transcript.make_it,
    rf"posts small blind{BRACKETED}": Transcript.post_small_blind,
    rf"posts big blind{BRACKETED}": Transcript.post_big_blind,
    rf"posts big blind \+ dead{BRACKETED}": Transcript.post,
    rf"posts ante(?: of)?{BRACKETED}": Transcript.post_ante,
    rf"(?:posts )?straddles?{BRACKETED}": Transcript.straddle,
    rf"(?:shows|doesn't show|mucks) +{CARDS}": Transcript.show,
    rf"wins +{CHIPS}": Transcript.collect,
    rf"balance .*collected {CHIPS}": _note_result,
    rf"cashe[sd] out (?:the hand )?(?:for )?\[?{CHIPS}": Transcript.cash_out,
}
DEALER: Phrases = {
    r"\*\* Dealing down cards": _start_play,
    rf"Dealt to (?P<player>.+?) +{CARDS}$": Transcript.deal_to,
    rf"\*\* Dealing (?:Flop|Turn|River) \*\*[ :]*{CARDS}": Transcript.deal,
    r"[^:]*\b(?:blind|calls|bets|raises) +[\[(]": refusal("a player who has no seat puts chips in"),
}


def _finish(hand: Transcript, text: str) -> None:
    require_winner(hand, text)
    hand.winnings_hold_uncalled = True
    for player in list(hand.small_blinds)[1:]:  # a missed small blind is live here
        hand.post(player, hand.small_blinds.pop(player))
    levels = re.findall(rf"Blinds(?:-Antes)?\(({AMOUNT})/({AMOUNT})", text)
    if levels and not hand.big_blinds and not hand.small_blinds:
        hand.stakes = local_amount(levels[-1][0]), local_amount(levels[-1][1])
        _post_unwritten_blinds(hand, has_small="no Small Blind" not in text)


def _post_unwritten_blinds(hand: Transcript, has_small: bool) -> None:
    """An older tournament states the level and the button, and leaves the posting unsaid."""
    if not hand.stakes or hand.button is None or len(hand.seats) < 2:
        return
    # A player who was just moved here is listed, but waits. The big blind alone may never act.
    order, acting = hand.left_of_button(), {event.player for event in hand.events}
    if len(order) > 2 and order[0] not in acting and acting.issuperset(order[1:3]):
        order = order[1:]
    posters = order[::-1] if len(order) == 2 else order[:2]
    if has_small or len(order) == 2:
        hand.post_small_blind(posters.pop(0), hand.stakes[0])
    hand.post_big_blind(posters[0], hand.stakes[1])


LAYOUT = Layout(
    site="partypoker",
    header=r"\*{3,} ?(?i:Hand History for Game) (?P<id>\w+)",
    game=r"\bNL (?:Texas )?Hold'?em|Hold'?em Game Table \(NL\)|No Limit (?:Texas )?Hold'?em",
    seat=rf"[Ss]eat ?(?P<number>[0-9]+): (?P<player>.*?) +"
    rf"\( *{CHIPS}(?: +[A-Z]{{3}})? *\)(?:$| - )",
    player=PLAYER,
    dealer=DEALER,
    read_amount=local_amount,
    finish=_finish,
)

READERS = (LAYOUT.reader(),)
