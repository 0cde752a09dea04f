"""A game and its strategies in a machine's memory: in this process, or in a browser's engine."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...compiled.machine import new_machine
from ...compiled.program import LANES
from ...table.pots import Rake
from ...tree.spec import load_spec
from .classes import CLASSES, Floats
from .fields import ENTRY_WORDS, LEARNING, PROGRAM, Pace, Path, Play
from .flop_model.realisation import fitted
from .game import MAX_AT_END, WIDTH, Game, blank, build_game
from .outline import FlatTree, outline

_FIRST_UNREST = 1e-4


class Workspace:
    """Laid out as `fields.py` says. An array is named as its field of Play is."""

    def __init__(self, game: Game, flat: FlatTree) -> None:
        play, path = _fresh(game, flat)
        arrays = (*game, *play, *path)
        header = np.zeros((len(arrays) + len(Pace._fields), ENTRY_WORDS), np.uint32)
        words = header.size
        for entry, array in zip(header, arrays, strict=False):
            words += -words % LANES
            entry[: 1 + array.ndim] = words, *array.shape
            words += (array.nbytes + 3) // 4
        addresses = header[: len(arrays), 0].tolist()
        self._addresses = dict(zip(Play._fields, addresses[len(game) :], strict=False))
        self._forms = {name: (part.shape, part.dtype) for name, part in play._asdict().items()}
        self._dealt = addresses[len(game) + len(play) + Path._fields.index("value")]
        self._pace = len(arrays) * ENTRY_WORDS
        self._machine = new_machine(PROGRAM, words)
        self._machine.write(0, header)
        for address, array in zip(addresses, arrays, strict=True):
            if array.any():
                self._machine.write(address, np.ascontiguousarray(array))

    def set_pace(self, pace: Pace) -> None:
        self._machine.write(self._pace, np.repeat(np.array(pace, np.float32), ENTRY_WORDS))

    def walk(self, seat: int, mode: int) -> None:
        self._machine.run(mode, seat)

    def dealt(self) -> Floats:
        """Each class's value at the start of the hand, by the last walk."""
        return self._machine.read(self._dealt, CLASSES, np.float32).astype(np.float64)

    def read(self, name: str) -> NDArray[Any]:
        """The next walk may change what this returns."""
        shape, dtype = self._forms[name]
        flat: NDArray[Any] = self._machine.read(self._addresses[name], prod(shape), dtype.type)
        return flat.reshape(shape)

    def write(self, name: str, numbers: NDArray[Any]) -> None:
        """From the start of the array on."""
        self._machine.write(self._addresses[name], numbers.astype(self._forms[name][1]))


def example_arguments() -> tuple[Game, Play, Path, Pace]:
    """Those of a very small game, from which the kernels are told their types."""
    flat = outline(load_spec({"table": {"players": 2, "stack": 4}}).tree())
    game = build_game(flat, fitted(), Rake(), None)
    return game, *_fresh(game, flat), Pace(*np.zeros(len(Pace._fields), np.float32))


def _fresh(game: Game, flat: FlatTree) -> tuple[Play, Path]:
    """Every action is as likely as every other."""
    edges, counts = len(game.target), np.diff(game.first)
    play = Play(
        shares=blank(edges),
        taken=np.ones(edges, np.float32),
        scope=np.full(edges, LEARNING, np.int32),
        logit=blank(edges),
        lead=blank(edges),
        unrest=blank(edges),
        value=blank(edges),
        excess=np.zeros((len(game.players), MAX_AT_END), np.float32),
    )
    play.shares[:, :CLASSES] = 1 / np.repeat(counts, counts)[:, None]
    play.unrest[:] = _FIRST_UNREST
    path = _path(game, _depth(flat) + 2, len(flat.states[0].names), int(counts.max()))
    return play, path


def _path(game: Game, rows: int, seats: int, actions: int) -> Path:
    return Path(
        decision=np.zeros(rows, np.int32),
        edge=np.zeros(rows, np.int32),
        holder=np.zeros((rows, seats), np.int32),
        played=blank(rows),
        spared=blank(rows),
        reach=blank(rows),
        left=blank(rows),
        odds=blank(rows),
        lean=np.zeros(rows, np.float32),
        product=blank(rows, len(game.matrices)),
        known=np.zeros((rows, len(game.matrices) + 1), np.bool_),
        shapes=np.zeros((rows, game.sorts.shape[1]), np.float32),
        value=blank(rows, actions),
        mixed=blank(rows),
        weight=blank(rows),
        spare=blank(5),
        context=np.zeros(game.curves.shape[1], np.float32),
        scales=np.zeros(game.curves.shape[2], np.float32),
        by_measure=blank(int(game.measures.max()) + 1),
        held=np.zeros(WIDTH, np.int32),
        rivals=np.zeros(MAX_AT_END, np.int32),
        facing=blank(MAX_AT_END),
    )


def _depth(flat: FlatTree) -> int:
    depths = [0] * len(flat.states)
    for decision, depth in enumerate(depths):
        for edge in flat.edges(decision):
            if flat.targets[edge] >= 0:
                depths[flat.targets[edge]] = depth + 1
    return max(depths) + 1
