"""The way into the kernels from a flat memory, whose header `workspace.py` writes."""

from typing import Any

from llvmlite import ir
from numba import typeof, types
from numba.extending import intrinsic
from numba.np.arrayobj import make_array, populate_array

from ....compiled.lanes import Memory, kernel
from ..fields import ENTRY_WORDS
from ..workspace import example_arguments
from .walk import walk

_WORD, _LONG = ir.IntType(32), ir.IntType(64)
_ARGUMENTS = typeof(example_arguments())


def _member(context: Any, builder: Any, memory: Any, entry: int, kind: Any) -> Any:
    """The array or the number that one entry of the header describes."""
    places = [builder.gep(memory, [_LONG(entry * ENTRY_WORDS + at)]) for at in range(ENTRY_WORDS)]
    if not isinstance(kind, types.Array):
        return builder.load(places[0])
    words = (builder.load(builder.bitcast(place, _WORD.as_pointer())) for place in places)
    address, *shape = (builder.zext(word, _LONG) for word in words)
    item = context.get_data_type(kind.dtype)
    strides = [_LONG(context.get_abi_sizeof(item))]
    for size in shape[1 : kind.ndim][::-1]:
        strides.insert(0, builder.mul(strides[0], size))
    array = make_array(kind)(context, builder)
    data = builder.bitcast(builder.gep(memory, [address]), item.as_pointer())
    populate_array(array, data, shape[: kind.ndim], strides, strides[-1], meminfo=None)
    return array._getvalue()


def _read_header(context: Any, builder: Any, _: Any, given: Any) -> Any:
    entries = iter(range(sum(map(len, _ARGUMENTS))))
    members = (
        [_member(context, builder, given[0], next(entries), kind) for kind in part]
        for part in _ARGUMENTS
    )
    parts = [context.make_tuple(builder, *pair) for pair in zip(_ARGUMENTS, members, strict=True)]
    return context.make_tuple(builder, _ARGUMENTS, parts)


_arguments: Any = intrinsic(lambda context, memory: (_ARGUMENTS(memory), _read_header))


@kernel
def run(memory: Memory, mode: int, seat: int, _b: int, _c: int, _d: int, _e: int) -> None:
    game, play, path, pace = _arguments(memory)
    walk(game, play, path, seat, mode, pace)
