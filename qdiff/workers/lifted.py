"""This module reads the circuits that workers lift from their SDKs."""

from __future__ import annotations

import numpy as np

from qdiff_adapters.circuit import Circuit, Definition, Matrix, wire

_UNITARY = 1e-6  # SDKs accept about as much, and single precision stays within it


def decode(payload: bytes, approximated: bool = False) -> Circuit:
    """Returns a lifted circuit, with gates in the place of each matrix, or raises ValueError.

    With `approximated`, a gate is what its SDK compiles it to.
    """

    def of_matrix(matrix: Matrix) -> Definition:
        return matrix.approximation if approximated and matrix.approximation else _gates(matrix)

    circuit = wire.decode(payload, of_matrix, _refuse_number)
    assert isinstance(circuit, Circuit)
    return circuit


def _refuse_number(word: str) -> float:
    raise ValueError(f"a gate's parameter is {word}")


def _gates(matrix: Matrix) -> Definition:
    from qdiff.ir.lowering.shannon import decompose

    values = np.array(matrix.values)
    left, stretches, right = np.linalg.svd(values)
    if np.abs(stretches - 1).max() > _UNITARY:
        raise ValueError(f"the matrix of {matrix.name} is not unitary")
    if np.abs(stretches - 1).max() > 1e-14:
        values = left @ right
    width = len(values).bit_length() - 1
    return Definition(width, tuple(decompose(values, range(width))))
