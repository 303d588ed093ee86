"""The one noise model. docs/noise.md defines each channel, and says what each SDK calls it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from math import sqrt

from qdiff.ir.circuit import Circuit, Gate, If, Operation, While

Kraus = list[list[list[complex]]]

# The name of a one-qubit gate that stands for all the model's channels.
NOISE = "the noise"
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
    """`NOISE` on each qubit of each gate as it is written, after that gate."""

    def followed(gate: Gate) -> list[Gate]:
        return [gate, *(Gate(NOISE, (qubit,)) for qubit in gate.qubits)]

    return replace(circuit, body=tuple(_each_gate(circuit.body, followed)))


def noise_as_identities(circuit: Circuit) -> Circuit:
    """How a lowered circuit reaches an adapter: each `id` marks the noise, and only that."""

    def renamed(gate: Gate) -> list[Gate]:
        return {NOISE: [Gate("id", gate.qubits)], "id": []}.get(gate.name, [gate])

    return replace(circuit, body=tuple(_each_gate(circuit.body, renamed)))


def _each_gate(
    body: Iterable[Operation], change: Callable[[Gate], list[Gate]]
) -> Iterator[Operation]:
    for op in body:
        if isinstance(op, Gate):
            yield from change(op)
        elif isinstance(op, If):
            then, otherwise = (tuple(_each_gate(arm, change)) for arm in (op.then, op.otherwise))
            yield from [If(op.condition, then, otherwise)] if then or otherwise else []
        elif isinstance(op, While):
            yield replace(op, body=tuple(_each_gate(op.body, change)))
        else:
            yield op
