"""This module turns a circuit as it was written into the one that is run."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from qdiff_adapters.circuit import (
    Barrier,
    Body,
    Channel,
    Circuit,
    Gate,
    If,
    Measure,
    Operation,
    Register,
    Reset,
    Store,
    Undo,
    While,
    qubits_of,
    rewrite,
    walk,
)
from qdiff_adapters.circuit.conditions import FALSE, Condition, Equals, bits_of, map_comparisons

# Up to this width idle qubits are cheap, and are kept: SDKs have bugs that only they show.
_KEPT_WIDTH = 8


def prepare(circuit: Circuit, every_readout: bool = False) -> Circuit:
    """Gives a circuit with no measurement one on every qubit, and drops the idle qubits.

    With `every_readout`, a qubit that is measured does not count as idle.
    """
    circuit = with_measurements(circuit, every_readout)
    is_narrow = 0 < circuit.num_qubits <= _KEPT_WIDTH
    return circuit if is_narrow else drop_idle_qubits(circuit, every_readout)


def is_measured(circuit: Circuit) -> bool:
    return bool(circuit.bit_registers) and any(
        isinstance(operation, Measure) for operation in walk(circuit.body)
    )


def with_measurements(circuit: Circuit, every_readout: bool = False) -> Circuit:
    if is_measured(circuit):
        return circuit
    first, width = circuit.num_bits, circuit.num_qubits
    if not any(isinstance(op, Measure | Store | If | While) for op in walk(circuit.body)):
        first = 0  # the declared bits are never touched
    measured = (
        range(width) if width <= _KEPT_WIDTH or every_readout else sorted(active_qubits(circuit))
    )
    return Circuit(
        circuit.qubit_registers,
        (Register("meas", first, width),) if width else (),
        first + width,
        circuit.body + tuple(Measure(qubit, first + qubit) for qubit in measured),
    )


def added_bits(circuit: Circuit) -> Sequence[int]:
    """Returns the bits that `with_measurements` adds."""
    return () if is_measured(circuit) else with_measurements(circuit).output_bits


def active_qubits(circuit: Circuit) -> set[int]:
    """Returns the qubits that a gate or a channel touches. The others stay in |0>."""
    return {q for op in walk(circuit.body) if isinstance(op, Gate | Channel) for q in op.qubits}


def drop_idle_qubits(circuit: Circuit, every_readout: bool = False) -> Circuit:
    active = active_qubits(circuit)
    measured = [op.qubit for op in walk(circuit.body) if isinstance(op, Measure)]
    if every_readout:
        active.update(measured)
    elif active.isdisjoint(measured):  # one stays, or the circuit would count as unmeasured
        active.update(measured[:1])
    if active and len(active) == circuit.num_qubits:
        return circuit
    written = {
        op.bit
        for op in walk(circuit.body)
        if isinstance(op, Store) or (isinstance(op, Measure) and op.qubit in active)
    }
    places = {qubit: place for place, qubit in enumerate(sorted(active))}

    def without_idle(operation: Operation) -> Body:
        match operation:
            case Gate():
                pass
            case Measure(qubit, bit) if qubit not in active:
                return (Store(bit, FALSE),) if bit in written else ()
            case Reset(qubit) if qubit not in active:
                return ()
            case Barrier(qubits):
                remaining = tuple(qubit for qubit in qubits if qubit in active)
                return (Barrier(remaining),) if remaining else ()
        return (operation,)

    body = renumber(rewrite(circuit.body, without_idle), places)
    return replace(circuit, qubit_registers=(Register("q", 0, max(1, len(active))),), body=body)


def read_by(operation: Operation) -> frozenset[int]:
    """Returns the bits of an operation's own condition, if it has one."""
    if isinstance(operation, If | While):
        return bits_of(operation.condition)
    return bits_of(operation.value) if isinstance(operation, Store) else frozenset()


def written_bits(body: Iterable[Operation]) -> set[int]:
    return {op.bit for op in walk(body) if isinstance(op, Measure | Store)}


def used_bits(body: Sequence[Operation]) -> set[int]:
    return written_bits(body).union(*(read_by(op) for op in walk(body) if type(op) is not Gate))


def renumber(
    body: Iterable[Operation], qubits: Mapping[int, int], bits: Mapping[int, int] | None = None
) -> Body:
    """Moves operations to other qubits and bits. One that is not in its mapping stays."""
    bit_places = bits or {}
    place: Callable[[int, int], int] = qubits.get

    def move_bits(comparison: Equals) -> Equals:
        return Equals(tuple(bit_places.get(b, b) for b in comparison.bits), comparison.value)

    def move(op: Operation) -> Body:
        if isinstance(op, Gate):
            moved = tuple(map(place, op.qubits, op.qubits))
            return (Gate(op.name, moved, op.params, op.modifiers, op.definition),)
        if isinstance(op, Measure):
            return (Measure(place(op.qubit, op.qubit), bit_places.get(op.bit, op.bit)),)
        if isinstance(op, Reset):
            return (Reset(place(op.qubit, op.qubit)),)
        if isinstance(op, Barrier | Channel):
            return (replace(op, qubits=tuple(map(place, op.qubits, op.qubits))),)
        if isinstance(op, Store):
            op = Store(bit_places.get(op.bit, op.bit), op.value)
        return (with_comparisons(op, move_bits),)

    return rewrite(body, move)


def with_comparisons(op: Operation, change: Callable[[Equals], Condition]) -> Operation:
    """Changes the operation's own condition, if it has one."""
    if isinstance(op, If):
        return If(map_comparisons(op.condition, change), op.then, op.otherwise)
    if isinstance(op, While):
        return While(map_comparisons(op.condition, change), op.body, op.position)
    return Store(op.bit, map_comparisons(op.value, change)) if isinstance(op, Store) else op


def split_final_measurements(circuit: Circuit) -> tuple[Body, list[Measure]]:
    """Returns the body without the measurements that nothing later depends on, and then those."""
    busy_qubits: set[int] = set()
    busy_bits: set[int] = set()
    rest: list[Operation] = []
    final: list[Measure] = []
    for operation in reversed(circuit.body):
        if (
            isinstance(operation, Measure)
            and operation.qubit not in busy_qubits
            and operation.bit not in busy_bits
        ):
            final.append(operation)
            continue
        rest.append(operation)
        if isinstance(operation, Gate):
            busy_qubits.update(operation.qubits)
        elif not isinstance(operation, Barrier):
            busy_bits |= used_bits([operation])
            for inner in walk([operation]):
                if not isinstance(inner, Measure | Barrier):
                    busy_qubits.update(qubits_of(inner))
    return tuple(reversed(rest)), final[::-1]


def is_static(circuit: Circuit) -> bool:
    """Says whether the circuit is one unitary followed by measurements."""
    rest, _ = split_final_measurements(circuit)
    return all(isinstance(operation, Gate | Barrier | Undo) for operation in rest)
