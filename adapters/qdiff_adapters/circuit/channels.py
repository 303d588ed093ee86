"""This module gives the Kraus operators of the standard channels, by qdiff's own formulas.

An operator's first qubit is the most significant.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import reduce
from math import exp, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qdiff_adapters.circuit.operations import Kraus

_PAULIS = {
    "I": [[1, 0], [0, 1]],
    "X": [[0, 1], [1, 0]],
    "Y": [[0, -1j], [1j, 0]],
    "Z": [[1, 0], [0, -1]],
}
_ROUNDING = 1e-15  # of an eigenvalue that is 0


def pauli_matrix(word: str) -> NDArray[np.complex128]:
    """Returns the product of Pauli matrices that has a letter of IXYZ for each qubit."""
    factors = [np.array(_PAULIS[letter]) for letter in word]
    return np.asarray(reduce(np.kron, factors), dtype=np.complex128)


def kraus_of(matrices: Iterable[Any]) -> Kraus:
    """Returns the matrices in the form that a `Channel` holds, less those that are zero."""
    arrays = (np.asarray(each, dtype=complex) for each in matrices)
    return tuple(tuple(map(tuple, each.tolist())) for each in arrays if each.any())


def pauli_errors(chances: Mapping[str, float]) -> Kraus:
    """Applies each Pauli word with its chance, and otherwise nothing."""
    nothing = "I" * len(next(iter(chances)))
    errors = {word: chance for word, chance in chances.items() if word != nothing}
    words = {nothing: max(0.0, 1 - sum(errors.values())), **errors}
    return kraus_of(sqrt(chance) * pauli_matrix(word) for word, chance in words.items())


def amplitude_damping(chance: float) -> Kraus:
    return kraus_of([[[1, 0], [0, sqrt(1 - chance)]], [[0, sqrt(chance)], [0, 0]]])


def phase_damping(chance: float) -> Kraus:
    return kraus_of([[[1, 0], [0, sqrt(1 - chance)]], [[0, 0], [0, sqrt(chance)]]])


def reset_errors(to_zero: float, to_one: float) -> Kraus:
    """Resets the qubit to 0 or to 1 with these chances, and otherwise leaves it."""
    moves = np.eye(4).reshape(2, 2, 2, 2)  # by the value that it gets, and the one that it had
    kept = sqrt(max(0.0, 1 - to_zero - to_one)) * np.eye(2)
    return kraus_of([kept, *sqrt(to_zero) * moves[0], *sqrt(to_one) * moves[1]])


def thermal_relaxation(excited: float, t1: float, t2: float, time: float) -> Kraus:
    """Moves the chance of 1 towards `excited` at the rate 1/t1, and shrinks coherences at 1/t2."""
    relaxed, coherence = 1 - exp(-time / t1), exp(-time / t2)
    up, down = excited * relaxed, (1 - excited) * relaxed
    return of_superoperator(
        [[1 - up, 0, 0, down], [0, coherence, 0, 0], [0, 0, coherence, 0], [up, 0, 0, 1 - down]]
    )


def mixed_preparation(density: Any) -> Kraus:
    """Makes this density matrix of qubits that are all 0."""
    weights, states = np.linalg.eigh(density)
    # Each is unitary but for its weight, and has one eigenvector as its first column.
    return kraus_of(
        sqrt(weight) * np.roll(states, -place, axis=1)
        for place, weight in enumerate(weights)
        if weight > _ROUNDING
    )


def superoperator(kraus: Kraus) -> Any:
    """Returns the matrix that acts on a density matrix whose rows are laid end to end."""
    operators = np.array(kraus, dtype=complex)
    side = operators.shape[1] ** 2
    return np.einsum("kab,kcd->acbd", operators, operators.conj()).reshape(side, side)


def of_superoperator(matrix: Any) -> Kraus:
    """Returns the fewest Kraus operators that have this `superoperator`."""
    side = round(sqrt(len(matrix)))
    choi = np.reshape(matrix, (side,) * 4).swapaxes(1, 2).reshape(side**2, side**2)
    weights, vectors = np.linalg.eigh(choi)
    return kraus_of(
        sqrt(weight) * vector.reshape(side, side)
        for weight, vector in zip(weights[::-1], vectors.T[::-1])
        if weight > _ROUNDING
    )
