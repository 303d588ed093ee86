"""This module does arithmetic on known integers, with C99's promotions and conversions."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from qdiff.qasm.builder import truncated_quotient
from qdiff.qasm.errors import QasmError
from qdiff.qasm.limits import check_integer_bits
from qdiff.qasm.v3 import disputes
from qdiff.qasm.v3.values import MACHINE_WIDTH, Fixed, Value, Word, number

Divide = Callable[[int, int], Value]

PROMOTED_WIDTH = 32  # of C's `int`: a small literal, and what narrower types are promoted to

COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt}
COMPARISONS |= {"<=": operator.le, ">=": operator.ge}
BITWISE = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
_EXACT = {"+": operator.add, "-": operator.sub, "*": operator.mul, **BITWISE}
_ON_NATURALS = {"%": operator.mod, **_EXACT, **COMPARISONS}
SMALL = 1 << (PROMOTED_WIDTH - 1)  # any reader's plain integers hold what is less


class IntegerType(NamedTuple):
    """An integer type is a signedness and a width."""

    signed: bool
    width: int

    @property
    def kind(self) -> str:
        return "int" if self.signed else "uint"

    def holds(self, value: int) -> bool:
        if self.signed:
            return (~value if value < 0 else value).bit_length() < self.width
        return not value >> self.width


_INT = IntegerType(True, PROMOTED_WIDTH)
_sized = cache(IntegerType)


def type_of(value: Value) -> IntegerType:
    """Returns a value's integer type.

    Bits and booleans count as unsigned. A bare number is as wide as a decimal literal in C.
    """
    if isinstance(value, Fixed):
        return _sized(value.kind == "int", value.width)
    if type(value) is int:
        if -SMALL <= value < SMALL:
            return _INT
        return _sized(True, max(MACHINE_WIDTH, max(value, ~value).bit_length() + 1))
    if isinstance(value, Word):
        return _sized(value.kind == "int", len(value.bits))
    return _sized(False, 1)


def promoted(declared: IntegerType) -> IntegerType:
    return _INT if declared.width < PROMOTED_WIDTH else declared


def common(left: IntegerType, right: IntegerType) -> IntegerType:
    """Returns the wider type, or of two that are equally wide the unsigned one."""
    if left.width == right.width:
        return right if left.signed else left
    return left if left.width > right.width else right


def note_negative(symbol: str, negative: IntegerType, other: IntegerType) -> None:
    """Notes a dispute where a reader's widths decide whether a negative operand turns unsigned."""
    if symbol != "&" and not other.signed and other.width >= min(negative.width, PROMOTED_WIDTH):
        disputes.note(disputes.MIXED_SIGNS)


def note_signedness(symbol: str, left: IntegerType, right: IntegerType) -> None:
    """Notes a dispute where a plain `int` of 32 bits would make `int + uint[32]` unsigned."""
    narrow, wide = (left, right) if left.width < right.width else (right, left)
    is_open = not narrow.signed and PROMOTED_WIDTH <= narrow.width < wide.width and wide.signed
    if is_open and symbol not in COMPARISONS:
        disputes.note(disputes.WIDTH)


def note_lost_bits(declared: IntegerType) -> None:
    """Notes that a `uint` was shifted or inverted in its own width, where C would promote it."""
    is_narrow = declared.width < PROMOTED_WIDTH
    disputes.note(disputes.PROMOTION if is_narrow else disputes.UNSIGNED_OVERFLOW)


def check_distance(distance: int, declared: IntegerType) -> None:
    if distance < 0:
        raise QasmError("cannot shift by a negative distance")
    if distance >= min(declared.width, PROMOTED_WIDTH):
        is_long = distance >= declared.width
        disputes.note(disputes.LONG_SHIFT if is_long else disputes.WIDTH)


def negated(value: Value) -> Value:
    declared = type_of(value)
    return _typed(-number(value), promoted(declared), declared)


def inverted(value: Value) -> Value:
    """Returns `~` of a signed integer."""
    declared = type_of(value)
    return _typed(~number(value), promoted(declared), declared)


def plain_binary(symbol: str, left: Value, right: Value) -> Value | None:
    """Quickly does what loops mostly do: arithmetic on small, positive, plain `int`s."""
    if not (symbol in _ON_NATURALS and 0 < (b := _plain(right)) < SMALL):
        return None
    if not 0 <= (a := _plain(left)) < SMALL:
        return None
    result: int = _ON_NATURALS[symbol](a, b)
    if not 0 <= result < SMALL:
        return None
    if symbol in COMPARISONS or type(left) is type(right) is int:
        return result
    return Fixed("int", MACHINE_WIDTH, result)


def _plain(value: Value) -> int:
    if type(value) is Fixed:
        return value.raw if value.width == MACHINE_WIDTH and value.kind == "int" else -1
    return value if type(value) is int else -1


def binary(symbol: str, left: Value, right: Value, divide: Divide) -> Value:
    """Applies an operator to two known integers. `divide` gives their quotient."""
    a, b = number(left), number(right)
    first, second = type_of(left), type_of(right)
    if symbol in ("<<", ">>"):
        check_distance(b, first)
        if symbol == ">>":
            return _typed(a >> b, promoted(first), first)
        check_integer_bits(a.bit_length() + b)
        if a < 0:  # as C sees it
            disputes.note(disputes.SIGNED_OVERFLOW)
        return _typed(a << b, promoted(first), first)
    if symbol == "**":
        return _power(a, b, first)
    declared = common(first, second)
    working = promoted(declared)
    if first.signed != second.signed:
        note_signedness(symbol, first, second)
    if a < 0 or b < 0:
        note_negative(symbol, *((first, second) if a < 0 else (second, first)))
        if not working.signed:
            a, b = a % (1 << working.width), b % (1 << working.width)
    if symbol in _EXACT:
        return _typed(_EXACT[symbol](a, b), working, declared)
    if symbol in COMPARISONS:
        return bool(COMPARISONS[symbol](a, b))
    result = divide(a, b) if symbol == "/" else a - b * truncated_quotient(a, b)
    return _typed(result, working, declared) if isinstance(result, int) else result


def _power(base: int, exponent: int, declared: IntegerType) -> Value:
    """Returns the power, which has the type of its base, as a shift has."""
    working = promoted(declared)
    if exponent < 0:
        disputes.note(disputes.UNDEFINED_OPERATION)
        return float(base**exponent)
    least_bits = (abs(base).bit_length() - 1) * exponent
    if not working.signed and least_bits >= working.width:
        disputes.note(disputes.UNSIGNED_OVERFLOW)
        return Fixed("uint", working.width, pow(base, exponent, 1 << working.width))
    check_integer_bits(least_bits)
    return _typed(base**exponent, working, declared)


def _typed(exact: int, working: IntegerType, declared: IntegerType) -> Value:
    """Returns a result in the `working` type.

    Without promotion, it would have had the `declared` one.
    """
    if not working.holds(exact):
        if working.signed:  # C leaves this undefined, and `pi / 2 ** 40` should mean what it says
            disputes.note(disputes.SIGNED_OVERFLOW)
            check_integer_bits(exact.bit_length())
            return exact
        disputes.note(disputes.UNSIGNED_OVERFLOW)
    elif declared.width < PROMOTED_WIDTH:
        if not declared.holds(exact):
            disputes.note(disputes.PROMOTION)
    elif not _sized(working.signed, PROMOTED_WIDTH).holds(exact):
        disputes.note(disputes.WIDTH)
    if working == _INT:
        return int(exact)
    return Fixed(working.kind, working.width, exact % (1 << working.width))
