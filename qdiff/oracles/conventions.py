"""Differences that come from another documented reading of the language, and are no bugs."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace

from qdiff import qasm
from qdiff.ir.circuit import Barrier, Circuit, Definition, Gate, rewrite
from qdiff.ir.lowering.synthesis import synthesize
from qdiff.ir.matrices import bare_matrix, has_disputed_root
from qdiff.ir.modifiers import controlled, split_controls

ROOT_READING = "takes another branch of a fractional power, on which the specification is silent"

_READINGS = {
    "phaseless_u": "gives U, u2 and u3 the phases that they had before OpenQASM 3.1",
    "true_division": "reads a quotient of integers as a fraction",
    "library_wins": "puts its own gate in place of the file's gate of the same name",
}


def other_dialects(program: qasm.Program) -> Iterator[tuple[qasm.Dialect, str]]:
    """Each reading that could change this program's meaning, the nearest first."""
    names = sorted(program.dialect_sensitive)
    for count in range(1, len(names) + 1):
        for chosen in itertools.combinations(names, count):
            dialect = qasm.Dialect(**dict.fromkeys(chosen, True))
            yield dialect, "; ".join(_READINGS[name] for name in chosen)


def without_disputed_roots(circuit: Circuit) -> Circuit:
    """The same circuit, with each such root spelled out as we read it."""
    definitions: dict[Definition, Definition] = {}

    def settle_gate(gate: Gate | Barrier) -> list[Gate | Barrier]:
        if isinstance(gate, Barrier):
            return [gate]
        if has_disputed_root(gate):
            controls, bare = split_controls(gate)
            parts = synthesize(bare_matrix(bare), bare.qubits)
            return [controlled(part, controls) for part in parts]
        if not (old := gate.definition):
            return [gate]
        if old not in definitions:
            body = tuple(part for inner in old.body for part in settle_gate(inner))
            definitions[old] = Definition(old.num_qubits, body)
        return [replace(gate, definition=definitions[old])]

    body = rewrite(circuit.body, lambda op: settle_gate(op) if isinstance(op, Gate) else [op])
    return replace(circuit, body=body)
