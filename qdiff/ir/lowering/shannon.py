"""The quantum Shannon decomposition gives gates for any unitary matrix, global phase included."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy.linalg

from qdiff.ir.lowering.synthesis import synthesize
from qdiff.ir.matrices import Amplitudes
from qdiff_adapters.circuit import Gate
from qdiff_adapters.circuit.multiplexers import multiplexed

_ZERO = 1e-14


def decompose(matrix: Amplitudes, qubits: Sequence[int]) -> list[Gate]:
    """Returns rotations and up to 1.5 * 4 ** n CNOTs. The first qubit is the most significant."""
    if len(qubits) < 2:
        return synthesize(np.array(matrix, dtype=complex), qubits)
    half = len(matrix) // 2
    if max(np.abs(matrix[:half, half:]).max(), np.abs(matrix[half:, :half]).max()) < _ZERO:
        return _either(matrix[:half, :half], matrix[half:, half:], qubits)
    parts: Any = scipy.linalg.cossin(matrix, half, half, separate=True)
    after, angles, before = parts
    return [
        *_either(before[0], before[1], qubits),
        *multiplexed("ry", 2 * angles, qubits[0], qubits[1:]),
        *_either(after[0], after[1], qubits),
    ]


def _either(if_zero: Amplitudes, if_one: Amplitudes, qubits: Sequence[int]) -> list[Gate]:
    """Returns gates in which the first qubit chooses which matrix acts on the others."""
    if np.abs(if_zero - if_one).max() < _ZERO:
        return decompose(if_zero, qubits[1:])
    # Unlike an eigensolver's, Schur's basis stays orthonormal where eigenvalues repeat.
    triangle, basis = scipy.linalg.schur(if_zero @ if_one.conj().T, output="complex")
    phases = np.angle(triangle.diagonal())
    first = np.exp(0.5j * phases)[:, None] * (basis.conj().T @ if_one)
    return [
        *decompose(first, qubits[1:]),
        *multiplexed("rz", -phases, qubits[0], qubits[1:]),
        *decompose(basis, qubits[1:]),
    ]
