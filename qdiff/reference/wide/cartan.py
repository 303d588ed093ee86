"""This module rewrites a run as single-qubit gates around exp(i (a XX + b YY + c ZZ)).

A compiler that rebuilds a run fills it with rotations that only cancel as a whole. Each would
widen every light cone that passes.
"""

from __future__ import annotations

import numpy as np

from qdiff.ir.matrices import Amplitudes, unitary
from qdiff.reference.wide.pairs import IDENTITY, Run, kron
from qdiff_adapters.circuit import Gate

# In this basis a gate on each qubit is a real rotation, and XX, YY and ZZ are diagonal.
_MAGIC = np.array([[1, 0, 0, 1j], [0, 1j, 1, 0], [0, 1j, -1, 0], [1, 0, 0, -1j]]) / np.sqrt(2)
_SIGNS = np.array([[1, 1, -1, -1], [-1, 1, -1, 1], [1, -1, -1, 1]])
_CX, _CZ = (unitary([Gate(name, (0, 1))], 2) for name in ("cx", "cz"))
_MIXTURE = 0.7548776662  # any number that joins no two eigenvalues by chance


def canonical(matrix: Amplitudes) -> tuple[Run, Amplitudes, Amplitudes] | None:
    """Returns a run and the gates that follow it on each qubit, or None if rounding spoilt them."""
    magic = _MAGIC.conj().T @ matrix @ _MAGIC / np.linalg.det(matrix) ** 0.25
    square = magic.T @ magic
    before = np.linalg.eigh(square.real + _MIXTURE * square.imag)[1]
    before[:, 0] *= np.sign(np.linalg.det(before))
    phases = np.angle(np.diagonal(before.T @ square @ before)) / 2
    phases[0] -= phases.sum()  # a multiple of pi, which leaves the determinant at 1
    after = magic @ before * np.exp(-1j * phases)
    a, b, c = (_SIGNS @ phases / 2).tolist()
    run = Run(
        [
            (*_factors(before.T), _CX),
            (_turn("rx", -a), _turn("rz", -c), _CZ),
            (_turn("rx", b), IDENTITY, _CX @ _CZ),
        ]
    )
    first, second = _factors(after)
    made = kron(first, second) @ run.matrix
    is_same = np.abs(made * np.vdot(made, matrix) / 4 - matrix).max() < 1e-11
    return (run, first, second) if is_same else None


def _turn(name: str, angle: float) -> Amplitudes:
    return unitary([Gate(name, (0,), (angle,))], 1)


def _factors(rotation: Amplitudes) -> tuple[Amplitudes, Amplitudes]:
    product = (_MAGIC @ rotation @ _MAGIC.conj().T).reshape(2, 2, 2, 2).swapaxes(1, 2)
    left, _, right = np.linalg.svd(product.reshape(4, 4))
    return left[:, 0].reshape(2, 2) * np.sqrt(2), right[0].reshape(2, 2) * np.sqrt(2)
