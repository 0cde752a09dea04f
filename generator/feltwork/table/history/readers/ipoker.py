"""The iPoker network: the XML that its client saves, and the text that it exports."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from html import unescape
from xml.etree import ElementTree

from ....formats.errors import InputError, quoted
from ...state import ZERO
from ..layout import Layout, require_winner
from ..notation import AMOUNT, CARDS, CHIPS, known_cards, local_amount, require_holdem
from ..reader import Found, Reader
from ..transcript import Transcript

# A game is parsed by itself, so that a broken one or a file still being written costs no other.
_PARTS = re.compile(
    r"<(?P<fact>gametype|nickname|tournamentname)>(?P<value>[^<]*)|(?P<session><session\b)"
    r"|<game\b(?:[^<]+|<(?!/game>|game\b|session\b))*+(?:</game>)?"
)
_WAGERS: dict[str, Callable[[Transcript, str, Fraction], None]] = {
    "1": Transcript.post_small_blind,
    "2": Transcript.post_big_blind,
    "3": Transcript.call,
    "5": Transcript.add,
    "6": Transcript.add,
    "7": Transcript.add,  # all-in
    "15": Transcript.post_ante,
    "23": Transcript.make_it,
}
_FOLD, _CHECK, _ALL_IN, _SITS_OUT = "0", "4", "7", ("8", "9")


def _find(text: str, line: int) -> Iterator[Found]:
    session: dict[str, str] = {}
    counted = 0
    for part in _PARTS.finditer(text):
        if part["session"]:
            session = {}
        elif part["fact"]:
            session = {**session, part["fact"]: unescape(part["value"]).strip()}
        else:
            line, counted = line + text.count("\n", counted, part.start()), part.start()
            code = re.match(r"[^>]*gamecode=[\"'](\w+)", part[0])
            hand = Transcript("iPoker", code[1] if code else "", line, at=line)
            yield Found(line, hand.id, partial(_read, hand, part[0], session))


def _read(hand: Transcript, xml: str, session: dict[str, str]) -> Transcript:
    game_type = session.get("gametype", "")
    require_holdem(game_type, r"Hold'?em (?:NL|SL|БЛ|No Limit)")
    try:
        game = ElementTree.fromstring(xml)
    except ElementTree.ParseError as error:
        raise InputError(f"the hand is cut short, or is not XML: {error.msg}") from None
    hand.hero, hand.is_tournament = session.get("nickname"), "tournamentname" in session
    if stakes := re.search(rf"({AMOUNT})/({AMOUNT})", game_type):
        hand.stakes = local_amount(stakes[1]), local_amount(stakes[2])
    if (small := game.findtext(".//smallblind")) and (big := game.findtext(".//bigblind")):
        hand.stakes = local_amount(small), local_amount(big)
    for player in game.iter("player"):
        if player.get("name"):  # an empty seat has none
            _seat(hand, player)
    for street in sorted(game.iter("round"), key=partial(_number, key="no")):
        _read_round(hand, street)
    require_winner(hand, xml)
    # Where a client returns uncalled bets, it leaves them out of `bet` and `win` alike.
    staked = sum(local_amount(player.get("bet") or "0") for player in game.iter("player"))
    hand.winnings_hold_uncalled = staked >= sum(map(hand.put_in, hand.seats))
    return hand


def _number(element: ElementTree.Element, key: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text := element.get(key, "")):
        raise InputError(f"<{element.tag}> has no number as its {key}")
    return int(text)


def _seat(hand: Transcript, player: ElementTree.Element) -> None:
    name, number = player.get("name", ""), _number(player, "seat")
    hand.seat(number, name, local_amount(player.get("chips") or "0"))
    if player.get("dealer") == "1":
        hand.button = number
    if won := local_amount(player.get("win") or "0"):
        hand.collect(name, won)


def _read_round(hand: Transcript, street: ElementTree.Element) -> None:
    for dealt in street.iter("cards"):
        cards = known_cards(dealt.text or "")
        if dealt.get("type") == "Pocket":
            hand.show(dealt.get("player", ""), cards)
        elif dealt.get("board", "1") == "1":
            hand.deal(cards)
    for action in sorted(street.iter("action"), key=partial(_number, key="no")):
        player, kind = action.get("player", ""), action.get("type", "")
        if kind in _SITS_OUT:
            continue
        chips = local_amount(action.get("sum") or "0") if kind in _WAGERS else ZERO
        if kind == _ALL_IN and street.get("no") == "0":
            _post_all_in(hand, player, chips)
        elif kind in _WAGERS:
            _WAGERS[kind](hand, player, chips)
        elif kind == _FOLD:
            hand.fold(player)
        elif kind == _CHECK:
            hand.check(player)
        else:
            raise InputError(f"an action has the unknown type {quoted(kind)}")


def _post_all_in(hand: Transcript, player: str, chips: Fraction) -> None:
    """A forced bet that takes the whole stack does not say which it is, but its turn does."""
    if hand.small_blinds:
        hand.post_big_blind(player, chips)
    elif hand.antes and player not in hand.antes:
        hand.post_ante(player, chips)
    else:
        hand.post_small_blind(player, chips)


def _finish_text(hand: Transcript, text: str) -> None:
    require_winner(hand, text)
    hand.winnings_hold_uncalled = "Uncalled:Y" not in text
    if button := re.search(r"Seat ([0-9]{1,3}): .*\) +DEALER", text):
        hand.button = int(button[1])


_TEXT = Layout(
    site="iPoker",
    header=r"GAME #(?P<id>[0-9]+)",
    game=r"Hold'?em +NL",
    seat=rf"Seat (?P<number>[0-9]+): (?P<player>.+) \({CHIPS} in chips\)",
    after_name=": ",
    player={
        r"Fold\b": Transcript.fold,
        r"Check\b": Transcript.check,
        rf"Call {CHIPS}": Transcript.call,
        rf"(?:Bet|Allin|Raise) {CHIPS}": Transcript.add,
        rf"Raise \(NF\) {CHIPS}": Transcript.make_it,
        rf"Post SB (?:Allin )?{CHIPS}": Transcript.post_small_blind,
        rf"Post BB (?:Allin )?{CHIPS}": Transcript.post_big_blind,
        rf"Post Ante (?:Allin )?{CHIPS}": Transcript.post_ante,
        rf"Post DB {CHIPS}": Transcript.post_dead,
        rf"(?:Shows|Mucks) {CARDS}": Transcript.show,
        rf"wins {CHIPS}": Transcript.collect,
    },
    dealer={
        rf"Dealt to (?P<player>.+) {CARDS}": Transcript.deal_to,
        rf"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*.*{CARDS}": Transcript.deal,
        rf"Total pot {CHIPS}(?P<fees>.*)": Transcript.state_total_after_fees,
    },
    finish=_finish_text,
)

READERS = (Reader(r"(?:<\?xml[^>]*> *)?<(?:session|root)\b", _find), _TEXT.reader())
