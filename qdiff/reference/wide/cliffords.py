"""This module tells whether a small matrix is a Clifford, or one that single-qubit gates follow."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np
import stim

from qdiff.ir.matrices import Amplitudes
from qdiff_adapters.circuit.channels import pauli_matrix

ROUNDING = 1e-9  # an angle within this of a Clifford's is taken for it
_ONE = np.array([pauli_matrix(letter) for letter in "IXYZ"])
_TWO = np.array([np.kron(first, second) for first in _ONE for second in _ONE])
_GENERATORS = _TWO[[4, 1, 12, 3]]  # X on each qubit, then Z


def _images(matrix: Amplitudes) -> Any:
    """Returns, for each generator P, the weights of the Pauli strings in M P M^-1."""
    moved = matrix @ _GENERATORS @ matrix.conj().T
    return (moved.reshape(4, 16) @ _TWO.reshape(16, 16).conj().T).real / 4


def inverse_tableau(matrix: Amplitudes) -> stim.Tableau | None:
    """Returns the tableau of a two-qubit matrix's inverse, if the matrix is a Clifford."""
    weights = _images(matrix.conj().T)
    rounded = np.rint(weights)
    if np.abs(weights - rounded).max() > ROUNDING:
        return None
    return _tableau(tuple((rounded @ np.arange(1, 17)).astype(int).tolist()))


@lru_cache(maxsize=11_520)
def _tableau(images: tuple[int, ...]) -> stim.Tableau:
    strings = [stim.PauliString(divmod(abs(e) - 1, 4)) * (1 if e > 0 else -1) for e in images]
    return stim.Tableau.from_conjugated_generators(xs=strings[:2], zs=strings[2:])


def clifford_then_singles(matrix: Amplitudes) -> tuple[stim.Tableau, Amplitudes, Amplitudes] | None:
    """Splits the matrix into a Clifford and single-qubit gates after it, if it can.

    Compilers that rebuild a Clifford block may leave such gates for the next block to undo.
    """
    weights = _images(matrix).reshape(4, 4, 4)
    first = _frame(weights[:, 1:, :].transpose(0, 2, 1).reshape(16, 3))
    second = _frame(weights[:, :, 1:].reshape(16, 3))
    tableau = inverse_tableau(np.kron(first, second).conj().T @ matrix)
    return None if tableau is None else (tableau, first, second)


def _frame(axes: Any) -> Amplitudes:
    """Returns the gate that turns Z to the longest axis, and X to the longest across it."""
    z = axes[np.argmax((axes**2).sum(axis=1))]
    z = z / np.linalg.norm(z)
    across = axes - np.outer(axes @ z, z)
    x = across[np.argmax((across**2).sum(axis=1))]
    up = np.linalg.eigh(np.tensordot(z, _ONE[1:], 1))[1][:, 1]
    return np.column_stack([up, np.tensordot(x / np.linalg.norm(x), _ONE[1:], 1) @ up])
