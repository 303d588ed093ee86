"""This module lifts a circuit with symbols, and works out its angles without Cirq's resolver."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import cirq

from qdiff_adapters.cirq.lift_circuit import lift
from qdiff_adapters.cirq.lift_gates import name_of
from qdiff_adapters.cirq.lift_library import POWERS
from qdiff_adapters.cirq.moves import IF, WHILE
from qdiff_adapters.lift_expressions import NotEvaluated, binding_of, evaluate
from qdiff_adapters.lifter_interface import Lifted

# The arguments of each class's constructor, which are its attributes too.
_ARGUMENTS = {
    cirq.PhasedXPowGate: ("phase_exponent", "exponent", "global_shift"),
    cirq.PhasedXZGate: ("x_exponent", "z_exponent", "axis_phase_exponent"),
    cirq.PhasedISwapPowGate: ("phase_exponent", "exponent", "global_shift"),
    cirq.FSimGate: ("theta", "phi"),
    cirq.PhasedFSimGate: ("theta", "zeta", "chi", "gamma", "phi"),
}
_DIAGONALS = (cirq.DiagonalGate, cirq.TwoQubitDiagonalGate, cirq.ThreeQubitDiagonalGate)


def lift_at(circuit: Any, values: Mapping[str, float]) -> Lifted:
    trusted: list[str] = []
    has_subcircuits = any(
        isinstance(each.untagged, cirq.CircuitOperation) for each in circuit.all_operations()
    )
    lifted = lift(_circuit(circuit, values, trusted) if values or has_subcircuits else circuit)
    return lifted._replace(trusted=[*lifted.trusted, *trusted])


def _circuit(circuit: Any, values: Mapping[str, float], trusted: list[str]) -> Any:
    return cirq.FrozenCircuit(
        cirq.Moment(_operation(each, values, trusted) for each in moment) for moment in circuit
    )


def _operation(operation: Any, values: Mapping[str, float], trusted: list[str]) -> Any:
    bare = operation.untagged
    try:
        if isinstance(bare, cirq.CircuitOperation):
            return _subcircuit(bare, values, trusted)
        if not cirq.is_parameterized(bare):
            return bare
        if type(bare) is cirq.ControlledOperation:
            inner = _operation(bare.sub_operation, values, trusted)
            return cirq.ControlledOperation(bare.controls, inner, bare.control_values)
        if type(bare) is cirq.ClassicallyControlledOperation:
            inner = _operation(bare.without_classical_controls(), values, trusted)
            return inner.with_classical_controls(*bare.classical_controls)
        if isinstance(bare, (IF, WHILE)) and not cirq.is_parameterized(bare.conditions):
            return type(bare)(bare.conditions, _operation(bare.sub_operation, values, trusted))
        return _gate(bare.gate, values).on(*bare.qubits)
    except NotEvaluated:
        trusted.append(binding_of(name_of(bare)))
        return cirq.resolve_parameters(bare, dict(values))


def _subcircuit(operation: Any, values: Mapping[str, float], trusted: list[str]) -> Any:
    if cirq.is_parameterized(operation.repetitions):
        raise NotEvaluated
    if not cirq.is_parameterized(operation.circuit) and not operation.param_resolver:
        return operation
    if operation.repeat_until is not None and operation.param_resolver:
        raise NotEvaluated  # its condition may use the resolver too
    own = {
        str(name): values[value] if isinstance(value, str) else evaluate(value, values)
        for name, value in operation.param_resolver.param_dict.items()
        if not isinstance(value, str) or value in values
    }
    body = _circuit(operation.circuit, {**values, **own}, trusted)
    return operation.replace(circuit=body, param_resolver=cirq.ParamResolver())


def _gate(gate: Any, values: Mapping[str, float]) -> Any:
    kind = type(gate)
    if kind in _ARGUMENTS:
        return kind(**{name: evaluate(getattr(gate, name), values) for name in _ARGUMENTS[kind]})
    if kind in POWERS:
        return gate._with_exponent(evaluate(gate.exponent, values))
    if kind in _DIAGONALS:
        return kind([evaluate(each, values) for each in gate.diag_angles_radians])
    if kind is cirq.PauliStringPhasorGate:
        plus, minus = (evaluate(each, values) for each in (gate.exponent_pos, gate.exponent_neg))
        return kind(gate.dense_pauli_string, exponent_pos=plus, exponent_neg=minus)
    if kind is cirq.ControlledGate:
        shape = gate.control_qid_shape
        return kind(_gate(gate.sub_gate, values), len(shape), gate.control_values, shape)
    if kind is cirq.ParallelGate:
        return kind(_gate(gate.sub_gate, values), gate.num_copies)
    raise NotEvaluated
