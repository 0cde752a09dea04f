"""PokerNow's own log: a CSV, newest entry first. Its converters write PokerStars' layout.

A call states the total for the street. The log gives the hero's cards, but not his name.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from io import StringIO
from itertools import pairwise

from ....formats.errors import InputError
from ...state import ZERO
from ..layout import Layout, refusal, require_winner
from ..notation import CARDS, CHIPS, amount, known_cards, require_holdem
from ..reader import Found, Reader
from ..transcript import Transcript, fault_at

_Entries = list[tuple[int, str]]  # each with its line in the file

_START = re.compile(r"-- starting hand #([0-9]+)")
_SEAT = re.compile(rf'#(?P<number>[0-9]{{1,3}}) "(?P<player>.+?)" \({CHIPS}\)(?= \| #|$)')
_OWN_CARDS = "Your hand is "
_SHOWN = re.compile(r'"(.+)" shows a (.+)\.')
_CARD = re.compile(r"(?:10|[2-9TJQKA])\S")

_LAYOUT = Layout(
    site="PokerNow",
    header=r'(?i:(?=[\w" ]*[,;\t|])(?:[\w" ]{0,20}[,;\t|]){0,3}[" ]*entry[" ]*(?:[,;\t|]|(?=\n)))',
    game=r"No Limit Texas Hold'em|hand #[0-9]+ +\(de",
    seat=_SEAT.pattern,
    before_name='"',
    after_name='" ',
    player={
        r".*\(bomb pot": refusal("bomb pots are not read"),
        r"folds\b": Transcript.fold,
        r"checks\b": Transcript.check,
        rf"(?:calls|bets|raises)(?: to| with)? {CHIPS}": Transcript.make_it,
        rf"posts a small blind of {CHIPS}": Transcript.post_small_blind,
        rf"posts a big blind of {CHIPS}": Transcript.post_big_blind,
        rf"posts a miss(?:ed|ing) small blind of {CHIPS}": Transcript.post_dead,
        rf"posts a miss(?:ed|ing) big blind of {CHIPS}": Transcript.post,
        rf"posts a straddle of {CHIPS}": Transcript.straddle,
        rf"posts an ante of {CHIPS}": Transcript.post_ante,
        r"shows a (?P<cards>.+)\.": Transcript.show,
        rf"collected {CHIPS} from pot": Transcript.collect,
        rf"(?:gained|wins) {CHIPS}": Transcript.collect,
    },
    dealer={
        rf"(?:Flop|Turn|River):.*{CARDS}": Transcript.deal,
        r"Flop \(second board\)": refusal("games with two boards are not read"),
        rf"Uncalled bet of {CHIPS}": Transcript.return_uncalled,
    },
)


def _find(text: str, first: int) -> Iterator[Found]:
    hands: list[_Entries] = []
    for entry in _oldest_first(text, first):
        # A log may begin in the middle of a hand, which then has an end and no start.
        if _START.match(entry[1]) or (not hands and entry[1].startswith("-- ending hand")):
            hands.append([])
        if hands:
            hands[-1].append(entry)
    hero = _hero(hands)
    for entries in hands:
        line, opening = entries[0]
        number = re.search(r"#([0-9]+)", opening)
        hand = Transcript(_LAYOUT.site, number[1] if number else "", line)
        yield Found(line, hand.id, partial(_read, hand, entries, hero))


def _oldest_first(text: str, first: int) -> _Entries:
    delimiter = re.findall(r"[,;\t|]", text[:40])[0]
    rows = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        column = [name.strip().lower() for name in next(rows)].index("entry")
        entries = [(first + rows.line_num - 1, row[column].strip()) for row in rows if row[column:]]
    except (csv.Error, ValueError) as error:
        raise fault_at(first + rows.line_num - 1, f"is not a PokerNow log: {error}") from None
    # A spreadsheet rounds the `order` column away, so the hands' own marks give the direction.
    marks = [mark for _, entry in entries if (mark := re.match(r"-- (\w+) hand (#\d+)", entry))]
    turns = Counter(a[1] for a, b in pairwise(marks) if a[2] == b[2])
    return entries if turns["starting"] > turns["ending"] else entries[::-1]


def _account(player: str) -> str:
    """A player may change his name, but not what follows its last @."""
    return player.rpartition(" @ ")[2]


def _hero(hands: list[_Entries]) -> set[str]:
    """The accounts that show the log's own cards, or else the one seated whenever it has any."""
    shown: set[str] = set()
    seated: list[set[str]] = []
    for entries in hands:
        texts = [text for _, text in entries]
        own = next((text for text in texts if text.startswith(_OWN_CARDS)), None)
        if own is None:
            continue
        cards = set(_CARD.findall(own))
        for text in texts:
            if (show := _SHOWN.match(text)) and cards.intersection(_CARD.findall(show[2])):
                shown.add(_account(show[1]))
            elif text.startswith("Player") and " stacks: " in text:
                seated.append({_account(seat["player"]) for seat in _SEAT.finditer(text)})
    always = set.intersection(*seated) if seated else set()
    return shown or (always if len(always) == 1 else set())


def _read(hand: Transcript, entries: _Entries, hero: set[str]) -> Transcript:
    opening = entries[0][1]
    if not _START.match(opening):
        raise InputError("the hand is cut short: the log begins after its start")
    require_holdem(opening, _LAYOUT.game)
    stacks = next((text for _, text in entries if re.match(r"Players? stacks: ", text)), "")
    for seat in _SEAT.finditer(stacks):
        hand.seat(int(seat["number"]), seat["player"], amount(seat["chips"]))
        if f'(dealer: "{seat["player"]}")' in opening:
            hand.button = int(seat["number"])
    if not hand.seats:
        raise InputError("the hand lists no seats with their stacks")
    _LAYOUT.read_lines(hand, entries)
    require_winner(hand, opening)
    hand.state_total(sum(hand.collected.values(), ZERO), ZERO)  # there is no rake
    heroes = [player for player in hand.seats if _account(player) in hero]
    for _, text in entries:
        if text.startswith(_OWN_CARDS) and len(heroes) == 1:
            hand.deal_to(heroes[0], known_cards(text.removeprefix(_OWN_CARDS)))
    return hand


READERS = (Reader(_LAYOUT.header, _find),)
