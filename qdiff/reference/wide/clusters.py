"""These states stay products of small clusters, as those of arithmetic do on basis inputs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from qdiff.ir.matrices import Amplitudes
from qdiff.reference.simulator import OutOfReach

LARGEST = 8  # qubits in a cluster
_LOOSE = 1e-4  # entanglement below this is cut, and counted in `error`


@dataclass(eq=False)
class _Cluster:
    qubits: list[int]
    states: Amplitudes  # axis 0 numbers the inputs, and then comes one for each qubit


class Clusters:
    """This holds one state for each of several inputs, as a product of small clusters."""

    def __init__(self, singles: Sequence[Amplitudes]) -> None:
        """Takes, for each qubit, a row of two amplitudes for each input."""
        self._of = [_Cluster([qubit], states) for qubit, states in enumerate(singles)]
        self.error = 0.0  # in norm, at most

    def apply(self, matrix: Amplitudes, *qubits: int) -> None:
        """Applies the matrix to these qubits, or raises OutOfReach and changes nothing."""
        cluster = self._joined(qubits, LARGEST)
        axes = [1 + cluster.qubits.index(qubit) for qubit in qubits]
        order = [0, *(axis for axis in range(1, cluster.states.ndim) if axis not in axes), *axes]
        view = cluster.states.transpose(order)
        states = (view.reshape(-1, len(matrix)) @ matrix.T).reshape(view.shape)
        cluster = _Cluster([cluster.qubits[axis - 1] for axis in order[1:]], states)
        for qubit in cluster.qubits:
            self._of[qubit] = cluster
        if len(qubits) > 1:
            for qubit in reversed(qubits):
                self._split(qubit)

    def _joined(self, qubits: Iterable[int], largest: int) -> _Cluster:
        first, *others = dict.fromkeys(self._of[qubit] for qubit in qubits)
        if sum(len(each.qubits) for each in (first, *others)) > largest:
            raise OutOfReach(f"more than {largest} qubits get entangled")
        for other in others:
            count = len(first.states)
            product = first.states.reshape(count, -1, 1) * other.states.reshape(count, 1, -1)
            shape = first.states.shape + other.states.shape[1:]
            first = _Cluster(first.qubits + other.qubits, product.reshape(shape))
        return first

    def _split(self, qubit: int) -> None:
        cluster = self._of[qubit]
        if len(cluster.qubits) == 1:
            return
        rows = self._rows(qubit)
        sizes = (rows.real**2 + rows.imag**2).sum(axis=2)
        larger = sizes[:, :1] >= 0.5
        rest = np.where(larger, rows[:, 0], rows[:, 1]) / np.sqrt(sizes.max(axis=1))[:, None]
        single = (rows * rest.conj()[:, None]).sum(axis=2)
        lost = float(np.abs(rows - single[:, :, None] * rest[:, None]).max()) * len(rest[0]) ** 0.5
        if lost < _LOOSE:
            self.error += 2 * lost
            others = [each for each in cluster.qubits if each != qubit]
            remaining = _Cluster(others, rest.reshape(cluster.states.shape[:-1]))
            for each in others:
                self._of[each] = remaining
            self._of[qubit] = _Cluster([qubit], single)

    def _rows(self, qubit: int) -> Amplitudes:
        cluster = self._of[qubit]
        before = 1 << cluster.qubits.index(qubit)
        split = cluster.states.reshape(len(cluster.states), before, 2, -1)
        return split.swapaxes(1, 2).reshape(len(split), 2, -1)

    def bloch(self, qubit: int) -> dict[str, np.ndarray]:
        """Returns the mean of each Pauli on this qubit, for each input."""
        rows = self._rows(qubit)
        mixed = 2 * (rows[:, 0].conj() * rows[:, 1]).sum(axis=1)
        weights = (abs(rows) ** 2).sum(axis=2)
        return {"X": mixed.real, "Y": mixed.imag, "Z": weights[:, 0] - weights[:, 1]}

    def singles(self) -> list[Amplitudes] | None:
        """Returns the qubits' states as the constructor takes them, if none is entangled."""
        for qubit in range(len(self._of)):
            self._split(qubit)
        return None if any(e.qubits[1:] for e in self._of) else [e.states for e in self._of]

    def overlaps(self, other: Clusters) -> Amplitudes:
        """Returns the overlap of the two states for each input, or raises OutOfReach."""
        total: Amplitudes = np.ones(len(self._of[0].states), dtype=np.complex128)
        left = set(range(len(self._of)))
        while left:
            group, size = {left.pop()}, 0
            while size < len(group):
                size = len(group)
                group |= {q for e in group for of in (self._of, other._of) for q in of[e].qubits}
            ours, theirs = (each._joined(group, 2 * LARGEST) for each in (self, other))
            order = [0, *(1 + theirs.qubits.index(qubit) for qubit in ours.qubits)]
            product = ours.states.conj() * theirs.states.transpose(order)
            total *= product.reshape(len(total), -1).sum(axis=1)
            left -= group
        return total
