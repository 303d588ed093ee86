"""This module says what can be known of some of a state's qubits, whatever the others do."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from qdiff.ir.matrices import Amplitudes, zero_state
from qdiff.reference.branches import Branches
from qdiff.reference.expectation_values import Numbers
from qdiff.reference.simulator import evolve
from qdiff_adapters.circuit import Circuit, Operation


def branches_after(body: Iterable[Operation], circuit: Circuit) -> Branches:
    """Returns what the operations make of the circuit's zeros. Raises OutOfReach."""
    return evolve(body, Branches.at_start(circuit, zero_state(circuit.num_qubits)))


def purified(branches: Branches) -> Amplitudes:
    """Returns a pure state whose first qubits are in the branches' mixture.

    The further qubits number the branches.
    """
    columns = branches.states.reshape(len(branches), -1).T
    spare = (1 << (len(branches) - 1).bit_length()) - len(branches)
    return np.pad(columns, [(0, 0), (0, spare)]).ravel()


def by_qubits(state: Amplitudes, qubits: Sequence[int]) -> Amplitudes:
    """Returns the state with a row for each value of these qubits, the first the highest."""
    tensor = state.reshape((2,) * (len(state).bit_length() - 1))
    return np.moveaxis(tensor, list(qubits), range(len(qubits))).reshape(1 << len(qubits), -1)


def spectrum(rows: Amplitudes) -> Numbers:
    """Returns the eigenvalues, but for the zeros, of the density matrix of the rows' qubits."""
    weights: Numbers = np.linalg.svd(rows, compute_uv=False) ** 2
    return weights[weights > 0]


def entropy(rows: Amplitudes) -> float:
    """Returns the entropy, in nats, of the density matrix of the rows' qubits."""
    weights = spectrum(rows)
    return float(-np.sum(weights * np.log(weights)))
