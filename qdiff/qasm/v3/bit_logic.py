"""These operators work bit by bit, so that their result stays small for measured operands."""

from __future__ import annotations

from qdiff.qasm.errors import QasmError
from qdiff.qasm.limits import MAX_NESTING
from qdiff.qasm.logic import ON_BITS, spells
from qdiff.qasm.v3 import disputes, integers
from qdiff.qasm.v3.casts import extended, note_plain_width
from qdiff.qasm.v3.integers import PROMOTED_WIDTH, IntegerType, common, promoted, type_of
from qdiff.qasm.v3.values import Value, Word, as_word, integer, kind_of, word
from qdiff_adapters.circuit.conditions import (
    FALSE,
    Condition,
    Equals,
    all_of,
    any_of,
    negate,
    parity_of,
)


def inverted(value: Value) -> Value:
    pattern, declared = as_word(value), type_of(value)
    if pattern.kind == "int":
        return word("int", map(negate, extended(pattern, promoted(declared).width)))
    if pattern.kind == "bool":
        disputes.note(disputes.UNDEFINED_OPERATION)
    elif pattern.kind == "uint" and declared.width != PROMOTED_WIDTH:
        disputes.note(disputes.PROMOTION if declared.width < PROMOTED_WIDTH else disputes.WIDTH)
    return word(pattern.kind, map(negate, pattern.bits))


def shifted(symbol: str, value: Word, distance: int) -> Value | None:
    """Returns the shifted value, or None if a signed number might overflow."""
    if distance < 0:
        raise QasmError("cannot shift by a negative distance")
    declared, kind = type_of(value), value.kind
    if kind not in ("bit", "angle"):
        integers.check_distance(distance, declared)
    if kind in ("int", "bool"):
        value = Word("int", extended(value, promoted(declared).width))
    bits, width = value.bits, len(value.bits)
    distance = min(distance, width)
    if symbol == ">>":
        return word(value.kind, extended(value, width + distance)[distance:])
    if kind == "int" and bits[-1] != FALSE:
        disputes.note(disputes.SIGNED_OVERFLOW)
    moved = Word(value.kind, (FALSE,) * distance + bits)
    result = Word(value.kind, moved.bits[:width])
    if extended(result, width + distance) != moved.bits:
        if value.kind == "int":
            return None
        if kind == "uint":
            integers.note_lost_bits(declared)
    elif kind in ("int", "uint", "bool"):
        if extended(Word(kind, moved.bits[: declared.width]), width) != result.bits:
            disputes.note(disputes.PROMOTION)
        note_plain_width(result)
    return word(result.kind, result.bits)


def own_type(left: Value, right: Value) -> tuple[str, int] | None:
    """Returns the kind and width that `&`, `|` and `^` keep, where they do not convert as in C."""
    kinds = kind_of(left), kind_of(right)
    widths = type_of(left).width, type_of(right).width
    if kinds == ("bool", "bool") or (kinds == ("uint", "uint") and widths[0] == widths[1]):
        return kinds[0], widths[0]
    if {"bit", "bool"}.issuperset(kinds):
        if widths[0] != widths[1]:
            disputes.note(disputes.UNDEFINED_OPERATION)
        return "bit", max(widths)
    for kind, width, other in zip(kinds, widths, (right, left), strict=True):
        if kind == "angle":
            if kinds != ("angle", "angle"):
                disputes.note(disputes.UNDEFINED_OPERATION)
                return kind, width
            return kind, max(widths)
        if kind == "bit" and type(other) is int and not other >> width:
            return kind, width
    return None


def bitwise(symbol: str, left: Value, right: Value) -> Value:
    a, b = as_word(left), as_word(right)
    if own := own_type(left, right):
        kind, width = own
    else:
        working = _working_type(symbol, left, right)
        kind, width = working.kind, working.width
    return word(kind, map(ON_BITS[symbol], _widened(a, width), _widened(b, width)))


def _widened(value: Word, width: int) -> tuple[Condition, ...]:
    if value.kind == "angle":  # a fraction of a turn, which grows at its low end
        return (FALSE,) * (width - len(value.bits)) + value.bits
    return extended(value, width)


def _working_type(symbol: str, left: Value, right: Value) -> IntegerType:
    first, second = type_of(left), type_of(right)
    for value, own, other in ((left, first, second), (right, second, first)):
        if own.signed and as_word(value).bits[-1] != FALSE:
            integers.note_negative(symbol, own, other)
    integers.note_signedness(symbol, first, second)
    return promoted(common(first, second))


def compared(symbol: str, left: Value, right: Value) -> Condition | None:
    """Returns the comparison as a condition, or None if it is too wide to order bit by bit."""
    working = _working_type(symbol, left, right)
    if not working.signed:
        left, right = (
            word("uint", extended(as_word(each), working.width)) if type_of(each).signed else each
            for each in (left, right)
        )
    if symbol in ("==", "!="):
        equal = _equal(left, right) if isinstance(left, Word) else _equal(right, left)
        return equal if symbol == "==" else negate(equal)
    less = _less(left, right) if symbol in ("<", ">=") else _less(right, left)
    return less if less is None or symbol in ("<", ">") else negate(less)


def _aligned(left: Value, right: Value) -> list[tuple[Condition, Condition]]:
    """Returns two integers' bits in pairs, just so wide that the last pair is their signs."""
    a, b = as_word(left), as_word(right)
    width = max(len(a.bits), len(b.bits)) + 1
    pairs = list(zip(extended(a, width), extended(b, width), strict=True))
    while len(pairs) > 1 and pairs[-1] == pairs[-2]:
        pairs.pop()
    return pairs


def _equal(varying: Value, other: Value) -> Condition:
    if isinstance(other, Word):
        return all_of(*(negate(parity_of(a, b)) for a, b in _aligned(varying, other)))
    pattern, wanted = as_word(varying), integer(other)
    if pattern.kind != "int" and wanted >= 0:
        plain = [b.bits[0] for b in pattern.bits if isinstance(b, Equals) and _is_set(b)]
        if len(set(plain)) == len(pattern.bits):
            return Equals(tuple(plain), wanted)
    return spells(extended(pattern, max(len(pattern.bits), wanted.bit_length()) + 1), wanted)


def _is_set(comparison: Equals) -> bool:
    return len(comparison.bits) == 1 and comparison.value == 1


def _less(left: Value, right: Value) -> Condition | None:
    *magnitudes, (left_sign, right_sign) = _aligned(left, right)
    if len(magnitudes) > MAX_NESTING // 2:  # the condition nests deeper with each bit
        return None
    less: Condition = FALSE
    for a, b in [*magnitudes, (right_sign, left_sign)]:
        less = any_of(all_of(negate(a), b), all_of(any_of(negate(a), b), less))
    return less


def rotated(value: Value, distance: int) -> Value:
    pattern = as_word(value)
    if pattern.kind in ("int", "uint") and len(pattern.bits) > PROMOTED_WIDTH:
        disputes.note(disputes.WIDTH)
    split = -distance % max(1, len(pattern.bits))
    return word(pattern.kind, pattern.bits[split:] + pattern.bits[:split])
