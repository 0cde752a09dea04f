"""CoinPoker: PokerStars' layout, with its own words for all-ins, returns and splashes."""

from dataclasses import replace
from fractions import Fraction

from ..notation import CHIPS
from ..transcript import Transcript
from . import pokerstars


def _splash(hand: Transcript, chips: Fraction) -> None:
    hand.add_to_pot(chips)
    hand.is_added_paid_apart = True


_LAYOUT = replace(
    pokerstars.LAYOUT,
    site="CoinPoker",
    header=r"CoinPoker Hand #(?P<id>\w+)",
    game=rf"\bNLH\b|{pokerstars.LAYOUT.game}",
    player={
        **pokerstars.PLAYER,
        rf"ALLIN {CHIPS}": Transcript.add,
        rf"RETURN {CHIPS}": Transcript.take_back,
        rf"(?:posts auto big blind|AUTOBB) {CHIPS}": Transcript.post,
    },
    dealer={**pokerstars.DEALER, rf"(?:MEGA )?SPLASH dropped {CHIPS}": _splash},
)

READERS = (_LAYOUT.reader(),)
