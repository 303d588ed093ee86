"""From a circuit as it was written to the one that is run."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from qdiff.ir.circuit import (
    Barrier,
    Circuit,
    Gate,
    If,
    Measure,
    Operation,
    Register,
    Reset,
    Store,
    While,
    walk,
)
from qdiff.ir.conditions import FALSE, Equals, bits_of, map_comparisons

# Up to this width idle qubits are cheap, and are kept: SDKs have bugs that only they show.
_KEPT_WIDTH = 8


def prepare(circuit: Circuit, every_readout: bool = False) -> Circuit:
    """Give a circuit with no measurement one on every qubit, and drop the idle qubits.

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


def active_qubits(circuit: Circuit) -> set[int]:
    """The qubits that a gate touches. The others stay in |0> whatever is done to them."""
    return {q for op in walk(circuit.body) if isinstance(op, Gate) for q in op.qubits}


def drop_idle_qubits(circuit: Circuit, every_readout: bool = False) -> Circuit:
    active = active_qubits(circuit)
    measured = [op.qubit for op in walk(circuit.body) if isinstance(op, Measure)]
    if every_readout:
        active.update(measured)
    elif active.isdisjoint(measured):  # one stays, or the circuit would count as unmeasured
        active.update(measured[:1])
    if active and len(active) == circuit.num_qubits:
        return circuit
    written: set[int] = set()
    for operation in walk(circuit.body):
        if isinstance(operation, Store) or (
            isinstance(operation, Measure) and operation.qubit in active
        ):
            written.add(operation.bit)
    places = {qubit: place for place, qubit in enumerate(sorted(active))}
    body = _without_idle(circuit.body, places, written)
    registers = (Register("q", 0, max(1, len(active))),)
    return replace(circuit, qubit_registers=registers, body=renumber(body, places))


def _without_idle(
    body: Iterable[Operation], active: Mapping[int, int], written: set[int]
) -> tuple[Operation, ...]:
    kept: list[Operation] = []
    for operation in body:
        match operation:
            case Measure(qubit, bit) if qubit not in active:
                if bit in written:
                    kept.append(Store(bit, FALSE))
            case Reset(qubit) if qubit not in active:
                pass
            case Barrier(qubits):
                if remaining := tuple(qubit for qubit in qubits if qubit in active):
                    kept.append(Barrier(remaining))
            case If(condition, then, otherwise):
                arms = (_without_idle(arm, active, written) for arm in (then, otherwise))
                kept.append(If(condition, *arms))
            case While():
                kept.append(replace(operation, body=_without_idle(operation.body, active, written)))
            case _:
                kept.append(operation)
    return tuple(kept)


def used_bits(body: Iterable[Operation]) -> set[int]:
    bits: set[int] = set()
    for operation in walk(body):
        match operation:
            case Measure(_, bit):
                bits.add(bit)
            case Store(bit, value):
                bits |= {bit} | bits_of(value)
            case If(condition) | While(condition):
                bits |= bits_of(condition)
    return bits


def renumber(
    body: Iterable[Operation], qubits: Mapping[int, int], bits: Mapping[int, int] | None = None
) -> tuple[Operation, ...]:
    """Move operations to other qubits and bits. One that is not in its mapping stays."""
    bit_places = bits or {}

    def move_bits(comparison: Equals) -> Equals:
        return Equals(tuple(bit_places.get(b, b) for b in comparison.bits), comparison.value)

    def move_all(operations: Iterable[Operation]) -> tuple[Operation, ...]:
        return tuple([move(operation) for operation in operations])

    def move(op: Operation) -> Operation:
        match op:
            case Gate():
                moved = tuple([qubits.get(qubit, qubit) for qubit in op.qubits])
                return Gate(op.name, moved, op.params, op.modifiers, op.definition)
            case Barrier():
                return Barrier(tuple(qubits.get(qubit, qubit) for qubit in op.qubits))
            case Measure(qubit, bit):
                return Measure(qubits.get(qubit, qubit), bit_places.get(bit, bit))
            case Reset(qubit):
                return Reset(qubits.get(qubit, qubit))
            case Store(bit, value):
                return Store(bit_places.get(bit, bit), map_comparisons(value, move_bits))
            case If(condition, then, otherwise):
                return If(
                    map_comparisons(condition, move_bits), move_all(then), move_all(otherwise)
                )
            case While(condition, inner, position):
                return While(map_comparisons(condition, move_bits), move_all(inner), position)

    return move_all(body)


def split_final_measurements(circuit: Circuit) -> tuple[tuple[Operation, ...], list[Measure]]:
    """The body without the measurements that nothing later depends on, and those, in order."""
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
                if isinstance(inner, Gate):
                    busy_qubits.update(inner.qubits)
                elif isinstance(inner, Reset):
                    busy_qubits.add(inner.qubit)
    return tuple(reversed(rest)), final[::-1]


def is_static(circuit: Circuit) -> bool:
    """Whether the circuit is one unitary followed by measurements."""
    rest, _ = split_final_measurements(circuit)
    return all(isinstance(operation, Gate | Barrier) for operation in rest)
