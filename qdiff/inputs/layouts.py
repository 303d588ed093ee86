"""This module brings two compiled forms of a circuit to one layout, for comparison."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qdiff.inputs.circuits import touched
from qdiff.ir.compact import active_qubits, renumber
from qdiff_adapters.circuit import Circuit, Gate, Register


def in_one_layout(
    first: Circuit,
    first_ends: Sequence[int] | None,
    second: Circuit,
    second_ends: Sequence[int] | None,
) -> tuple[Circuit, Circuit]:
    """Returns both, with each of the source's qubits ending where it does in the second.

    The ends are the qubits on which the source's end. None: the circuit was not laid out.
    """
    old, new = _in_order(first, first_ends), _in_order(second, second_ends)
    spare = range(second.num_qubits, first.num_qubits)
    places = dict(zip(old, [*new, *spare], strict=False))
    moved = replace(first, body=renumber(first.body, places))
    used = touched(moved.body) | touched(second.body)
    qubits = (Register("q", 0, max(second.num_qubits, 1 + max(used, default=0))),)
    # A qubit that only one of them uses must not be dropped from the other as idle.
    active = active_qubits(moved) | active_qubits(second)
    marks = tuple(Gate("id", (qubit,)) for qubit in sorted(active))
    return (
        replace(moved, qubit_registers=qubits, body=(*marks, *moved.body)),
        replace(second, qubit_registers=qubits, body=(*marks, *second.body)),
    )


def _in_order(circuit: Circuit, ends: Sequence[int] | None) -> list[int]:
    """Returns the source's qubits, then the others that are used, then the idle ones."""
    every = range(circuit.num_qubits)
    return list(dict.fromkeys([*(ends or every), *sorted(touched(circuit.body)), *every]))
