"""What a simulation takes, in seconds."""

from __future__ import annotations

from qdiff_adapters.interface import Cost, Size

MAX_MIXED_DEFERRED = 9


def default_qubit(size: Size) -> Cost:
    run = 1e-3 + size.operations * (1e-4 + 1e-8 * 2.0**size.qubits)
    return Cost(run, run, 1e-6)


lightning = default_mixed = default_qubit
