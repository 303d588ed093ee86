"""This module turns Cirq's classical controls into conditions on bits."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import Any

import cirq
import sympy

from qdiff_adapters import lift_logic as logic
from qdiff_adapters.circuit import Condition
from qdiff_adapters.circuit.conditions import FALSE
from qdiff_adapters.lift_logic import Number
from qdiff_adapters.lifter_interface import NoMeaning

# (key, index of the record) -> its digits. The last qubit that was measured is the lowest.
Records = Callable[[str, int], Number]

_MAX_TABULATED_BITS = 8
_CONNECTIVES: dict[type, Callable[..., Condition]] = {
    sympy.And: logic.all_of,
    sympy.Or: logic.any_of,
    sympy.Xor: logic.parity_of,
    sympy.Not: logic.negated,
}
_RELATIONS: dict[type, Callable[[Number, Number], Condition]] = {
    sympy.Eq: logic.equal,
    sympy.Ne: lambda left, right: logic.negated(logic.equal(left, right)),
    sympy.Lt: logic.less,
    sympy.Ge: lambda left, right: logic.negated(logic.less(left, right)),
    sympy.Gt: lambda left, right: logic.less(right, left),
    sympy.Le: lambda left, right: logic.negated(logic.less(right, left)),
}


def condition_of(condition: Any, records: Records) -> Condition:
    kind = type(condition)
    if kind is cirq.SympyCondition:
        return logic.checked(_truth(condition.expr, records))
    if kind is cirq.KeyCondition:
        return logic.negated(logic.equal(records(str(condition.key), condition.index), []))
    if kind is not getattr(cirq, "BitMaskKeyCondition", None):
        raise NoMeaning(f"the condition {kind.__name__} is of an unknown kind")
    digits = records(str(condition.key), condition.index)
    if condition.bitmask is not None:
        mask = logic.constant(condition.bitmask, len(digits))
        digits = [logic.all_of(*pair) for pair in zip(digits, mask)]
    target = condition.target_value
    matches = FALSE if target < 0 else logic.equal(digits, logic.constant(target))
    return matches if condition.equal_target else logic.negated(matches)


def _truth(node: Any, records: Records) -> Condition:
    if type(node) in _CONNECTIVES:
        return _CONNECTIVES[type(node)](*(_truth(each, records) for each in node.args))
    if type(node) in _RELATIONS:
        left, right = (_number(side, records) for side in node.args)
        if left is not None and right is not None:
            return _RELATIONS[type(node)](left, right)
    number = _number(node, records)
    return _tabulated(node, records) if number is None else logic.any_of(*number)


def _number(node: Any, records: Records) -> Number | None:
    if isinstance(node, sympy.Integer) and node >= 0:
        return logic.constant(int(node))
    if isinstance(node, sympy.Symbol):
        return records(node.name, -1)
    if isinstance(node, sympy.Indexed):
        digits, place = records(node.base.name, -1)[::-1], node.indices[0]
        if not place.is_Integer or not -len(digits) <= place < len(digits):
            raise NoMeaning(f"the condition {node} names no bit of its key")
        return [digits[int(place)]]
    if isinstance(node, sympy.Add):
        total: Number = []
        for term in node.args:
            number = _number(term, records)
            if number is None:
                return None
            total = logic.added(total, number)
        return total
    return None


def _tabulated(node: Any, records: Records) -> Condition:
    """Returns a condition for any other arithmetic, worked out for each value of what it reads."""
    indexed = node.atoms(sympy.Indexed)
    plain = node.xreplace({each: sympy.Dummy() for each in indexed}).free_symbols
    atoms = sorted({*indexed, *(each for each in plain if not each.is_Dummy)}, key=str)
    numbers = [_number(atom, records) or [] for atom in atoms]
    if sum(map(len, numbers)) > _MAX_TABULATED_BITS:
        raise NoMeaning(f"the condition {node} does arithmetic on over {_MAX_TABULATED_BITS} bits")
    cases = []
    for values in product(*(range(1 << len(number)) for number in numbers)):
        try:
            holds = bool(node.xreplace(dict(zip(atoms, map(sympy.Integer, values)))))
        except (TypeError, ZeroDivisionError):
            raise NoMeaning(f"the condition {node} is not always true or false") from None
        if holds:
            cases.append(logic.all_of(*map(logic.equal, numbers, map(logic.constant, values))))
    return logic.any_of(*cases)
