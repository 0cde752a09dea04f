"""Sites that have no reader. Their hands are known by their first lines, and so are counted."""

import re
from collections.abc import Iterator
from functools import partial

from ....formats.errors import InputError
from ..reader import Found, Reader
from ..transcript import Transcript

_OPENINGS = {
    "Absolute Poker": r"Stage #",
    "Betfair": r"\*{5} Betfair Poker Hand History",
    "Boss Media": r"<HISTORY ID=",
    "Entraction": r"Game # [0-9]+ - ",
    "Everest": r"EverestPoker Game #",
    "Everleaf": r"Everleaf Gaming Game #",
    "Full Tilt": r"Full ?Tilt ?Poker Game #",
    "Merge": r"<game id=|MERGE_GAME #|Merge Game #",
    "Microgaming": r"<Game hhversion=|\*\* Game ID [0-9]",
    "OnGame": r"\*{5} History for hand",
    "Seals With Clubs": r"Hand #[0-9-]+ - [0-9]{4}-",
    "Unibet": r"Unibet Hand #",
}


def _find(site: str, text: str, line: int) -> Iterator[Found]:
    def refuse() -> Transcript:
        raise InputError(f"{site} histories are not read")

    number = re.search(r"[0-9][0-9-]{3,30}", text.partition("\n")[0])
    yield Found(line, number[0] if number else "", refuse)


READERS = tuple(Reader(opening, partial(_find, site)) for site, opening in _OPENINGS.items())
