"""This module cuts a circuit into parts that do not affect each other."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from qdiff.generate.wires import Wires, wires_of
from qdiff.ir.compact import renumber
from qdiff_adapters.circuit import Barrier, Circuit, Measure, Operation, Register, walk


def independent_groups(circuit: Circuit) -> tuple[list[Wires], list[Wires]]:
    """Returns the independent groups of wires: those measured into an output, and the rest."""
    group_of = {qubit: frozenset({qubit}) for qubit in range(circuit.num_qubits)}
    for operation in circuit.body:
        if not isinstance(operation, Barrier):
            groups = {group_of.get(wire, frozenset({wire})) for wire in wires_of(operation)}
            joined = frozenset[int]().union(*groups)
            group_of.update(dict.fromkeys(joined, joined))
    written = {~op.bit for op in walk(circuit.body) if isinstance(op, Measure)}
    shown = written & {~bit for bit in circuit.output_bits}
    ordered = sorted(set(group_of.values()), key=min)
    return [each for each in ordered if each & shown], [e for e in ordered if not e & shown]


def restricted(circuit: Circuit, wires: Wires) -> Circuit:
    """Returns what the circuit does on `wires`, which must be a union of independent groups."""
    qubits = {old: new for new, old in enumerate(sorted(w for w in wires if w >= 0))}
    bits = {old: new for new, old in enumerate(sorted(~w for w in wires if w < 0))}
    body: list[Operation] = []
    for operation in circuit.body:
        if not wires.isdisjoint(wires_of(operation)):
            if isinstance(operation, Barrier):
                operation = Barrier(tuple(q for q in operation.qubits if q in qubits))
            body.append(operation)
    return Circuit(
        _narrowed(circuit.qubit_registers, qubits),
        _narrowed(circuit.bit_registers, bits),
        len(bits),
        renumber(body, qubits, bits),
    )


def _narrowed(registers: Sequence[Register], places: Mapping[int, int]) -> tuple[Register, ...]:
    return tuple(
        Register(register.name, kept[0], len(kept))
        for register in registers
        if (kept := [places[index] for index in register.indices if index in places])
    )
