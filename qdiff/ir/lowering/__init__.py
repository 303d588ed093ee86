"""This package, and no other, rewrites a circuit into what an adapter accepts."""

from __future__ import annotations

from dataclasses import dataclass, replace

from qdiff.ir.lowering.flow import FlowLowering
from qdiff.ir.lowering.gates import GateLowering, TooManyGates
from qdiff.ir.lowering.preconditions import Preconditions
from qdiff.ir.noise import with_noise
from qdiff_adapters.circuit import (
    Body,
    Channel,
    Circuit,
    Gate,
    If,
    Measure,
    Operation,
    rewrite,
    walk,
)
from qdiff_adapters.protocol import Accepts

__all__ = ["GateLowering", "Lowered", "TooManyGates", "lower", "lower_noisy"]

_MARK = ()  # no channel of the circuit's own is without operators


@dataclass(frozen=True)
class Lowered:
    """A lowered circuit may have one more qubit, more scratch bits and another global phase."""

    circuit: Circuit
    features: tuple[str, ...]  # what the SDK never saw


def lower(circuit: Circuit, accepts: Accepts) -> Lowered:
    if all(_needs_nothing(op, accepts) for op in circuit.body):
        return Lowered(replace(circuit, observables=()), ())
    gates = GateLowering(accepts)
    if accepts.library and any(type(op) is Gate and op.definition for op in walk(circuit.body)):
        preconditions = Preconditions()
        circuit = preconditions.met_in(circuit)
        gates.features |= preconditions.features
    flow = FlowLowering(circuit, accepts, gates)
    lowered = flow.run()
    return Lowered(lowered, tuple(sorted(gates.features | flow.features)))


def _needs_nothing(op: Operation, accepts: Accepts) -> bool:
    if type(op) is Gate:
        return op.name in accepts.gates and not (op.modifiers or op.definition)
    return type(op) is Measure


def lower_noisy(circuit: Circuit, accepts: Accepts) -> Lowered:
    """Lowers a circuit under noise. Each `id` in the result marks the noise, and nothing else."""

    def marked(op: Operation) -> Body:
        if all(isinstance(e, If) or (isinstance(e, Gate) and e.name == "id") for e in walk([op])):
            return ()
        return (Gate("id", op.qubits) if isinstance(op, Channel) and op.kraus == _MARK else op,)

    lowered = lower(with_noise(circuit, [_MARK]), accepts)
    body = rewrite(lowered.circuit.body, marked)
    return Lowered(replace(lowered.circuit, body=body), lowered.features)
