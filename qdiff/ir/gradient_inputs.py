"""This module handles angles that depend on inputs, which only gates of the table may hold."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from qdiff.ir.modifiers import body_of, controlled, split_controls, whole_exponent
from qdiff.ir.symbolic import Symbolic, evaluated, expression_of
from qdiff_adapters.circuit import Barrier, Circuit, Definition, Gate, Operation, rewrite, walk


class NotDifferentiable(ValueError):
    """The circuit has no gradient by its inputs that qdiff can work out."""


def is_trainable(op: Operation) -> bool:
    return isinstance(op, Gate) and any(isinstance(each, Symbolic) for each in op.params)


def symbols_in(circuit: Circuit) -> list[Symbolic]:
    gates = (op for op in walk(circuit.body) if isinstance(op, Gate))
    return [each for gate in gates for each in gate.params if isinstance(each, Symbolic)]


def inputs_of(circuit: Circuit) -> dict[str, float]:
    return {name: value for each in symbols_in(circuit) for name, value in each.inputs.items()}


def plain(circuit: Circuit) -> Circuit:
    """Returns the circuit with numbers for angles, and with no observable."""

    def bound(op: Operation) -> Sequence[Operation]:
        if isinstance(op, Gate) and is_trainable(op):
            return [replace(op, params=tuple(map(float, op.params)))]
        return [op]

    return replace(circuit, body=rewrite(circuit.body, bound), observables=())


def moved_to(circuit: Circuit, point: Mapping[str, float]) -> Circuit:
    """Returns the circuit at other values of its inputs. Raises ValueError or ArithmeticError."""

    def moved(op: Operation) -> Sequence[Operation]:
        if isinstance(op, Gate) and is_trainable(op):
            angles = (evaluated(expression_of(each), point) for each in op.params)
            return [replace(op, params=tuple(angles))]
        return [op]

    return replace(circuit, body=rewrite(circuit.body, moved))


def exposed(circuit: Circuit) -> Circuit:
    """Spells out the users' gates that hold a symbol, or raises NotDifferentiable."""

    @cache
    def holds_symbol(definition: Definition) -> bool:
        return any(isinstance(op, Gate) and depends(op) for op in definition.body)

    def depends(gate: Gate) -> bool:
        if any(isinstance(each.exponent, Symbolic) for each in gate.modifiers):
            raise NotDifferentiable("the exponent of `pow` depends on an input")
        return holds_symbol(gate.definition) if gate.definition else is_trainable(gate)

    def spelled_out(op: Operation) -> Iterator[Operation]:
        if not (isinstance(op, Gate) and depends(op)):
            yield op
            return
        controls, bare = split_controls(op)
        exponent = whole_exponent(bare.modifiers)
        if exponent is None or abs(exponent) > 64:
            raise NotDifferentiable(
                "a gate that depends on an input has a root, or a power past 64"
            )
        if not op.definition:
            yield op
            return
        for inner in body_of(bare, exponent < 0) * abs(exponent):
            if not isinstance(inner, Barrier):
                yield from spelled_out(controlled(inner, controls))

    made = replace(circuit, body=rewrite(circuit.body, spelled_out))
    for symbol in symbols_in(made):
        for name, slope in symbol.slopes.items():
            if not math.isfinite(slope):
                raise NotDifferentiable(f"an angle has no derivative by {name} at this value")
    return made


def linearised(
    circuit: Circuit,
    values: Mapping[str, float],
    moved: Mapping[str, tuple[Circuit, Circuit]],
    step: float,
) -> Circuit | None:
    """Returns the circuit with angles that are linear in its inputs, by finite differences.

    `moved` has the circuit with each input a step lower, and a step higher. The result is None if
    more than angles of the table's gates has moved.
    """
    slopes: dict[tuple[int, int], dict[str, float]] = {}
    for name, (lower, higher) in moved.items():
        if not len(lower.body) == len(circuit.body) == len(higher.body):
            return None
        for place, (low, op, high) in enumerate(
            zip(lower.body, circuit.body, higher.body, strict=True)
        ):
            if low == op == high:
                continue
            if not (isinstance(low, Gate) and isinstance(op, Gate) and isinstance(high, Gate)):
                return None
            if any(replace(each, params=op.params) != op for each in (low, high)):
                return None
            for index, angles in enumerate(zip(low.params, op.params, high.params, strict=True)):
                below, at, above = angles
                if abs(above + below - 2 * at) > step:  # it has wrapped around
                    return None
                if slope := round((above - below) / (2 * step), 9):
                    slopes.setdefault((place, index), {})[name] = slope
    body = list(circuit.body)
    for (place, index), by_input in slopes.items():
        gate = body[place]
        assert isinstance(gate, Gate)
        angle = Symbolic.linear(gate.params[index], by_input, values)
        body[place] = replace(gate, params=(*gate.params[:index], angle, *gate.params[index + 1 :]))
    return replace(circuit, body=tuple(body))
