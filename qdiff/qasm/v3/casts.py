"""This module holds declared types, and converts a value to one."""

from __future__ import annotations

import struct
from dataclasses import dataclass, replace
from fractions import Fraction
from math import fmod, tau

from qdiff._text import counted
from qdiff.ir.symbolic import Symbolic
from qdiff.qasm.builder import finite
from qdiff.qasm.errors import QasmError
from qdiff.qasm.logic import spells
from qdiff.qasm.v3 import disputes
from qdiff.qasm.v3.integers import PROMOTED_WIDTH, SMALL, IntegerType, type_of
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
    kind_of,
    known,
    lift,
    number,
    word,
)
from qdiff_adapters.circuit.conditions import FALSE, TRUE, Condition, negate


@dataclass(frozen=True, slots=True)
class Type:
    """This is the declared type of a classical variable."""

    kind: str  # bit, bool, int, uint, angle, float, complex or duration
    width: int | None = None
    shape: tuple[int, ...] = ()  # of an array

    @property
    def is_logical(self) -> bool:
        return self.kind in ("bit", "bool") and not self.shape


BOOL = Type("bool")
NARROW_FLOATS = {16: "<e", 32: "<f"}  # as `struct` names them; any other float is a double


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
    if isinstance(value, Unknown):
        return value
    if target.shape:
        if not isinstance(value, tuple) or len(value) != target.shape[0]:
            raise QasmError(f"expected an array of {counted(target.shape[0], 'element')}")
        element = replace(target, shape=target.shape[1:])
        return tuple(convert(each, element) for each in value)
    if target.kind in ("int", "uint"):  # the commonest conversions first
        if type(value) is int:
            return _to_integer(value, target)
        same = target.kind, _width(target)
        if type(value) is Fixed and (value.kind, value.width) == same and value.raw < SMALL:
            return value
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


def _integer_width(source: IntegerType, target: Type) -> int:
    """Returns the width of a cast's result.

    A plain integer grows to take one that is wider still.
    """
    if target.width is None and target.kind != "bit" and source.width > MACHINE_WIDTH:
        return source.width + (target.kind == "int" and not source.signed)
    return _width(target)


def _only_relabels(value: Value, target: Type) -> bool:
    """Says whether bits are read as a number of their width or the reverse, which loses nothing."""
    source = kind_of(value)
    if "bit" not in (source, target.kind) or type(value) is int:
        return False
    if type_of(value).width == _width(target):
        return True
    is_sized_register = source == "bit" and type_of(value).width > 1 and target.width is not None
    if is_sized_register or "angle" in (source, target.kind):
        disputes.note(disputes.UNDEFINED_OPERATION)
    return False


def _resized(value: Word, target: Type) -> Value:
    bits = value.bits
    if target.kind == "bool":
        return boolean(bits[0] if len(bits) == 1 else negate(spells(bits, 0)))
    relabels = _only_relabels(value, target)
    if "angle" in (value.kind, target.kind):  # a fraction of a turn: its high bits matter
        width = _width(target)
        if any(bit != FALSE for bit in bits[:-width]):
            disputes.note(disputes.PRECISION)
        return word(target.kind, ((FALSE,) * width + bits)[-width:])
    result = Word(target.kind, extended(value, _integer_width(type_of(value), target)))
    both = max(len(bits), len(result.bits)) + 1
    if not relabels and extended(result, both) != extended(value, both):
        disputes.note(disputes.DOES_NOT_FIT)
    elif target.width is None:
        note_plain_width(result)
    return word(result.kind, result.bits)


def extended(value: Word, width: int) -> tuple[Condition, ...]:
    """Returns an integer's bits, cut or padded to `width`."""
    padding = value.bits[-1] if value.kind == "int" else FALSE
    return (value.bits + (padding,) * (width - len(value.bits)))[:width]


def note_plain_width(value: Word) -> None:
    """Notes a dispute if the value needs over 32 bits, all that another reader's `int` may have."""
    if extended(Word(value.kind, value.bits[:PROMOTED_WIDTH]), len(value.bits)) != value.bits:
        disputes.note(disputes.WIDTH)


def _from_number(value: Value, target: Type) -> Value:
    given = number(value)
    if target.kind == "bool":
        return bool(given)
    if kind_of(value) == "angle":
        disputes.note(disputes.UNDEFINED_OPERATION)
    if target.kind == "complex":
        return complex(_rounded(given.real, target.width), _rounded(given.imag, target.width))
    if given.imag:  # C drops it
        disputes.note(disputes.DOES_NOT_FIT)
    if target.kind == "float":
        return _rounded(given.real, target.width)
    if target.kind == "angle":
        # The quotient is rounded to a double first, so that the specification's ties are ties.
        turns, width = Fraction(fmod(finite(float(given.real)), tau) / tau), _width(target)
        return Fixed("angle", width, round(turns * (1 << width)) % (1 << width))
    return _to_integer(value if isinstance(given, int) else int(finite(given.real)), target)


def _rounded(value: float, width: int | None) -> float:
    if isinstance(value, Symbolic):
        return value
    if width not in NARROW_FLOATS:
        return float(value)
    code = NARROW_FLOATS[width]
    narrow: float = struct.unpack(code, struct.pack(code, float(value)))[0]
    if narrow != value:
        disputes.note(disputes.PRECISION)
    return narrow


def _to_integer(value: Value, target: Type) -> Fixed:
    whole, signed = number(value), target.kind == "int"
    if target.width is None and target.kind != "bit" and 0 <= whole < SMALL:
        return Fixed(target.kind, _integer_width(type_of(value), target), int(whole))
    source = type_of(value)
    if type(value) is int and not signed:  # a literal needs no room for a sign here
        source = IntegerType(False, whole.bit_length())
    width = _integer_width(source, target)
    if not _only_relabels(value, target) and not IntegerType(signed, width).holds(whole):
        disputes.note(disputes.DOES_NOT_FIT)
    elif target.width is None and not IntegerType(signed, PROMOTED_WIDTH).holds(whole):
        disputes.note(disputes.WIDTH)
    return Fixed(target.kind, width, whole % (1 << width))
