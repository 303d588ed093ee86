"""This module says what Qiskit's library classes mean, from their documented mathematics."""

from __future__ import annotations

from collections.abc import Callable
from math import atan2, hypot, pi
from typing import Any

import numpy as np
from qiskit.circuit import library
from qiskit.quantum_info import SparsePauliOp

from qdiff_adapters import lift_gates
from qdiff_adapters.circuit import Gate
from qdiff_adapters.circuit.gates import gate, turn
from qdiff_adapters.circuit.multiplexers import multiplexed
from qdiff_adapters.lift_gates import exchange, pauli_rotation
from qdiff_adapters.qiskit.gates import CLASSES

_FROM_ZERO = {"0": [], "1": ["x"], "+": ["h"], "-": ["x", "h"], "r": ["h", "s"], "l": ["h", "sdg"]}


def _by_class(table: dict[str, Any]) -> dict[type, Any]:
    return {getattr(library, name): row for name, row in table.items() if hasattr(library, name)}


def _descending(operation: Any) -> range:
    """Returns the operation's qubits, from the most significant."""
    return range(operation.num_qubits - 1, -1, -1)


def _around_axis(x: float, y: float, z: float) -> list[Gate]:
    azimuth, polar = atan2(y, x), atan2(hypot(x, y), z)
    there = [turn("rz", -azimuth, 0), turn("ry", -polar, 0)]
    return [*there, turn("rz", hypot(x, y, z), 0), turn("ry", polar, 0), turn("rz", azimuth, 0)]


def _multiplexed(operation: Any, axis: str) -> list[Gate]:
    angles, selectors = np.array(operation.params, float), _descending(operation)[:-1]
    if axis != "x":
        return multiplexed(f"r{axis}", angles, 0, selectors)
    return [gate("h", 0), *multiplexed("rz", angles, 0, selectors), gate("h", 0)]


def _pauli_product_rotation(operation: Any) -> list[Gate]:
    return evolution(SparsePauliOp(operation.pauli()), float(operation.params[0]) / 2)


TABLE_NAMES: dict[type, str] = _by_class({kind: name for name, kind in CLASSES.items()})

# Those that are just their `base_gate` under their controls.
CONTROLLED = frozenset(
    getattr(library, f"{name}Gate")
    for names in (
        ("CX", "CY", "CZ", "CH", "CS", "CSdg", "CSX", "CSwap", "CCX", "CCZ", "C3X", "C3SX", "C4X"),
        ("CRX", "CRY", "CRZ", "CPhase", "CU1", "CU3", "MCX", "MCPhase", "MCU1"),
    )
    for name in names
    if hasattr(library, f"{name}Gate")
)

# Each takes the gate's angles.
BY_ANGLES: dict[type, Callable[..., list[Gate]]] = _by_class(
    {
        "iSwapGate": lambda: exchange(-pi),
        "DCXGate": lambda: [gate("cx", 0, 1), gate("cx", 1, 0)],
        "ECRGate": lambda: [*pauli_rotation("ZX", (0, 1), pi / 2), gate("x", 0)],
        "RYYGate": lambda angle: pauli_rotation("YY", (0, 1), angle),
        "RZXGate": lambda angle: pauli_rotation("ZX", (0, 1), angle),
        "RGate": lambda angle, axis: [
            Gate("u", (0,), (angle, axis - pi / 2, pi / 2 - axis), (), None)
        ],
        "RVGate": _around_axis,
        "XXPlusYYGate": exchange,
        "XXMinusYYGate": lambda angle, twist: [
            gate("x", 1),
            *exchange(angle, -twist),
            gate("x", 1),
        ],
    }
)

# Each takes the gate.
BY_GATE: dict[type, Callable[[Any], list[Gate]]] = _by_class(
    {
        "PauliGate": lambda op: [
            gate(letter.lower(), qubit)
            for qubit, letter in enumerate(reversed(op.params[0]))
            if letter != "I"
        ],
        "PermutationGate": lambda op: lift_gates.permutation(list(op.pattern)),
        "QFTGate": lambda op: lift_gates.fourier(_descending(op)),
        "DiagonalGate": lambda op: lift_gates.diagonal(
            np.angle(np.array(op.params, complex)), _descending(op)
        ),
        "UCRXGate": lambda op: _multiplexed(op, "x"),
        "UCRYGate": lambda op: _multiplexed(op, "y"),
        "UCRZGate": lambda op: _multiplexed(op, "z"),
        "PauliProductRotationGate": _pauli_product_rotation,
    }
)


def initial_state(initialize: Any) -> list[Gate]:
    """Returns the gates after `initialize`'s resets.

    Its state is a label, a number or amplitudes.
    """
    params = initialize.params
    if not isinstance(params[0], str):
        if len(params) > 1:
            return lift_gates.preparation(np.array(params, complex), _descending(initialize))
        params = format(int(params[0].real), "b")[-initialize.num_qubits :]
    return [gate(name, at) for at, label in enumerate(params[::-1]) for name in _FROM_ZERO[label]]


def hamiltonian_of(operation: Any) -> Any:
    """Returns the Hamiltonian of a `PauliEvolutionGate`, with its terms as they are listed."""
    parts = operation.operator if isinstance(operation.operator, list) else [operation.operator]
    return SparsePauliOp.sum(
        [
            part if isinstance(part, SparsePauliOp) else SparsePauliOp.from_sparse_observable(part)
            for part in parts
        ]
    )


def commutes(hamiltonian: Any) -> bool:
    x, z = hamiltonian.paulis.x, hamiltonian.paulis.z
    return not any(
        np.any((z[:, x[term]].sum(1) + x[:, z[term]].sum(1)) % 2)
        for term in np.flatnonzero(x.any(1))
    )


def evolution(hamiltonian: Any, time: float) -> list[Gate]:
    """Returns the gates of exp(-i time H), which are right if its terms commute."""
    qubits = _descending(hamiltonian)
    return [
        each
        for label, weight in hamiltonian.to_list()
        for each in pauli_rotation(label, qubits, 2 * time * complex(weight).real)
    ]
