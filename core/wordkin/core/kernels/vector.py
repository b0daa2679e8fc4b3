"""A vector of `LANES` numbers for Numba. LLVM lowers it to whatever the processor has.

`load` and `store` treat a row of a two-dimensional array as a vector and an item of a flat array as a
number, and the operators serve both. So one recurrence scores a block of words or a single pair.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.datamodel import models
from numpy.typing import DTypeLike, NDArray

LANES = 64
_ALIGNMENT = 64

# Numba's extension interface is untyped.
intrinsic = cast(Callable[[Callable[..., Any]], Any], extending.intrinsic)
overload: Any = extending.overload
register_model: Any = extending.register_model


class Vector(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


@register_model(Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        lanes = ir.VectorType(manager.lookup(vector.dtype).get_value_type(), LANES)
        super().__init__(manager, vector, lanes)  # type: ignore[no-untyped-call]


def aligned(rows: int, dtype: DTypeLike = np.int16) -> NDArray[Any]:
    """Zeroed vectors that start on a cache line, so that no load straddles two."""
    size = rows * LANES * np.dtype(dtype).itemsize
    raw = np.zeros(size + _ALIGNMENT, np.uint8)
    start = -raw.ctypes.data % _ALIGNMENT
    return raw[start : start + size].view(dtype).reshape(rows, LANES)


def _item_type(array: Any) -> Any:
    return Vector(array.dtype) if array.ndim == 2 else array.dtype


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    item = context.get_value_type(_item_type(array_type))
    return builder.gep(builder.bitcast(data, item.as_pointer()), [index])


def _convert(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    """Cast a number, spread it over the lanes, or widen integer lanes to floats."""
    if not isinstance(wanted, Vector):
        return context.cast(builder, value, given, wanted)
    lanes = context.get_value_type(wanted)
    if isinstance(given, Vector):
        return value if given == wanted else builder.sitofp(value, lanes)
    number = context.cast(builder, value, given, wanted.dtype)
    first = builder.insert_element(lanes(ir.Undefined), number, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, LANES)(None))


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, array, *arguments), align=2)

    return _item_type(array)(array, types.intp), generate


@intrinsic
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        item = _convert(context, builder, arguments[2], value, _item_type(array))
        builder.store(item, _address(context, builder, array, *arguments[:2]), align=2)

    return types.none(array, types.intp, value), generate


def _lanewise(emit: Any, result: Any = None) -> Any:
    """An operation on two vectors, or on a vector and a number. Floats win over integers."""

    def typer(_: Any, left: Any, right: Any) -> Any:
        vectors = [side for side in (left, right) if isinstance(side, Vector)]
        common = max(vectors, key=lambda vector: vector.dtype.bitwidth)

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            a = _convert(context, builder, arguments[0], left, common)
            b = _convert(context, builder, arguments[1], right, common)
            return emit(builder, a, b, isinstance(common.dtype, types.Float))

        return (result or common)(left, right), generate

    return intrinsic(typer)


def _greater(builder: Any, a: Any, b: Any, real: bool) -> Any:
    return builder.fcmp_ordered(">", a, b) if real else builder.icmp_signed(">", a, b)


def _implement(function: Any, operation: Any) -> None:
    def choose(left: Any, right: Any) -> Any:
        def implementation(left: Any, right: Any) -> Any:
            return operation(left, right)

        return implementation if isinstance(left, Vector) or isinstance(right, Vector) else None

    overload(function, jit_options={"forceinline": True})(choose)


_implement(operator.add, _lanewise(lambda code, a, b, real: code.fadd(a, b) if real else code.add(a, b)))
_implement(operator.mul, _lanewise(lambda code, a, b, real: code.fmul(a, b) if real else code.mul(a, b)))
_implement(operator.truediv, _lanewise(lambda code, a, b, real: code.fdiv(a, b)))
_implement(max, _lanewise(lambda code, a, b, real: code.select(_greater(code, a, b, real), a, b)))
_implement(min, _lanewise(lambda code, a, b, real: code.select(_greater(code, a, b, real), b, a)))

# A bit for each lane in which the left side is greater.
lanes_above = _lanewise(
    lambda code, a, b, real: code.zext(
        code.bitcast(_greater(code, a, b, real), ir.IntType(LANES)), ir.IntType(64)
    ),
    types.int64,
)


@intrinsic
def lowest_lane(_: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, values: builder.cttz(values[0], cgutils.true_bit)


@intrinsic
def total(_: Any, vector: Any) -> Any:
    """The sum of float lanes, by halving, so that the order is the same on every processor."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes, count = arguments[0], LANES
        while (count := count // 2) > 0:
            picks = (
                ir.VectorType(cgutils.int32_t, count)(list(range(first, first + count)))
                for first in (0, count)
            )
            lanes = builder.fadd(*(builder.shuffle_vector(lanes, lanes, pick) for pick in picks))
        return builder.extract_element(lanes, cgutils.int32_t(0))

    return vector.dtype(vector), generate
