"""This module says what pytket's classical operations assign, as pytket documents them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from pytket import Circuit, OpType
from pytket.circuit import ClBitVar, ClExpr

from qdiff_adapters import lift_logic as logic
from qdiff_adapters.circuit import Condition, Equals
from qdiff_adapters.circuit.conditions import FALSE, TRUE
from qdiff_adapters.lift_logic import Number
from qdiff_adapters.lifter_interface import NoMeaning

# Each bit with its new value. All the values are of the bits as they were before.
Assignments = list[tuple[int, Condition]]

_WIDEST_TABLE = 10
_BITWISE = {"And": logic.all_of, "Or": logic.any_of, "Xor": logic.parity_of}
_COMPARISONS: dict[str, Callable[[Number, Number], Condition]] = {
    "Eq": logic.equal,
    "Neq": lambda a, b: logic.negated(logic.equal(a, b)),
    "Lt": logic.less,
    "Gt": lambda a, b: logic.less(b, a),
    "Leq": lambda a, b: logic.negated(logic.less(b, a)),
    "Geq": lambda a, b: logic.negated(logic.less(a, b)),
}


def _range_predicate(op: Any, bits: Sequence[int]) -> Assignments:
    number, lower, upper = logic.held_in(bits[:-1]), *map(logic.constant, (op.lower, op.upper))
    if op.lower == op.upper:
        return [(bits[-1], logic.equal(number, lower))]
    outside = logic.any_of(logic.less(number, lower), logic.less(upper, number))
    return [(bits[-1], logic.negated(outside))]


def _by_table(op: Any, inputs: Sequence[int], outputs: Sequence[int], width: int) -> Assignments:
    if len(inputs) > _WIDEST_TABLE:
        raise NoMeaning(f"{op} has a table of over {_WIDEST_TABLE} bits")
    # The table has no accessor.
    (command,) = Circuit(0, width).add_gate(op, [*range(width)]).to_dict()["commands"]
    table = list(enumerate(command["op"]["classical"]["values"]))
    return [
        (bit, logic.any_of(*(_is(inputs, row) for row, value in table if value >> place & 1)))
        for place, bit in enumerate(outputs)
    ]


def _is(bits: Sequence[int], value: int) -> Condition:
    return Equals(tuple(bits), value) if bits else TRUE


def _multi_bit(op: Any, bits: Sequence[int]) -> Assignments:
    basic = op.basic_op
    width = basic.n_inputs + basic.n_input_outputs + basic.n_outputs
    parts = (bits[start : start + width] for start in range(0, len(bits), width))
    return [each for part in parts for each in ASSIGNMENTS[basic.type](basic, part)]


def _expression(op: Any, bits: Sequence[int]) -> Assignments:
    wired = op.expr

    def value(term: Any, width: int | None) -> Number:
        """Returns a term's lowest `width` digits or more; with None, all of them."""
        if isinstance(term, int):
            return logic.constant(term)
        if isinstance(term, ClBitVar):
            return logic.held_in([bits[wired.bit_posn[term.index]]])
        if not isinstance(term, ClExpr):
            return logic.held_in(bits[at] for at in wired.reg_posn[term.index])
        name = term.op.name[3:]
        if name in _COMPARISONS:
            return [_COMPARISONS[name](*(value(each, None) for each in term.args))]
        width = 1 if term.op.name.startswith("Bit") else width
        if name in _BITWISE:
            operands = [value(each, width) for each in term.args]
            return reduce(lambda a, b: [_BITWISE[name](*p) for p in logic.pairs(a, b)], operands)
        if name == "Rsh":
            return logic.shifted(value(term.args[0], None), value(term.args[1], None), up=False)
        if width is None:
            raise NoMeaning(f"pytket does not say how wide the result of {term.op.name} is")
        if name == "Lsh":
            number = logic.resized(value(term.args[0], width), width)
            return logic.shifted(number, value(term.args[1], None), up=True)
        operands = [logic.resized(value(each, width), width) for each in term.args]
        return _arithmetic(name, operands, width)

    outputs = [bits[at] for at in wired.output_posn]
    return list(zip(outputs, logic.resized(value(wired.expr, len(outputs)), len(outputs))))


def _arithmetic(name: str, operands: Sequence[Number], width: int) -> Number:
    if name in ("Zero", "One"):
        return [TRUE if name == "One" else FALSE] * width
    if name in ("Add", "Mul"):
        return reduce(logic.added if name == "Add" else logic.multiplied, operands)
    inverted = [*map(logic.negated, operands[-1])]
    if name == "Not":
        return inverted
    if name in ("Sub", "Neg"):
        return logic.added(operands[0] if len(operands) > 1 else [], inverted, TRUE)
    raise NoMeaning(f"qdiff has no meaning for the classical operation Reg{name}")


ASSIGNMENTS: dict[Any, Callable[[Any, Sequence[int]], Assignments]] = {
    OpType.SetBits: lambda op, bits: [(b, TRUE if v else FALSE) for b, v in zip(bits, op.values)],
    OpType.CopyBits: lambda op, bits: list(zip(bits[len(bits) // 2 :], logic.held_in(bits))),
    OpType.RangePredicate: _range_predicate,
    OpType.ExplicitPredicate: lambda op, bits: _by_table(op, bits[:-1], bits[-1:], len(bits)),
    OpType.ExplicitModifier: lambda op, bits: _by_table(op, bits, bits[-1:], len(bits)),
    OpType.ClassicalTransform: lambda op, bits: _by_table(op, bits, bits, len(bits)),
    OpType.MultiBit: _multi_bit,
    OpType.ClExpr: _expression,
}
