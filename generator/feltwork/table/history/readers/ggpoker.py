"""GGPoker and its skins: PokerStars' layout, with cash drops and cash-outs of its own."""

from dataclasses import replace
from fractions import Fraction

from ..layout import ignore
from ..notation import CHIPS
from ..transcript import Transcript
from . import pokerstars


def _pay_house(hand: Transcript, player: str, chips: Fraction) -> None:
    hand.cash_out(player, -chips)


_LAYOUT = replace(
    pokerstars.LAYOUT,
    site="GGPoker",
    header=r"(?:GG)?Poker (?:Hand|Game) #(?P<id>\w+)",
    player={
        **pokerstars.PLAYER,
        rf"Bet & Muck {CHIPS}": Transcript.make_it,
        r"Bet & Muck folds": ignore,
        rf"Receives Cashout \({CHIPS}\)": Transcript.cash_out,
        rf"Pays Cashout Risk \({CHIPS}\)": _pay_house,
    },
    dealer={**pokerstars.DEALER, rf"Cash Drop to Pot ?: total {CHIPS}": Transcript.add_to_pot},
)

READERS = (_LAYOUT.reader(),)
