"""This module makes the payloads in which circuits and texts are sent to a worker."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from qdiff.ir.symbolic import expression_of
from qdiff_adapters.circuit import Circuit, Measure, Register, Source
from qdiff_adapters.circuit.wire import encode


@dataclass(frozen=True)
class Payload:
    """A payload is an encoded circuit or text, with the key under which a worker keeps it."""

    data: bytes
    key: str

    @classmethod
    def of(cls, data: bytes) -> Payload:
        return cls(data, hashlib.blake2b(data, digest_size=12).hexdigest())


def circuit_payload(circuit: Circuit) -> Payload:
    """Returns the payload of a lowered circuit, with plain names for its gates and registers."""
    qubits = _covering("q", circuit.qubit_registers, circuit.num_qubits)
    bits = _covering("c", circuit.bit_registers, circuit.num_bits)
    return _payload(Circuit(qubits, bits, circuit.num_bits, circuit.body))


def source_payload(text: str, version: int, read: Circuit, final: Iterable[Measure]) -> Payload:
    """Returns the payload of a text, given our reading of it and the measurements that it lacks."""
    return _payload(Source(text, version, read.qubit_registers, read.bit_registers, tuple(final)))


def _payload(given: Circuit | Source) -> Payload:
    data = encode(given, with_names=False, angle=expression_of, identity=lambda each: each.digest)
    return Payload.of(data)


def _covering(prefix: str, registers: Sequence[Register], total: int) -> tuple[Register, ...]:
    """Returns the same boundaries under plain names, since an SDK may reserve a user's name."""
    edges = sorted({0, total}.union(*((each.start, each.start + each.size) for each in registers)))
    return tuple(
        Register(prefix if len(edges) == 2 else f"{prefix}{place}", start, edges[place + 1] - start)
        for place, start in enumerate(edges[:-1])
    )
