"""Rewrites a circuit into what an adapter accepts. This is the only place that does."""

from __future__ import annotations

from dataclasses import dataclass

from qdiff.ir.circuit import Circuit
from qdiff.ir.lowering.flow import FlowLowering
from qdiff.ir.lowering.gates import UNDO, GateLowering, TooManyGates
from qdiff_adapters.protocol import Accepts

__all__ = ["UNDO", "GateLowering", "Lowered", "TooManyGates", "lower"]


@dataclass(frozen=True)
class Lowered:
    """The circuit may have one more qubit and more scratch bits. Its global phase may differ."""

    circuit: Circuit
    features: tuple[str, ...]  # what the SDK never saw


def lower(circuit: Circuit, accepts: Accepts) -> Lowered:
    gates = GateLowering(accepts)
    flow = FlowLowering(circuit, accepts, gates)
    lowered = flow.run()
    return Lowered(lowered, tuple(sorted(gates.features | flow.features)))
