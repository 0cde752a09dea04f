"""The public functions. Each returns what its command prints with `--json`, as plain data.

Plain data, and not the records behind it, leaves those free to change. Each function imports what
it needs when it is called.
"""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

Json = dict[str, Any]
File = str | PathLike[str]
Amounts = str | Iterable[int | float | Fraction | Decimal | str]


def count_range(hands: str, *, board: str = "") -> Json:
    """`feltwork range`: a range's combos, and what they hold on a board.

    >>> count_range("AK", board="Kd7c2h")["combos"]
    12
    """
    from .cards.record import range_record

    return _plain(range_record(hands, board))


def showdown_equity(
    *ranges: str, board: str = "", dead: str = "", samples: int = 1_000_000, seed: int = 0
) -> Json:
    """`feltwork equity`: each player's share of the pot if all go to showdown.

    >>> showdown_equity("AsKd", "AhKh", board="2h7h9c3s")["exact"]
    ['35/88', '53/88']
    """
    from .cards.record import equity_record

    return _plain(equity_record(ranges, board, dead, samples, seed))


def prize_equity(
    stacks: Amounts, payouts: Amounts, *, bounties: Amounts = (), knockout: str = ""
) -> Json:
    """`feltwork icm`: what tournament stacks are worth in prize money, and with any bounties.

    >>> prize_equity([5000, 3000, 2000], [50, 30, 20])["exact"]
    ['1075/28', '131/4', '202/7']
    """
    from .icm.record import icm_record

    return _plain(icm_record(_listed(stacks), _listed(payouts), "", _listed(bounties), knockout))


def hand_ledger(
    line: str, *, stacks: Amounts, blinds: Amounts, ante: int | str = 0, bb_ante: int | str = 0
) -> Json:
    """`feltwork ledger`: every chip of one hand, as an entry of that command's `hands`.

    >>> hand_ledger("a c c", stacks=[100, 13, 60], blinds=[1, 2])["pots"]
    ['39', '94']
    """
    from .table.ledger import build_ledger
    from .table.written import written_hand

    flags = {"line": line, "stacks": _listed(stacks), "blinds": _listed(blinds)}
    antes = {"ante": str(ante or ""), "bb_ante": str(bb_ante or "")}
    return _plain(build_ledger(written_hand(flags | antes)))


def solve(
    spot: File | Mapping[str, object], *, target: float = 0.1, line: str = "", threads: int = 1
) -> Json:
    """`feltwork solve`: a spot's equilibrium, to `target` percent of the pot, shown at `line`."""
    from .formats.errors import located
    from .formats.records import load
    from .solver.postflop import record, solve
    from .tree.spot import Spot

    with located(file=_name(spot)):
        given = load(Spot, _written(spot))
    record.check_line(given, line)
    return _plain(record.solve_record(solve.solve(given, target, threads), line))


def advise(hand: File | Mapping[str, object]) -> Json:
    """`feltwork advise`: the engine's strategy and reasons at the end of a hand's line."""
    from .engine.hand import Hand
    from .engine.hand_record import hand_record
    from .engine.replay import replay_hand
    from .formats.errors import located
    from .formats.records import load

    with located(file=_name(hand)):
        return _plain(hand_record(replay_hand(load(Hand, _written(hand)))))


def generate(folder: File) -> Json:
    """`feltwork generate`: build one worksheet, as an entry of that command's `folders`."""
    from .sheets.folder.generate import generate_in_course

    return _plain(generate_in_course(Path(folder)))


def verify(folder: File) -> Json:
    """`feltwork verify`: check one worksheet or certificate. `ok` is false if it fails."""
    from feltcheck.course import summary, verify_course
    from feltcheck.reading import UnreadableError

    from .formats.errors import InputError
    from .sheets.redraw import redraw

    try:
        return _plain(summary(verify_course(Path(), [Path(folder)], redraw)))
    except UnreadableError as error:
        raise InputError(str(error)) from None


def _listed(amounts: Amounts) -> str:
    if isinstance(amounts, str):
        return amounts
    # A program's 10.000 is ten, though a person's may be ten thousand.
    return "; ".join(
        str(amount) if isinstance(amount, str) else re.sub(r"\.\d{3}$", r"\g<0>0", str(amount))
        for amount in amounts
    )


def _name(source: File | Mapping[str, object]) -> str:
    return "" if isinstance(source, Mapping) else str(source)


def _written(source: File | Mapping[str, object]) -> object:
    from .formats.text import read_json

    return dict(source) if isinstance(source, Mapping) else read_json(Path(source))


def _plain(record: object) -> Json:
    from .formats.records import dump

    data: Json = dump(record)
    return data
