"""This module reads a Cirq circuit as the moves that `branches.follow` takes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import cirq

from qdiff_adapters.branches import Apply, Choose, Collapse, Move, Records, Repeat
from qdiff_adapters.interface import Unsupported

# Cirq 1.8 adds these. For `isinstance`, an empty tuple is a class that nothing has.
IF: Any = getattr(cirq, "If", ())
WHILE: Any = getattr(cirq, "While", ())


def moves_of(circuit: Any, qubits: Sequence[Any]) -> list[Move]:
    places = {qubit: place for place, qubit in enumerate(qubits)}
    return list(_moves(circuit.all_operations(), places, {}))


def count_operations(circuit: Any) -> int:
    """Counts the operations with subcircuits expanded, at the cost of reading each of them once."""
    counted: dict[int, int] = {}

    def count(inner: Any) -> int:
        if id(inner) not in counted:
            counted[id(inner)] = sum(map(weigh, inner.all_operations()))
        return counted[id(inner)]

    def weigh(operation: Any) -> int:
        if operation.gate is not None:
            return 1
        if isinstance(operation.untagged, (IF, WHILE)):
            return weigh(operation.untagged.sub_operation)
        operation = operation.without_classical_controls().untagged
        if isinstance(operation, cirq.ControlledOperation):
            return weigh(operation.sub_operation)
        if isinstance(operation, cirq.CircuitOperation):
            return int(abs(operation.repetitions)) * count(operation.circuit)
        return 1

    return count(circuit)


def has_loop(circuit: Any) -> bool:
    return any(
        isinstance(operation, WHILE)
        or operation.repeat_until is not None
        or (cirq.is_measurement(operation) and has_loop(operation.circuit))
        for operation in (each.untagged for each in circuit.all_operations())
        if isinstance(operation, (cirq.CircuitOperation, WHILE))
    )


def is_unitary(operation: Any, known: dict[int, tuple[Any, bool]]) -> bool:
    """Says whether the operation is unitary, and reads each subcircuit once.

    Unlike Cirq, this says no of a conditional identity.
    """
    operation = operation.untagged
    if isinstance(operation, cirq.ControlledOperation):
        return is_unitary(operation.sub_operation, known)
    if isinstance(operation, (cirq.ClassicallyControlledOperation, IF, WHILE)):
        return False
    if not isinstance(operation, cirq.CircuitOperation):
        gate = operation.gate
        # A subcircuit's gates may still have their symbols.
        return isinstance(gate, (cirq.EigenGate, cirq.ArithmeticGate)) or bool(
            cirq.has_unitary(operation) or (cirq.is_parameterized(operation) and gate is not None)
        )
    inner = operation.circuit
    if id(inner) not in known:  # the circuit is kept, so that no other takes its `id`
        known[id(inner)] = inner, all(is_unitary(each, known) for each in inner.all_operations())
    return known[id(inner)][1]


def one_round(subcircuit: Any) -> Any:
    """Returns one round of a subcircuit's loop, with all of its fixed repetitions."""
    return subcircuit.replace(repeat_until=None).mapped_circuit()


def repeats_until(subcircuit: Any) -> Any:
    """Returns the condition that ends a subcircuit's loop. Older releases do not map its keys."""
    return getattr(subcircuit, "_mapped_repeat_until", subcircuit.repeat_until)


def record_name(key: str, column: int) -> Hashable:
    """Returns the name of one qubit's record. A key that spans qubits has a record for each."""
    return (key, column) if column else key


def _moves(
    operations: Iterable[Any], places: Mapping[Any, int], known: dict[int, tuple[Any, bool]]
) -> Iterator[Move]:
    for tagged in operations:
        operation = tagged.untagged
        gate, at = operation.gate, [places[qubit] for qubit in operation.qubits]
        if is_unitary(operation, known):
            yield Apply(tagged, at)
        elif isinstance(gate, cirq.MeasurementGate):
            for column, inverted in enumerate(gate.full_invert_mask()):
                yield Collapse(at[column], record_name(gate.key, column), inverted=bool(inverted))
        elif isinstance(gate, (cirq.ResetChannel, cirq.StatePreparationChannel)):
            yield from (Collapse(place, None, reset=True) for place in at)
            if isinstance(gate, cirq.StatePreparationChannel):
                yield Apply(tagged, at)
        elif isinstance(operation, cirq.ClassicallyControlledOperation):
            guarded = list(_moves([operation.without_classical_controls()], places, known))
            yield Choose(_test_of(operation.classical_controls), guarded)
        elif isinstance(operation, (IF, WHILE)):
            inner = list(_moves([operation.sub_operation], places, known))
            kind = Choose if isinstance(operation, IF) else Repeat
            yield kind(_test_of(operation.conditions), inner)
        elif isinstance(operation, cirq.CircuitOperation):
            body = list(_moves(one_round(operation).all_operations(), places, known))
            yield from body
            if operation.repeat_until is not None:
                yield Repeat(_test_of([repeats_until(operation)], holds=False), body)
        else:
            parts = cirq.decompose_once(operation, None)
            yield from [Apply(tagged, at)] if parts is None else _moves(parts, places, known)


def _test_of(conditions: Iterable[Any], holds: bool = True) -> Callable[[Records], bool]:
    """Returns a test that has Cirq resolve the conditions, once for each set of values.

    SymPy is too slow to be asked again.
    """
    answers: dict[tuple[tuple[int, ...], ...], bool] = {}
    keys = list({key for condition in conditions for key in condition.keys})

    def test(records: Records) -> bool:
        values = tuple(tuple(_digits(records, str(key))) for key in keys)
        if values not in answers:
            if any(getattr(condition, "index", -1) != -1 for condition in conditions):
                raise Unsupported("a condition on an earlier record of a key can only be sampled")
            store = cirq.ClassicalDataDictionaryStore()
            for key, digits in zip(keys, values):
                if digits:
                    store.record_measurement(key, digits, cirq.LineQubit.range(len(digits)))
            answers[values] = all(condition.resolve(store) for condition in conditions) == holds
        return answers[values]

    return test


def _digits(records: Records, key: str) -> list[int]:
    digits: list[int] = []
    while record_name(key, len(digits)) in records:
        digits.append(records[record_name(key, len(digits))])
    return digits
