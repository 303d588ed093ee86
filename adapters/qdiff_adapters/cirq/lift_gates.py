"""This module lifts Cirq's unitary operations. Each means what `cirq.unitary` makes of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import cirq
import numpy as np
from cirq.ops.raw_types import _InverseCompositeGate

from qdiff_adapters import lift_gates
from qdiff_adapters.circuit import INV, Gate, Modifier
from qdiff_adapters.cirq.lift_library import BY_GATE, POWERS, power
from qdiff_adapters.lift_expressions import binding_of
from qdiff_adapters.lift_gates import defined, modified, placed
from qdiff_adapters.lift_permutations import (
    MAX_PERMUTATION_QUBITS,
    of_permutation,
    require_listable,
)
from qdiff_adapters.lifter_interface import MAX_MATRIX_QUBITS, NoMeaning


def name_of(operation: Any) -> str:
    return type(operation if operation.gate is None else operation.gate).__name__


def _as_one(name: str, num_qubits: int, gates: Sequence[Gate]) -> Gate:
    if len(gates) == 1 and list(gates[0].qubits) == list(range(num_qubits)):
        return gates[0]
    return defined(name, num_qubits, gates)


class GateLifter:
    """This lifts each operation onto qubits 0, 1 and so on, with one definition for all uses."""

    def __init__(self) -> None:
        self.trusted: dict[str, None] = {}
        # By `id`, since Cirq's equality overlooks classes. The object is kept, with its `id`.
        self._known: dict[Any, tuple[Any, Gate]] = {}
        self._powers: dict[tuple[Any, ...], Gate] = {}

    def trust(self, operation: Any) -> None:
        subject = operation if operation.gate is None else operation.gate
        if type(subject).__module__.startswith("cirq") or isinstance(subject, cirq.ArithmeticGate):
            self.trusted[name_of(operation)] = None

    def trust_resolver(self, subcircuit: Any) -> None:
        if subcircuit.param_resolver:
            self.trusted[binding_of("CircuitOperation")] = None

    def operation(self, operation: Any) -> Gate:
        operation = operation.untagged
        if isinstance(operation, cirq.ControlledOperation):
            return _controlled(self.operation(operation.sub_operation), operation.control_values)
        if isinstance(operation, cirq.CircuitOperation):
            return self._subcircuit(operation)
        gate = operation.gate
        return self._unknown(operation) if gate is None else self.gate(gate)

    def gate(self, gate: Any) -> Gate:
        kind = type(gate)
        if kind in POWERS:
            key = kind, gate.exponent, gate.global_shift
            if key not in self._powers:
                self._powers[key] = self._tabled(gate)
            return self._powers[key]
        if id(gate) not in self._known:
            self._known[id(gate)] = gate, self._lift(gate)
        return self._known[id(gate)][1]

    def _tabled(self, gate: Any) -> Gate:
        kind, width = type(gate), gate.num_qubits()
        try:
            if kind in POWERS:
                gates = power(POWERS[kind], float(gate.exponent), float(gate.global_shift), width)
            else:
                gates = BY_GATE[kind](gate)
        except TypeError:
            raise NoMeaning(f"{gate!r} has a parameter that is no real number") from None
        return _as_one(kind.__name__, width, gates)

    def _lift(self, gate: Any) -> Gate:
        kind, width = type(gate), cirq.num_qubits(gate)
        if kind in BY_GATE:
            return self._tabled(gate)
        if kind is cirq.ControlledGate:
            return _controlled(self.gate(gate.sub_gate), gate.control_values)
        if kind is _InverseCompositeGate:
            return modified(self.gate(gate**-1), INV)
        if kind is cirq.ParallelGate:
            each = self.gate(gate.sub_gate)
            return _as_one(kind.__name__, width, [placed(each, (at,)) for at in range(width)])
        if kind is cirq.MatrixGate:
            return lift_gates.of_matrix(kind.__name__, cirq.unitary(gate))
        return self._unknown(gate.on(*cirq.LineQid.for_gate(gate)))

    def _subcircuit(self, operation: Any) -> Gate:
        circuit, resolver = operation.circuit, operation.param_resolver
        key = id(circuit), resolver
        if key not in self._known:
            self.trust_resolver(operation)
            bound = cirq.resolve_parameters(circuit, resolver, False) if resolver else circuit
            body = self._body(bound.all_operations(), sorted(circuit.all_qubits()))
            self._known[key] = circuit, defined("subcircuit", len(operation.qubits), body)
        once, times = self._known[key][1], operation.repetitions
        return (
            once if times == 1 else modified(once, INV if times == -1 else Modifier("pow", times))
        )

    def _body(self, operations: Iterable[Any], qubits: Sequence[Any]) -> list[Gate]:
        indices = {qubit: index for index, qubit in enumerate(qubits)}
        return [placed(self.operation(op), [indices[q] for q in op.qubits]) for op in operations]

    def _arithmetic(self, operation: Any) -> Gate:
        name, qubits = name_of(operation), operation.qubits
        self.trust(operation)
        if len(qubits) > MAX_PERMUTATION_QUBITS and (parts := cirq.decompose_once(operation, None)):
            return defined(name, len(qubits), self._body(parts, qubits))
        require_listable(name, len(qubits))
        return of_permutation(name, _images(operation))

    def _unknown(self, operation: Any) -> Gate:
        name, qubits = name_of(operation), operation.qubits
        if isinstance(operation.gate, cirq.ArithmeticGate):
            return self._arithmetic(operation)
        if not cirq.has_unitary(operation):
            raise NoMeaning(f"{name} is not unitary")
        self.trust(operation)
        subject = operation if operation.gate is None else operation.gate
        has_matrix = hasattr(subject, "_unitary_") or hasattr(subject, "_apply_unitary_")
        parts = cirq.decompose_once(operation, None)
        if parts is not None and any(q not in qubits for part in parts for q in part.qubits):
            parts = None  # it borrows qubits
        if parts is not None and (not has_matrix or len(qubits) > MAX_MATRIX_QUBITS):
            return defined(name, len(qubits), self._body(parts, qubits))
        lift_gates.require_narrow(name, len(qubits))
        matrix = cirq.unitary(operation)
        if parts is not None and not type(subject).__module__.startswith("cirq"):
            composed = cirq.Circuit(parts).unitary(qubits, qubits)
            if not cirq.allclose_up_to_global_phase(matrix, composed, rtol=0, atol=1e-10):
                raise NoMeaning(f"the matrix and the decomposition of the gate {name} differ")
        return lift_gates.of_matrix(name, matrix)


def _images(operation: Any) -> Any:
    """Returns where each basis state goes, or -1 for one that is lost."""
    count, shape = 1 << len(operation.qubits), cirq.qid_shape(operation)
    numbers = np.arange(1, count + 1, dtype=complex).reshape(shape)
    args = cirq.ApplyUnitaryArgs(numbers, np.zeros_like(numbers), range(len(shape)))
    sources = cirq.apply_unitary(operation, args).real.astype(int).ravel()
    images = np.full(count + 1, -1)
    images[sources] = np.arange(count)
    return images[1:]


def _controlled(inner: Gate, values: Any) -> Gate:
    """Returns the gate under controls, which may let it act at several of their values."""
    cases = [modified(inner, *lift_gates.controls(each)) for each in sorted(set(values.expand()))]
    return _as_one("controlled", len(cases[0].qubits), cases)
