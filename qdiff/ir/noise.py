"""This module holds the one noise model. docs/devices.md defines each channel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from qdiff_adapters.circuit import (
    Body,
    Channel,
    Circuit,
    Gate,
    Kraus,
    Operation,
    Undo,
    qubits_in,
    rewrite,
)
from qdiff_adapters.circuit.channels import amplitude_damping, pauli_errors, phase_damping

MAX_QUBITS = 10

CHANNELS: dict[str, Callable[[float], Kraus]] = {
    "depolarizing": lambda p: pauli_errors(dict.fromkeys("XYZ", p / 4)),  # (1 - p) ρ + p I/2
    "amplitude_damping": amplitude_damping,
    "phase_damping": phase_damping,
    "bit_flip": lambda p: pauli_errors({"X": p}),
}


@dataclass(frozen=True)
class Noise:
    """This is the noise that a user asks for: channels after each gate, and readout errors."""

    channels: tuple[tuple[str, float], ...] = ()  # in the order in which they act
    readout: tuple[float, float] | None = None  # that a 0 is read as 1, and a 1 as 0


def with_noise(circuit: Circuit, channels: Sequence[Kraus]) -> Circuit:
    """Puts the channels on each qubit of each gate as it is written, after that gate."""

    def followed(op: Operation) -> Body:
        own = op.qubits if isinstance(op, Gate) else ()
        noisy = qubits_in([op]) if isinstance(op, Undo) else own
        return op, *(Channel((qubit,), kraus) for qubit in noisy for kraus in channels)

    return replace(circuit, body=rewrite(circuit.body, followed))
