"""A file of many hands: each is read by itself, so that a broken one costs only itself."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ...formats.errors import InputError
from . import phh, sites
from .replay import RecordedLedger, replay
from .transcript import Transcript

MAX_HISTORY_BYTES = 50_000_000

_TYPOGRAPHY = str.maketrans("\xa0‘’", " ''")
_Reader = Callable[[Sequence[str], int], Transcript]
_OTHER_SITES = {
    "888poker": r"888poker|#Game No ?:",
    "partypoker": r"\*\*\*\*\* Hand History for Game",
    "Winamax": r"Winamax Poker",
    "Full Tilt": r"Full Tilt Poker",
    "iPoker": r"<session |GAME #\d+",
    "Ignition or Bovada": r"(Ignition|Bovada|Bodog)\S* Hand",
    "Winning Poker Network": r"Game started at:|Game Hand #|^Hand #\d+ - ",
    "CoinPoker": r"CoinPoker Hand",
    "Unibet": r"Unibet Hand",
}


@dataclass(frozen=True)
class Skipped:
    """A hand that could not be read."""

    line: int
    cause: str


@dataclass(frozen=True)
class History:
    """The record of `feltwork ledger FILE`."""

    hands: tuple[RecordedLedger, ...]
    skipped: tuple[Skipped, ...]


def read_history(
    text: str, keep_names: bool = False, report: Callable[[float, str], None] | None = None
) -> History:
    """Every hand of a history. It is an InputError only if no hand at all can be read."""
    lines = [
        line.strip("\ufeff \t") for line in re.split(r"\r\n|\r|\n", text.translate(_TYPOGRAPHY))
    ]
    reader, starts = _find_hands(lines)
    hands, skipped = [], []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        try:
            hands.append(replay(reader(lines[start:end], start + 1), keep_names))
        except InputError as error:
            skipped.append(Skipped(int(error.field.removeprefix("line ")), error.cause))
        if report:
            report(end / len(lines), f"{len(hands):,} hands")
    if not hands:
        raise InputError(skipped[0].cause, f"line {skipped[0].line}")
    return History(tuple(hands), tuple(skipped))


def _find_hands(lines: Sequence[str]) -> tuple[_Reader, list[int]]:
    if any(sites.HEADER.match(line) for line in lines):
        return sites.read_hand, list(_site_starts(lines))
    if any(re.match(r"variant *=", line) for line in lines):
        sections = [n for n, line in enumerate(lines) if re.fullmatch(r"\[[\w-]+\]", line)]
        has_loose_hand = any(line.startswith("variant") for line in lines[: min(sections or [0])])
        return phh.read_hand, [0] if has_loose_hand or not sections else sections
    opening = "\n".join(lines[:20])
    read = "only PokerStars, GGPoker and PHH histories are read"
    for site, pattern in _OTHER_SITES.items():
        if re.search(pattern, opening, re.MULTILINE):
            game = " of Omaha" if "Omaha" in opening else ""
            raise InputError(f"is a {site} history{game}; {read}, and only no-limit hold'em")
    raise InputError(f"holds no hand in English that we know; {read}")


def _site_starts(lines: Sequence[str]) -> Iterator[int]:
    """Each header, and each line that stands where a header should, so that no hand goes unsaid."""
    for number, line in enumerate(lines):
        follows = lines[number + 1] if number + 1 < len(lines) else ""
        if sites.HEADER.match(line) or (line and re.match(r"Table '.*Seat #\d+ is the", follows)):
            yield number
