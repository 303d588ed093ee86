"""These views hold what a circuit or a subcircuit says of itself to the operations inside it."""

from __future__ import annotations

from functools import partial
from typing import Any

import cirq

from qdiff_adapters.cirq.moves import count_operations
from qdiff_adapters.views import View

_MAX_OPERATIONS = 300  # with subcircuits expanded


def containers_in(circuit: Any) -> Any:
    """Lists up to 11 subcircuits, the inner ones first, and then the circuit."""
    import cirq

    found = [circuit]
    for each in found:
        inside = getattr(each, "circuit", each).all_operations()
        bare = (op.without_classical_controls().untagged for op in inside)
        found += [op for op in bare if isinstance(op, cirq.CircuitOperation)][: 12 - len(found)]
    return found[::-1]


def name_of(container: Any) -> str | None:
    """Tags are named, since Cirq hands each protocol through them by a method of its own."""
    if count_operations(cirq.Circuit(container)) > _MAX_OPERATIONS:
        return None
    inside = getattr(container, "circuit", container).all_operations()
    has_tagged = any(op.tags and cirq.is_measurement(op) for op in inside)
    return type(container).__name__ + " with a tagged measurement" * has_tagged


def _with_its_operations(container: Any) -> Any:
    """Opens one level, since each subcircuit is asked in its own right."""
    from itertools import permutations

    import cirq

    circuit = getattr(container, "circuit", container)
    if cirq.is_parameterized(getattr(circuit, "tags", ())):
        return None  # no operation holds those symbols
    for moment in circuit:
        pairs = permutations(filter(cirq.measurement_keys_touched, moment), 2)
        if any(cirq.control_keys(one) & cirq.measurement_key_objs(other) for one, other in pairs):
            return None  # it is not defined which of the two comes first
    if circuit is container:
        return container, list(circuit.all_operations())
    if container.repeat_until or cirq.is_parameterized(container.repetitions):
        return None  # it has no fixed list of operations
    if not container.repetitions:
        return None  # it may still list what it would do
    return container, list(container.mapped_circuit().all_operations())


def _claimed_and_held(opened: Any, protocol: str) -> Any:
    """Gives a 1 for each thing that it lists, and one for each that its operations list."""
    import cirq

    if opened is None:
        return None
    container, operations = opened

    def listed(value: Any) -> set[Any]:
        if protocol == "qubits":
            return set(value.qubits if isinstance(value, cirq.Operation) else value.all_qubits())
        return set(getattr(cirq, protocol)(value))

    claimed = listed(container)
    held: set[Any] = set()
    measured: set[Any] = set()
    for each in operations:
        # A key that has been measured by then is not needed from outside.
        held |= listed(each) - (measured if protocol == "control_keys" else set())
        measured |= cirq.measurement_key_objs(each)
    every = sorted(claimed | held, key=repr)
    return [[float(each in side) for each in every] for side in (claimed, held)] if every else None


OF_CONTAINER: dict[str, View] = {
    f"its {words} and those of its operations": (
        _with_its_operations,
        partial(_claimed_and_held, protocol=protocol),
    )
    for words, protocol in [
        ("control keys", "control_keys"),
        ("measurement keys", "measurement_key_objs"),
        ("parameter names", "parameter_names"),
        ("qubits", "qubits"),
    ]
}
