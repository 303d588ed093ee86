"""This module holds what a compiled circuit's `layout` says to the circuit itself.

States are compared through `final_index_layout`, which shows that one true. The other ways to read
a layout are held to it. No state from |0...0> shows where the qubits start, so another input does.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from qdiff_adapters.interface import Step
from qdiff_adapters.qiskit.layouts import is_whole
from qdiff_adapters.qiskit.native import Program, count_dynamic, count_operations
from qdiff_adapters.script import Script

_MAX_QUBITS = 6
_MAX_OPERATIONS = 100

_found_true: deque[Any] = deque(maxlen=1)  # a route asks several things of one compiled circuit


def with_true_layout(step: Step) -> Step:
    """Returns the step with one more rule for its output."""

    def misfit(script: Script, before: Program, after: Program, /, **options: str) -> Any:
        found = step.misfit and step.misfit(script, before, after, **options)
        return found or _false_claim(script, before.circuit, after.circuit)

    return replace(step, misfit=misfit)


def _false_claim(script: Script, source: Any, compiled: Any) -> Any:
    both = given, made = script.peek(source), script.peek(compiled)
    # Releases differ on whether a second layout counts from the first one's input or its output.
    if made.layout is None or given.layout is not None or not is_whole(made.layout):
        return None
    if any(each is made for each in _found_true):
        return None
    checks: list[Callable[[Any, Any], Any]] = [_no_order, _disagreeing_reading, _lost_in_a_copy]
    has_variables = getattr(made, "num_vars", 0) or getattr(made, "num_stretches", 0)
    if made.num_qubits <= _MAX_QUBITS and not has_variables:  # with which it has no `Operator`
        # Before Qiskit 1.1 added this method, `from_circuit` misread every routed circuit.
        checks += [_misread_operator] * hasattr(made.layout.initial_layout, "to_permutation")
        if all(count_operations(e, {}) <= _MAX_OPERATIONS and not count_dynamic(e) for e in both):
            checks.append(_false_start)
    for check in checks:
        if found := script.helper(check)(source, compiled):
            return found
    _found_true.append(made)
    return None


def _no_order(_: Any, compiled: Any) -> str | None:
    starts, moves = compiled.layout.initial_index_layout(), compiled.layout.routing_permutation()
    for name, places in [("initial_index_layout", starts), ("routing_permutation", moves)]:
        if sorted(places) != list(range(compiled.num_qubits)):
            return f"layout: {name} gives {places}, which is no order of its qubits"
    return None


def _lost_in_a_copy(_: Any, compiled: Any) -> str | None:
    import copy

    def places(circuit: Any) -> Any:
        layout = circuit.layout
        return layout and (layout.initial_index_layout(), layout.final_index_layout())

    empty, meant = compiled.copy_empty_like(), places(compiled)
    copies = {
        "copy": compiled.copy(),
        "copy_empty_like": empty,
        "deepcopy": copy.deepcopy(empty),
    }
    for name, made in copies.items():
        if places(made) != meant:
            return f"layout's own methods: after {name} they give {places(made)}, and not {meant}"
    return None


def _disagreeing_reading(source: Any, compiled: Any) -> str | None:
    layout, count = compiled.layout, source.num_qubits
    starts, moves = layout.initial_index_layout(), layout.routing_permutation()
    ends = layout.final_index_layout(filter_ancillas=False)
    first, last = layout.initial_virtual_layout(), layout.final_virtual_layout()
    readings = {
        "routing_permutation": ([moves[start] for start in starts], ends),
        "final_index_layout": (layout.final_index_layout(), ends[:count]),
        "initial_index_layout": (layout.initial_index_layout(filter_ancillas=True), starts[:count]),
        "initial_virtual_layout": ([first[qubit] for qubit in source.qubits], starts[:count]),
        "final_virtual_layout": ([last[qubit] for qubit in source.qubits], ends[:count]),
    }
    for name, (read, meant) in readings.items():
        if read != meant:
            return f"layout's own methods: {name} puts the qubits on {read}, others on {meant}"
    return None


def _misread_operator(_: Any, compiled: Any) -> str | None:
    """Reads a single X through the layout, which takes no account of the gates."""
    from qiskit.quantum_info import Operator

    starts = compiled.layout.initial_index_layout()
    ends = compiled.layout.final_index_layout(filter_ancillas=False)
    probe = compiled.copy_empty_like()
    probe.global_phase = 0
    probe.x(starts[0])
    matrix, digits = Operator.from_circuit(probe).data, [1 << ends.index(each) for each in starts]
    if all(abs(matrix[digit ^ digits[0], 1 << qubit]) > 0.5 for qubit, digit in enumerate(digits)):
        return None
    return f"layout's own methods: Operator.from_circuit does not take {starts} to {ends}"


def _false_start(source: Any, compiled: Any) -> str | None:
    """Objects only if other starts are right, since a pass may rely on the input |0...0>.

    Phases do not count, since a pass may drop those that no measurement sees.
    """
    from itertools import permutations

    import numpy as np
    from qiskit import QuantumCircuit
    from qiskit.exceptions import QiskitError
    from qiskit.quantum_info import Operator, Statevector

    def gates(circuit: Any) -> Any:
        made = QuantumCircuit(circuit.qubits)
        for each in circuit.data:
            if each.operation.name not in ("measure", "barrier", "delay"):
                made.append(each)
        return made

    def reads(circuit: Any) -> dict[int, int]:
        measured = circuit.get_instructions("measure")
        return {
            circuit.find_bit(e.clbits[0])[0]: circuit.find_bit(e.qubits[0])[0] for e in measured
        }

    def turned(places: Any, width: int) -> Any:
        state = np.ones(1)
        for place in range(width):
            half = 0.2 + 0.11 * places.index(place) if place in places else 0
            state = np.outer([np.cos(half), np.sin(half) * np.exp(3j * half)], state).ravel()
        return Statevector(state)

    count, width = source.num_qubits, compiled.num_qubits
    starts = compiled.layout.initial_index_layout(filter_ancillas=True)
    ends = compiled.layout.final_index_layout()
    if reads(compiled) != {bit: ends[qubit] for bit, qubit in reads(source).items()}:
        return None  # a pass has moved a measurement in place of a swap
    try:
        meant = turned(range(count), count).evolve(gates(source)).probabilities()
        got = turned(starts, width).evolve(gates(compiled)).probabilities(ends)
    except (QiskitError, TypeError, ValueError):  # some operation has no matrix
        return None
    if np.abs(got - meant).max() < 1e-3:
        return None
    matrix = Operator(gates(compiled))
    for others in permutations(range(width), count):
        if np.abs(turned(others, width).evolve(matrix).probabilities(ends) - meant).max() < 1e-6:
            return f"layout: the qubits start on {list(others)}, and it says {starts}"
    return None
