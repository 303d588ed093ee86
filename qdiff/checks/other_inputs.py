"""This module gives a circuit an input in general position, in the place of |0...0>."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from qdiff.checks.case import Case
from qdiff.ir.modifiers import split_controls
from qdiff_adapters.circuit import Circuit, Gate, walk
from qdiff_adapters.protocol import Turns

_APART = (2.3, -0.9)  # far from the angles of the others


def free_qubits(circuit: Circuit) -> tuple[int, ...]:
    """Returns all the qubits but those that an operation, such as a preparation, needs at 0."""
    touched, needed = set[int](), set[int]()
    for operation in circuit.body:
        gates = [op for op in walk([operation]) if isinstance(op, Gate)]
        for gate in gates:
            places = gate.library.zeroed if gate.library else ()
            needed |= {split_controls(gate)[1].qubits[place] for place in places} - touched
        touched.update(*(gate.qubits for gate in gates))
    return tuple(qubit for qubit in range(circuit.num_qubits) if qubit not in needed)


def general_turns(
    width: int, qubits: Sequence[int], are_alike: bool = False, apart: int | None = None
) -> Turns:
    """Uses the same angles on every call, so that a reduced circuit keeps its input."""
    rng, places = Random(0), range(max([width - 1, *qubits]) + 1)
    turns = [(round(rng.uniform(0.7, 1.3), 3), round(rng.uniform(0.3, 1.3), 3)) for _ in places]
    chosen = {q: _APART if q == apart else turns[0 if are_alike else q] for q in qubits}
    return [chosen.get(q, (0, 0)) for q in places]


def on_turned_input(
    case: Case, qubits: Sequence[int], are_alike: bool, apart: int | None = None
) -> Case:
    """Returns the case with these qubits in general position."""
    return case.on_input(general_turns(case.circuit.num_qubits, qubits, are_alike, apart))
