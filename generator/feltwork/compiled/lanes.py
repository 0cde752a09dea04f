"""The kernels' vocabulary: vectors of 16 floats, and reads and writes of one flat memory.

The vectors are LLVM's own, so each machine splits them to fit its registers. Each operation has
one order, and rounds as plain float32 does, which is why every machine gives the same bits.
"""

import operator
from collections.abc import Callable, Sequence
from functools import partial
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
_VECTOR, _HALF, _QUARTER = (ir.VectorType(_FLOAT, LANES // parts) for parts in (1, 2, 4))
_BITS = ir.VectorType(_WORD, LANES)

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
    return builder.bitcast(builder.gep(start, [at], inbounds=True), to.as_pointer())


def _load(builder: Any, memory: Any, at: Any) -> Any:
    return builder.load(_pointer(builder, memory, at, _VECTOR), align=4 * LANES)


def _store(builder: Any, memory: Any, at: Any, lanes: Any) -> None:
    builder.store(lanes, _pointer(builder, memory, at, _VECTOR), align=4 * LANES)


def _word(builder: Any, memory: Any, at: Any) -> Any:
    return builder.zext(builder.load(_pointer(builder, memory, at, _WORD)), _LONG)


def _shuffle(builder: Any, first: Any, second: Any, picks: Sequence[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_WORD, len(picks))(list(picks)))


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


def _load_half(builder: Any, memory: Any, at: Any) -> Any:
    half = builder.load(_pointer(builder, memory, at, _HALF), align=2 * LANES)
    return _shuffle(builder, half, _HALF(None), range(LANES))


def _store_half(builder: Any, memory: Any, at: Any, lanes: Any) -> None:
    half = _shuffle(builder, lanes, lanes, range(LANES // 2))
    builder.store(half, _pointer(builder, memory, at, _HALF), align=2 * LANES)


def _turn(builder: Any, memory: Any, sources: list[Any], targets: list[Any]) -> None:
    """Read four floats at each source. The first of each go to the first target, and so on.

    The loads put the quarters in place. That leaves two rounds of shuffles within quarters,
    which are one instruction on every processor.
    """
    parts = [builder.load(_pointer(builder, memory, at, _QUARTER), align=LANES) for at in sources]
    while len(parts) > 4:
        both = range(2 * parts[0].type.count)
        firsts = [first for first in range(len(parts)) if not first & 4]
        parts = [_shuffle(builder, parts[first], parts[first + 4], both) for first in firsts]
    size = len(sources)

    def mixed(first: Any, second: Any, picks: Sequence[int]) -> Any:
        return _shuffle(builder, first, second, [q + i for q in range(0, size, 4) for i in picks])

    for half in (0, 2):
        singles = half, half + size, half + 1, half + 1 + size
        upper, lower = mixed(parts[0], parts[1], singles), mixed(parts[2], parts[3], singles)
        for odd in (0, 2):
            turned = mixed(upper, lower, (odd, odd + 1, odd + size, odd + 1 + size))
            target = _pointer(builder, memory, targets[half + odd // 2], turned.type)
            builder.store(turned, target, align=4 * size)


def _listed(builder: Any, memory: Any, rows: Any, slot: Any, count: int) -> list[Any]:
    places = (builder.add(rows, _LONG(lane)) for lane in range(count))
    return [builder.add(_word(builder, memory, at), slot) for at in places]


def _vectors(builder: Any, block: Any) -> list[Any]:
    return [builder.add(block, _LONG(lane * LANES)) for lane in range(LANES)]


def _to_block(builder: Any, memory: Any, block: Any, rows: Any, slot: Any, count: int) -> None:
    starts, targets = _listed(builder, memory, rows, slot, count), _vectors(builder, block)
    for first in range(0, LANES, 4):
        sources = [builder.add(start, _LONG(first)) for start in starts]
        _turn(builder, memory, sources, targets[first : first + 4])


def _to_four_rows(builder: Any, memory: Any, block: Any, rows: Any, slot: Any) -> None:
    _turn(builder, memory, _vectors(builder, block), _listed(builder, memory, rows, slot, 4))


def _on_bits(emit: Callable[..., Any], operands: int) -> Any:
    """An instruction that treats each lane as a 32-bit integer."""

    def lower(builder: Any, *given: Any) -> Any:
        bits = emit(builder, *(builder.bitcast(lanes, _BITS) for lanes in given))
        return builder.bitcast(bits, _VECTOR)

    return _instruction(_lanes(*[_lanes] * operands), lower)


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

# The first 8 lanes alone, which is half the work where registers are narrow. The rest load as 0.
load_half: Callable[[Memory, int], Lanes] = _instruction(_lanes(_memory, _int), _load_half)
store_half: Callable[[Memory, int, Lanes], None] = _instruction(
    types.none(_memory, _int, _lanes), _store_half
)

# `(memory, block, rows, slot)` transposes between a block of 16 vectors and the 16 slots from
# `slot` on of the rows whose addresses are listed at `rows`. It takes 16 rows, 8 or 4.
_Move = Callable[[Memory, int, int, int], None]
_move = types.none(_memory, _int, _int, _int)
to_block: _Move = _instruction(_move, partial(_to_block, count=LANES))
to_half_block: _Move = _instruction(_move, partial(_to_block, count=LANES // 2))
to_four_rows: _Move = _instruction(_move, _to_four_rows)

# Each lane's 32 bits, as an unsigned integer. `spread_bits` puts one in every lane.
spread_bits: Callable[[int], Lanes] = _instruction(
    _lanes(_int), lambda b, bits: _spread(b, b.bitcast(b.trunc(bits, _WORD), _FLOAT))
)
bits_and: Callable[[Lanes, Lanes], Lanes] = _on_bits(ir.IRBuilder.and_, 2)
bits_or: Callable[[Lanes, Lanes], Lanes] = _on_bits(ir.IRBuilder.or_, 2)
bits_add: Callable[[Lanes, Lanes], Lanes] = _on_bits(ir.IRBuilder.add, 2)
bits_left: Callable[[Lanes, Lanes], Lanes] = _on_bits(ir.IRBuilder.shl, 2)
bits_right: Callable[[Lanes, Lanes], Lanes] = _on_bits(ir.IRBuilder.lshr, 2)
