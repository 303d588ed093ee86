"""A multiplexer turns one qubit by an angle that other qubits select."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from qdiff_adapters.circuit.gates import gate, turn
from qdiff_adapters.circuit.operations import Gate

_ZERO = 1e-14


def multiplexed(name: str, angles: Any, target: int, selectors: Sequence[int]) -> list[Gate]:
    """Returns an `ry` or `rz` by the angle that the selectors pick, most significant first."""
    if np.ptp(angles) < _ZERO:
        return [turn(name, float(angles[0]), target)] if abs(angles[0]) > _ZERO else []
    turns = np.reshape(angles, (2,) * len(selectors))
    for axis in range(turns.ndim):  # the Walsh-Hadamard transform
        zero, one = np.moveaxis(turns, axis, 0)
        turns = np.stack([zero + one, zero - one], axis) / 2
    listed, gates = turns.ravel().tolist(), []
    for step in range(len(listed)):  # in Gray-code order, so that one selector changes each time
        code, following = (each ^ each >> 1 for each in (step, (step + 1) % len(listed)))
        if not abs(listed[code]) <= _ZERO:  # an angle that is no number must not vanish
            gates.append(turn(name, listed[code], target))
        gates.append(gate("cx", selectors[-(code ^ following).bit_length()], target))
    return gates
