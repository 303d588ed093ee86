"""This module carries a Pauli string back to the start, through the rotations that reach it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
import stim

from qdiff.ir.matrices import Amplitudes
from qdiff.reference.wide.rotations import Rotation, RotationForm, masks_of
from qdiff_adapters.circuit import Factors

DENSE_QUBITS = 16
_MOST_ROTATIONS = 400
_FEW_ROTATIONS = 10  # for which a sum of strings is cheaper than a state
_MOST_STEPS = 100_000  # each takes one string through one rotation
_NEGLIGIBLE = 1e-12

_HALF = math.sqrt(0.5)
# By the letters of `inputs.states`: whether it is an eigenstate of X, of Z, of -1; and its vector.
EIGENSTATES = {
    "0": (0, 1, 0, (1, 0)),
    "1": (0, 1, 1, (0, 1)),
    "+": (1, 0, 0, (_HALF, _HALF)),
    "-": (1, 0, 1, (_HALF, -_HALF)),
    "r": (1, 1, 0, (_HALF, 1j * _HALF)),
    "l": (1, 1, 1, (_HALF, -1j * _HALF)),
}
Start = Mapping[int, str]  # a product state, by the letter of each qubit that is not in |0>


def string_of(factors: Factors, num_qubits: int) -> stim.PauliString:
    string = stim.PauliString(num_qubits)
    for qubit, letter in factors:
        string[qubit] = letter
    return string


def bits_in(mask: int) -> list[int]:
    return [place for place, digit in enumerate(reversed(f"{mask:b}")) if digit == "1"]


class PauliSum(NamedTuple):
    """This is a weighted sum of Pauli strings, from which the smallest were dropped."""

    weights: dict[tuple[int, int], float]
    dropped: float  # the sum of the sizes of the weights that were left out

    def expectation(self, start: Start) -> float:
        x, z, negative = 0, -1, 0
        for qubit, letter in start.items():
            has_x, has_z, is_negative, _ = EIGENSTATES[letter]
            x, z = x | has_x << qubit, z ^ (1 - has_z) << qubit
            negative |= is_negative << qubit
        return sum(
            weight * (-1) ** ((a | b) & negative).bit_count()
            for (a, b), weight in self.weights.items()
            if (a, b) == (x & (a | b), z & (a | b))
        )


class Cone:
    """A cone is a Pauli string at a circuit's end, as an operator at its start."""

    def __init__(self, form: RotationForm, factors: Factors) -> None:
        string = form.back(string_of(factors, len(form.back)))
        self.sign: float = string.sign.real
        self.x, self.z = masks_of(string)
        self.support = self.x | self.z
        self.rotations: list[Rotation] = []  # the last first
        # Every string that can arise is a product of these. A rotation that commutes with all of
        # them does nothing, however close it is.
        reached = {(self.x, self.z)}
        for rotation in reversed(form.rotations):
            x, z, _ = rotation
            if (x | z) & self.support and any((x & b ^ z & a).bit_count() & 1 for a, b in reached):
                self.rotations.append(rotation)
                reached.add((x, z))
                self.support |= x | z
                if len(self.rotations) > _MOST_ROTATIONS:
                    break

    @property
    def is_dense(self) -> bool:
        """Says whether the cone is best applied to a state of the qubits that it reaches."""
        is_narrow = self.support.bit_count() <= DENSE_QUBITS
        return is_narrow and _FEW_ROTATIONS < len(self.rotations) <= _MOST_ROTATIONS

    @cached_property
    def as_sum(self) -> PauliSum | None:
        weights, dropped, steps = {(self.x, self.z): self.sign}, 0.0, 0
        for x, z, angle in self.rotations:
            steps += len(weights)
            if steps > _MOST_STEPS or len(self.rotations) > _MOST_ROTATIONS:
                return None
            cos, sin, turned = math.cos(angle), math.sin(angle), dict[tuple[int, int], float]()
            for (a, b), weight in weights.items():
                if abs(weight) < _NEGLIGIBLE:
                    dropped += abs(weight)
                elif (x & b ^ z & a).bit_count() & 1:  # Q becomes cos Q + i sin P Q
                    other = x ^ a, z ^ b
                    power = 1 + (x & z).bit_count() + (a & b).bit_count() + 2 * (z & a).bit_count()
                    sign = 1 - (power - (other[0] & other[1]).bit_count()) % 4
                    turned[a, b] = turned.get((a, b), 0.0) + cos * weight
                    turned[other] = turned.get(other, 0.0) + sign * sin * weight
                else:
                    turned[a, b] = weight
            weights = turned
        return PauliSum(weights, dropped)

    def applied_to(self, state: Amplitudes, qubits: list[int]) -> Amplitudes:
        """Returns the cone applied to the state, in which bit i of an index is `qubits[i]`."""
        forward = self._turned(state, qubits, reversed(self.rotations), 1)
        flipped = self.sign * _times(self.x, self.z, forward, qubits)
        return self._turned(flipped, qubits, self.rotations, -1)

    def _turned(
        self, state: Amplitudes, qubits: list[int], rotations: Iterable[Rotation], way: int
    ) -> Amplitudes:
        for x, z, angle in rotations:
            moved = _times(x, z, state, qubits, -1j * way * math.sin(angle / 2))
            moved += math.cos(angle / 2) * state
            state = moved
        return state

    def expectation(self, start: Start) -> float | None:
        """Returns the cone's mean on this start, or None if it is out of reach."""
        if not self.is_dense:
            return self.as_sum and self.as_sum.expectation(start)
        qubits, state = bits_in(self.support), np.ones(1, dtype=np.complex128)
        for qubit in qubits:
            state = np.outer(EIGENSTATES[start.get(qubit, "0")][3], state).ravel()
        state = self._turned(state, qubits, reversed(self.rotations), 1)
        return self.sign * float(np.vdot(state, _times(self.x, self.z, state, qubits)).real)


_INDICES = np.arange(1 << DENSE_QUBITS)
_SIGNS = np.array([1 - 2 * (each.bit_count() & 1) for each in range(1 << DENSE_QUBITS // 2)])


def _times(x: int, z: int, state: Amplitudes, qubits: list[int], factor: complex = 1) -> Amplitudes:
    flips, signs = (sum((m >> q & 1) << i for i, q in enumerate(qubits)) for m in (x, z))
    factor *= (-1j) ** ((x & z).bit_count() % 4)
    low = len(qubits) // 2
    rows = _SIGNS[_INDICES[: len(state) >> low] & signs >> low] * factor
    columns = _SIGNS[_INDICES[: 1 << low] & signs].astype(np.complex128)
    product: Amplitudes = np.outer(rows, columns).ravel()
    product *= state.take(_INDICES[: len(state)] ^ flips) if flips else state
    return product
