"""888poker and its skins: partypoker's layout, but the winnings leave out an uncalled bet."""

from dataclasses import replace
from fractions import Fraction

from ..layout import require_winner
from ..notation import AMOUNT, CHIPS
from ..transcript import Transcript
from . import partypoker


def _post_both(hand: Transcript, player: str, dead: Fraction, chips: Fraction) -> None:
    hand.post_dead(player, dead)
    hand.post(player, chips)


_LAYOUT = replace(
    partypoker.LAYOUT,
    site="888poker",
    header=r"\*{3,} \S[^*\n]{0,40} Hand History for Game (?P<id>\w+)",
    player={
        **partypoker.PLAYER,
        rf"posts dead blind \[(?P<dead>{AMOUNT}) \+ {CHIPS}\]": _post_both,
        rf"posts dead blind{partypoker.BRACKETED}": Transcript.post_missed,
        rf"collected{partypoker.BRACKETED}": Transcript.collect,
    },
    finish=require_winner,
)

READERS = (_LAYOUT.reader(),)
