"""This module lifts the circuit of a recorded call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import cirq

from qdiff_adapters.circuit import Circuit
from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.cirq.audit import qudits
from qdiff_adapters.cirq.lift_parameters import lift_at
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.recorded_calls import Observation
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.recording.observations import readable, values_for


class Given(NamedTuple):
    """This is a call's circuit in the IR, with Cirq's name for each of its qubits."""

    circuit: Circuit
    qubits: Sequence[Any]
    trusted: Sequence[str]

    @classmethod
    def of(
        cls,
        circuit: Any,
        values: Mapping[str, float] | None = None,
        more: Iterable[Any] = (),
        takes_qudits: bool = False,
    ) -> Given:
        """Lifts it with these further qubits. Without values, its symbols get made-up ones."""
        if values is None:
            values = values_for(cirq.parameter_names(circuit))
        if idle := set(more) - circuit.all_qubits():
            circuit = with_qubits(circuit, idle)
        trusted = []
        if takes_qudits and qudits.has_qudits(circuit.all_qubits()):
            circuit = qudits.on_qubits(cirq.resolve_parameters(circuit, dict(values)))
            trusted.append(qudits.TRUSTED)
        lifted = lift_at(circuit, values)
        trusted += lifted.trusted
        return cls(lifted.circuit, sorted(circuit.all_qubits()), sorted(set(trusted)))

    def places(self, qubits: Iterable[Any]) -> list[int]:
        numbers = {qubit: at for at, qubit in enumerate(self.qubits)}
        return [numbers[each] for each in qudits.qubits_of(qubits)]

    def observed(self, **fields: Any) -> Observation:
        return Observation(encode(self.circuit), trusted=self.trusted, **fields)


def with_qubits(circuit: Any, qubits: Iterable[Any]) -> Any:
    idle = cirq.Moment(cirq.identity_each(qubit) for qubit in set(qubits))
    return cirq.FrozenCircuit(idle, *circuit.moments)


def unmeasured(circuit: Any) -> Any:
    """Returns the circuit without its last measurements. Cirq keeps their invert masks as gates."""
    if not circuit.has_measurements():
        return circuit
    if not circuit.are_all_measurements_terminal():
        raise Unsupported("a measurement does not end the circuit")

    def without(op: Any) -> Any:
        if not cirq.is_measurement(op):
            return op
        if not isinstance(op.gate, cirq.MeasurementGate):
            raise Unsupported("a measurement stands inside another operation")
        return [*map(cirq.identity_each, op.qubits), *qudits.inversions(op)]

    return cirq.FrozenCircuit(map(without, circuit.all_operations()))


def ordered(circuit: Any, qubit_order: Any) -> Any:
    """Returns the qubits in the order that a call asks for."""
    return cirq.QubitOrder.as_qubit_order(readable(qubit_order)).order_for(circuit.all_qubits())


def subject_of(circuit: Any, begin: Callable[[], Begun]) -> Subject:
    return Subject(len(circuit.all_qubits()), sum(map(len, circuit)), begin)
