"""This module builds a tape from a circuit."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from qdiff_adapters.circuit import (
    Barrier,
    Channel,
    Circuit,
    Condition,
    Equals,
    Gate,
    If,
    Measure,
    Not,
    Operation,
    Reset,
    Undo,
    While,
)
from qdiff_adapters.payloads import kraus_arrays
from qdiff_adapters.pennylane import gates
from qdiff_adapters.pennylane.native import Taped, end_tape
from qdiff_adapters.pennylane.sdk import qml_of
from qdiff_adapters.script import Script

# Older releases have no ^ on measurement values.
_LOGIC = {"and": operator.and_, "or": operator.or_, "xor": operator.ne}


def write_tape(script: Script, circuit: Circuit) -> Taped:
    """Returns the tape of a circuit, which must hold no loop."""
    qml = qml_of(script)
    wires = range(circuit.num_qubits)
    body, final = split_final(circuit.body)
    # Made first, since an open tape would take up their gates.
    inverses = [inverse(script, each) for each in body if isinstance(each, Undo)]
    values: dict[int, Any] = {}
    with script.enter(qml.tape.QuantumTape(), "tape") as tape:
        for each in body:
            if isinstance(each, Gate):
                script.do(gates.operator(qml, each))
            elif isinstance(each, Barrier):
                script.do(qml.Barrier(wires=list(each.qubits)))
            elif isinstance(each, Measure):
                values[each.bit] = script.let(f"m{each.bit}", qml.measure(each.qubit))
            elif isinstance(each, Reset):
                script.do(qml.measure(each.qubit, reset=True))
            elif isinstance(each, Channel):
                script.do(qml.QubitChannel(kraus_arrays(script, each), wires=list(each.qubits)))
            elif isinstance(each, Undo):
                script.do(script.helper(apply_all)(inverses.pop(0)))
            else:
                assert isinstance(each, If) and isinstance(each.then[0], Gate)
                value = value_of(each.condition, values.__getitem__)
                script.do(gates.conditional(qml, value, each.then[0]))
        kept = {bit: values[bit] for bit in sorted(values.keys() - final.values())}
        bits = end_tape(script, wires, final, kept)
    return Taped(tape, wires, *bits, circuit.num_bits)


def inverse(script: Script, undo: Undo) -> Any:
    qml = qml_of(script)
    part = script.let("part", [gates.operator(qml, gate) for gate in undo.body])
    return script.let("inverse", qml.tape.QuantumScript(part).adjoint())


def apply_all(tape: Any) -> None:
    import pennylane as qml

    for op in tape.operations:
        qml.apply(op)


def value_of(condition: Condition, measured: Callable[[int], Any]) -> Any:
    """Returns the MeasurementValue of a condition that is not constant."""
    if isinstance(condition, Not):
        return ~value_of(condition.operand, measured)
    if isinstance(condition, Equals):
        values = enumerate(map(measured, condition.bits))
        digits = [value if condition.value >> place & 1 else ~value for place, value in values]
        return functools.reduce(operator.and_, digits)
    operands = [value_of(each, measured) for each in condition.operands]
    return functools.reduce(_LOGIC[condition.operator], operands)


def split_final(body: Sequence[Operation]) -> tuple[list[Operation], dict[int, int]]:
    """Splits off the measurements that can wait until the end, as their bits by qubit."""
    busy_qubits: set[int] = set()
    busy_bits: set[int] = set()
    rest: list[Operation] = []
    final: dict[int, int] = {}
    for each in reversed(body):
        if isinstance(each, Gate):
            rest.append(each)
            busy_qubits.update(each.qubits)
            continue
        if isinstance(each, Measure) and not (each.qubit in busy_qubits or each.bit in busy_bits):
            final[each.qubit] = each.bit
        else:
            rest.append(each)
        for inner in walk([each]):
            if isinstance(inner, (Gate, Channel)):
                busy_qubits.update(inner.qubits)
            elif isinstance(inner, (Measure, Reset)):
                busy_qubits.add(inner.qubit)
            if isinstance(inner, Measure):
                busy_bits.add(inner.bit)
            elif isinstance(inner, (If, While)):
                busy_bits.update(_bits_read(inner.condition))
    return rest[::-1], final


def walk(body: Sequence[Operation]) -> Iterator[Operation]:
    for each in body:
        yield each
        if isinstance(each, If):
            yield from walk(each.then)
        elif isinstance(each, (While, Undo)):
            yield from walk(each.body)


def _bits_read(condition: Condition) -> Sequence[int]:
    if isinstance(condition, Equals):
        return condition.bits
    operands = [condition.operand] if isinstance(condition, Not) else condition.operands
    return [bit for operand in operands for bit in _bits_read(operand)]
