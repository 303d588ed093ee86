"""This module reads OpenQASM 2's expressions, where `^` is a power and every number is a float."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence

from qdiff.qasm.builder import arithmetic_error, finite
from qdiff.qasm.errors import QasmError, quoted
from qdiff.qasm.limits import check_nesting
from qdiff.qasm.v2.cursor import Cursor

# A function of the parameters of the enclosing gate.
Expression = Callable[[Sequence[float]], float]

_POWER = 3
_OPERATORS: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "**": (0, math.pow),  # in Quantinuum's files alone. In pytket it binds most loosely.
    "+": (1, operator.add),
    "-": (1, operator.sub),
    "*": (2, operator.mul),
    "/": (2, operator.truediv),
    "^": (_POWER, math.pow),
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "exp": math.exp,
    "ln": math.log,
    "sqrt": math.sqrt,
}
_QISKIT_FUNCTIONS = {"asin": math.asin, "acos": math.acos, "atan": math.atan}

_FACTOR = r"(-?(?:pi|[0-9]++(?:\.[0-9]*+)?+(?:[eE][-+]?[0-9]++)?+))"
_PLAIN_ANGLE = re.compile(rf" ?{_FACTOR}(?:\*{_FACTOR})?(?:/{_FACTOR})?")
_NAMED_FACTORS = {None: 1.0, "pi": math.pi, "-pi": -math.pi}


def plain_angles(arguments: str) -> tuple[float, ...]:
    """Quickly reads angles as exporters write them, such as `0.3, -3*pi/4`, or returns none."""
    angles = []
    for argument in arguments.split(","):
        if not (found := _PLAIN_ANGLE.fullmatch(argument)):
            return ()
        a, b, divisor = [_NAMED_FACTORS.get(each) or float(each) for each in found.groups()]
        if not (divisor and math.isfinite(angle := a * b / divisor)):
            return ()
        angles.append(angle)
    return tuple(angles)


def parse_expression(cursor: Cursor, params: Mapping[str, int]) -> Expression:
    """Reads an expression, which raises a located error where its value is not finite."""
    start = cursor.next.start
    expression = _whole(cursor, params, 0)

    def checked(values: Sequence[float]) -> float:
        try:
            return finite(expression(values))
        except (ArithmeticError, ValueError) as error:
            raise cursor.source.place(arithmetic_error(error), start) from None
        except QasmError as error:
            raise cursor.source.place(error, start) from None

    return checked


def _whole(cursor: Cursor, params: Mapping[str, int], depth: int) -> Expression:
    return _binary(cursor, params, 0 if cursor.is_quantinuum else 1, depth)


def _binary(cursor: Cursor, params: Mapping[str, int], weakest: int, depth: int) -> Expression:
    check_nesting(depth, "expressions")
    first = _operand(cursor, params, depth)
    rest = []
    while cursor.next.text in _OPERATORS and _OPERATORS[cursor.next.text][0] >= weakest:
        strength, function = _OPERATORS[cursor.take().text]
        deeper = depth + (strength == _POWER)
        rest.append((function, _binary(cursor, params, min(strength + 1, _POWER), deeper)))

    def fold(values: Sequence[float]) -> float:
        result = first(values)
        for function, operand in rest:
            result = function(result, operand(values))
        return result

    return fold if rest else first


def _operand(cursor: Cursor, params: Mapping[str, int], depth: int) -> Expression:
    token = cursor.next
    if token.kind == "number" and token.text[-1] in ".0123456789" and token.text[:2] != "0x":
        try:
            number = float(cursor.take().text)
        except ValueError:
            raise cursor.error(f"{quoted(token.text)} is not a decimal number", token) from None
        return lambda _: number
    if cursor.accept("-"):
        negated = _binary(cursor, params, _POWER, depth + 1)
        return lambda values: -negated(values)
    if cursor.accept("+"):
        return _binary(cursor, params, _POWER, depth + 1)
    if token.text == "(":
        return _parenthesized(cursor, params, depth)
    if token.kind != "name":
        raise cursor.expected("an expression")
    name = cursor.take().text
    if name in params:
        return operator.itemgetter(params[name])
    if name == "pi" or (name == "π" and not cursor.strict):
        return lambda _: math.pi
    function = _FUNCTIONS.get(name) or _QISKIT_FUNCTIONS.get(name)
    if function is None:
        if name in ("inf", "nan"):
            raise cursor.error(f"'{name}' is not a finite number", token)
        raise cursor.error(f"{quoted(name)} is not declared", token)
    argument = _parenthesized(cursor, params, depth)
    return lambda values: function(argument(values))


def _parenthesized(cursor: Cursor, params: Mapping[str, int], depth: int) -> Expression:
    cursor.expect("(")
    inner = _whole(cursor, params, depth + 1)
    cursor.expect(")")
    return inner
