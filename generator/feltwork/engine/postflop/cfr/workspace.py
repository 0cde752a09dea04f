"""A machine's memory, with a place for each of the fields in `fields.py`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ....compiled.machine import new_machine
from ....compiled.program import LANES
from ...shares import Floats
from . import fields as f

Contents = dict[int, "int | NDArray[Any]"]
"""For each field: a number, or an array, whose address the field then holds."""


def of_seat(seat: int, contents: Contents) -> Contents:
    return {seat * f.SIDE_SIZE + field: each for field, each in contents.items()}


def room(*shape: int) -> NDArray[np.float32]:
    """Space for the kernels to work in, which holds zeros and takes no writing."""
    return np.broadcast_to(np.float32(0), shape)


def floats(numbers: ArrayLike, width: int = 0) -> NDArray[np.float32]:
    """As the kernels read them, with zeros to fill each row up to `width`."""
    given = np.asarray(numbers)
    padded = np.zeros((*given.shape[:-1], max(width, given.shape[-1])), dtype=np.float32)
    padded[..., : given.shape[-1]] = given
    return padded


def words(numbers: ArrayLike) -> NDArray[np.uint32]:
    return np.ascontiguousarray(numbers, dtype=np.uint32)


class Workspace:
    """The header's own fields count as the first seat's."""

    def __init__(self, contents: Mapping[int, int | NDArray[Any]]) -> None:
        self._header, self._shapes = np.zeros(f.HEADER_SIZE, dtype=np.uint32), {}
        size = f.HEADER_SIZE
        for field, each in contents.items():
            if isinstance(each, int):
                self._header[field] = each
            else:
                self._header[field] = start = size + -size % LANES
                self._shapes[field], size = each.shape, start + -(-each.nbytes // 4)
        self._machine = new_machine(f.PROGRAM, size)
        self.run = self._machine.run
        self._machine.write(0, self._header)
        for field, each in contents.items():
            if not isinstance(each, int) and any(each.strides):
                self._machine.write(int(self._header[field]), each)

    def set(self, seat: int, field: int, number: int) -> None:
        self._machine.write(seat * f.SIDE_SIZE + field, words([number]))

    def write(self, seat: int, field: int, numbers: ArrayLike) -> None:
        """A field's first rows."""
        field += seat * f.SIDE_SIZE
        self._machine.write(int(self._header[field]), floats(numbers, self._shapes[field][-1]))

    def read(self, seat: int, field: int, rows: int | None = None) -> Floats:
        """A field's first rows, or all of it."""
        field += seat * f.SIDE_SIZE
        whole, *rest = self._shapes[field]
        shape = (rows or whole, *rest)
        found = self._machine.read(int(self._header[field]), int(np.prod(shape)), np.float32)
        return found.astype(np.float64).reshape(shape)
