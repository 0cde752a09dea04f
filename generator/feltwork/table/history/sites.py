"""The text that PokerStars writes, and GGPoker after it."""

import re
from collections.abc import Sequence
from fractions import Fraction

from ...cards.deck import parse_cards
from ...formats.errors import InputError, located, quoted
from ...formats.numbers import parse_number
from ..state import ZERO
from .transcript import Event, Transcript, fault_at

HEADER = re.compile(r"(PokerStars[\w .]*?|Poker) (?:Hand|Game) #(\w+)")

_CHIPS = r"[$€£¥₹]?[0-9](?:[0-9,.']*[0-9])?"
_SEAT = re.compile(rf"Seat (\d+): (.+) \(({_CHIPS}) in chips[^()]*\).*")
_STAKES = re.compile(rf"\(({_CHIPS})/({_CHIPS})[^/]*?(?:({_CHIPS}) Cap[^()]*)?\)")
_POST = re.compile(
    r": (?:posts )?(small & big blinds|small blind|big blind|the ante|missed blind|straddle) "
    rf"({_CHIPS})"
)
_ACTION = re.compile(rf": (folds|checks|calls|bets|raises)\b(?: (?:{_CHIPS} to )?({_CHIPS}))?")
_STREET = re.compile(r"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER) \*\*\* .*\[([^\]]+)\]")
_OTHER_GAME = re.compile(
    r"Omaha|PLO|Stud|Razz|Draw|Badugi|Courchevel|Short ?Deck|6\+ Hold'em|Pot Limit|Hold'em Limit"
)


def read_hand(lines: Sequence[str], first: int) -> Transcript:
    """One hand, from its header on. `first` is the header's line in the file."""
    with located(f"line {first}"):
        hand, cap = _read_header(lines[0], first)
    numbered = list(enumerate(lines, first))[1:]
    summary = next((n for n, text in numbered if text.startswith("*** SUMMARY")), None)
    if summary is None:
        raise fault_at(first, "the hand is cut short: it has no summary")
    seats: dict[str, tuple[int, Fraction]] = {}
    for number, text in numbered:
        with located(f"line {number}"):
            if number > summary:
                _read_summary(hand, text)
            elif seat := _SEAT.fullmatch(text):
                seats[seat[2]] = int(seat[1][:3]), parse_number(seat[3])
            elif names := [name for name in seats if text.startswith((name + ":", name + " "))]:
                # One name may begin with another, so the longest one is meant.
                name = max(names, key=len)
                _read_player_line(hand, name, text[len(name) :], number)
            else:
                _read_dealer_line(hand, text, number)
    if hand.stated_pot is None:
        raise fault_at(summary, "the summary states no total pot")
    # A player who sits out is listed with the rest, but neither posts nor acts.
    dealt_in = {*hand.blinds, *hand.antes, *hand.straddles, *(e.player for e in hand.events)}
    for name, (_, stack) in sorted(seats.items(), key=lambda item: item[1]):
        if name in dealt_in:
            hand.stacks[name] = min(stack, cap or stack)
    return hand


def _read_header(text: str, line: int) -> tuple[Transcript, Fraction | None]:
    header = HEADER.match(text)
    if header is None:
        raise InputError(f"{quoted(text)} is not the header of a PokerStars or GGPoker hand")
    if "Hold'em No Limit" not in text or "6+ Hold'em" in text:
        game = _OTHER_GAME.search(text)
        raise InputError(f"{game[0] if game else 'this game'} is not no-limit hold'em")
    hand = Transcript("GGPoker" if header[1] == "Poker" else "PokerStars", header[2], line)
    stakes = _STAKES.search(text, text.index("Hold'em No Limit"))
    if stakes is None:
        raise InputError("the header states no blinds")
    hand.big_blind = parse_number(stakes[2])
    return hand, parse_number(stakes[3]) if stakes[3] else None


def _read_player_line(hand: Transcript, name: str, text: str, line: int) -> None:
    if post := _POST.match(text):
        _read_post(hand, name, post[1], parse_number(post[2]))
    elif action := _ACTION.match(text):
        token = {"folds": "f", "checks": "x", "calls": "c"}.get(action[1], "to")
        if token in ("c", "to") and not action[2]:
            raise InputError(f"{quoted(name + text)} has no amount")
        hand.events.append(Event(line, name, token, parse_number(action[2]) if action[2] else None))
    elif shown := re.match(r": shows \[(\w\w \w\w)\]", text):
        hand.cards[name] = parse_cards(shown[1])
    elif won := re.match(rf" collected ({_CHIPS}) from", text):
        hand.collected[name] = hand.collected.get(name, ZERO) + parse_number(won[1])


def _read_post(hand: Transcript, name: str, kind: str, chips: Fraction) -> None:
    if kind == "the ante":
        hand.antes[name] = chips
    elif kind == "straddle":
        hand.straddles[name] = chips
    elif kind == "small & big blinds":
        hand.blinds[name] = min(chips, hand.big_blind)
        hand.dead_posts[name] = chips - hand.blinds[name]
    elif kind == "small blind" and not hand.blinds:
        hand.small_blind_by, hand.blinds[name] = name, chips
    elif kind == "big blind":
        hand.big_blind_by, hand.blinds[name] = hand.big_blind_by or name, chips
    else:
        hand.dead_posts[name] = chips


def _read_dealer_line(hand: Transcript, text: str, line: int) -> None:
    if street := _STREET.match(text):
        hand.events.append(Event(line, None, street[1].replace(" ", "")))
    elif dealt := re.match(r"Dealt to (.+) \[(\w\w \w\w)\]", text):
        hand.hero, hand.cards[dealt[1]] = hand.hero or dealt[1], parse_cards(dealt[2])
    elif drop := re.match(rf"Cash Drop to Pot ?: total ({_CHIPS})", text):
        hand.added += parse_number(drop[1])


def _read_summary(hand: Transcript, text: str) -> None:
    if total := re.match(rf"Total pot ({_CHIPS})", text):
        hand.stated_pot = parse_number(total[1])
        hand.fees = sum(map(parse_number, re.findall(rf"\| \w+ ({_CHIPS})", text)), ZERO)
