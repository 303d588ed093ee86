"""This module defines angles that remember how they depend on a circuit's inputs."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any

# A number, ("input", name, value), (function, operand) or (operator, left, right).
Expression = Any

_LONGEST = 200  # nodes, besides those that a sum over its inputs would take

# By OpenQASM's name: the function, and its derivative.
FUNCTIONS: dict[str, tuple[Callable[[float], float], Callable[[float], float]]] = {
    "sin": (math.sin, math.cos),
    "cos": (math.cos, lambda x: -math.sin(x)),
    "tan": (math.tan, lambda x: 1 / math.cos(x) ** 2),
    "exp": (math.exp, math.exp),
    "log": (math.log, lambda x: 1 / x),
    "sqrt": (math.sqrt, lambda x: 0.5 / math.sqrt(x)),
    "arcsin": (math.asin, lambda x: 1 / math.sqrt(1 - x * x)),
    "arccos": (math.acos, lambda x: -1 / math.sqrt(1 - x * x)),
    "arctan": (math.atan, lambda x: 1 / (1 + x * x)),
}
_Binary = Callable[[float, float], float]
# The operator, and its derivatives by the left and the right operand.
_OPERATORS: dict[str, tuple[_Binary, _Binary, _Binary]] = {
    "+": (operator.add, lambda a, b: 1.0, lambda a, b: 1.0),
    "-": (operator.sub, lambda a, b: 1.0, lambda a, b: -1.0),
    "*": (operator.mul, lambda a, b: b, lambda a, b: a),
    "/": (operator.truediv, lambda a, b: 1 / b, lambda a, b: -a / b**2),
    "**": (math.pow, lambda a, b: b * math.pow(a, b - 1), lambda a, b: math.log(a) * a**b),
}


def _method(symbol: str, reflected: bool = False) -> Any:
    def method(self: Symbolic, other: object) -> Any:
        if not isinstance(other, int | float):
            return NotImplemented
        return combined(symbol, other, self) if reflected else combined(symbol, self, other)

    return method


class Symbolic(float):
    """A symbolic angle is a float with its expression and its derivative by each input.

    It never equals a plain number, so no cache takes it for one and no zero angle is dropped.
    """

    __slots__ = ("expression", "inputs", "nodes", "slopes")
    expression: Expression
    inputs: Mapping[str, float]
    nodes: int
    slopes: Mapping[str, float]

    @classmethod
    def of_input(cls, name: str, value: float) -> Symbolic:
        return _made(value, ("input", name, value), {name: value}, {name: 1.0}, 1)

    @classmethod
    def linear(
        cls, value: float, slopes: Mapping[str, float], inputs: Mapping[str, float]
    ) -> Symbolic:
        """Returns the simplest expression that has this value and these derivatives."""
        used = {name: inputs[name] for name in slopes}
        leaves = [(slopes[name], ("input", name, at)) for name, at in used.items()]
        parts = [leaf if slope == 1 else ("*", slope, leaf) for slope, leaf in leaves]
        offset = value - math.fsum(slopes[name] * at for name, at in used.items())
        summands: list[Expression] = [*parts, offset] if offset else parts
        while summands[1:]:  # in pairs, which keeps a long sum shallow
            pairs = zip(summands[::2], summands[1::2], strict=False)
            summands = [("+", *pair) for pair in pairs] + summands[len(summands) // 2 * 2 :]
        return _made(value, summands[0], used, slopes, 4 * len(used) + 1)

    __add__, __radd__ = _method("+"), _method("+", reflected=True)
    __sub__, __rsub__ = _method("-"), _method("-", reflected=True)
    __mul__, __rmul__ = _method("*"), _method("*", reflected=True)
    __truediv__, __rtruediv__ = _method("/"), _method("/", reflected=True)

    @property
    def real(self) -> float:
        return self

    def __neg__(self) -> float:
        return combined("*", -1.0, self)

    def __mod__(self, other: float) -> float:
        return combined("-", self, float(self) - float(self) % other)

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Symbolic) and self.expression == other.expression

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.expression)

    def __repr__(self) -> str:
        return repr(self.expression)


def _made(
    value: float,
    expression: Expression,
    inputs: Mapping[str, float],
    slopes: Mapping[str, float],
    nodes: int,
) -> Symbolic:
    made = Symbolic(value)
    made.expression, made.inputs, made.slopes, made.nodes = expression, inputs, slopes, nodes
    return made


def _derived(name: str, value: float, *operands: tuple[float, Callable[[], float]]) -> Symbolic:
    """Returns the result of an operation, given each operand and the derivative by it."""
    inputs: dict[str, float] = {}
    slopes: dict[str, float] = {}
    nodes = 1
    for operand, derivative in operands:
        if isinstance(operand, Symbolic):
            try:
                factor = derivative()
            except (ValueError, ArithmeticError):
                factor = math.nan
            inputs.update(operand.inputs)
            nodes += operand.nodes
            for each, slope in operand.slopes.items():
                slopes[each] = slopes.get(each, 0.0) + factor * slope
    if nodes > _LONGEST + 8 * len(inputs):  # a loop can double an expression in each round
        return Symbolic.linear(value, slopes, inputs)
    expression = name, *(expression_of(operand) for operand, _ in operands)
    return _made(value, expression, inputs, slopes, nodes)


def expression_of(angle: float) -> Expression:
    return angle.expression if isinstance(angle, Symbolic) else float(angle)


def combined(symbol: str, left: float, right: float) -> float:
    compute, by_left, by_right = _OPERATORS[symbol]
    a, b = float(left), float(right)
    if not (isinstance(left, Symbolic) or isinstance(right, Symbolic)):
        return compute(a, b)
    operands = (left, lambda: by_left(a, b)), (right, lambda: by_right(a, b))
    return _derived(symbol, compute(a, b), *operands)


def applied(name: str, operand: float) -> float:
    (compute, derivative), x = FUNCTIONS[name], float(operand)
    if not isinstance(operand, Symbolic):
        return compute(x)
    return _derived(name, compute(x), (operand, lambda: derivative(x)))


def evaluated(expression: Expression, point: Mapping[str, float]) -> float:
    """Returns the angle that the expression is at other values of its inputs."""
    if not isinstance(expression, tuple):
        return float(expression)
    kind, *operands = expression
    if kind == "input":
        return Symbolic.of_input(operands[0], point[operands[0]])
    values = [evaluated(each, point) for each in operands]
    return applied(kind, *values) if kind in FUNCTIONS else combined(kind, *values)


def simpler_symbols(angle: Symbolic) -> Iterator[float]:
    """Yields the angle's value, each input's part in it, and each input alone."""
    yield float(angle)
    for name, value in angle.inputs.items():
        if angle.nodes > 1:
            yield Symbolic.of_input(name, value)
        if len(angle.inputs) > 1:
            yield Symbolic.linear(float(angle), {name: angle.slopes[name]}, angle.inputs)


def spell(expression: Expression, names: Mapping[str, str], is_operand: bool = False) -> str:
    """Returns the expression as OpenQASM 3 text."""
    if not isinstance(expression, tuple):
        return f"({expression!r})" if is_operand and expression < 0 else repr(expression)
    kind, *operands = expression
    if kind == "input":
        return names[operands[0]]
    if kind in FUNCTIONS:
        return f"{kind}({spell(operands[0], names)})"
    text = f" {kind} ".join(spell(each, names, True) for each in operands)
    return f"({text})" if is_operand else text
