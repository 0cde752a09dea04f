"""A text of many hands, of any sites: each is read by itself, so a broken one costs only itself."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import NoReturn

from ...formats.errors import InputError, quoted
from .reader import Found, Reader, without_names
from .readers import all_readers
from .replay import RecordedHand, RecordedLedger, replay

Report = Callable[[float, str], None]

# What editors, spreadsheets and changes of encoding make of a site's plain characters.
_TYPOGRAPHY = {"\r\n": "\n", "\r": "\n", "\ufeff": "", "Â\xa0": " ", "\xa0": " ", "\u202f": " "}
_TYPOGRAPHY |= {"‘": "'", "’": "'", "–": "-", "\0": ""}
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # of text that was saved from a terminal
# In any language, a hand lists seats with stacks and then starts. A summary's seats say more.
_SEAT = re.compile(
    r"\n[ \t]*\w{3,8} [0-9]{1,2} ?:(?=.{0,80}\( ?[^\s()0-9]{0,4} ?[0-9][^()\n]*\))"
    r"(?!.* (?:collected|won|showed|folded|mucked|lost|cashed)\b)"
)
_PLAY = re.compile(r"\n[ \t]*(?:\*\*|--)")
_NO_OPENING = r"Seat |Dealt |\*\*\* [A-Z]{3}|\w+: [a-z]"  # most lines, passed over at once


@dataclass(frozen=True)
class Skipped:
    """A hand that could not be read, or a file that holds none."""

    line: int  # 0 for a whole file
    cause: str
    id: str = ""
    file: str = ""

    def __str__(self) -> str:
        place = (
            self.file,
            f"line {self.line}" * bool(self.line),
            f"hand {self.id}" * bool(self.id),
        )
        return ": ".join([*filter(None, place), self.cause])


@dataclass(frozen=True)
class History:
    """The record of `feltwork ledger FILE`."""

    hands: tuple[RecordedLedger, ...]
    skipped: tuple[Skipped, ...]


def read_history(text: str, keep_names: bool = False, report: Report | None = None) -> History:
    """The ledger of every hand in a text. It is an InputError only if none at all can be read."""
    return gather(read_hands(text, keep_names, report=report))


def gather(stream: Iterable[RecordedHand | Skipped]) -> History:
    """A stream of hands as ledgers, all in memory."""
    skipped: list[Skipped] = []
    hands = tuple(hand.ledger() for hand in readable(stream, skipped))
    return History(hands, tuple(skipped))


def readable(
    stream: Iterable[RecordedHand | Skipped], skipped: list[Skipped]
) -> Iterator[RecordedHand]:
    """The hands of a stream. The rest go to `skipped`; with no hand, the first is raised."""
    is_any_read = False
    for each in stream:
        if isinstance(each, Skipped):
            skipped.append(each)
        else:
            is_any_read = True
            yield each
    if not is_any_read:
        first = skipped.pop(0)
        others = f"; nor can {len(skipped):,} more be read" * bool(skipped)
        raise InputError(first.cause + others, f"line {first.line}" * bool(first.line), first.file)


def read_hands(
    text: str, keep_names: bool = False, file: str = "", report: Report | None = None
) -> Iterator[RecordedHand | Skipped]:
    """Every hand of a text in turn, read or with the reason why not. None is kept in memory."""
    return read_pieces([text], text.count("\n"), keep_names, file, report)


def read_pieces(
    pieces: Iterable[str], lines: int, keep_names: bool, file: str, report: Report | None
) -> Iterator[RecordedHand | Skipped]:
    """The same for a text of about so many `lines`, in pieces that each end with a line."""
    count = 0
    for count, found in enumerate(_find_hands(map(_plain, pieces)), 1):
        yield _read_one(found, keep_names, file)
        if report and count % 50 == 1:
            report(found.line / max(lines, found.line), f"{count:,} hands")
    if not count:
        yield Skipped(0, "holds no hand in English of a site that we read", file=file)


def _read_one(found: Found, keep_names: bool, file: str) -> RecordedHand | Skipped:
    record = None
    try:
        return replay(record := found.read(), keep_names, file)
    except InputError as error:
        at, cause = re.fullmatch(r"line ([0-9]+)", error.field), error.cause
        if record and not keep_names:
            for name in record.names():
                cause = cause.replace(quoted(name), "a player")
        return Skipped(int(at[1]) if at else found.line, cause, found.id, file)


@cache
def _openings() -> re.Pattern[str]:
    """Every reader's opening, as a group that is named by the reader's place."""
    plain = (without_names(reader.opening) for reader in all_readers())
    groups = "|".join(f"(?P<_{place}>{opening})" for place, opening in enumerate(plain))
    return re.compile(rf"\n(?!{_NO_OPENING})[ \t]*(?:{groups})")


def _plain(text: str) -> str:
    for old, new in _TYPOGRAPHY.items():
        text = text.replace(old, new)
    return _COLOUR.sub("", text)


def _find_hands(pieces: Iterable[str]) -> Iterator[Found]:
    """The text from each opening to the next goes to that opening's reader."""
    reader: Reader | None = None
    text, line = "\n", 0  # a search for a line end is quicker than one for `^`
    for piece in pieces:
        start, searched, text = 0, len(text) - 1, text + piece
        for opening in _openings().finditer(text, searched):
            if reader and reader.takes_whole_file:
                break
            name = opening.lastgroup or ""
            following, end = all_readers()[int(name[1:])], opening.start(name)
            if reader is None and following.takes_whole_file:
                end = 1
            yield from _hands_in(text[start:end], line, reader)
            reader, line, start = following, line + text.count("\n", start, end), end
        text = text[start:]
    yield from _hands_in(text, line, reader)


def _hands_in(text: str, line: int, reader: Reader | None) -> Iterator[Found]:
    """The hands that a reader knows, then each that follows them with no header that we know."""
    cuts = [*_strays(text, has_own=reader is not None), len(text)]
    if reader:
        try:
            yield from reader.find(text[: cuts[0]], line)
        except InputError as error:
            yield Found(line, "", partial(_refuse, error.cause))
    counted = 0
    for cut in cuts[:-1]:
        line, counted = line + text.count("\n", counted, cut), cut
        header = text[cut : cut + 200].partition("\n")[0].strip()
        cause = f"{quoted(header)} is not the header of a hand in English of a site that we read"
        yield Found(line, "", partial(_refuse, cause))


def _strays(text: str, has_own: bool) -> Iterator[int]:
    """Where each hand starts that a further list of seats gives away."""
    place = 0
    while seat := _SEAT.search(text, place):
        if not has_own:
            gap, end = text.rfind("\n\n", place, seat.start() - 2), seat.start() + 1
            heading = text[max(place, gap + 1) : end].splitlines(keepends=True)
            yield end - len("".join(heading[-2 if gap < 0 < place else 0 :]).lstrip())
        play = _PLAY.search(text, seat.end())
        if play is None:
            return
        has_own, place = False, play.end()


def _refuse(cause: str) -> NoReturn:
    raise InputError(cause)
