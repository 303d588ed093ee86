"""This module lifts the noise that a circuit holds: `Kraus` instructions, and Aer's errors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from qiskit.quantum_info import SuperOp

from qdiff_adapters.circuit import Channel, Kraus
from qdiff_adapters.circuit.channels import of_superoperator
from qdiff_adapters.lift_channels import channel
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.qiskit.lift_gates import GateLifter


def lift_channel(operation: Any, qubits: Sequence[int], gates: GateLifter) -> Channel:
    """Returns the channel. `gates` notes what is taken on trust."""
    qubits = qubits[::-1]  # Qiskit's first is the least significant
    if operation.name == "kraus":
        return channel("Kraus", qubits, lambda: operation.params)
    if (error := getattr(operation, "_quantum_error", None)) is None:
        raise NoMeaning("a quantum_channel has lost its error, as it does in a QPY file")
    gates.trusted[type(error).__name__] = None
    return channel(type(error).__name__, qubits, lambda: _operators(error))


def _operators(error: Any) -> Kraus:
    """Qiskit's own `Kraus` would leave out every operator of a weight below 1e-8."""
    # Qiskit lays a matrix's columns end to end, which gives the conjugate.
    return of_superoperator(SuperOp(error.to_quantumchannel()).data.conj())
