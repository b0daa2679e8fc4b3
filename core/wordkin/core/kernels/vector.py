"""Vectors of numbers for Numba. LLVM lowers them to whatever the processor has.

`load` and `store` treat a row of a two-dimensional array as a vector and an item of a flat array as a
number, and the operators serve both. So one recurrence scores a block of words or a single pair.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import binding, ir
from numba import config, extending, types
from numba.core import cgutils
from numba.core.datamodel import models
from numpy.typing import DTypeLike, NDArray

LANES = 64
FEW_LANES = 8  # for doubles, of which the registers hold no more
WIDE = 128  # for a layer of a larger network
RUN = 16  # lanes of a vector that starts at any item of a flat array
_FEATURES = getattr(config, "CPU_FEATURES", None) or binding.get_host_cpu_features().flatten()
# Without AVX-512, a recurrence on 64 lanes of 16 bits spills out of the registers and the nearest cache.
SHORT_LANES = LANES if "+avx512bw" in _FEATURES else LANES // 2
_ALIGNMENT = 64

# Numba's extension interface is untyped.
intrinsic = cast(Callable[[Callable[..., Any]], Any], extending.intrinsic)
overload: Any = extending.overload
register_model: Any = extending.register_model


class Vector(types.Type):
    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        super().__init__(f"Vector({dtype}, {lanes})")


@register_model(Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        lanes = ir.VectorType(manager.lookup(vector.dtype).get_value_type(), vector.lanes)
        super().__init__(manager, vector, lanes)  # type: ignore[no-untyped-call]


def aligned(rows: int, dtype: DTypeLike = np.int16, lanes: int = LANES) -> NDArray[Any]:
    """Zeroed vectors that start on a cache line, so that no load straddles two."""
    size = rows * lanes * np.dtype(dtype).itemsize
    raw = np.zeros(size + _ALIGNMENT, np.uint8)
    start = -raw.ctypes.data % _ALIGNMENT
    return raw[start : start + size].view(dtype).reshape(rows, lanes)


def _address(context: Any, builder: Any, array_type: Any, item_type: Any, array: Any, index: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    pointer = context.get_value_type(item_type).as_pointer()
    if array_type.ndim == 1:
        return builder.bitcast(builder.gep(data, [index]), pointer)
    return builder.gep(builder.bitcast(data, pointer), [index])


def _convert(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    """Cast a number, spread it over the lanes, or widen the lanes."""
    if not isinstance(wanted, Vector):
        return context.cast(builder, value, given, wanted)
    lanes = context.get_value_type(wanted)
    if isinstance(given, Vector):
        assert given.lanes == wanted.lanes
        widen = builder.fpext if _is_real(given) else builder.sitofp if _is_real(wanted) else builder.sext
        return value if given == wanted else widen(value, lanes)
    number = context.cast(builder, value, given, wanted.dtype)
    first = builder.insert_element(lanes(ir.Undefined), number, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, wanted.lanes)(None))


def _is_real(vector: Vector) -> bool:
    return isinstance(vector.dtype, types.Float)


def _access(lanes_of: Callable[[Any], int], dimensions: int = 2) -> tuple[Any, Any]:
    """A load and a store of vectors with so many lanes. Numba's types of arrays do not hold their shapes."""

    def item_of(array: Any) -> Any:
        return Vector(array.dtype, lanes_of(array.dtype)) if array.ndim == dimensions else array.dtype

    def load(_: Any, array: Any, index: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.load(_address(context, builder, array, item_of(array), *arguments), align=1)

        return item_of(array)(array, types.intp), generate

    def store(_: Any, array: Any, index: Any, value: Any) -> Any:
        item_type = Vector(array.dtype, value.lanes) if isinstance(value, Vector) else item_of(array)

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            item = _convert(context, builder, arguments[2], value, item_type)
            builder.store(item, _address(context, builder, array, item_type, *arguments[:2]), align=1)

        return types.none(array, types.intp, value), generate

    return intrinsic(load), intrinsic(store)


load, store = _access(lambda dtype: LANES)
load_few, store_few = _access(lambda dtype: FEW_LANES)
load_wide, store_wide = _access(lambda dtype: WIDE)
load_run, store_run = _access(lambda dtype: RUN, dimensions=1)
load_block, store_block = _access(lambda dtype: SHORT_LANES if dtype == types.int16 else LANES)


@intrinsic
def gather(_: Any, array: Any, indices: Any) -> Any:
    """The items of a flat array at a vector of indices."""
    result = Vector(array.dtype, indices.lanes)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = context.get_value_type(result)(ir.Undefined)
        for lane in map(cgutils.int32_t, range(result.lanes)):
            index = builder.zext(builder.extract_element(arguments[1], lane), cgutils.intp_t)
            item = builder.load(_address(context, builder, array, array.dtype, arguments[0], index))
            lanes = builder.insert_element(lanes, item, lane)
        return lanes

    return result(array, indices), generate


def _lanewise(emit: Any, result: Any = None) -> Any:
    """An operation on two vectors, or on a vector and a number. The wider type wins."""

    def typer(_: Any, left: Any, right: Any) -> Any:
        vectors = [side for side in (left, right) if isinstance(side, Vector)]
        common = max(vectors, key=lambda vector: vector.dtype.bitwidth)

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            a = _convert(context, builder, arguments[0], left, common)
            b = _convert(context, builder, arguments[1], right, common)
            return emit(builder, a, b, _is_real(common))

        return (result or common)(left, right), generate

    return intrinsic(typer)


def _greater(builder: Any, a: Any, b: Any, real: bool) -> Any:
    return builder.fcmp_ordered(">", a, b) if real else builder.icmp_signed(">", a, b)


def _larger(builder: Any, a: Any, b: Any, real: bool) -> Any:
    return builder.select(_greater(builder, a, b, real), a, b)


def _implement(function: Any, operation: Any) -> None:
    def choose(left: Any, right: Any) -> Any:
        def implementation(left: Any, right: Any) -> Any:
            return operation(left, right)

        return implementation if isinstance(left, Vector) or isinstance(right, Vector) else None

    overload(function, jit_options={"forceinline": True})(choose)


def _sum(builder: Any, a: Any, b: Any, real: bool) -> Any:
    """Bytes stop at the ends of their range."""
    if real or a.type.element.width > 8:
        return builder.fadd(a, b) if real else builder.add(a, b)
    signature = ir.FunctionType(a.type, [a.type, a.type])
    name = f"llvm.sadd.sat.v{a.type.count}i8"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), [a, b])


_implement(operator.add, _lanewise(_sum))
_implement(operator.mul, _lanewise(lambda code, a, b, real: code.fmul(a, b) if real else code.mul(a, b)))
_implement(operator.truediv, _lanewise(lambda code, a, b, real: code.fdiv(a, b)))
_implement(max, _lanewise(_larger))
_implement(min, _lanewise(lambda code, a, b, real: code.select(_greater(code, a, b, real), b, a)))

# 1 in the lanes where two vectors of floats are equal, and 0 elsewhere.
same = _lanewise(lambda code, a, b, real: code.uitofp(code.fcmp_ordered("==", a, b), a.type))
# A bit for each lane in which the left side is greater.
lanes_above = _lanewise(
    lambda code, a, b, real: code.zext(
        code.bitcast(_greater(code, a, b, real), ir.IntType(a.type.count)), ir.IntType(64)
    ),
    types.int64,
)


@intrinsic
def lowest_lane(_: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, values: builder.cttz(values[0], cgutils.true_bit)


def _folding(combine: Any) -> Any:
    """From the lanes to one number, by halving, so that the order is the same on every processor."""

    def typer(_: Any, vector: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            lanes, count = arguments[0], vector.lanes
            while (count := count // 2) > 0:
                halves = (
                    ir.VectorType(cgutils.int32_t, count)(list(range(at, at + count))) for at in (0, count)
                )
                lanes = combine(
                    builder,
                    *(builder.shuffle_vector(lanes, lanes, half) for half in halves),
                    _is_real(vector),
                )
            return builder.extract_element(lanes, cgutils.int32_t(0))

        return vector.dtype(vector), generate

    return intrinsic(typer)


total, greatest = _folding(_sum), _folding(_larger)
