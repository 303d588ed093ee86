"""This module makes a circuit unitary: a bit becomes a fresh qubit, and a branch a control."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from qdiff.ir.compact import split_final_measurements
from qdiff.ir.modifiers import Control, controlled, inverses
from qdiff.reference.simulator import OutOfReach
from qdiff_adapters.circuit import (
    Barrier,
    Circuit,
    Gate,
    If,
    Measure,
    Operation,
    Reset,
    Store,
    Undo,
)
from qdiff_adapters.circuit.conditions import Condition, Equals, Not


class Deferred(NamedTuple):
    """This is a circuit as gates alone, with its measurements deferred to the end."""

    num_qubits: int
    gates: list[Gate]
    reads: dict[int, int]  # by bit, the qubit that holds it in the end


def deferred(circuit: Circuit) -> Deferred:
    """Returns the circuit as gates alone, or raises OutOfReach."""
    body, final = split_final_measurements(circuit)
    writer = _Writer(circuit.num_qubits)
    writer.add(body, ())
    reads = writer.reads | {each.bit: each.qubit for each in final}
    return Deferred(writer.num_qubits, writer.gates, reads)


class _Writer:
    def __init__(self, num_qubits: int) -> None:
        self.num_qubits = num_qubits
        self.gates: list[Gate] = []
        self.reads: dict[int, int] = {}

    def add(self, body: Iterable[Operation], controls: tuple[Control, ...]) -> None:
        for op in body:
            if isinstance(op, Gate):
                self.gates.append(controlled(op, controls) if controls else op)
            elif isinstance(op, Undo):
                self.gates += inverses(op)
            elif isinstance(op, If):
                flag = self._qubit_for(op.condition)
                self.add(op.then, (*controls, (flag, 1)))
                self.add(op.otherwise, (*controls, (flag, 0)))
            elif isinstance(op, Measure) and not controls:
                self.reads[op.bit] = self._fresh([(op.qubit, 1)])
            elif isinstance(op, Reset) and not controls:
                self.gates.append(Gate("cx", (self._fresh([(op.qubit, 1)]), op.qubit)))
            elif isinstance(op, Store) and not controls:
                self.reads[op.bit] = self._qubit_for(op.value)
            elif not isinstance(op, Barrier):
                raise OutOfReach("it has a loop, or measures or resets under a condition")

    def _fresh(self, *flips: list[Control]) -> int:
        """Returns a new qubit, flipped once for each list of controls that all hold."""
        self.num_qubits += 1
        self.gates += [controlled(Gate("x", (self.num_qubits - 1,)), each) for each in flips]
        return self.num_qubits - 1

    def _qubit_for(self, condition: Condition) -> int:
        if isinstance(condition, Equals):
            wanted = [(bit, condition.value >> at & 1) for at, bit in enumerate(condition.bits)]
            is_false = any(value for bit, value in wanted if bit not in self.reads)
            if is_false or condition.value >> len(wanted):
                return self._fresh()
            return self._fresh([(self.reads[b], value) for b, value in wanted if b in self.reads])
        if isinstance(condition, Not):
            return self._fresh([(self._qubit_for(condition.operand), 0)])
        flags = [self._qubit_for(each) for each in condition.operands]
        if condition.operator == "xor":
            return self._fresh(*([(flag, 1)] for flag in flags))
        if condition.operator == "and":
            return self._fresh([(flag, 1) for flag in flags])
        return self._fresh([], [(flag, 0) for flag in flags])
