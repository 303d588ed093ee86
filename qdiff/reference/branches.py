"""This module holds a classical-quantum mixture as pure branches."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from qdiff.ir.distribution import Keys, gather_bits, key_type
from qdiff.ir.matrices import Amplitudes
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.circuit.conditions import Condition, Equals, Logic, Not

Mask = NDArray[np.bool_]

# What rounding leaves of an impossible outcome is near 1e-32 a gate.
NEGLIGIBLE = 1e-22


@dataclass(frozen=True)
class Branches:
    """Branch i has the classical bits `keys[i]` and the state `states[i]`, one axis a qubit.

    States are not normalised: the squared norm is the branch's probability.
    """

    keys: Keys
    states: Amplitudes

    @classmethod
    def at_start(cls, circuit: Circuit, state: Amplitudes) -> Branches:
        """Returns the one branch in which the circuit's bits are all 0."""
        return cls(np.zeros(1, dtype=key_type(circuit.num_bits)), state)

    def __len__(self) -> int:
        return len(self.keys)

    def weights(self) -> NDArray[np.float64]:
        flat = self.states.reshape(len(self), 1 << self.states.ndim - 1)
        weights: NDArray[np.float64] = (flat.real**2 + flat.imag**2).sum(axis=1)
        return weights

    def where(self, mask: Mask) -> Branches:
        return self if mask.all() else Branches(self.keys[mask], self.states[mask])

    def joined(self, other: Branches) -> Branches:
        if not len(self) or not len(other):
            return self if len(self) else other
        return Branches(
            np.concatenate([self.keys, other.keys]), np.concatenate([self.states, other.states])
        )

    def satisfy(self, condition: Condition) -> Mask:
        match condition:
            case Equals(bits, value):
                if value >> len(bits):
                    return np.zeros(len(self), dtype=np.bool_)
                return np.asarray(gather_bits(self.keys, bits) == value, dtype=np.bool_)
            case Not(operand):
                return ~self.satisfy(operand)
            case Logic(operator, operands):
                join = {"and": np.logical_and, "or": np.logical_or, "xor": np.logical_xor}
                masks = [self.satisfy(operand) for operand in operands]
                return np.asarray(join[operator].reduce(masks), dtype=np.bool_)

    def with_bit(self, bit: int, values: Mask | bool) -> Branches:
        return Branches(
            np.where(values, self.keys | 1 << bit, self.keys & ~(1 << bit)), self.states
        )

    def collapsed(self, qubit: int, found: int, left: int) -> Branches:
        """Returns the part in which `qubit` is `found`, with the qubit then set to `left`."""
        part = Branches(self.keys, np.moveaxis(self.states, qubit + 1, 0)[found])
        part = part.where(part.weights() > NEGLIGIBLE)
        states = np.zeros((len(part), *self.states.shape[1:]), dtype=np.complex128)
        np.moveaxis(states, qubit + 1, 0)[left] = part.states
        return Branches(part.keys, states)

    def merged(self) -> Branches:
        """Returns the same mixture in the fewest branches, so that loops and resets stay small."""
        rows: dict[int, list[int]] = defaultdict(list)
        for row, key in enumerate(self.keys.tolist()):
            rows[key].append(row)
        if len(rows) == len(self):
            return self
        flat = self.states.reshape(len(self), -1)
        groups = [_orthogonalised(flat[group]) for group in rows.values()]
        keys = np.repeat(np.array(list(rows), dtype=self.keys.dtype), list(map(len, groups)))
        return Branches(keys, np.concatenate(groups).reshape(-1, *self.states.shape[1:]))


def _orthogonalised(vectors: Amplitudes) -> Amplitudes:
    if len(vectors) == 1:
        return vectors
    # A unitary mix of the rows leaves their density matrix as it is.
    _, mix = np.linalg.eigh(vectors @ vectors.conj().T)
    mixed: Amplitudes = mix.conj().T @ vectors
    return mixed.compress(np.linalg.norm(mixed, axis=1) ** 2 > NEGLIGIBLE, axis=0)
