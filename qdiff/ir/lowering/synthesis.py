"""This module finds gates for a small unitary matrix, global phase included."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

import numpy as np

from qdiff.ir.matrices import Amplitudes
from qdiff.ir.modifiers import Control, controlled
from qdiff_adapters.circuit import Gate

_ZERO = 1e-14


def synthesize(matrix: Amplitudes, qubits: Sequence[int]) -> list[Gate]:
    """Returns Givens rotations in Gray-code order, each on one qubit that all others control."""
    if not qubits:
        return [Gate("gphase", (), (cmath.phase(matrix[0, 0]),))]
    order = [index ^ index >> 1 for index in range(len(matrix))]
    rest = matrix[np.ix_(order, order)]
    factors: list[list[Gate]] = []
    for column in range(len(rest) - 2):
        for row in reversed(range(column, len(rest) - 1)):
            upper, lower = rest[row : row + 2, column]
            if abs(lower) < _ZERO and (row > column or abs(upper - 1) < _ZERO):
                continue
            turn = np.array([[upper, -lower.conjugate()], [lower, upper.conjugate()]])
            turn /= math.hypot(abs(upper), abs(lower))
            rest[row : row + 2] = turn.conj().T @ rest[row : row + 2]
            factors.append(_between(turn, order[row], order[row + 1], qubits))
    factors.append(_between(rest[-2:, -2:], order[-2], order[-1], qubits))
    return [gate for factor in reversed(factors) for gate in factor]


def _between(turn: Amplitudes, first: int, second: int, qubits: Sequence[int]) -> list[Gate]:
    """Returns gates that apply `turn` to two basis states that differ in one qubit."""
    controls: list[Control] = []
    for place, qubit in enumerate(reversed(qubits)):
        if (first ^ second) >> place & 1:
            target = qubit
        else:
            controls.append((qubit, first >> place & 1))
    gates = _one_qubit(turn if first < second else turn[::-1, ::-1], target)
    return [controlled(gate, controls) for gate in gates]


def _one_qubit(matrix: Amplitudes, qubit: int) -> list[Gate]:
    phase = cmath.phase(np.linalg.det(matrix)) / 2
    upper, lower = matrix[:, 0] * cmath.exp(-1j * phase)
    total, difference = (cmath.phase(z) if abs(z) > _ZERO else 0.0 for z in (upper, lower))
    gates = [
        Gate("rz", (qubit,), (-total - difference,)),
        Gate("ry", (qubit,), (2 * math.atan2(abs(lower), abs(upper)),)),
        Gate("rz", (qubit,), (difference - total,)),
        Gate("gphase", (), (phase,)),
    ]
    return [gate for gate in gates if abs(gate.params[0]) > _ZERO]
