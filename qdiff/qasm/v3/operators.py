"""OpenQASM 3's operators and built-in functions."""

from __future__ import annotations

import cmath
import math
import operator
from collections.abc import Callable
from typing import Any

from qdiff._text import counted
from qdiff.ir.conditions import FALSE, Condition, Equals, all_of, any_of, negate, parity_of
from qdiff.qasm.errors import QasmError, quoted
from qdiff.qasm.limits import MAX_NESTING, check_integer_bits
from qdiff.qasm.v3.casts import Type, convert, extended
from qdiff.qasm.v3.values import (
    Cases,
    Fixed,
    Unknown,
    Value,
    Word,
    as_word,
    boolean,
    integer,
    lift,
    number,
    real,
    spells,
    word,
)

Divide = Callable[[int, int], Value]
Apply = Callable[[str, Value, Value], Value]

CONSTANTS = {"pi": math.pi, "π": math.pi, "tau": math.tau, "τ": math.tau}
CONSTANTS |= {"euler": math.e, "ℇ": math.e}

_COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt}
_COMPARISONS |= {"<=": operator.le, ">=": operator.ge}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_BITWISE = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
_GATES: dict[str, Callable[[Condition, Condition], Condition]] = {
    "&": all_of,
    "|": any_of,
    "^": parity_of,
}


def truncated_quotient(left: int, right: int) -> int:
    """Rounds towards zero, as C does."""
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def unary(symbol: str, value: Value) -> Value:
    if symbol == "!":
        value = convert(value, Type("bool"))
    if symbol != "-" and isinstance(value, Word | Fixed | bool):
        pattern = as_word(value)
        return word(pattern.kind, map(negate, pattern.bits))
    if isinstance(value, Word | Cases | Unknown):
        return lift(lambda each: unary(symbol, each), value)
    if isinstance(value, Fixed) and value.kind == "angle":
        return _angle(value.width, -value.raw)
    result: Value = -number(value) if symbol == "-" else ~integer(value)
    return result


def binary(symbol: str, left: Value, right: Value, divide: Divide) -> Value:
    """`divide` gives the quotient of two integers."""
    if isinstance(left, Word) or isinstance(right, Word):
        result = _bit_by_bit(symbol, left, right)
        if result is not None:
            return result
    return lift(lambda a, b: _known_binary(symbol, a, b, divide), left, right)


def _is_integral(value: Value) -> bool:
    return isinstance(value, int) or (isinstance(value, Fixed | Word) and value.kind != "angle")


def _bit_by_bit(symbol: str, left: Value, right: Value) -> Value | None:
    """The operations whose result stays small however wide the operands are."""
    if symbol in ("<<", ">>") and isinstance(left, Word) and isinstance(right, int | Fixed):
        return _shifted(symbol, left, integer(right))
    if not (_is_integral(left) and _is_integral(right)):
        return None
    if symbol in ("==", "!="):
        equal = _equal(left, right) if isinstance(left, Word) else _equal(right, left)
        return boolean(equal if symbol == "==" else negate(equal))
    if symbol in _BITWISE:
        return _bitwise(symbol, left, right)
    if symbol in _COMPARISONS:
        less = _less(left, right) if symbol in ("<", ">=") else _less(right, left)
        if less is not None:
            return boolean(less if symbol in ("<", ">") else negate(less))
    return None


def _aligned(left: Value, right: Value) -> list[tuple[Condition, Condition]]:
    """The bits of two integers in pairs, wide enough that the last pair is their signs."""
    a, b = as_word(left), as_word(right)
    width = max(len(a.bits), len(b.bits)) + 1
    return list(zip(extended(a, width), extended(b, width), strict=True))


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


def _bitwise(symbol: str, left: Value, right: Value) -> Value:
    a, b = as_word(left), as_word(right)
    wider = b if len(b.bits) > len(a.bits) else a
    for pattern, other in ((a, right), (b, left)):
        # A literal that fits takes the type of the other side.
        if type(other) is int and pattern.kind != "bool" and not other >> len(pattern.bits):
            wider = pattern
    width = len(wider.bits)
    return word(wider.kind, map(_GATES[symbol], extended(a, width), extended(b, width)))


def _shifted(symbol: str, value: Word, distance: int) -> Value:
    if distance < 0:
        raise QasmError("cannot shift by a negative distance")
    width = len(value.bits)
    distance = min(distance, width)
    if symbol == "<<":
        return word(value.kind, ((FALSE,) * distance + value.bits)[:width])
    return word(value.kind, extended(value, width + distance)[distance:])


def _angle(width: int, raw: int) -> Fixed:
    return Fixed("angle", width, raw % (1 << width))


def _angle_arithmetic(symbol: str, left: Value, right: Value) -> Value | None:
    """Angles wrap around, unless the other operand is a float."""
    a, b = (x if isinstance(x, Fixed) and x.kind == "angle" else None for x in (left, right))
    if a and b:
        width = max(a.width, b.width)
        x, y = a.raw << (width - a.width), b.raw << (width - b.width)
        if symbol in ("+", "-"):
            return _angle(width, _ARITHMETIC[symbol](x, y))
        return x // y if symbol == "/" else None
    if a and _is_integral(right) and symbol in ("*", "/"):
        factor = integer(right)
        return _angle(a.width, a.raw * factor if symbol == "*" else a.raw // factor)
    if b and _is_integral(left) and symbol == "*":
        return _angle(b.width, b.raw * integer(left))
    return None


def _known_binary(symbol: str, left: Value, right: Value, divide: Divide) -> Any:
    if isinstance(left, Fixed) or isinstance(right, Fixed):
        if symbol in ("<<", ">>") and isinstance(left, Fixed):
            return _shifted(symbol, as_word(left), integer(right))
        if symbol in _BITWISE:
            return _bitwise(symbol, left, right)
        if (result := _angle_arithmetic(symbol, left, right)) is not None:
            return result
    a, b = number(left), number(right)
    if symbol in _COMPARISONS:
        return _COMPARISONS[symbol](*((a, b) if symbol in ("==", "!=") else _ordered(a, b)))
    if isinstance(a, int) and isinstance(b, int):
        return _integer_binary(symbol, a, b, divide)
    if symbol in _ARITHMETIC:
        return _ARITHMETIC[symbol](a, b)
    if symbol == "**":
        return a**b if isinstance(a, complex) or isinstance(b, complex) else math.pow(a, b)
    if symbol == "%":
        return math.fmod(real(a), real(b))
    hint = "; a power is written **" if symbol == "^" else ""
    raise QasmError(f"'{symbol}' works on bits and integers only{hint}")


def _ordered(a: Any, b: Any) -> tuple[Any, Any]:
    if isinstance(a, complex) or isinstance(b, complex):
        raise QasmError("complex numbers have no order")
    return a, b


def _integer_binary(symbol: str, a: int, b: int, divide: Divide) -> Any:
    if symbol == "/":
        return divide(a, b)
    if symbol == "%":
        return a - b * truncated_quotient(a, b)
    if symbol == "**":
        check_integer_bits((abs(a).bit_length() - 1) * b if a and b > 0 else 0)
        return a**b
    if symbol in ("<<", ">>"):
        if b < 0:
            raise QasmError("cannot shift by a negative distance")
        check_integer_bits(a.bit_length() + b if symbol == "<<" else 0)
        return a << b if symbol == "<<" else a >> b
    result = (_BITWISE.get(symbol) or _ARITHMETIC[symbol])(a, b)
    check_integer_bits(result.bit_length())
    return result


def _analytic(name: str) -> Callable[[Value], Value]:
    def function(value: Value) -> Any:
        argument = number(value)
        return getattr(cmath if isinstance(argument, complex) else math, name)(argument)

    return function


def _rotated(value: Value, distance: int) -> Value:
    pattern = as_word(value)
    split = -distance % max(1, len(pattern.bits))
    return word(pattern.kind, pattern.bits[split:] + pattern.bits[:split])


def _population(value: Value, apply: Apply) -> Value:
    total: Value = 0
    for bit in as_word(value).bits:
        total = apply("+", total, boolean(bit))
    return total


_FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    **{name: _analytic(name) for name in ("sin", "cos", "tan", "exp", "log", "sqrt")},
    **{f"arc{name}": _analytic(f"a{name}") for name in ("sin", "cos", "tan")},
    "ceiling": lambda value: float(math.ceil(real(value))),
    "floor": lambda value: float(math.floor(real(value))),
    "real": lambda value: complex(number(value)).real,
    "imag": lambda value: complex(number(value)).imag,
}
_ARITIES = dict.fromkeys([*_FUNCTIONS, "popcount"], 1) | dict.fromkeys(["mod", "rotl", "rotr"], 2)


def call_builtin(name: str, arguments: list[Value], apply: Apply) -> Value:
    """`apply` evaluates a binary operator."""
    if name not in _ARITIES:
        raise QasmError(f"function {quoted(name)} is not defined")
    if len(arguments) != _ARITIES[name]:
        raise QasmError(f"'{name}' takes {counted(_ARITIES[name], 'argument')}")
    first, last = arguments[0], arguments[-1]
    if name in _FUNCTIONS:
        return lift(_FUNCTIONS[name], first)
    if name == "mod":
        return apply("%", first, last)
    if isinstance(first, Cases | Unknown):
        return lift(lambda each: call_builtin(name, [each, *arguments[1:]], apply), first)
    if name == "popcount":
        return _population(first, apply)
    return lift(lambda by: _rotated(first, integer(by) * (1 if name == "rotl" else -1)), last)
