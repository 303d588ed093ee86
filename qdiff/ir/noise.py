"""This module holds the one noise model. docs/noise.md defines each channel."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import sqrt

from qdiff_adapters.circuit import Body, Channel, Circuit, Gate, Operation, Undo, qubits_in, rewrite

Kraus = list[list[list[complex]]]

MAX_QUBITS = 10


def _paulis(x: float, y: float, z: float) -> Kraus:
    i, x, y, z = map(sqrt, (1 - x - y - z, x, y, z))
    return [[[i, 0], [0, i]], [[0, x], [x, 0]], [[0, -1j * y], [1j * y, 0]], [[z, 0], [0, -z]]]


CHANNELS: dict[str, Callable[[float], Kraus]] = {
    "depolarizing": lambda p: _paulis(p / 4, p / 4, p / 4),  # (1 - p) ρ + p I/2
    "amplitude_damping": lambda p: [[[1, 0], [0, sqrt(1 - p)]], [[0, sqrt(p)], [0, 0]]],
    "phase_damping": lambda p: [[[1, 0], [0, sqrt(1 - p)]], [[0, 0], [0, sqrt(p)]]],
    "bit_flip": lambda p: _paulis(p, 0, 0),
}


@dataclass(frozen=True)
class Noise:
    channels: tuple[tuple[str, float], ...] = ()  # in the order in which they act
    readout: tuple[float, float] | None = None  # that a 0 is read as 1, and a 1 as 0


def with_noise(circuit: Circuit) -> Circuit:
    """Puts a `Channel` on each qubit of each gate as it is written, after that gate."""

    def followed(op: Operation) -> Body:
        noisy = op.qubits if isinstance(op, Gate) else ()
        return op, *map(Channel, qubits_in([op]) if isinstance(op, Undo) else noisy)

    return replace(circuit, body=rewrite(circuit.body, followed))
