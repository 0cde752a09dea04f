"""A solve's whole state in a file, from which it goes on to the same bytes.

The file is one line of JSON, the regrets and averages as they lie in memory, and their CRC-32.
"""

import json
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, Literal

import numpy as np
from numpy.typing import NDArray

from ...formats.atomic import replacing
from ...formats.errors import InputError, located
from ...formats.records import dump, load
from ...formats.text import parse_json
from .first_format import FirstFormat
from .solver import Progress, Solver

_PIECE = 1 << 22  # words
_SECONDS_BETWEEN_SAVES = 300
_LONGEST_HEADER = 1000


@dataclass(frozen=True, kw_only=True)
class _Header:
    format: Literal[1, 2] = 2
    kind: Literal["solver-checkpoint"] = "solver-checkpoint"
    game: str  # a digest of everything that decides the solve's course
    iterations: int
    measured_at: int
    gap: str  # in hexadecimal, to the last bit


class Checkpoint:
    """A solver's file. `description` is any text that tells its game from every other."""

    def __init__(self, path: Path, solver: Solver, description: str) -> None:
        self._path, self._solver, self._saved_at = path, solver, time.monotonic()
        self._saved: Progress | None = None
        start, end = solver.layout.stored, solver.layout.words
        self._pieces = [(at, min(_PIECE, end - at)) for at in range(start, end, _PIECE)]
        self._description = description

    def _digest(self, words: int) -> str:
        return sha256(f"{words} {self._description}".encode()).hexdigest()

    def start(self) -> None:
        """Take up the saved state. With none, find out now whether the file can be written."""
        with located(file=self._path):
            try:
                with self._path.open("rb") as file:
                    self._restore(file)
            except FileNotFoundError:
                self.save()
            except OSError as error:
                raise InputError(f"cannot be read: {error.strerror}") from None

    def saving(self, report: Callable[[Progress], bool]) -> Callable[[Progress], bool]:
        """`report`, with a save every few minutes."""

        def save_and_report(progress: Progress) -> bool:
            if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
                self.save()
            return report(progress)

        return save_and_report

    def save(self) -> None:
        if self._saved == self._solver.progress:
            return
        done, measured_at, gap = self._solver.progress
        game = self._digest(sum(count for _, count in self._pieces))
        header = _Header(game=game, iterations=done, measured_at=measured_at, gap=gap.hex())
        line = json.dumps(dump(header)).encode() + b"\n"
        with replacing(self._path) as file:
            file.write(line)
            check = zlib.crc32(line)
            for address, count in self._pieces:
                piece = self._solver.machine.read(address, count, np.float32).data
                file.write(piece)
                check = zlib.crc32(piece, check)
            file.write(check.to_bytes(4, "little"))
        self._saved, self._saved_at = self._solver.progress, time.monotonic()

    def _restore(self, file: BinaryIO) -> None:
        line = file.readline(_LONGEST_HEADER)
        if b'"solver-checkpoint"' not in line:
            raise InputError("is not a checkpoint, and would be overwritten; name another file")
        header = load(_Header, parse_json(line.decode(errors="replace")))
        old = FirstFormat(self._solver, header.iterations) if header.format == 1 else None
        sizes = old.sizes if old else [count for _, count in self._pieces]
        if header.game != self._digest(sum(sizes)):
            raise InputError("is the checkpoint of another spot; name another file, or delete it")
        damaged = InputError("is damaged or cut short; delete it to start again")
        check, take = zlib.crc32(line), old.take if old else self._take
        for index, count in enumerate(sizes):
            piece = file.read(4 * count)
            if len(piece) < 4 * count:
                raise damaged
            check = zlib.crc32(piece, check)
            take(index, np.frombuffer(piece, np.float32))
        if file.read(5) != check.to_bytes(4, "little"):
            raise damaged
        gap = float.fromhex(header.gap)
        self._solver.progress = Progress(header.iterations, header.measured_at, gap)
        if old and header.measured_at:  # the numbers have been rounded, or the solve went on
            self._solver.measure(0)
        self._saved = self._solver.progress

    def _take(self, index: int, piece: NDArray[np.float32]) -> None:
        self._solver.machine.write(self._pieces[index][0], piece)
