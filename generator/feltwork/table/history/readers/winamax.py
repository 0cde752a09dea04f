"""Winamax. Its total is after rake, and both that and the winnings hold any uncalled bet."""

from ..layout import Layout, ignore, require_winner
from ..notation import AMOUNT, CARDS, CHIPS
from ..transcript import Transcript


def _finish(hand: Transcript, text: str) -> None:
    require_winner(hand, text)
    hand.winnings_hold_uncalled = True


_LAYOUT = Layout(
    site="Winamax",
    header=r"Winamax Poker - (?:.*HandId: #(?P<id>[0-9-]*[0-9]))?",
    game=r"HandId: \S+ - Hold'?em no limit",
    seat=rf"Seat (?P<number>[0-9]+): (?P<player>.+) \({CHIPS}(?:, [^()]*)?\)",
    player={
        r"folds\b": Transcript.fold,
        r"checks\b": Transcript.check,
        rf"calls {CHIPS}": Transcript.call,
        rf"bets {CHIPS}": Transcript.add,
        rf"raises (?:{AMOUNT} )?to {CHIPS}": Transcript.make_it,
        rf"posts small blind {CHIPS} out of position": Transcript.post_missed,
        rf"posts big blind {CHIPS} out of position": Transcript.post,
        rf"posts small blind {CHIPS}": Transcript.post_small_blind,
        rf"posts big blind {CHIPS}": Transcript.post_big_blind,
        rf"posts ante {CHIPS}": Transcript.post_ante,
        rf"(?:posts )?straddles? {CHIPS}": Transcript.straddle,
        rf"collected {CHIPS} from": Transcript.collect,
        rf"shows {CARDS}": Transcript.show,
    },
    dealer={
        rf"Dealt to (?P<player>.+) {CARDS}": Transcript.deal_to,
        rf"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*.*{CARDS}": Transcript.deal,
        rf"(?:Hold-up|Escape) to Pot: total {CHIPS}": Transcript.add_to_pot,
        r"Total pot [0-9.,]+[kM]": ignore,  # rounded, so it proves nothing
        rf"Total pot {CHIPS}(?P<fees>.*)": Transcript.state_total_after_fees,
    },
    finish=_finish,
)

READERS = (_LAYOUT.reader(),)
