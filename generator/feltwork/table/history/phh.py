"""The Poker Hand History format: TOML, with one hand to a file or one to a section."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from decimal import Decimal
from fractions import Fraction

import tomllib

from ...cards.deck import parse_cards
from ...formats.errors import InputError, located, quoted
from ...formats.numbers import parse_number
from ...formats.records import Amount, PositiveAmount, load
from .transcript import Event, Transcript, fault_at

_ACTION = re.compile(
    r"d dh (?P<dealt_to>p\d+) (?P<hole>\S+)|d db (?P<board>\S+)"
    r"|(?P<player>p\d+) (?:(?P<token>f|cc)|cbr (?P<to>\S+)|sm(?: (?P<shown>\S+))?)"
)


@dataclass(frozen=True)
class _Fields:
    """The keys that bear on the chips. Lists run clockwise from the button's left."""

    antes: tuple[Amount, ...]
    blinds_or_straddles: tuple[Fraction, ...]  # a negative one is a newcomer's post
    starting_stacks: tuple[PositiveAmount, ...]
    actions: tuple[str, ...]
    players: tuple[str, ...] = ()
    finishing_stacks: tuple[Amount, ...] = ()


def read_hand(lines: Sequence[str], first: int) -> Transcript:
    """One hand. `first` is the line of the file at which `lines` start."""
    section = re.fullmatch(r"\[(.+)\]", lines[0])
    data = _parse_toml([""] * bool(section) + list(lines[bool(section) :]), first)
    if data.get("variant") != "NT":
        variant = quoted(data.get("variant", ""))
        raise fault_at(first, f'the variant {variant} is not no-limit hold\'em ("NT")')
    try:
        known = load(_Fields, {f.name: data[f.name] for f in fields(_Fields) if f.name in data})
    except InputError as error:
        raise fault_at(_line_of(error.field.split("[")[0], lines, first), str(error)) from None
    hand = Transcript("PHH", str(data.get("hand", section[1] if section else "")), first)
    with located(f"line {first}"):
        names = _seat_players(hand, known)
    line = _line_of("actions", lines, first)
    for text in known.actions:
        line = _line_of(text, lines[line - first :], line)
        with located(f"line {line}"):
            _read_action(hand, " ".join(text.split("#")[0].split()), names, line)
    return hand


def _parse_toml(lines: Sequence[str], first: int) -> dict[str, object]:
    try:
        return tomllib.loads("\n".join(lines), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        place = re.search(r" \(at line (\d+)", str(error))
        cause = str(error).split(" (at ")[0][:80].lower()
        raise fault_at(first + (int(place[1]) - 1 if place else 0), f"not TOML: {cause}") from None


def _line_of(text: str, lines: Sequence[str], first: int) -> int:
    return next((number for number, line in enumerate(lines, first) if text in line), first)


def _seat_players(hand: Transcript, known: _Fields) -> dict[str, str]:
    """Fill in stacks and forced bets. Returns each player's name by his label, `p1`."""
    seats = len(known.starting_stacks)
    labels = [f"p{seat + 1}" for seat in range(seats)]
    names = known.players if len(set(known.players)) == seats == len(known.players) else labels
    if seats < 2 or not seats == len(known.antes) == len(known.blinds_or_straddles):
        raise InputError("antes, blinds_or_straddles and starting_stacks need one number a player")
    hand.stacks = dict(zip(names, known.starting_stacks, strict=True))
    if len(known.finishing_stacks) == seats:
        hand.final_stacks = dict(zip(names, known.finishing_stacks, strict=True))
    # Heads-up the button is listed last, but his forced bets still come first.
    posters = names[::-1] if seats == 2 else names
    hand.antes = {name: ante for name, ante in zip(posters, known.antes, strict=True) if ante}
    posts = list(zip(posters, known.blinds_or_straddles, strict=True))
    blinds = [(name, chips) for name, chips in posts[:2] if chips > 0]
    if blinds:
        hand.big_blind_by, hand.big_blind = blinds[-1]
        hand.small_blind_by = blinds[0][0] if len(blinds) == 2 else None
    hand.blinds = dict(blinds) | {name: -chips for name, chips in posts if chips < 0}
    hand.straddles = {name: chips for name, chips in posts[2:] if chips > 0}
    return dict(zip(labels, names, strict=True))


def _read_action(hand: Transcript, text: str, names: dict[str, str], line: int) -> None:
    if not text:
        return
    action = _ACTION.fullmatch(text)
    if action is None or (action["dealt_to"] or action["player"] or "p1") not in names:
        raise InputError(f"{quoted(text)} is not an action of this hand")
    if action["board"]:
        hand.events.append(Event(line, None, "/" if "?" in action["board"] else action["board"]))
        return
    name = names[action["dealt_to"] or action["player"]]
    if action["token"]:
        hand.events.append(Event(line, name, action["token"]))
    elif action["to"]:
        hand.events.append(Event(line, name, "to", parse_number(action["to"])))
    elif re.fullmatch(r"\w{4}", cards := action["hole"] or action["shown"] or ""):
        hand.cards[name] = parse_cards(cards)
