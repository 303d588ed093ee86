"""This module turns Qiskit's classical expressions into conditions on bits."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from qiskit.circuit import ClassicalRegister, Clbit
from qiskit.circuit.classical import expr, types

from qdiff_adapters import lift_logic as logic
from qdiff_adapters.circuit import Condition
from qdiff_adapters.circuit.conditions import TRUE
from qdiff_adapters.lift_logic import Number
from qdiff_adapters.lifter_interface import NoMeaning

# The digits of each clbit and each variable that a block can see.
Scope = Mapping[Any, Number]


def _bitwise(join: Callable[..., Condition]) -> Callable[[Number, Number], Number]:
    return lambda left, right: [join(*pair) for pair in logic.pairs(left, right)]


_BINARY: dict[str, Callable[[Number, Number], Number]] = {
    "BIT_AND": _bitwise(logic.all_of),
    "BIT_OR": _bitwise(logic.any_of),
    "BIT_XOR": _bitwise(logic.parity_of),
    "LOGIC_AND": _bitwise(logic.all_of),
    "LOGIC_OR": _bitwise(logic.any_of),
    "EQUAL": lambda left, right: [logic.equal(left, right)],
    "NOT_EQUAL": lambda left, right: [logic.negated(logic.equal(left, right))],
    "LESS": lambda left, right: [logic.less(left, right)],
    "LESS_EQUAL": lambda left, right: [logic.negated(logic.less(right, left))],
    "GREATER": lambda left, right: [logic.less(right, left)],
    "GREATER_EQUAL": lambda left, right: [logic.negated(logic.less(left, right))],
    "SHIFT_LEFT": lambda left, right: logic.shifted(left, right, up=True),
    "SHIFT_RIGHT": lambda left, right: logic.shifted(left, right, up=False),
    "ADD": logic.added,
    "SUB": lambda left, right: logic.added(left, [*map(logic.negated, right)], TRUE),
    "MUL": logic.multiplied,
}


def width_of(node: Any) -> int:
    if node.type.kind is types.Bool:
        return 1
    if node.type.kind is not types.Uint:
        raise NoMeaning(f"a classical value of the type {node.type} is not made of bits")
    return int(node.type.width)


def condition_of(condition: Any, scope: Scope) -> Condition:
    if isinstance(condition, tuple):
        target, value = condition
        wanted = int(bool(value) if isinstance(target, Clbit) else value)
        return logic.equal(value_of(target, scope), logic.constant(wanted))
    return logic.checked(logic.any_of(*value_of(condition, scope)))


def value_of(node: Any, scope: Scope) -> Number:
    if isinstance(node, Clbit):
        return scope[node]
    if isinstance(node, ClassicalRegister):
        return [scope[clbit][0] for clbit in node]
    width = width_of(node)
    return logic.resized(_digits(node, scope), width)


def _digits(node: Any, scope: Scope) -> Number:
    if isinstance(node, expr.Var):
        is_wrapper = isinstance(node.var, (Clbit, ClassicalRegister))
        return value_of(node.var, scope) if is_wrapper else scope[node]
    if isinstance(node, expr.Value):
        return logic.constant(int(node.value))
    if isinstance(node, expr.Cast):
        operand = value_of(node.operand, scope)
        return [logic.any_of(*operand)] if node.type.kind is types.Bool else operand
    if isinstance(node, expr.Unary) and node.op.name in ("BIT_NOT", "LOGIC_NOT"):
        return [logic.negated(digit) for digit in value_of(node.operand, scope)]
    if isinstance(node, expr.Binary) and node.op.name in _BINARY:
        return _BINARY[node.op.name](value_of(node.left, scope), value_of(node.right, scope))
    if type(node).__name__ == "Index":
        return logic.shifted(value_of(node.target, scope), value_of(node.index, scope), up=False)
    name = node.op.name if hasattr(node, "op") else type(node).__name__
    raise NoMeaning(f"the classical operation {name} cannot be written in bits")


def assignments(store: Any, scope: Scope) -> list[tuple[int, Condition]]:
    """Returns the new value of each bit, in terms of the old ones."""
    target, value = store.lvalue, value_of(store.rvalue, scope)
    if type(target).__name__ == "Index":
        index, old = value_of(target.index, scope), value_of(target.target, scope)
        chosen = [logic.equal(index, logic.constant(place)) for place in range(len(old))]
        value = [
            logic.any_of(logic.all_of(is_it, value[0]), logic.all_of(logic.negated(is_it), digit))
            for is_it, digit in zip(chosen, old)
        ]
        target = target.target
    digits: Any = value_of(target, scope)
    if not all(digit.bits for digit in digits):
        raise NoMeaning("a store changes the variable of a for loop")
    return [(old.bits[0], new) for old, new in zip(digits, value) if new is not old]
