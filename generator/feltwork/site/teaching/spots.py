"""The table that a question describes, as static/parts/felt.js draws it.

It is made of the values that the question prints, known by their keys in results.json. So it has
only verified numbers, and can tell nothing that the words keep back.
"""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from ...sheets.page.tags import ACTION_WORDS, DEED_WORDS
from ...sheets.questions import listed, plain_text
from ...table.setup import seat_names

_YOU, _OPPONENT = "You", "Opponent"
_POSITIONS = ("OOP", "IP")
_VALUE = re.compile(r'<span data-key="([^"]*)"[^>]*>([^<]*)</span>')
# Ranges in small print, and a line that is only quoted, are no part of what has happened.
_ASIDE = re.compile(r"<small>.*?</small>|“.*?”")
_SUITS = str.maketrans("♠♥♦♣", "shdc")


@dataclass
class Seat:
    name: str
    behind: str = ""
    cards: str = ""
    did: str = ""
    folded: bool = False
    button: bool = False


@dataclass
class Spot:
    seats: list[Seat] = field(default_factory=list)
    actor: str = ""
    board: str = ""
    pot: str = ""
    notes: list[str] = field(default_factory=list)

    def seat(self, name: str) -> Seat:
        """The seat of that name, which is added if it is new."""
        if all(seat.name != name for seat in self.seats):
            self.seats.append(Seat(name))
        return next(seat for seat in self.seats if seat.name == name)


class _Given(NamedTuple):
    name: str  # the last word of its key
    text: str


class _Givens(list[_Given]):
    def all(self, *names: str) -> list[str]:
        return [given.text for given in self if given.name in names]

    def last(self, *names: str) -> str:
        return next(reversed(self.all(*names)), "")

    def pairs(self, first: str, *second: str) -> list[tuple[str, str]]:
        """Neighbours, such as a seat and its action."""
        return [(a.text, b.text) for a, b in pairwise(self) if a.name == first and b.name in second]


def spot_of(prompt: str) -> Spot | None:
    """None for a question that is about no table."""
    told = _ASIDE.sub("", prompt)
    givens = _Givens(
        _Given(re.sub(r"(\.\d+)+$", "", key).rpartition(".")[2], _as_label(text))
        for key, text in _VALUE.findall(told)
    )
    words = plain_text(told)
    spot = Spot(board=_cards(givens.last("board")), pot=givens.last("pot"))
    if spot.pot and f"final pot of {spot.pot}" in words:
        # It holds a call that has not been made, so it is not what lies on the table.
        spot.pot, spot.notes = "", [f"The final pot would be {spot.pot}"]
    _seat_players(spot, givens, words)
    _play(spot, givens, words)
    _deal(spot, givens)
    if prizes := givens.all("prizes", "payouts"):
        spot.notes.append(f"Prizes {listed(prizes)}")
    return _finished(spot)


def authored_spot(problem: Mapping[str, Any]) -> Spot | None:
    """That of a problem of the kind `questions`: its `table`, or else what its names make plain."""
    if not (table := problem.get("table")):
        return _named_spot(problem["facts"])
    spot = Spot(board=_cards(table["board"] or ""), pot=table["pot"] or "")
    spot.notes += filter(None, [table["note"]])
    for each in table["seats"]:
        name, did = each["name"], each["did"] or ""
        seat = Seat(name, each["stack"] or "", _cards(each["cards"] or ""), did)
        spot.seats.append(seat)
        spot.actor = name if name == table["you"] or name == _YOU else spot.actor
    return _finished(spot)


def _named_spot(facts: Sequence[Mapping[str, Any]]) -> Spot | None:
    def only(*names: str) -> str:
        """The value that is called `pot`, or `pot_b`. Of two, neither is sure."""
        pattern = rf"({'|'.join(names)})( ?\d+| [a-z])?"
        found = [f["cards"] or f["text"] for f in facts if re.fullmatch(pattern, f["name"])]
        return str(found[0]) if len(found) == 1 else ""

    board = _cards(only("board") or only("flop")) + _cards(only("turn") + only("river"))
    mine, his = _cards(only("hand", "your hand")), _cards(only("his", "his hand"))
    dealt = "".join(fact["cards"] or "" for fact in facts)
    if len(dealt) != len(board + mine + his):
        return None  # a table with some of its cards missing would mislead
    spot = Spot([Seat(_OPPONENT, cards=his), Seat(_YOU, cards=mine)], _YOU, board, only("pot"))
    spot.notes += [f"The {name} is {only(name)}" for name in ("bet", "stack") if only(name)]
    return _finished(spot)


def _seat_players(spot: Spot, givens: _Givens, words: str) -> None:
    stack = givens.last("stack")
    if stacks := givens.pairs("name", "stack"):
        spot.seats = [Seat(name, behind) for name, behind in stacks]
    elif players := givens.last("players"):
        spot.seats = [Seat(name, stack) for name in seat_names(int(players))]
    elif raise_to := givens.last("raise_to"):
        spot.seats = [Seat("BTN", did=f"Raise to {raise_to}"), Seat("SB", did="Fold"), Seat("BB")]
        spot.actor = "BB"
    elif givens.last("actor") in _POSITIONS:
        behind = givens.all("stacks") or [stack, stack]
        spot.seats = [Seat(*seat) for seat in zip(_POSITIONS, behind, strict=False)]
    else:
        spot.seats = [Seat(_OPPONENT, givens.last("behind") or stack), Seat(_YOU, stack)]
    if named := re.search(r"You are (\w[\w ]*)", words):
        spot.actor = named[1]
    if _YOU in (seat.name for seat in spot.seats):
        spot.actor = _YOU
    for name, blind in zip(("SB", "BB"), givens.all("blinds"), strict=False):
        for seat in spot.seats:
            seat.did = f"Blind {blind}" if seat.name == name else seat.did


def _play(spot: Spot, givens: _Givens, words: str) -> None:
    """Each seat shows its last action on the last street."""
    acted = []
    for before, given in pairwise(givens):
        if given.name == "token" and _cards(given.text):
            spot.board += _cards(given.text)
            for seat in spot.seats:
                seat.did = ""
        elif before.name == "seat" and given.name in ("token", "taken"):
            spot.seat(before.text).did = given.text
            acted.append(before.text)
    for seat in spot.seats:
        if re.search(rf"\b{re.escape(seat.name)} is all-in", words):
            seat.did = "All-in"
            acted.append(seat.name)
    is_first_in = "first into the pot" in words
    if (
        spot.actor
        and spot.actor not in _POSITIONS
        and (acted or is_first_in or givens.all("players"))
    ):
        _fold_the_rest(spot, [*acted, spot.actor])
    _say_when(spot, givens)
    if bet := givens.last("bet"):
        is_his = re.search(r"\b([Hh]e|opponent) bets", words) and spot.actor == _YOU
        spot.seats[0].did = f"Bet {bet}" if is_his else spot.seats[0].did
        spot.notes.append("The pot is before his bet" if is_his else f"The bet is {bet}")


def _say_when(spot: Spot, givens: _Givens) -> None:
    """A question gives stacks as they were at the start, and the pot either then or now."""
    if to_call := givens.last("to_call"):
        spot.notes.append(f"{to_call} to call")
    names = [given.name for given in givens]
    paid = [text for text in givens.all("token") if text != "Check" and not _cards(text)]
    is_all_in = any(seat.did == "All-in" for seat in spot.seats)
    if (paid or is_all_in or "blinds" in names) and any(seat.behind for seat in spot.seats):
        is_pot_old = spot.pot and paid and "pot" not in names[names.index("token") :]
        spot.notes.append(f"{'Pot and stacks' if is_pot_old else 'Stacks'} before the betting")


def _fold_the_rest(spot: Spot, turns: Sequence[str]) -> None:
    """A line leaves out the folds of those whom the action has passed."""
    names = [seat.name for seat in spot.seats]
    places = [names.index(name) for name in turns if name in names]
    has_gone_round = spot.board or any(a >= b for a, b in pairwise(places))
    for seat in spot.seats[: None if has_gone_round else max(places, default=0)]:
        seat.folded = seat.name not in turns


def _deal(spot: Spot, givens: _Givens) -> None:
    holders = [seat for name in (spot.actor, _OPPONENT) for seat in spot.seats if seat.name == name]
    for seat, hand in zip(holders, givens.all("cards", "holding", "hand"), strict=False):
        seat.cards = _cards(hand) or _example(hand)


def _finished(spot: Spot) -> Spot | None:
    names = [seat.name for seat in spot.seats]
    for seat in spot.seats:
        seat.button = seat.name == ("SB" if names == ["SB", "BB"] else "BTN")
        if seat.did.lower().startswith("fold"):
            seat.folded, seat.did = True, ""
    has_cards = spot.board or any(seat.cards for seat in spot.seats)
    return spot if has_cards or spot.pot or set(names) - {_YOU, _OPPONENT} else None


def _as_label(text: str) -> str:
    """
    >>> _as_label("raises to 2.5"), _as_label("K♦ 8♣")
    ('Raise to 2.5', 'K♦ 8♣')
    """
    for move, words in DEED_WORDS.items():
        text = re.sub(rf"^{words}\b", ACTION_WORDS[move], text)
    return html.unescape(text)


def _cards(text: str) -> str:
    """
    >>> _cards("K♦ 8♣"), _cards("Kd8c"), _cards("Raise to 2")
    ('Kd8c', 'Kd8c', '')
    """
    letters = "".join(text.translate(_SUITS).split())
    return letters if re.fullmatch(r"([2-9TJQKA][shdc])+", letters) else ""


def _example(hand: str) -> str:
    """
    >>> _example("A5s"), _example("KJo"), _example("77"), _example("77+")
    ('As5s', 'KsJh', '7s7h', '')
    """
    found = re.fullmatch(r"([2-9TJQKA])([2-9TJQKA])([so]?)", hand)
    return f"{found[1]}s{found[2]}{'s' if found[3] == 's' else 'h'}" if found else ""
