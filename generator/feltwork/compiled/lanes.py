"""The kernels' vocabulary: vectors of 16 floats, and reads and writes of one flat memory.

The vectors are LLVM's own, so each machine splits them to fit its registers. Each operation has
one order, and rounds as plain float32 does, which is why every machine gives the same bits.
"""

import operator
from collections.abc import Callable, Sequence
from inspect import signature
from typing import Any, NewType, Protocol, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from .program import LANES

Memory = NewType("Memory", object)


class Lanes(Protocol):
    """Sixteen float32 numbers, with arithmetic lane by lane."""

    def __add__(self, other: "Lanes") -> "Lanes": ...
    def __sub__(self, other: "Lanes") -> "Lanes": ...
    def __mul__(self, other: "Lanes") -> "Lanes": ...
    def __truediv__(self, other: "Lanes") -> "Lanes": ...


_FLOAT, _SHORT, _WORD, _LONG = ir.FloatType(), ir.IntType(16), ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_FLOAT, LANES)

_LanesType = type("_LanesType", (types.Type,), {"__module__": __name__})
_lanes, _memory, _int = _LanesType("Lanes"), types.CPointer(types.float32), types.int64
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))

_NUMBA_TYPES = {Memory: _memory, Lanes: _lanes, int: _int, bool: types.boolean, None: types.none}
_Function = TypeVar("_Function", bound=Callable[..., Any])


def _compiled(function: _Function, inline: bool) -> _Function:
    hints = signature(function)
    takes = [_NUMBA_TYPES[parameter.annotation] for parameter in hints.parameters.values()]
    compiler = njit(
        _NUMBA_TYPES[hints.return_annotation](*takes),
        error_model="numpy",
        forceinline=inline,
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
        _nrt=False,
    )
    return cast(_Function, compiler(function))


def kernel(function: _Function) -> _Function:
    """Compile a function for the types in its annotations. It can neither allocate nor raise."""
    return _compiled(function, inline=False)


def inlined(function: _Function) -> _Function:
    """A kernel that is copied into its callers, where constant arguments unroll its loops."""
    return _compiled(function, inline=True)


def _instruction(types_: Any, emit: Callable[..., Any]) -> Any:
    """A function for kernels whose body is the LLVM that `emit(builder, *arguments)` writes."""

    def lower(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        result = emit(builder, *arguments)
        return context.get_dummy_value() if types_.return_type == types.none else result

    typed = (types_, lower)
    typers = (
        lambda context, a: typed,
        lambda context, a, b: typed,
        lambda context, a, b, c: typed,
        lambda context, a, b, c, d: typed,
    )
    return intrinsic(typers[len(types_.args) - 1])


def _define_operator(operation: Any, instruction: str) -> None:
    type_callable(operation)(lambda _: lambda a, b: _lanes if a == b == _lanes else None)
    lower_builtin(operation, _lanes, _lanes)(
        lambda context, builder, _, operands: getattr(builder, instruction)(*operands)
    )


for _name in ("add", "sub", "mul"):
    _define_operator(getattr(operator, _name), "f" + _name)
    _define_operator(getattr(operator, "i" + _name), "f" + _name)
_define_operator(operator.truediv, "fdiv")


def _pointer(builder: Any, memory: Any, at: Any, to: Any, unit: Any = _FLOAT) -> Any:
    start = builder.bitcast(memory, unit.as_pointer())
    return builder.bitcast(builder.gep(start, [at]), to.as_pointer())


def _load(builder: Any, memory: Any, at: Any) -> Any:
    return builder.load(_pointer(builder, memory, at, _VECTOR), align=4 * LANES)


def _store(builder: Any, memory: Any, at: Any, lanes: Any) -> None:
    builder.store(lanes, _pointer(builder, memory, at, _VECTOR), align=4 * LANES)


def _word(builder: Any, memory: Any, at: Any) -> Any:
    return builder.zext(builder.load(_pointer(builder, memory, at, _WORD)), _LONG)


def _shuffle(builder: Any, first: Any, second: Any, picks: Sequence[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_WORD, LANES)(list(picks)))


def _spread(builder: Any, number: Any) -> Any:
    one = builder.insert_element(_VECTOR(None), number, _WORD(0))
    return _shuffle(builder, one, one, [0] * LANES)


def _if_above(builder: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), then, otherwise)


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return _if_above(builder, left, right, left, right)


def _across(builder: Any, lanes: Any, join: Callable[[Any, Any], Any]) -> Any:
    for distance in (8, 4, 2, 1):
        partners = [lane ^ distance for lane in range(LANES)]
        lanes = join(lanes, _shuffle(builder, lanes, lanes, partners))
    return lanes


def _any_positive(builder: Any, lanes: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered(">", lanes, _VECTOR(None)), _SHORT)
    return builder.icmp_unsigned("!=", bits, _SHORT(0))


def _prefetch(builder: Any, memory: Any, at: Any) -> None:
    pointer = _pointer(builder, memory, at, _FLOAT)
    shape = ir.FunctionType(ir.VoidType(), [pointer.type, _WORD, _WORD, _WORD])
    hint = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=shape)
    for_reading, second_level_cache, data = _WORD(0), _WORD(2), _WORD(1)
    builder.call(hint, [pointer, for_reading, second_level_cache, data])


def _transposed(builder: Any, vectors: list[Any]) -> list[Any]:
    """Four rounds of the shuffles that are one instruction everywhere: two within each
    quarter of a vector, then two of whole quarters."""
    quarters = range(0, LANES, 4)
    singles = [[q + half + i for q in quarters for i in (0, 16, 1, 17)] for half in (0, 2)]
    pairs = [[q + half + i for q in quarters for i in (0, 1, 16, 17)] for half in (0, 2)]
    fours = [[q + odd + i for q in (0, 8, 16, 24) for i in range(4)] for odd in (0, 4)]
    for distance, picks in ((1, singles), (2, pairs), (4, fours), (8, fours)):
        for low in range(LANES):
            if not low & distance:
                both = vectors[low], vectors[low + distance]
                vectors[low], vectors[low + distance] = (_shuffle(builder, *both, p) for p in picks)
    return [vectors[q + i] for q in quarters for i in (0, 2, 1, 3)]


def _block(builder: Any, memory: Any, rows: Any, sheet: Any, slot: Any) -> list[list[Any]]:
    """The addresses of 16 slots from `slot` on: in each listed row, and in the sheet."""
    starts = [_word(builder, memory, builder.add(rows, _LONG(lane))) for lane in range(LANES)]
    corner = builder.add(sheet, builder.mul(slot, _LONG(LANES)))
    return [
        [builder.add(start, slot) for start in starts],
        [builder.add(corner, _LONG(lane * LANES)) for lane in range(LANES)],
    ]


def _turn(builder: Any, memory: Any, sources: list[Any], targets: list[Any]) -> None:
    turned = _transposed(builder, [_load(builder, memory, at) for at in sources])
    for at, lanes in zip(targets, turned, strict=True):
        _store(builder, memory, at, lanes)


load: Callable[[Memory, int], Lanes] = _instruction(_lanes(_memory, _int), _load)
store: Callable[[Memory, int, Lanes], None] = _instruction(
    types.none(_memory, _int, _lanes), _store
)
prefetch: Callable[[Memory, int], None] = _instruction(types.none(_memory, _int), _prefetch)

# The unsigned integer at an address; `short` counts its address in half words.
word: Callable[[Memory, int], int] = _instruction(_int(_memory, _int), _word)
short: Callable[[Memory, int], int] = _instruction(
    _int(_memory, _int),
    lambda b, memory, at: b.zext(b.load(_pointer(b, memory, at, _SHORT, unit=_SHORT)), _LONG),
)
set_word: Callable[[Memory, int, int], None] = _instruction(
    types.none(_memory, _int, _int),
    lambda b, memory, at, value: b.store(b.trunc(value, _WORD), _pointer(b, memory, at, _WORD)),
)

# One number in every lane: a given one, or the float at an address.
spread: Callable[[float], Lanes] = _instruction(_lanes(types.float32), _spread)
spread_from: Callable[[Memory, int], Lanes] = _instruction(
    _lanes(_memory, _int), lambda b, memory, at: _spread(b, b.load(_pointer(b, memory, at, _FLOAT)))
)

# `if_above(a, b, c, d)` is `c if a > b else d`, lane by lane.
if_above: Callable[[Lanes, Lanes, Lanes, Lanes], Lanes] = _instruction(
    _lanes(_lanes, _lanes, _lanes, _lanes), _if_above
)
larger: Callable[[Lanes, Lanes], Lanes] = _instruction(_lanes(_lanes, _lanes), _larger)
any_positive: Callable[[Lanes], bool] = _instruction(types.boolean(_lanes), _any_positive)

# In every lane: the sum of all the lanes, or the largest of them.
lane_sum: Callable[[Lanes], Lanes] = _instruction(
    _lanes(_lanes), lambda b, lanes: _across(b, lanes, b.fadd)
)
lane_max: Callable[[Lanes], Lanes] = _instruction(
    _lanes(_lanes), lambda b, lanes: _across(b, lanes, lambda x, y: _larger(b, x, y))
)

# `(memory, rows, sheet, slot)` moves 16 slots between a sheet and 16 rows, whose addresses are
# listed at `rows`.
block_to_sheet: Callable[[Memory, int, int, int], None] = _instruction(
    types.none(_memory, _int, _int, _int),
    lambda b, memory, *where: _turn(b, memory, *_block(b, memory, *where)),
)
block_to_rows: Callable[[Memory, int, int, int], None] = _instruction(
    types.none(_memory, _int, _int, _int),
    lambda b, memory, *where: _turn(b, memory, *reversed(_block(b, memory, *where))),
)
