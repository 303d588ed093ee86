"""A classical value is known now, or else is a function of the bits that a run will measure."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod, tau
from typing import Any

from qdiff.qasm.errors import QasmError, QasmLimitError, QasmUnsupportedError
from qdiff.qasm.limits import MAX_CASES
from qdiff.qasm.logic import conjoin, spells
from qdiff_adapters.circuit.conditions import (
    FALSE,
    TRUE,
    Condition,
    any_of,
)

MACHINE_WIDTH = 64  # of an `int`, `uint` or `angle` whose declaration gives none


@dataclass(frozen=True, slots=True)
class Fixed:
    """This is a known `bit`, `int`, `uint` or `angle` of some width.

    `raw` is its bits, unsigned.
    """

    kind: str
    width: int
    raw: int


@dataclass(frozen=True, slots=True)
class Word:
    """A word is like Fixed, or a `bool`, but its bits vary. The least significant comes first."""

    kind: str
    bits: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class Cases:
    """These are known values, each under a condition. In any run, exactly one condition holds."""

    cases: tuple[tuple[Condition, Value], ...]


@dataclass(frozen=True, slots=True)
class Wires:
    """Wires are qubits or bits of the circuit. A `single` one is not a register of size one."""

    quantum: bool
    indices: Sequence[int]
    single: bool


@dataclass(frozen=True, slots=True)
class Unknown:
    """This is a value out of reach. That is no error until the circuit depends on it."""

    reason: str
    error: type[QasmError] = QasmUnsupportedError


@dataclass(frozen=True, slots=True)
class Range:
    """This is a range as it is written, so its end is included."""

    start: int | None
    step: int
    end: int | None


# A tuple is an array, or a set of indices. An `int` is a literal, or what C would make of some.
Value = int | float | complex | Fixed | Word | Cases | Wires | Unknown | Range | tuple[Any, ...]

_VARYING = frozenset({Word, Cases, Unknown})

DURATION = Unknown("the circuit depends on a duration, and timing is not supported")
_TOO_MANY_CASES = Unknown(
    f"this value depends on measurements in more than {MAX_CASES:,} ways, which is the limit",
    QasmLimitError,
)


def known(value: Value) -> Value:
    if isinstance(value, Unknown):
        raise value.error(value.reason)
    return value


def number(value: Value) -> Any:
    """Returns the bool, int, float or complex that a known scalar stands for."""
    if isinstance(value, Fixed):
        if value.kind == "angle":
            return tau * (value.raw / (1 << value.width))
        is_negative = value.kind == "int" and value.raw >> (value.width - 1)
        return value.raw - (1 << value.width) if is_negative else value.raw
    if isinstance(value, (int, float, complex)):
        return value
    if isinstance(known(value), Word | Cases):
        raise QasmError("expected a constant, but this value depends on a measurement")
    raise QasmError(f"expected a number, found {'qubits' if is_quantum(value) else 'an array'}")


def integer(value: Value) -> int:
    result = number(value)
    if not isinstance(result, int):
        raise QasmError(f"expected an integer, found {result}")
    return int(result)


def real(value: Value) -> float:
    result = number(value)
    if isinstance(result, complex):
        raise QasmError("expected a real number, found a complex one")
    return result if isinstance(result, float) else float(result)  # which may be `Symbolic`


def kind_of(value: Value) -> str:
    """Returns a value's type among those that have bits, or an empty string for any other."""
    if isinstance(value, (Fixed, Word)):
        return value.kind
    if isinstance(value, bool):
        return "bool"
    return "int" if isinstance(value, int) else ""


def is_quantum(value: Value) -> bool:
    if isinstance(value, Cases):
        return is_quantum(value.cases[0][1])
    return isinstance(value, Wires) and value.quantum


def word(kind: str, bits: Iterable[Condition]) -> Value:
    """Returns a Word, or a known value if none of the bits varies."""
    bits = tuple(bits)
    if any(bit != TRUE and bit != FALSE for bit in bits):
        return Word(kind, bits)
    raw = sum(1 << place for place, bit in enumerate(bits) if bit == TRUE)
    return bool(raw) if kind == "bool" else Fixed(kind, len(bits), raw)


def boolean(condition: Condition) -> Value:
    return word("bool", (condition,))


def as_word(value: Value) -> Word:
    """Returns the bits of a value, be they known or not."""
    if isinstance(value, Word):
        return value
    if isinstance(value, bool):
        return Word("bool", (TRUE if value else FALSE,))
    if isinstance(value, int):
        width = max(MACHINE_WIDTH, value.bit_length() + 1)
        value = Fixed("int", width, value % (1 << width))
    if not isinstance(value, Fixed):
        raise QasmError("only bits, integers and angles have bits to work on")
    digits = format(value.raw, f"0{value.width}b")[::-1][: value.width]
    return Word(value.kind, tuple([TRUE if digit == "1" else FALSE for digit in digits]))


def cases_of(value: Value) -> Sequence[tuple[Condition, Value]]:
    if isinstance(value, Cases):
        return value.cases
    if not isinstance(value, Word):
        return [(TRUE, value)]
    varying = [bit for bit in dict.fromkeys(value.bits) if bit not in (TRUE, FALSE)]
    if 1 << len(varying) > MAX_CASES:
        return [(TRUE, _TOO_MANY_CASES)]
    cases = []
    for raw in range(1 << len(varying)):
        digits = {bit: TRUE if raw >> place & 1 else FALSE for place, bit in enumerate(varying)}
        outcome = word(value.kind, (digits.get(bit, bit) for bit in value.bits))
        cases.append((spells(varying, raw), outcome))
    return [case for case in cases if case[0] != FALSE]


def varies(values: Iterable[Value]) -> bool:
    return not _VARYING.isdisjoint(map(type, values))


def joint_cases(values: Sequence[Value]) -> list[tuple[Condition, list[Value]]] | Unknown:
    """Returns each combination that `values` can take together."""
    tables = [cases_of(value) for value in values]
    for table in tables:
        if isinstance(table[0][1], Unknown):
            return table[0][1]
    if prod(map(len, tables)) > MAX_CASES:
        return _TOO_MANY_CASES
    rows = [(conjoin(c for c, _ in row), [value for _, value in row]) for row in product(*tables)]
    return [row for row in rows if row[0] != FALSE]


def lift(function: Callable[..., Value], *values: Value) -> Value:
    """Applies a function of known values to values that may vary, case by case."""
    if not varies(values):
        return function(*values)
    rows = joint_cases(values)
    if isinstance(rows, Unknown):
        return rows
    try:
        return select([(condition, function(*row)) for condition, row in rows])
    except (QasmError, ArithmeticError, ValueError) as error:
        # Those results may never occur, so the program is not known to be wrong.
        return Unknown(f"this value cannot be computed for some measurement results: {error}")


def select(options: Sequence[tuple[Condition, Value]]) -> Value:
    """Returns the value of whichever option holds."""
    values = [value for _, value in options]
    conditions = [condition for condition, _ in options]
    if not values:  # the branch that asks is never taken
        return Unknown("this value is computed under conditions that contradict each other")
    if all(value == values[0] for value in values):
        return values[0]
    if unknown := next((value for value in values if isinstance(value, Unknown)), None):
        return unknown
    arrays = [value for value in values if isinstance(value, tuple)]
    if len(arrays) == len(values) and len(set(map(len, arrays))) == 1:
        columns = zip(*arrays, strict=True)
        return tuple(select(list(zip(conditions, column, strict=True))) for column in columns)
    if all(map(is_logical, values)):
        words = [as_word(value) for value in values]
        if len({len(each.bits) for each in words}) == 1:
            places = zip(*(each.bits for each in words), strict=True)
            return word(words[0].kind, (_select_bit(conditions, bits) for bits in places))
    return _grouped(options)


def is_logical(value: Value) -> bool:
    """Says whether this is a `bool` or `bit`s, which are kept bit by bit and never as Cases."""
    if isinstance(value, Fixed | Word):
        return value.kind in ("bit", "bool")
    return isinstance(value, bool)


def _select_bit(conditions: Sequence[Condition], bits: Sequence[Condition]) -> Condition:
    if len(set(bits)) == 1:
        return bits[0]
    if len(bits) == 2:
        for mine, other in ((0, 1), (1, 0)):
            if bits[mine] in (TRUE, conditions[mine]):
                return any_of(conditions[mine], bits[other])
    return any_of(*map(conjoin, zip(conditions, bits, strict=True)))


def _grouped(options: Sequence[tuple[Condition, Value]]) -> Value:
    groups: dict[Value, list[Condition]] = {}
    for outer, option in options:
        for inner, value in cases_of(option):
            if isinstance(value, Unknown):
                return value
            if (condition := conjoin((outer, inner))) != FALSE:
                groups.setdefault(value, []).append(condition)
    if len(groups) > MAX_CASES:
        return _TOO_MANY_CASES
    if len(groups) < 2:
        return next(iter(groups), options[0][1])
    return Cases(tuple((any_of(*conditions), value) for value, conditions in groups.items()))


def map_conditions(value: Value, change: Callable[[Condition], Condition]) -> Value:
    if isinstance(value, Word):
        changed = {bit: change(bit) for bit in dict.fromkeys(value.bits)}
        return word(value.kind, map(changed.__getitem__, value.bits))
    if isinstance(value, Cases):
        cases = [(change(condition), each) for condition, each in value.cases]
        cases = [case for case in cases if case[0] != FALSE] or cases[:1]
        return Cases(tuple(cases)) if len(cases) > 1 else cases[0][1]
    return value
