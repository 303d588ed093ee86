"""This module lifts a tape to a circuit."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from qdiff_adapters.circuit import (
    Barrier,
    Channel,
    Circuit,
    Condition,
    Equals,
    Gate,
    If,
    Logic,
    Measure,
    Not,
    Register,
    Reset,
)
from qdiff_adapters.circuit.gates import gate
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.lift_gates import placed
from qdiff_adapters.lifter_interface import Lifted, NoMeaning
from qdiff_adapters.pennylane.arithmetic import TEMPLATES
from qdiff_adapters.pennylane.lift_channels import is_channel, lift_channel
from qdiff_adapters.pennylane.lift_gates import PREPARATIONS, GateLifter, prepared, rounding_of
from qdiff_adapters.pennylane.native import record_of
from qdiff_adapters.pennylane.sdk import Conditional, MidMeasure, settings_of
from qdiff_adapters.pennylane.sdk import pennylane as qml
from qdiff_adapters.pennylane.support import Support

MEASURED_VALUE = "MeasurementValue"  # in `Lifted.trusted`, for its operators
_MAX_CONDITION_BITS = 20  # a condition is a Python function, known only by trying all its cases
_READOUTS = qml.measurements.ProbabilityMP, qml.measurements.SampleMP, qml.measurements.CountsMP


class Reading(NamedTuple):
    """This is a lifted tape, with what its numbers stand for."""

    lifted: Lifted
    wires: list[Any]  # by qubit
    final: dict[Any, int]  # the output bit of each wire that is read at the end
    kept: dict[int, int]  # by output bit, the position of its measurement among the operations
    keeps_bounds: bool  # whether each template surely gets only inputs that its formula covers


def lift(tape: Any) -> Lifted:
    return read(tape).lifted


def require_bounds_kept(tape: Any) -> None:
    """Raises Unsupported if a template may get an input past its bounds.

    There its decompositions may fairly differ, so none is held to another. They may also differ
    in what they leave on work wires that need not come back clean.
    """
    if any(map(_leaves_garbage, tape.operations)):
        raise Unsupported("a QROM that is not clean promises nothing of its work wires")
    if any(name in op.name for op in tape.operations for name in TEMPLATES):
        with contextlib.suppress(NoMeaning):
            if not read(tape).keeps_bounds:
                raise Unsupported("a template may get an input for which it promises no result")


def _leaves_garbage(op: Any) -> bool:
    if hasattr(op, "base"):
        return _leaves_garbage(op.base)
    settings = settings_of(op)
    return op.name == "QROM" and not settings["clean"] and bool(settings["work_wires"])


def read(tape: Any) -> Reading:
    operations = tape.operations
    positions = {
        record_of(measurement): position
        for position, op in enumerate(operations)
        if isinstance(measurement := op.base if type(op) is Conditional else op, MidMeasure)
    }
    final, bits = _outputs(tape, positions)
    kept = {bit: positions[record] for record, bit in bits.items()}
    outputs = len(final) + len(bits)
    lifter = _OperationLifter(bits, outputs)
    parts = list(map(lifter.lift, operations))
    body = [each for part in parts for each in part]
    sources = [position for position, part in enumerate(parts) for _ in part]
    body += [Measure(wire, bit) for wire, bit in final.items()]
    wires = _sorted({*tape.wires, *lifter.used})
    if wires != list(range(len(wires))) or any(type(wire) is not int for wire in wires):
        numbers = {wire: number for number, wire in enumerate(wires)}
        body = [_numbered(each, numbers) for each in body]
    registers = (Register("q", 0, len(wires)),), (Register("c", 0, outputs),)
    circuit = Circuit(*registers, lifter.num_bits, tuple(body))
    trusted = list(lifter.gates.trusted)
    if any(type(op) is Conditional for op in operations) or any(map(_values_in, tape.measurements)):
        trusted.append(MEASURED_VALUE)
    error = sum(rounding_of(op) for op in tape.operations if type(op) in PREPARATIONS)
    lifted = Lifted(circuit, trusted, sources=sources, error=error)
    return Reading(lifted, wires, final, kept, lifter.keeps_bounds)


def _sorted(wires: Iterable[Any]) -> list[Any]:
    """Sorts wires: numbers, then strings, then tuples, then any other label by its text."""

    def key(label: Any) -> tuple[int, Any]:
        if isinstance(label, tuple):
            return 2, [*map(key, label)]
        if isinstance(label, Real):
            return 0, label
        return (1, label) if isinstance(label, str) else (3, repr(label))

    return sorted(wires, key=key)


def _outputs(tape: Any, positions: dict[Hashable, int]) -> tuple[dict[Any, int], dict[Any, int]]:
    """Returns the bits of wires, and of mid-circuit measurements, in order of first mention."""
    final: dict[Any, int] = {}
    middle: dict[Hashable, int] = {}
    for each in tape.measurements:
        if isinstance(each, _READOUTS) and each.obs is None and each.mv is None:
            for wire in each.wires or _sorted(tape.wires):
                final.setdefault(wire, len(final) + len(middle))
        for measurement in (m for value in _values_in(each) for m in _in_order(value, positions)):
            if record_of(measurement) in positions:
                middle.setdefault(record_of(measurement), len(final) + len(middle))
            else:  # it was deferred
                final.setdefault(measurement.wires[0], len(final) + len(middle))
    if middle and not any(isinstance(each, _READOUTS) for each in tape.measurements):
        # With outputs, the circuit is no longer read on every wire, but what it observes must be.
        for each in tape.measurements:
            for wire in each.wires if each.mv is None else ():
                final.setdefault(wire, len(final) + len(middle))
    return final, middle


def measurements_in(readout: Any) -> list[Any]:
    """Returns the mid-circuit measurements that one of a tape's measurements reads."""
    return [each for value in _values_in(readout) for each in value.measurements]


def _values_in(readout: Any) -> Sequence[Any]:
    if isinstance(readout.mv, (list, tuple)):
        return readout.mv
    return [] if readout.mv is None else [readout.mv]


def _in_order(value: Any, positions: dict[Hashable, int]) -> list[Any]:
    """Returns a value's measurements as they ran. PennyLane sorts them by a random identifier."""
    return sorted(
        value.measurements, key=lambda m: (positions.get(record_of(m), -1), repr(m.wires))
    )


class _OperationLifter:
    """This lifts a tape's operations. The qubits of what it gives are wire labels."""

    def __init__(self, outputs: dict[Hashable, int], num_bits: int) -> None:
        self.gates = GateLifter()
        self.num_bits = num_bits
        self.used: set[Any] = set()  # the wires that may have left |0>
        self.keeps_bounds = True
        self._outputs = outputs
        self._support = Support(self.gates.notes)
        # Few circuits have bounds to keep, so these are followed only once one comes up.
        self._unfollowed: list[Callable[[Support], Support]] = []
        self._bits: dict[Hashable, int] = {}

    def lift(self, op: Any, is_certain: bool = True) -> list[Any]:
        kind = type(op)
        if kind is Conditional:
            return [If(self._condition(op), tuple(self.lift(op.base, is_certain=False)), ())]
        if kind is qml.Barrier:
            return [Barrier(op.wires.labels)] if op.wires else []
        if kind is qml.Snapshot or kind is qml.WireCut:
            return []
        if isinstance(op, MidMeasure):
            wire, is_reset = op.wires[0], op.reset
            self._unfollowed.append(lambda old: old.after_measurement(wire, is_reset, is_certain))
            return self._measurement(op)
        if is_channel(op):
            parts = lift_channel(op, self.used, self.gates)
            wires, anything = op.wires.labels, range(1 << len(op.wires))
            self._unfollowed.append(lambda old: old.after_preparation(wires, anything))
            self.used.update(wires)
            return parts
        if kind in PREPARATIONS and self.used.isdisjoint(op.wires):
            whole, filled = prepared(op)
            states = filled if is_certain else [0, *filled]
            self._unfollowed.append(lambda old: old.after_preparation(whole.qubits, states))
        else:
            whole = self._unitary(op, is_certain)
        gates = [whole]
        self.used.update(gates[0].qubits)
        while self.gates.work_wires:  # with no gate, the host would take them for idle
            if (wire := self.gates.work_wires.pop()) not in self.used:
                gates.append(gate("id", wire))
                self.used.add(wire)
        return gates

    def _unitary(self, op: Any, is_certain: bool) -> Gate:
        bounded = self.gates.bounded
        whole = self.gates.lift(op)
        if self.gates.bounded > bounded:
            for follow in self._unfollowed:
                self._support = follow(self._support)
            self._unfollowed.clear()
            if (after := self._support.after(whole, is_certain)).keeps_bounds:
                self._support = after
                return whole
            self.keeps_bounds = False
            whole = self.gates.lift_for_any_input(op)
        self._unfollowed.append(lambda old: old.after(whole, is_certain))
        return whole

    def _measurement(self, op: Any) -> list[Any]:
        record, wire = record_of(op), op.wires[0]
        if op.postselect is not None:
            raise NoMeaning(f"the measurement of wire {wire!r} has a postselection")
        if type(op) is not MidMeasure:
            raise NoMeaning(f"{type(op).__name__} measures in another basis")
        if record not in self._bits:
            self._bits[record] = self._outputs.get(record, self.num_bits)
            self.num_bits += record not in self._outputs
        return [Measure(wire, self._bits[record]), *([Reset(wire)] if op.reset else [])]

    def _condition(self, op: Any) -> Condition:
        records = [record_of(each) for each in op.meas_val.measurements]
        count = len(records)
        if not all(record in self._bits for record in records):
            raise NoMeaning(f"{op.name} depends on a measurement that does not come before it")
        if count > _MAX_CONDITION_BITS:
            raise NoMeaning(
                f"{op.name} depends on {count} measurements; the limit is {_MAX_CONDITION_BITS}"
            )
        cases = np.arange(1 << count)
        bits = sorted(self._bits[record] for record in records)  # the records' order is random
        digits = (cases >> bits.index(self._bits[record]) & 1 for record in records)
        truths = op.meas_val.processing_fn(*digits)
        table = np.broadcast_to(np.asarray(truths, dtype=bool), cases.shape)
        return _of_table(table, tuple(bits))


def _of_table(table: Any, bits: tuple[int, ...]) -> Condition:
    """Returns a truth table's condition.

    `bits`, the lowest first, spell an index into the table.
    """
    count = int(table.sum())
    if count in (0, len(table)):
        return Equals((), int(not count))
    if count == 1:
        return Equals(bits, int(table.argmax()))
    if count == len(table) - 1:
        return Not(Equals(bits, int(table.argmin())))
    halves = table.reshape(2, -1)
    if (halves[0] == halves[1]).all():
        return _of_table(halves[0], bits[:-1])
    if (halves[0] != halves[1]).all():
        return Logic("xor", (Equals(bits[-1:], 1), _of_table(halves[0], bits[:-1])))
    cases: list[Condition] = []
    for value, half in enumerate(halves):
        last = Equals(bits[-1:], value)
        if half.any():
            cases.append(last if half.all() else Logic("and", (last, _of_table(half, bits[:-1]))))
    return Logic("or", tuple(cases)) if len(cases) > 1 else cases[0]


def _numbered(op: Any, numbers: dict[Any, int]) -> Any:
    if isinstance(op, Gate):
        return placed(op, [numbers[wire] for wire in op.qubits])
    if isinstance(op, If):
        return If(op.condition, tuple(_numbered(each, numbers) for each in op.then))
    if isinstance(op, (Barrier, Channel)):
        return replace(op, qubits=tuple(numbers[wire] for wire in op.qubits))
    return replace(op, qubit=numbers[op.qubit])
