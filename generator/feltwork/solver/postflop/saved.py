"""A solution in a file, from which any line is read without solving.

The file is a zip, uncompressed, so that a reader takes only the parts that a line needs:

solution.json   The spot and the result.
boards/first    The first board's regrets and averages, as they lie in memory.
boards/9c       The same for the board of each next card, and all the boards that follow it.
values/KEY      Each hand's value at a node of the first street, as float64. Those take a walk over
                every board, so they are kept ready. One that is missing is computed.
"""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import Literal

import numpy as np

from ...cards.deck import CARD_NAMES
from ...formats.atomic import replacing
from ...formats.errors import InputError, located
from ...formats.records import json_text, load
from ...formats.text import MAX_FILE_BYTES, decode_json, parse_json
from ...tree.spot import Spot
from . import fields as f
from .board_writer import BoardWriter
from .boards import Board
from .game import PLAYERS, DecisionNode, Floats, Runout
from .holdem import Holdem
from .layout import Layout
from .nodes import Placed
from .position import Position
from .room import size_text
from .solution import Solution
from .solver import Progress, Score, Solver

ZIP_START = b"PK\3\4"
_HEADER = "solution.json"
_FIRST_NAME_AT = 30  # in any zip
_FOREIGN = "is a zip file, but not a solution that feltwork solve --save wrote"
_DAMAGED = "is damaged or cut short; solve the spot again with --save"


@dataclass(frozen=True, kw_only=True)
class _Header:
    format: Literal[1] = 1
    kind: Literal["postflop-solution"] = "postflop-solution"
    spot: Spot
    runouts: int | None
    packed: bool
    iterations: int
    converged: bool
    values: tuple[float, float]
    gains: tuple[float, float]


def check_destination(path: Path) -> None:
    """Find out before a long solve that it could not be saved, or would overwrite other work."""
    try:
        if path.exists() and not (path.is_file() and _starts_as_ours(path)):
            raise InputError(
                "is not a saved solution, and would be overwritten; name another file",
                file=str(path),
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(path)) from None


def _starts_as_ours(path: Path) -> bool:
    """Whether a file is a saved solution, or any start of one."""
    with path.open("rb") as file:
        start = file.read(_FIRST_NAME_AT + len(_HEADER))
    return ZIP_START.startswith(start[:4]) and _HEADER.encode().startswith(start[_FIRST_NAME_AT:])


def save_solution(solution: Solution, path: Path) -> None:
    """Write the solution of a whole spot. The same solve gives the same bytes."""
    if solution.held or solution.holdem.has_other_locks:
        raise ValueError("only the solution of a spot, with that spot's own locks, can be saved")
    solver, layout = solution.solver, solution.solver.layout
    header = _Header(
        spot=solution.spot,
        runouts=solution.holdem.runouts,
        packed=layout.is_packed,
        iterations=solution.iterations,
        converged=solution.converged,
        values=solution.score.values,
        gains=solution.score.gains,
    )
    asked = _questions(Position.start(solver)) if layout.boards.root.later else ()
    questions = {_value_name(solver, *question): question for question in asked}
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:

        def add(name: str, content: bytes) -> None:
            entry = zipfile.ZipInfo(name)  # which has no date
            entry.create_system = 0
            archive.writestr(entry, content)

        add(_HEADER, json_text(header).encode())
        for name, (place, hero, reach) in questions.items():
            add(name, solver.values(place, hero, (), reach).tobytes())
        for board in (layout.boards.root, *layout.boards.root.later):
            pieces = [solver.machine.read(*span, np.uint32).data for span in _spans(layout, board)]
            add(_board_name(board), b"".join(pieces))


def open_solution(path: Path) -> Solution:
    """A saved solution. Its file stays open, and each part is checked when it is first read."""
    with located(file=path):
        with _reading(path):
            if not zipfile.is_zipfile(path) and not _starts_as_ours(path):
                raise InputError("is not a solution that feltwork solve --save wrote")
            archive = zipfile.ZipFile(path)
            if _HEADER not in archive.namelist():
                raise InputError(_DAMAGED if _starts_as_ours(path) else _FOREIGN)
            with archive.open(_HEADER) as file:
                written = parse_json(decode_json(file.read(10 * MAX_FILE_BYTES)))
        if not isinstance(written, dict) or written.get("kind") != _Header.kind:
            raise InputError(_FOREIGN)
        header = load(_Header, written)
        holdem = Holdem(header.spot, runouts=header.runouts)
        solver = _SavedSolver(Layout(holdem.game, 1, header.packed), archive, path)
    solver.progress = Progress(header.iterations)
    return Solution(holdem, solver, Score(header.values, header.gains), 0.0, header.converged)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, UnicodeError):
        raise InputError(_DAMAGED, file=str(path)) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=str(path)) from None


def _board_name(board: Board) -> str:
    return f"boards/{CARD_NAMES[board.runout[0]] if board.runout else 'first'}"


def _spans(layout: Layout, board: Board) -> list[tuple[int, int]]:
    boards = board.family if board.runout else [board]
    return [span for each in boards for span in layout.spans(each)]


def _value_name(solver: Solver, place: Placed, hero: int, villain_reach: Floats) -> str:
    node = (place.address - solver.root.address) // f.NODE_SIZE
    return f"values/{node}-{hero}-{sha256(villain_reach.tobytes()).hexdigest()[:16]}"


def _questions(position: Position) -> Iterator[tuple[Placed, int, Floats]]:
    """What `Solver.values` is asked on the first street: EVs, and the equity of whoever acts."""
    for player in PLAYERS:
        yield position.place, player, position.reach[1 - player]
    if isinstance(node := position.node, DecisionNode):
        yield position.solver.bare_showdown, node.player, position.reach[1 - node.player]
        for action in node.actions:
            yield from _questions(position.after(action))


class _SavedSolver(Solver):
    """A solver that is only asked, and reads each board from the file when a question needs it."""

    def __init__(self, layout: Layout, archive: zipfile.ZipFile, path: Path) -> None:
        self._archive, self._path, root = archive, path, layout.boards.root
        self._sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
        for board in (root, *root.later):
            words = sum(count for _, count in _spans(layout, board))
            if self._sizes.get(_board_name(board)) != 4 * words:
                raise InputError(_DAMAGED)
        try:
            super().__init__(layout)
        except MemoryError:
            raise InputError(f"needs {size_text(layout.size)} of memory to open") from None

    def _set_up_boards(self, writer: BoardWriter) -> None:
        self._writer, self._unread = writer, set(self.layout.boards.root.later)
        self._fill(self.layout.boards.root)

    def _read(self, name: str) -> bytes:
        with _reading(self._path):
            return self._archive.read(name)

    def _fill(self, board: Board) -> None:
        words, start = np.frombuffer(self._read(_board_name(board)), np.uint32), 0
        for address, count in _spans(self.layout, board):
            self.machine.write(address, words[start : start + count])
            start += count

    def _need(self, boards: Sequence[Board]) -> None:
        for board in boards:
            if board in self._unread:
                self._fill(board)
                self._writer.write_family(board)
                self._unread.remove(board)

    def strategy(self, place: Placed, player: int, runout: Runout) -> Floats:
        self._need([self.layout.boards.find(runout[:1])[0]])
        return super().strategy(place, player, runout)

    def values(self, place: Placed, hero: int, runout: Runout, villain_reach: Floats) -> Floats:
        name, boards = _value_name(self, place, hero, villain_reach), self.layout.boards
        if not runout and self._sizes.get(name) == 8 * len(self.hands[hero]):
            return np.frombuffer(self._read(name), np.float64)
        self._need([boards.find(runout[:1])[0]] if runout else boards.root.later)
        return super().values(place, hero, runout, villain_reach)
