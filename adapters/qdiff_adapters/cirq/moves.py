"""Reads a Cirq circuit as the moves that `branches.follow` takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import cirq

from qdiff_adapters.branches import Apply, Choose, Collapse, Move, Records, Repeat


def moves_of(circuit: Any, qubits: Sequence[Any]) -> list[Move]:
    places = {qubit: place for place, qubit in enumerate(qubits)}
    return list(_moves(circuit.all_operations(), places))


def count_operations(circuit: Any) -> int:
    """With subcircuits expanded, at the cost of reading each of them once."""
    counted: dict[int, int] = {}

    def count(inner: Any) -> int:
        if id(inner) not in counted:
            counted[id(inner)] = sum(map(weigh, inner.all_operations()))
        return counted[id(inner)]

    def weigh(operation: Any) -> int:
        if operation.gate is not None:
            return 1
        operation = operation.without_classical_controls().untagged
        if isinstance(operation, cirq.ControlledOperation):
            return weigh(operation.sub_operation)
        if isinstance(operation, cirq.CircuitOperation):
            return int(abs(operation.repetitions)) * count(operation.circuit)
        return 1

    return count(circuit)


def has_loop(circuit: Any) -> bool:
    return any(
        operation.repeat_until is not None
        or (cirq.is_measurement(operation) and has_loop(operation.circuit))
        for operation in (each.untagged for each in circuit.all_operations())
        if isinstance(operation, cirq.CircuitOperation)
    )


def _moves(operations: Iterable[Any], places: Mapping[Any, int]) -> Iterator[Move]:
    for tagged in operations:
        operation = tagged.untagged
        gate = operation.gate
        if isinstance(gate, cirq.MeasurementGate):
            (qubit,), (inverted,) = operation.qubits, gate.full_invert_mask()
            yield Collapse(places[qubit], gate.key, inverted=bool(inverted))
        elif isinstance(gate, cirq.ResetChannel):
            yield Collapse(places[operation.qubits[0]], None, reset=True)
        elif isinstance(operation, cirq.ClassicallyControlledOperation):
            guarded = list(_moves([operation.without_classical_controls()], places))
            yield Choose(_test_of(operation.classical_controls), guarded)
        elif isinstance(operation, cirq.CircuitOperation) and _uses_keys(operation):
            yield from _subcircuit_moves(operation, places)
        else:
            yield Apply(tagged, [places[qubit] for qubit in operation.qubits])


def _uses_keys(subcircuit: Any) -> bool:
    """A loop measures. A conditional identity counts as unitary, so a pass may wrap one too."""
    return bool(cirq.is_measurement(subcircuit) or cirq.control_keys(subcircuit))


def _subcircuit_moves(operation: Any, places: Mapping[Any, int]) -> Iterator[Move]:
    once = operation.replace(repeat_until=None).mapped_circuit()
    body = list(_moves(once.all_operations(), places))
    yield from body
    if operation.repeat_until is not None:
        is_done = _test_of([operation.repeat_until])
        yield Repeat(lambda records: not is_done(records), body)


def _test_of(conditions: Iterable[Any]) -> Callable[[Records], bool]:
    """Cirq resolves the conditions, once for each combination of values: SymPy is slow."""
    answers: dict[tuple[int | None, ...], bool] = {}
    keys = list({key for condition in conditions for key in condition.keys})

    def test(records: Records) -> bool:
        values = tuple(records.get(str(key)) for key in keys)
        if values not in answers:
            store = cirq.ClassicalDataDictionaryStore()
            for key, value in zip(keys, values):
                if value is not None:
                    store.record_measurement(key, [value], [cirq.LineQubit(0)])
            answers[values] = all(condition.resolve(store) for condition in conditions)
        return answers[values]

    return test
