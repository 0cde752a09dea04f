"""The Poker Hand History format: TOML, with one hand to a file or one to a table."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import NoReturn

import tomllib

from ....cards.deck import parse_cards
from ....formats.errors import InputError, quoted
from ....formats.numbers import parse_number
from ....formats.records import Amount, PositiveAmount, load
from ...state import ZERO
from ..reader import Found, Reader
from ..transcript import Transcript, fault_at

_ACTION = re.compile(
    r"d dh (?P<dealt_to>p\d+) (?P<hole>\S+)|d db (?P<board>\S+)"
    r"|(?P<player>p\d+) (?:(?P<verb>f|cc)|cbr (?P<to>\S+)|sm(?: (?P<shown>\S+))?)"
)
_KEY = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
_OPENING = r"""(?:[\w-]{1,40} *= *\{ *)?["']?(?:variant|starting_stacks)["']?[ \t]*="""
_LONG_STRING_OR_TABLE = re.compile(
    rf"""\"{{3}}(?s:.*?)\"{{3}}|'{{3}}(?s:.*?)'{{3}}"""
    rf"|^(?P<table>[ \t]*\[\[? *(?!_){_KEY}(?: *\. *(?!_){_KEY})* *\]\]?[ \t]*(?:#.*)?)$",
    re.MULTILINE,
)


@dataclass(frozen=True)
class _Fields:
    """The keys that bear on the chips. Lists run clockwise from the button's left."""

    antes: tuple[Amount, ...]
    blinds_or_straddles: tuple[Fraction, ...]  # a negative one is a newcomer's post
    starting_stacks: tuple[PositiveAmount, ...]
    actions: tuple[str, ...]
    min_bet: PositiveAmount | None = None
    ante_trimming_status: bool = False
    players: tuple[str, ...] = ()
    finishing_stacks: tuple[Amount, ...] = ()
    winnings: tuple[Amount, ...] = ()


def _find(text: str, line: int) -> Iterator[Found]:
    """Each table is parsed by itself, so that a broken one costs no other."""
    cuts = [match.start() for match in _LONG_STRING_OR_TABLE.finditer(text) if match["table"]]
    for start, end in pairwise([0, *cuts, len(text)]):
        part = text[start:end]
        try:
            data = tomllib.loads(part, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            yield Found(line, "", partial(_refuse_syntax, str(error), line))
        else:
            for name, keys in _hands(data, ""):
                hand = Transcript("PHH", str(keys.get("hand", name)), line, may_be_partial=True)
                yield Found(line, hand.id, partial(_read, hand, keys, part))
        line += part.count("\n")


def _hands(data: object, name: str) -> Iterator[tuple[str, Mapping[str, object]]]:
    if isinstance(data, list):
        for item in data:
            yield from _hands(item, name)
    elif isinstance(data, dict):
        if any(key in data for key in ("variant", "actions", "starting_stacks")):
            yield name, data
        else:
            for key, value in data.items():
                yield from _hands(value, key)


def _refuse_syntax(message: str, first: int) -> NoReturn:
    place = re.search(r" \(at line (\d+)", message)
    cause = message.split(" (at ")[0][:80].lower()
    raise fault_at(first + (int(place[1]) - 1 if place else 0), f"not TOML: {cause}")


def _read(hand: Transcript, data: Mapping[str, object], text: str) -> Transcript:
    def line_at(place: int) -> int:
        return hand.line + text.count("\n", 0, max(place, 0))

    if data.get("variant") != "NT":
        variant = quoted(data.get("variant", ""))
        raise InputError(f'the variant {variant} is not no-limit hold\'em ("NT")')
    if isinstance(stacks := data.get("starting_stacks"), list) and Decimal("inf") in stacks:
        raise fault_at(line_at(text.find("starting_stacks")), "the starting stacks are unknown")
    try:
        known = load(_Fields, {f.name: data[f.name] for f in fields(_Fields) if f.name in data})
    except InputError as error:
        raise fault_at(line_at(text.find(error.field.split("[")[0])), str(error)) from None
    names = _seat_players(hand, known)
    hand.winnings_hold_uncalled = "party" in str(data.get("venue", "")).lower()
    place = text.find("actions")
    for action in known.actions:
        place = max(place, text.find(action, place + 1))
        hand.at = line_at(place)
        try:
            _read_action(hand, " ".join(action.split("#")[0].split()), names)
        except InputError as error:
            raise fault_at(hand.at, error.cause) from None
    return hand


def _seat_players(hand: Transcript, known: _Fields) -> dict[str, str]:
    """Fill in the seats, forced bets and payout. Returns each player's name by his label, `p1`."""
    seats = len(known.starting_stacks)
    labels = [f"p{seat + 1}" for seat in range(seats)]
    names = known.players if len(set(known.players)) == seats == len(known.players) else labels
    if seats < 2 or not seats == len(known.antes) == len(known.blinds_or_straddles):
        raise InputError("antes, blinds_or_straddles and starting_stacks need one number a player")
    if {len(known.finishing_stacks), len(known.winnings)} - {0, seats}:
        raise InputError("finishing_stacks and winnings need one number a player")
    for number, (name, stack) in enumerate(zip(names, known.starting_stacks, strict=True), 1):
        hand.seat(number, name, stack)
    hand.button, hand.min_bet, hand.are_names_seats = seats, known.min_bet, names is labels
    hand.are_antes_dead = not known.ante_trimming_status
    hand.final_stacks = dict(zip(names, known.finishing_stacks, strict=False))
    hand.collected = {name: won for name, won in zip(names, known.winnings, strict=False) if won}
    # Heads-up the button is listed last, but his forced bets still come first.
    posters = names[::-1] if seats == 2 else names
    for name, ante in zip(posters, known.antes, strict=True):
        hand.post_ante(name, min(ante, hand.seats[name].stack))
    posts = list(zip(posters, known.blinds_or_straddles, strict=True))
    blinds = [(name, chips) for name, chips in posts[:2] if chips > 0]
    hand.big_blinds, hand.small_blinds = dict(blinds[-1:]), dict(blinds[:-1])
    hand.posts = {name: -chips for name, chips in posts if chips < 0}
    hand.straddles = {name: chips for name, chips in posts[2:] if chips > 0}
    if blinds:
        hand.stakes = blinds[0][1] if len(blinds) == 2 else ZERO, blinds[-1][1]
    return dict(zip(labels, names, strict=True))


def _read_action(hand: Transcript, text: str, names: dict[str, str]) -> None:
    if not text:
        return
    action = _ACTION.fullmatch(text)
    if action is None or (action["dealt_to"] or action["player"] or "p1") not in names:
        raise InputError(f"{quoted(text)} is not an action of this hand")
    if action["board"]:
        hand.deal(() if "?" in action["board"] else parse_cards(action["board"]))
        return
    name = names[action["dealt_to"] or action["player"]]
    if action["verb"] == "f":
        hand.fold(name)
    elif action["verb"]:
        hand.check_or_call(name)
    elif action["to"]:
        hand.raise_to(name, parse_number(action["to"]))
    elif re.fullmatch(r"\w+", cards := action["hole"] or action["shown"] or ""):
        (hand.deal_to if action["hole"] else hand.show)(name, parse_cards(cards))


READERS = (Reader(_OPENING, _find, takes_whole_file=True),)
