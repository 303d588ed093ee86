"""This module cuts a circuit into runs of gates on one pair of qubits.

In a run, each gate on both is a Clifford.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from qdiff.ir.lowering import GateLowering, TooManyGates
from qdiff.ir.matrices import Amplitudes, unitary
from qdiff.reference.simulator import OutOfReach
from qdiff.reference.wide.cliffords import inverse_tableau
from qdiff_adapters.circuit import Gate
from qdiff_adapters.circuit.gates import PRIMITIVES
from qdiff_adapters.protocol import Accepts

_SWAPPED = [0, 2, 1, 3]
IDENTITY: Amplitudes = np.eye(2, dtype=np.complex128)


def kron(first: Amplitudes, second: Amplitudes) -> Amplitudes:
    """Returns the Kronecker product of two 2×2 matrices. NumPy's own takes ten times as long."""
    product: Amplitudes = (first[:, None, :, None] * second[None, :, None, :]).reshape(4, 4)
    return product


@dataclass(eq=False)
class Run:
    """A run is a sequence of gates on one pair of qubits.

    Equal runs are one object, so that what is worked out for one serves all.
    """

    # Each step is a matrix on the first qubit, one on the second, and then a Clifford on both.
    steps: list[tuple[Amplitudes, Amplitudes, Amplitudes]] = field(default_factory=list)

    @cached_property
    def matrix(self) -> Amplitudes:
        product: Amplitudes = np.eye(4, dtype=np.complex128)
        for first, second, both in self.steps:
            product = both @ kron(first, second) @ product
        return product


class Pairs:
    """This is a circuit as `runs` in order, and then the matrices of `last`. Raises OutOfReach."""

    def __init__(self, num_qubits: int, gates: Iterable[Gate]) -> None:
        self.num_qubits = num_qubits
        self._matrices: list[Amplitudes] = []
        self._parts: dict[object, list[tuple[int, tuple[int, ...]]]] = {}
        self._lowering = GateLowering(Accepts(PRIMITIVES - {"gphase"}))
        self._products: dict[tuple[int, ...], Amplitudes] = {(): IDENTITY}
        waiting: list[list[int]] = [[] for _ in range(num_qubits)]
        latest: list[int] = [-1] * num_qubits
        found: list[tuple[int, int, list[tuple[tuple[int, ...], tuple[int, ...], int, bool]]]] = []
        for number, qubits in self._flat(gates):
            if len(qubits) == 1:
                waiting[qubits[0]].append(number)
                continue
            a, b = qubits
            if latest[a] != latest[b] or latest[a] < 0:
                latest[a] = latest[b] = len(found)
                found.append((a, b, []))
            first, second, steps = found[latest[a]]
            steps.append((tuple(waiting[first]), tuple(waiting[second]), number, first != a))
            waiting[a], waiting[b] = [], []
        shared: dict[object, Run] = {}
        self.runs: list[tuple[int, int, Run]] = []
        for first, second, steps in found:
            if (key := tuple(steps)) not in shared:
                shared[key] = Run([self._step(*each) for each in steps])
            self.runs.append((first, second, shared[key]))
        self.last = [self._product(tuple(each)) for each in waiting]

    def _step(
        self, first: tuple[int, ...], second: tuple[int, ...], both: int, is_turned: bool
    ) -> tuple[Amplitudes, Amplitudes, Amplitudes]:
        matrix = self._matrices[both]
        turned = matrix[_SWAPPED][:, _SWAPPED] if is_turned else matrix
        return self._product(first), self._product(second), turned

    def _product(self, numbers: tuple[int, ...]) -> Amplitudes:
        if numbers not in self._products:
            product = IDENTITY
            for number in numbers:
                product = self._matrices[number] @ product
            self._products[numbers] = product
        return self._products[numbers]

    def _flat(self, gates: Iterable[Gate]) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Yields the number of each matrix, and its qubits."""
        for gate in gates:
            key = gate.name, gate.params, gate.modifiers, gate.definition
            if key not in self._parts:
                self._parts[key] = self._split(replace(gate, qubits=tuple(range(len(gate.qubits)))))
            for number, places in self._parts[key]:
                yield number, tuple([gate.qubits[place] for place in places])

    def _split(self, gate: Gate) -> list[tuple[int, tuple[int, ...]]]:
        width = len(gate.qubits)
        if width <= 2:
            matrix = unitary([gate], width)
            if width < 2 or inverse_tableau(matrix) is not None:
                self._matrices.append(matrix)
                return [(len(self._matrices) - 1, gate.qubits)] if width else []
        try:
            parts = self._lowering.lower(gate)
        except TooManyGates as error:
            raise OutOfReach(str(error)) from None
        return list(self._flat(each for each in parts if isinstance(each, Gate)))
