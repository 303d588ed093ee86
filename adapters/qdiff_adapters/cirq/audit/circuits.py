"""This module lifts the circuit of a recorded call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import cirq

from qdiff_adapters.circuit import Circuit
from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.cirq.lift_parameters import lift_at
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
        cls, circuit: Any, values: Mapping[str, float] | None = None, more: Iterable[Any] = ()
    ) -> Given:
        """Lifts it with these further qubits. Without values, its symbols get made-up ones."""
        if values is None:
            values = values_for(cirq.parameter_names(circuit))
        if idle := set(more) - circuit.all_qubits():
            circuit = with_qubits(circuit, idle)
        lifted = lift_at(circuit, values)
        return cls(lifted.circuit, sorted(circuit.all_qubits()), sorted(set(lifted.trusted)))

    def places(self, qubits: Iterable[Any]) -> list[int]:
        return [*map({qubit: at for at, qubit in enumerate(self.qubits)}.__getitem__, qubits)]

    def observed(self, **fields: Any) -> Observation:
        return Observation(encode(self.circuit), trusted=self.trusted, **fields)


def with_qubits(circuit: Any, qubits: Iterable[Any]) -> Any:
    idle = cirq.Moment(cirq.identity_each(qubit) for qubit in set(qubits))
    return cirq.FrozenCircuit(idle, *circuit.moments)


def ordered(circuit: Any, qubit_order: Any) -> Any:
    """Returns the qubits in the order that a call asks for."""
    return cirq.QubitOrder.as_qubit_order(readable(qubit_order)).order_for(circuit.all_qubits())


def subject_of(circuit: Any, begin: Callable[[], Begun]) -> Subject:
    return Subject(len(circuit.all_qubits()), sum(map(len, circuit)), begin)
