"""This module makes a Clifford circuit of any other, for what takes only those."""

from __future__ import annotations

from dataclasses import replace

from qdiff_adapters.circuit import Circuit, Gate, Operation, walk

_NAMES = {"x", "y", "z", "h", "s", "sdg", "sx", "sxdg", "cx", "cy", "cz", "swap"}


def is_named_clifford(op: Operation) -> bool:
    return isinstance(op, Gate) and op.name in _NAMES and not (op.modifiers or op.definition)


def with_only_cliffords(circuit: Circuit) -> Circuit:
    """Returns the circuit's gates, with h, s or cx for each that is no Clifford gate."""

    def stand_in(place: int, gate: Gate) -> Gate:
        name = "cx" if gate.qubits[1:] else "hs"[place % 2]
        return gate if is_named_clifford(gate) else Gate(name, gate.qubits[:2])

    gates = (op for op in walk(circuit.body) if isinstance(op, Gate) and op.qubits)
    return replace(circuit, body=tuple(stand_in(*each) for each in enumerate(gates)))
