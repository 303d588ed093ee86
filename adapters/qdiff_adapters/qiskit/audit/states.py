"""These observers take the states and matrices that `quantum_info` makes of circuits."""

from __future__ import annotations

from typing import Any

from qiskit import QuantumCircuit
from qiskit.circuit import Instruction
from qiskit.quantum_info import DensityMatrix, Operator, Pauli, SparsePauliOp

from qdiff_adapters.interface import DOUBLE, Promise, Unsupported
from qdiff_adapters.qiskit import synthesis
from qdiff_adapters.qiskit.audit.circuits import lifted_copy, observed, subject_of
from qdiff_adapters.recording import observations
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.returned_values import Returns

_ROUTES = [":quantum_info"]


def precision_on(circuit: Any, least: float = DOUBLE) -> Promise:
    return Promise(max(least, synthesis.error_of_running(circuit.copy())))


def highest_first(circuit: Any) -> range:
    return range(circuit.num_qubits)[::-1]


def _require_values(circuit: Any) -> None:
    if circuit.parameters:
        raise Unsupported("the circuit has parameters without a value")


def of_circuit(_: str, own: Any, /, *given: Any, **named: Any) -> list[Subject]:
    """Takes a constructor, whose result is `own`, or `from_instruction`."""
    circuit = next(iter((*given, named.get("data"), named.get("instruction"))))
    if not isinstance(circuit, QuantumCircuit):
        return []

    def begin() -> Begun:
        _require_values(circuit)
        lifted, promise = lifted_copy(circuit), precision_on(circuit)

        def final(made: Any) -> Any:
            state, order = own if made is None else made, highest_first(circuit)
            is_mixture = isinstance(state, DensityMatrix)
            return observations.final_state(state.data, order, is_mixture=is_mixture)

        return observed(lifted, promise=promise, routes=_ROUTES), final

    return [subject_of(circuit, begin)]


def evolve(_: str, state: Any, /, other: Any, qargs: Any = None) -> list[Subject]:
    if not isinstance(other, (QuantumCircuit, Instruction)):
        return []

    def begin() -> Begun:
        if state.num_qubits is None:
            raise Unsupported("the state is not one of qubits")
        qubits = getattr(other, "qargs", None) if qargs is None else observations.readable(qargs)
        if other.num_qubits != (state.num_qubits if qubits is None else len(qubits)):
            raise Unsupported("the circuit and the qubits that it is put on differ in number")
        whole = QuantumCircuit(state.num_qubits, other.num_clbits)
        whole.compose(other, None if qubits is None else list(qubits), inplace=True)
        _require_values(whole)
        lifted, order = lifted_copy(whole), highest_first(whole)
        started = lifted._replace(
            circuit=observations.from_start(lifted.circuit, state.data, order)
        )
        promise = precision_on(whole, observations.START_ERROR)
        observation = observed(started, promise=promise, routes=_ROUTES)
        begun: Begun = observation, lambda made: observations.final_state(made.data, order)
        return observations.leaving_alone(lambda: state.data, begun)

    return [Subject(state.num_qubits or 0, len(getattr(other, "data", [other])), begin)]


def operator(_: str, own: Any, /, data: Any, *_others: Any, **_named: Any) -> list[Subject]:
    if not isinstance(data, QuantumCircuit):
        return []

    def begin() -> Begun:
        _require_values(data)
        lifted, promise = lifted_copy(data), precision_on(data)
        turned, image = observations.on_a_product_state(lifted.circuit, highest_first(data))
        observation = observed(lifted._replace(circuit=turned), promise=promise, routes=_ROUTES)
        return observation, lambda _: image(own.data)

    return [subject_of(data, begin)]


def expectation_value(_: str, state: Any, /, oper: Any, qargs: Any = None) -> list[Subject]:
    def begin() -> Begun:
        if state.num_qubits is None or not isinstance(oper, (Pauli, SparsePauliOp, Operator)):
            raise Unsupported("the state is not one of qubits, or the operator is of another class")
        empty = QuantumCircuit(state.num_qubits)
        lifted = lifted_copy(empty)
        started = observations.from_start(lifted.circuit, state.data, highest_first(empty))
        qubits = range(oper.num_qubits) if qargs is None else observations.readable(qargs)
        places = {str(place): int(qubit) for place, qubit in enumerate(qubits)}
        observation = observed(
            lifted._replace(circuit=started),
            returned=[observations.expectation_of(oper, places)],
            routes=_ROUTES,
            estimators=["expectation_value"],
        )
        error = observations.START_ERROR
        return observation, lambda value: Returns([observations.as_bytes(value)], error)

    return [Subject(state.num_qubits or 0, 0, begin)]
