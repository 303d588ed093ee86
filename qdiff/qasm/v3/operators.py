"""These are OpenQASM 3's operators and built-in functions."""

from __future__ import annotations

import cmath
import math
import operator
from collections.abc import Callable
from typing import Any

from qdiff._text import counted
from qdiff.ir import symbolic
from qdiff.qasm.builder import truncated_quotient
from qdiff.qasm.errors import QasmError, quoted
from qdiff.qasm.v3 import bit_logic, disputes, integers
from qdiff.qasm.v3.casts import BOOL, Type, convert, note_plain_width, truth
from qdiff.qasm.v3.integers import BITWISE, COMPARISONS, Divide
from qdiff.qasm.v3.values import (
    Cases,
    Fixed,
    Unknown,
    Value,
    Word,
    as_word,
    boolean,
    integer,
    kind_of,
    lift,
    number,
    real,
    varies,
)
from qdiff_adapters.circuit.conditions import FALSE, TRUE, negate

Apply = Callable[[str, Value, Value], Value]

CONSTANTS = {"pi": math.pi, "π": math.pi, "tau": math.tau, "τ": math.tau}
CONSTANTS |= {"euler": math.e, "ℇ": math.e}

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_SHIFTS = ("<<", ">>")
_INTEGRAL = ("int", "uint", "bit", "bool")


def unary(symbol: str, value: Value) -> Value:
    if symbol == "!":
        value = convert(value, BOOL)
        return value if isinstance(value, Unknown) else boolean(negate(truth(value)))
    if symbol == "~" and isinstance(value, Word):
        return bit_logic.inverted(value)
    if isinstance(value, (Word, Cases, Unknown)):
        return lift(lambda each: unary(symbol, each), value)
    kind = kind_of(value)
    if symbol == "~":
        return integers.inverted(value) if kind == "int" else bit_logic.inverted(value)
    if isinstance(value, Fixed) and kind == "angle":
        return _angle(value.width, -value.raw)
    result: Value = integers.negated(value) if kind else -number(value)
    return result


def binary(symbol: str, left: Value, right: Value, divide: Divide) -> Value:
    """Applies a binary operator to any two values. `divide` gives the quotient of two integers."""
    if (result := integers.plain_binary(symbol, left, right)) is not None:
        return result
    if not varies((left, right)):
        return _known_binary(symbol, left, right, divide)
    if isinstance(left, Word) or isinstance(right, Word):
        result = _bit_by_bit(symbol, left, right)
        if result is not None:
            return result
    return lift(lambda a, b: _known_binary(symbol, a, b, divide), left, right)


def _bit_by_bit(symbol: str, left: Value, right: Value) -> Value | None:
    """Applies an operator whose result stays small at any width, or returns None for another."""
    if symbol in _SHIFTS and isinstance(left, Word) and isinstance(right, int | Fixed):
        return bit_logic.shifted(symbol, left, integer(right))
    if symbol in BITWISE and kind_of(left) and kind_of(right):
        return bit_logic.bitwise(symbol, left, right)
    if symbol in COMPARISONS and kind_of(left) in _INTEGRAL and kind_of(right) in _INTEGRAL:
        holds = bit_logic.compared(symbol, left, right)
        return None if holds is None else boolean(holds)
    return None


def _known_binary(symbol: str, left: Value, right: Value, divide: Divide) -> Value:
    first, second = kind_of(left), kind_of(right)
    if first and second:
        if symbol in _SHIFTS and first in ("uint", "bit", "angle"):
            shifted = bit_logic.shifted(symbol, as_word(left), integer(right))
            assert shifted is not None
            return shifted
        if symbol in BITWISE and (own := bit_logic.own_type(left, right)):
            if own[0] == "angle":
                return bit_logic.bitwise(symbol, left, right)
            raw = BITWISE[symbol](number(left), number(right))
            return bool(raw) if own[0] == "bool" else Fixed(*own, raw)
        if "angle" not in (first, second):
            return integers.binary(symbol, left, right, divide)
        if (result := _angle_arithmetic(symbol, left, right)) is not None:
            return result
    if "angle" in (first, second):
        disputes.note(disputes.UNDEFINED_OPERATION)
    return _floating(symbol, number(left), number(right))


def _angle(width: int, raw: int) -> Fixed:
    return Fixed("angle", width, raw % (1 << width))


def _angle_arithmetic(symbol: str, left: Value, right: Value) -> Value | None:
    """Computes on angles as on unsigned integers, or returns None for what they do not support."""
    a, b = (x if isinstance(x, Fixed) and x.kind == "angle" else None for x in (left, right))
    if symbol in ("+", "-") or symbol in COMPARISONS:  # 0 is an angle too
        a = a or (_angle(1, 0) if number(left) == 0 else None)
        b = b or (_angle(1, 0) if number(right) == 0 else None)
    if a and b:
        width = max(a.width, b.width)
        x, y = a.raw << (width - a.width), b.raw << (width - b.width)
        if symbol in ("+", "-"):
            return _angle(width, _ARITHMETIC[symbol](x, y))
        if symbol in COMPARISONS:
            return bool(COMPARISONS[symbol](x, y))
        return Fixed("uint", width, x // y) if symbol == "/" else None
    angle, factor = a or b, number(right if a else left)
    if angle is None or not (symbol == "*" or (symbol == "/" and a)):
        return None
    if factor < 0:
        disputes.note(disputes.UNDEFINED_OPERATION)
    if symbol == "*":
        return _angle(angle.width, angle.raw * factor)
    return _angle(angle.width, truncated_quotient(angle.raw, factor))


def _floating(symbol: str, a: Any, b: Any) -> Value:
    result: Value
    is_complex = isinstance(a, complex) or isinstance(b, complex)
    if symbol in _ARITHMETIC:
        result = _ARITHMETIC[symbol](a, b)
    elif symbol in COMPARISONS:
        if is_complex and symbol not in ("==", "!="):
            raise QasmError("complex numbers have no order")
        # Python would not round an integer first.
        result = COMPARISONS[symbol](*(e * 1.0 if is_complex else float(e) for e in (a, b)))
    elif symbol == "**":
        result = a**b if is_complex else symbolic.combined("**", a, b)
    elif symbol == "%":
        result = math.fmod(real(a), real(b))
        if isinstance(a, symbolic.Symbolic):
            result = a - round((float(a) - result) / float(b)) * b
    else:
        hint = "; a power is written **" if symbol == "^" else ""
        raise QasmError(f"'{symbol}' works on bits and integers only{hint}")
    return result


def _analytic(name: str) -> Callable[[Value], Value]:
    def function(value: Value) -> Any:
        argument = number(value)
        if isinstance(argument, complex):
            return getattr(cmath, name.replace("arc", "a"))(argument)
        return symbolic.applied(name, argument)

    return function


def _population(value: Value, apply: Apply) -> Value:
    pattern = as_word(value)
    if pattern.kind == "int":  # the count of a negative number depends on its width
        note_plain_width(Word("uint", pattern.bits))
    total: Value = pattern.bits.count(TRUE)
    for bit in pattern.bits:
        if bit not in (TRUE, FALSE):
            total = apply("+", total, boolean(bit))
    return convert(total, Type("uint"))


def _power(base: Value, exponent: Value, apply: Apply) -> Value:
    """Computes `pow`, which takes an `int` and a `uint` if it can, and else floats."""
    if kind_of(base) in _INTEGRAL and kind_of(exponent) in _INTEGRAL:
        base = convert(base, Type("int" if integer(exponent) >= 0 else "float"))
    return apply("**", base, exponent)


_FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    **{name: _analytic(name) for name in symbolic.FUNCTIONS},
    "ceiling": lambda value: float(math.ceil(real(value))),
    "floor": lambda value: float(math.floor(real(value))),
    "real": lambda value: complex(number(value)).real,
    "imag": lambda value: complex(number(value)).imag,
}
_ARITIES = dict.fromkeys([*_FUNCTIONS, "popcount"], 1)
_ARITIES |= dict.fromkeys(["mod", "pow", "rotl", "rotr"], 2)


def call_builtin(name: str, arguments: list[Value], apply: Apply) -> Value:
    """Calls a built-in function. `apply` evaluates a binary operator."""
    if name not in _ARITIES:
        raise QasmError(f"function {quoted(name)} is not defined")
    if len(arguments) != _ARITIES[name]:
        raise QasmError(f"'{name}' takes {counted(_ARITIES[name], 'argument')}")
    first, last = arguments[0], arguments[-1]
    if name in _FUNCTIONS:
        return lift(_FUNCTIONS[name], first)
    if name == "mod":
        return apply("%", first, last)
    if name == "pow":
        return lift(lambda base, exponent: _power(base, exponent, apply), first, last)
    if isinstance(first, Cases | Unknown):
        return lift(lambda each: call_builtin(name, [each, *arguments[1:]], apply), first)
    if name == "popcount":
        return _population(first, apply)
    direction = 1 if name == "rotl" else -1
    return lift(lambda by: bit_logic.rotated(first, integer(by) * direction), last)
