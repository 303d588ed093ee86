"""This module reads and replaces parts of registers, arrays and integers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qdiff._text import counted
from qdiff.qasm.builder import out_of_range
from qdiff.qasm.errors import QasmError
from qdiff.qasm.limits import check_declared
from qdiff.qasm.v3 import disputes
from qdiff.qasm.v3.casts import Type, convert, shape_of
from qdiff.qasm.v3.integers import PROMOTED_WIDTH
from qdiff.qasm.v3.values import (
    Cases,
    Range,
    Unknown,
    Value,
    Wires,
    Word,
    as_word,
    integer,
    kind_of,
    lift,
    word,
)


def pick(value: Value, selectors: Sequence[Value]) -> Value:
    """Returns `value[selectors]`, where each is a known index, Range or tuple of indices."""
    if not selectors:
        return value
    if isinstance(value, (Cases, Unknown)):
        return lift(lambda each: pick(each, selectors), value)
    first, *rest = selectors
    single = not isinstance(first, (Range, tuple))
    if isinstance(value, tuple):
        items = tuple(pick(value[place], rest) for place in _places(first, len(value)))
        return items[0] if single else items
    if rest:
        raise QasmError("there are too many indices")
    if isinstance(value, Wires):
        if value.single:
            raise QasmError(f"a single {'qubit' if value.quantum else 'bit'} cannot be indexed")
        places = _places(first, len(value.indices))
        return Wires(value.quantum, tuple([value.indices[place] for place in places]), single)
    pattern = as_word(value)
    return word("bit", (pattern.bits[place] for place in _bit_places(first, pattern)))


def put(value: Value, brackets: Sequence[Sequence[Value]], new: Value, base: Type) -> Value:
    """Returns `value` with the part that successive brackets pick replaced.

    `base` is its element type.
    """
    selectors, *inner = brackets
    if inner:
        new = put(pick(value, selectors), inner, new, base)
    return _put(value, selectors, new, base)


def _put(value: Value, selectors: Sequence[Value], new: Value, base: Type) -> Value:
    if not selectors:
        return convert(new, replace(base, shape=shape_of(value)))
    if isinstance(value, Cases | Unknown):
        return lift(lambda each: _put(each, selectors, new, base), value)
    first, *rest = selectors
    if isinstance(value, tuple):
        places = _places(first, len(value))
        parts = new if isinstance(first, Range | tuple) else (new,)
        if isinstance(parts, Unknown):
            return parts
        if not isinstance(parts, tuple) or len(parts) != len(places):
            raise QasmError(f"expected an array of {counted(len(places), 'element')}")
        items = list(value)
        for place, part in zip(places, parts, strict=True):
            items[place] = _put(items[place], rest, part, base)
        return tuple(items)
    if rest:
        raise QasmError("there are too many indices")
    pattern = as_word(value)
    bits = list(pattern.bits)
    places = _bit_places(first, pattern)
    new = convert(new, Type("bit", len(places)))
    if isinstance(new, Unknown):
        return new
    for place, bit in zip(places, as_word(new).bits, strict=True):
        bits[place] = bit
    return word(pattern.kind, bits)


def concatenate(left: Value, right: Value) -> Value:
    if isinstance(left, tuple) and isinstance(right, tuple):
        check_declared(len(left) + len(right), "array elements")
        if shape_of(left)[1:] != shape_of(right)[1:]:
            raise QasmError("'++' joins arrays that differ in their first dimension only")
        return left + right
    if kind_of(left) == kind_of(right) == "bit":
        bits = as_word(left).bits + as_word(right).bits
        check_declared(len(bits), "bits")
        return word("bit", bits)
    if not (isinstance(left, Wires) and isinstance(right, Wires) and left.quantum == right.quantum):
        raise QasmError("'++' joins two registers or arrays of the same kind")
    if not set(left.indices).isdisjoint(right.indices):
        raise QasmError("a register cannot be joined to any part of itself")
    return Wires(left.quantum, (*left.indices, *right.indices), single=False)


def inclusive_range(start: int, step: int, end: int) -> range:
    if step == 0:
        raise QasmError("the step of a range cannot be 0")
    return range(start, end + (1 if step > 0 else -1), step)


def _bit_places(selector: Value, pattern: Word) -> Sequence[int]:
    places = _places(selector, len(pattern.bits))
    if pattern.kind in ("int", "uint") and max(places, default=0) >= PROMOTED_WIDTH:
        disputes.note(disputes.WIDTH)
    return places


def _places(selector: Value, size: int) -> Sequence[int]:
    def place(index: int) -> int:
        if not -size <= index < size:
            raise out_of_range(index, size)
        return index % size

    if isinstance(selector, tuple):
        return [place(integer(each)) for each in selector]
    if not isinstance(selector, Range):
        return [place(integer(selector))]
    first, last = (0, -1) if selector.step > 0 else (-1, 0)
    start = place(first if selector.start is None else selector.start)
    end = last if selector.end is None else selector.end
    places = inclusive_range(start, selector.step, end + size if end < 0 else end)
    if not places:
        raise QasmError("this range is empty")
    if not 0 <= places[-1] < size:
        raise out_of_range(end, size)
    return places
