"""A circuit's unitary part is its gates, without what measures or decides. The laws use it."""

from __future__ import annotations

from qdiff.checks.case import Case
from qdiff.ir.modifiers import inverses
from qdiff_adapters.circuit import Circuit, Gate, Measure, Operation, Undo, rewrite, walk


def gates_of(case: Case) -> list[Gate]:
    plain = rewrite(case.circuit.body, lambda op: inverses(op) if isinstance(op, Undo) else [op])
    return [op for op in walk(plain) if isinstance(op, Gate) and op.qubits]


def scrambled(width: int) -> list[Gate]:
    """Returns gates that put the qubits along each axis in turn.

    They are Clifford gates, so that every simulator takes them.
    """
    turns = (["h"], ["h", "s"], ["x"])
    return [Gate(name, (qubit,)) for qubit in range(width) for name in turns[qubit % 3]]


def measured(width: int, body: list[Operation]) -> Case:
    return Case.of(Circuit.of(width, width, [*body, *(Measure(q, q) for q in range(width))]))
