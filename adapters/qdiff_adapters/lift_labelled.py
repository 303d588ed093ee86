"""These gates act on an SDK's own labels of qubits, which are numbered once all are known."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from qdiff_adapters.circuit import Definition, Gate, Modifier
from qdiff_adapters.circuit.gates import gate, turn
from qdiff_adapters.lift_gates import controls, of_matrix, placed
from qdiff_adapters.lifter_interface import NoMeaning

_UNITARY = 1e-6


def controlled(inner: Gate, qubits: Sequence[Any], values: Iterable[int]) -> Gate:
    modifiers = (*controls(values), *inner.modifiers)
    return Gate(inner.name, (*qubits, *inner.qubits), inner.params, modifiers, inner.definition)


def raised(inner: Gate, modifier: Modifier) -> Gate:
    """Returns the gate under one more modifier, which is `inv` or `pow`."""
    modifiers = (modifier, *inner.modifiers)
    return Gate(inner.name, inner.qubits, inner.params, modifiers, inner.definition)


def defined_on(name: str, qubits: Sequence[Any], body: Sequence[Gate]) -> Gate:
    """Returns a gate that `body` defines. The body numbers the gate's qubits from 0."""
    return Gate(name, tuple(qubits), definition=Definition(len(qubits), tuple(body)))


def grouped(name: str, qubits: Iterable[Any], gates: Sequence[Gate]) -> Gate:
    """Returns one gate made of several, on `qubits` and on any others that they use."""
    used = dict.fromkeys([*qubits, *(qubit for each in gates for qubit in each.qubits)])
    places = {qubit: place for place, qubit in enumerate(used)}
    body = [placed(each, [places[qubit] for qubit in each.qubits]) for each in gates]
    return defined_on(name, tuple(used), body)


def matrix_on(name: str, qubits: Sequence[Any], rows: Any, approximation: Any = None) -> Gate:
    values, side = np.asarray(rows, dtype=complex), 1 << len(qubits)
    if values.shape != (side, side):
        raise NoMeaning(f"{name} has a matrix of shape {values.shape}, on {len(qubits)} qubits")
    if not np.abs(values @ values.conj().T - np.eye(side)).max() <= _UNITARY:
        raise NoMeaning(f"the matrix of {name} is not unitary")
    return placed(of_matrix(name, values, approximation), qubits)


def phase_on(values: Sequence[int], angle: float) -> list[Gate]:
    """Returns a phase on the one basis state in which qubits 0, 1 and so on have these values."""
    return [controlled(turn("gphase", angle), range(len(values)), values)]


def phased_swap(angle: float) -> list[Gate]:
    """Returns a swap of qubits 0 and 1 that gives |01> and |10> this phase."""
    return [gate("cx", 0, 1), turn("p", angle, 1), gate("cx", 1, 0), gate("cx", 0, 1)]
