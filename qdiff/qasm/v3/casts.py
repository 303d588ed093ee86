"""Declared types, and the conversion of a value to one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from math import tau

from qdiff._text import counted
from qdiff.ir.conditions import FALSE, TRUE, Condition, negate
from qdiff.qasm.builder import finite
from qdiff.qasm.errors import QasmError
from qdiff.qasm.v3.values import (
    DURATION,
    MACHINE_WIDTH,
    Cases,
    Fixed,
    Unknown,
    Value,
    Word,
    as_word,
    boolean,
    known,
    lift,
    number,
    real,
    spells,
    word,
)


@dataclass(frozen=True, slots=True)
class Type:
    kind: str  # bit, bool, int, uint, angle, float, complex or duration
    width: int | None = None
    shape: tuple[int, ...] = ()  # of an array

    @property
    def is_logical(self) -> bool:
        return self.kind in ("bit", "bool") and not self.shape


BOOL = Type("bool")
_INT = Type("int")


def zero(target: Type) -> Value:
    if target.shape:
        return (zero(replace(target, shape=target.shape[1:])),) * target.shape[0]
    return convert(0, target)


def shape_of(value: Value) -> tuple[int, ...]:
    return (len(value), *shape_of(value[0])) if isinstance(value, tuple) and value else ()


def truth(value: Value) -> Condition:
    if isinstance(value, bool):
        return TRUE if value else FALSE
    return as_word(known(convert(value, BOOL))).bits[0]


def convert(value: Value, target: Type) -> Value:
    if isinstance(value, Unknown) or (type(value) is int and target == _INT):
        return value
    if target.shape:
        if not isinstance(value, tuple) or len(value) != target.shape[0]:
            raise QasmError(f"expected an array of {counted(target.shape[0], 'element')}")
        element = replace(target, shape=target.shape[1:])
        return tuple(convert(each, element) for each in value)
    if target.kind == "duration":
        return DURATION
    if isinstance(value, Fixed | Word) and value.kind == target.kind == "bit":
        width = value.width if isinstance(value, Fixed) else len(value.bits)
        if width != _width(target):
            raise QasmError(f"expected {counted(_width(target), 'bit')}, found {width}")
        return value
    if isinstance(value, Word) and _keeps_bits(value.kind, target.kind):
        return _resized(value, target)
    if isinstance(value, Word | Cases):
        return lift(lambda each: convert(each, target), value)
    if isinstance(value, Fixed) and "angle" in (value.kind, target.kind):
        pattern = as_word(value)
        if _keeps_bits(value.kind, target.kind):
            return _resized(pattern, target)
    return _from_number(value, target)


def _width(target: Type) -> int:
    if target.width is not None:
        return target.width
    return 1 if target.kind == "bit" else MACHINE_WIDTH


def _keeps_bits(source: str, target: str) -> bool:
    if "angle" in (source, target):
        return {source, target} <= {"angle", "bit"} or target == "bool"
    return target in ("bit", "bool", "int", "uint")


def _resized(value: Word, target: Type) -> Value:
    bits, width = value.bits, _width(target)
    if target.kind == "bool":
        return boolean(bits[0] if len(bits) == 1 else negate(spells(bits, 0)))
    if target.width is None and target.kind in ("int", "uint"):
        width = max(width, len(bits) + (value.kind != "int"))
    if "angle" in (value.kind, target.kind):  # a fraction of a turn: its high bits matter
        return word(target.kind, ((FALSE,) * width + bits)[-width:])
    return word(target.kind, extended(value, width))


def extended(value: Word, width: int) -> tuple[Condition, ...]:
    """An integer's bits, cut or padded to `width`."""
    padding = value.bits[-1] if value.kind == "int" else FALSE
    return (value.bits + (padding,) * (width - len(value.bits)))[:width]


def _from_number(value: Value, target: Type) -> Value:
    if target.kind == "complex":
        return complex(number(value))
    if target.kind == "bool":
        return bool(number(value))
    if target.kind == "float":
        return real(value)
    width = _width(target)
    if target.kind == "angle":
        turns = Fraction(finite(real(value))) / Fraction(tau)
        return Fixed("angle", width, round(turns * (1 << width)) % (1 << width))
    whole = number(value)
    whole = int(whole if isinstance(whole, int) else finite(real(value)))
    if target.width is None and (target.kind == "int" or (target.kind == "uint" and whole >= 0)):
        return whole
    return Fixed(target.kind, width, whole % (1 << width))
