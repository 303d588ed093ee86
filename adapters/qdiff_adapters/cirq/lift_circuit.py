"""This module lifts a Cirq circuit: its qubits, its keys and its subcircuits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import cirq

from qdiff_adapters import lift_gates
from qdiff_adapters import lift_logic as logic
from qdiff_adapters.circuit import (
    Channel,
    Circuit,
    Condition,
    Gate,
    If,
    Measure,
    Operation,
    Register,
    Reset,
    Store,
    While,
)
from qdiff_adapters.cirq.lift_channels import lift_channel
from qdiff_adapters.cirq.lift_conditions import condition_of
from qdiff_adapters.cirq.lift_gates import GateLifter, name_of
from qdiff_adapters.cirq.lift_library import POWERS, letters_of
from qdiff_adapters.cirq.moves import (
    IF,
    WHILE,
    count_operations,
    is_unitary,
    one_round,
    repeats_until,
)
from qdiff_adapters.lift_gates import MAX_OPERATIONS, defined, placed
from qdiff_adapters.lifter_interface import Lifted, NoMeaning

_MEASUREMENTS = (cirq.MeasurementGate, cirq.PauliMeasurementGate)
# Cirq 1.8 adds these.
_SET_VARIABLE: Any = getattr(cirq, "SetVariable", ())
_VARIABLE_QUBIT: Any = getattr(cirq, "VariableQid", ())


class _Record(NamedTuple):
    """A record is a measurement, before its key has bits."""

    key: str
    qubits: Sequence[int]
    inverted: Sequence[bool]


class _Guarded(NamedTuple):
    conditions: Sequence[Any]
    body: Sequence[Any]


class _Loop(NamedTuple):
    body: Sequence[Any]
    until: Any


class _While(NamedTuple):
    conditions: Sequence[Any]
    body: Sequence[Any]


def require_no_variables(circuit: Any) -> None:
    """Raises NoMeaning if an angle or a qubit is chosen while the circuit runs."""
    if not _SET_VARIABLE:
        return
    operations, seen = list(circuit.all_operations()), set()
    for tagged in operations:
        each = tagged.untagged
        if isinstance(each, _SET_VARIABLE):
            raise NoMeaning(f"{each} sets a variable as the circuit runs, and qdiff has only bits")
        if any(isinstance(qubit, _VARIABLE_QUBIT) for qubit in each.qubits):
            raise NoMeaning(f"{each} acts on a qubit that is chosen as the circuit runs")
        if isinstance(each, (IF, WHILE)):
            operations.append(each.sub_operation)
        elif isinstance(each, cirq.ClassicallyControlledOperation):
            operations.append(each.without_classical_controls())
        elif isinstance(each, cirq.CircuitOperation) and id(each.circuit) not in seen:
            seen.add(id(each.circuit))
            operations += each.circuit.all_operations()


def lift(circuit: Any) -> Lifted:
    require_no_variables(circuit)
    qubits = sorted(circuit.all_qubits())
    reader = _Reader(qubits)
    groups = [reader.steps([each]) for each in circuit.all_operations()]
    registers, start = [], 0
    for key in sorted(reader.widths, key=cirq.NamedQubit):  # so that c_2 stands before c_10
        registers.append(Register(key, start, reader.widths[key]))
        start += reader.widths[key]
    writer = _Writer(registers, {})
    parts = list(map(writer.body, groups))
    if writer.copies:  # it is now known which records are read after a later one
        writer = _Writer(registers, writer.copies)
        parts = list(map(writer.body, groups))
    body = [operation for part in parts for operation in part]
    sources = [position for position, part in enumerate(parts) for _ in part]
    num_bits = start + sum(map(len, writer.copies.values()))
    lifted = Circuit((Register("q", 0, len(qubits)),), tuple(registers), num_bits, tuple(body))
    return Lifted(lifted, list(reader.gates.trusted), sources=sources)


class _Reader:
    """A reader gives finished operations, but for those that need the bits of a key."""

    def __init__(self, qubits: Sequence[Any]) -> None:
        for qubit in qubits:
            if qubit.dimension != 2:
                raise NoMeaning(f"{qubit} is no qubit: it has {qubit.dimension} levels")
        self.gates = GateLifter()
        self.widths: dict[str, int] = {}
        self._index_of = {qubit: index for index, qubit in enumerate(qubits)}.__getitem__
        self._unitary: dict[int, tuple[Any, bool]] = {}
        self._unrolled = 0

    def steps(self, operations: Iterable[Any]) -> list[Any]:
        steps: list[Any] = []
        for operation in operations:
            try:
                qubits = tuple(map(self._index_of, operation.qubits))
            except KeyError:
                raise NoMeaning(f"{operation} acts on a borrowed qubit") from None
            if type(operation) is cirq.GateOperation and type(operation.gate) in POWERS:
                steps.append(placed(self.gates.gate(operation.gate), qubits))  # the most common
            elif is_unitary(operation, self._unitary):
                steps.append(placed(self.gates.operation(operation), qubits))
            else:
                steps += self._not_unitary(operation.untagged, qubits)
        return steps

    def _not_unitary(self, operation: Any, qubits: Sequence[int]) -> Sequence[Any]:
        gate = operation.gate
        if isinstance(gate, _MEASUREMENTS):
            return self._measurement(gate, qubits)
        if isinstance(gate, cirq.ResetChannel):
            return [Reset(qubits[0])]
        if isinstance(gate, cirq.StatePreparationChannel):
            gates = lift_gates.preparation(gate.state, range(len(qubits)))
            return [*map(Reset, qubits), placed(defined("prepare", len(qubits), gates), qubits)]
        if isinstance(operation, cirq.ClassicallyControlledOperation):
            conditions = sorted(operation.classical_controls, key=repr)
            return [_Guarded(conditions, self.steps([operation.without_classical_controls()]))]
        if isinstance(operation, (IF, WHILE)):
            kind = _Guarded if isinstance(operation, IF) else _While
            return [kind(operation.conditions, self.steps([operation.sub_operation]))]
        if isinstance(operation, cirq.CircuitOperation):
            return self._subcircuit(operation)
        parts = cirq.decompose_once(operation, None)
        if parts is None and cirq.has_kraus(operation):
            return [lift_channel(operation, qubits, self.gates)]
        if parts is None:
            raise NoMeaning(f"{name_of(operation)} is an opaque operation: {operation}")
        self.gates.trust(operation)
        return self.steps(parts)

    def _measurement(self, gate: Any, qubits: Sequence[int]) -> list[Any]:
        there: list[Gate] = []
        back: list[Gate] = []
        if isinstance(gate, cirq.MeasurementGate):
            if gate.confusion_map:
                raise NoMeaning(f"the confusion map of the measurement {gate.key} is noise")
            record = _Record(gate.key, qubits, gate.full_invert_mask())
        else:
            observable = gate.observable()
            there, back = lift_gates.onto_last(list(zip(letters_of(observable), qubits)))
            record = _Record(gate.key, qubits[-1:], [observable.coefficient != 1])
        if self.widths.setdefault(gate.key, len(record.qubits)) != len(record.qubits):
            raise NoMeaning(f"the key {gate.key} is measured with different numbers of qubits")
        return [*there, record, *back]

    def _subcircuit(self, operation: Any) -> list[Any]:
        if count_operations(cirq.Circuit(operation)) + self._unrolled > MAX_OPERATIONS:
            raise NoMeaning(f"the circuit unrolls to over {MAX_OPERATIONS:,} operations")
        if any(each.classical_controls for each in operation.circuit.all_operations()):
            self.gates.trusted["the conditions in a CircuitOperation"] = None  # Cirq rewrites them
        self.gates.trust_resolver(operation)
        body = self.steps(one_round(operation).all_operations())
        self._unrolled += len(body)
        return body if operation.repeat_until is None else [_Loop(body, repeats_until(operation))]


class _Writer:
    """A writer gives the keys their bits.

    A key's register holds its last record, and `copies` has bits for the earlier ones.
    """

    def __init__(self, registers: Sequence[Register], copies: dict[tuple[str, int], range]) -> None:
        self.copies = copies
        self._bits = {name: range(start, start + size) for name, start, size in registers}
        self._counts: Counter[str] = Counter()
        self._looped: set[str] = set()  # keys whose records cannot be counted

    def body(self, steps: Sequence[Any]) -> list[Operation]:
        body: list[Operation] = []
        for step in steps:
            if type(step) in (Gate, Reset, Channel):
                body.append(step)
            elif isinstance(step, _Record):
                body += self._measurements(step)
            elif isinstance(step, _Guarded):
                body.append(If(self._all_of(step.conditions), tuple(self.body(step.body)), ()))
            elif isinstance(step, _While):
                self._looped.update(_keys_in(step.body))
                body.append(While(self._all_of(step.conditions), tuple(self.body(step.body))))
            else:
                self._looped.update(_keys_in(step.body))
                once = self.body(step.body)
                body += [*once, While(logic.negated(self._all_of([step.until])), tuple(once))]
        return body

    def _measurements(self, record: _Record) -> Iterator[Operation]:
        key, bits = record.key, self._bits[record.key]
        for qubit, bit, inverted in zip(record.qubits, bits, record.inverted):
            # Not a store, which few SDKs have.
            flip = [Gate("x", (qubit,))] if inverted else []
            yield from flip
            yield Measure(qubit, bit)
            yield from flip
        yield from map(Store, self.copies.get((key, self._counts[key]), ()), logic.held_in(bits))
        self._counts[key] += 1

    def _all_of(self, conditions: Sequence[Any]) -> Condition:
        return logic.all_of(*(condition_of(each, self._digits) for each in conditions))

    def _digits(self, key: str, index: int) -> logic.Number:
        count = self._counts[key]
        if not -count <= index < count:
            raise NoMeaning(f"a condition reads the key {key} before it is measured")
        if index != -1 and key in self._looped:
            raise NoMeaning(f"a condition reads record {index} of {key}, which a loop measures")
        bits = self._bits[key]
        if index % count != count - 1:
            taken = sum(map(len, [*self._bits.values(), *self.copies.values()]))
            bits = self.copies.setdefault((key, index % count), range(taken, taken + len(bits)))
        return logic.held_in(reversed(bits))


def _keys_in(steps: Sequence[Any]) -> Iterator[str]:
    for step in steps:
        if isinstance(step, _Record):
            yield step.key
        elif isinstance(step, (_Loop, _While)):
            yield from _keys_in(step.body)
