"""This module evaluates a SymPy expression by walking it, so that no SDK's binding takes part."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Mapping
from typing import Any

_FUNCTIONS: dict[str, Callable[..., complex]] = {
    **{name: getattr(cmath, name) for name in ("sin", "cos", "tan", "asin", "acos", "atan")},
    "exp": cmath.exp,
    "log": cmath.log,
    "Add": lambda *terms: sum(terms),
    "Mul": lambda *factors: math.prod(factors),
    "Pow": pow,
    "Abs": abs,
    "conjugate": lambda value: value.conjugate(),
    "sign": lambda value: value / abs(value) if value else 0,
}
_ROUNDING = 1e-14


class NotEvaluated(Exception):
    """We cannot give an operation its values ourselves, so its SDK must."""


def evaluate(expression: Any, values: Mapping[str, float]) -> float:
    """Returns the real value of an expression or a number. Raises NotEvaluated."""
    try:
        value = complex(_walk(expression, values))
    except (ArithmeticError, KeyError, TypeError, ValueError):
        raise NotEvaluated from None
    if not abs(value.imag) <= _ROUNDING * max(1.0, abs(value)):
        raise NotEvaluated
    return value.real


def _walk(expression: Any, values: Mapping[str, float]) -> complex:
    if getattr(expression, "is_Symbol", False):
        return values[expression.name]
    if arguments := getattr(expression, "args", ()):
        return _FUNCTIONS[type(expression).__name__](*(_walk(each, values) for each in arguments))
    number = complex(expression)
    return number if number.imag else number.real


def binding_of(name: str) -> str:
    """Returns the entry in `Lifted.trusted` for an operation that its SDK had to bind."""
    return f"the binding of {name}"
