"""A native is a tape, with what its measurements mean."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Union

from qdiff_adapters.branches import Apply, Assign, Choose, Collapse, Move
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.interface import Size, Unsupported
from qdiff_adapters.pennylane.sdk import Conditional, MidMeasure, pennylane, qml_of, settings_of
from qdiff_adapters.recorder import real
from qdiff_adapters.script import Script


class Taped(NamedTuple):
    """This is a tape, with the bit that each of its measurements fills.

    The tape ends in `qml.sample` of all the circuit's qubits, in their order, and then of each
    mid-circuit value that a bit keeps. So a pass that moves a qubit or a value says where to.
    """

    tape: Any
    wires: Any  # the labels of the circuit's qubits
    final_bits: Sequence[int | None]  # the bit that each qubit is measured into at the end
    kept_bits: Sequence[int]  # the bit of each further measurement
    num_bits: int


class Looping(NamedTuple):
    """This is a circuit that loops on a measurement.

    No tape holds such a loop, so one is written only for shots, unrolled.
    """

    circuit: Circuit
    moves: Sequence[Move]  # their records are the bits
    size: Size


Native = Union[Taped, Looping]


def taped(native: Native) -> Taped:
    if isinstance(native, Looping):
        raise Unsupported("a tape cannot hold a loop on a measurement")
    return native


def end_tape(
    script: Script, wires: Any, final: Mapping[int, int], kept: Mapping[int, Any]
) -> tuple[list[int | None], list[int]]:
    """Queues a `Taped`'s measurements, given bits by qubit and values by bit."""
    qml = qml_of(script)
    script.do(qml.sample(wires=wires))
    for value in kept.values():
        script.do(qml.sample(value))
    return [final.get(qubit) for qubit in range(len(wires))], list(kept)


def final_reads(native: Taped) -> dict[int, Any]:
    """Returns the qubit that each bit reads at the end."""
    return {bit: qubit for qubit, bit in enumerate(native.final_bits) if bit is not None}


def kept_measurements(native: Taped) -> list[Any]:
    return list(native.tape.measurements)[1:]


def added_wires(native: Taped) -> list[Any]:
    known = set(real(native.wires))
    return [wire for wire in real(native.tape).wires if wire not in known]


def size(native: Native) -> Size:
    if isinstance(native, Looping):
        return native.size
    operations = native.tape.operations
    lost_bits = 1 + len(native.kept_bits) - len(native.tape.measurements)
    # Cost follows the measurements alone. A condition counts only if it has lost them all.
    dynamic = sum(isinstance(op, MidMeasure) for op in operations) or any(
        isinstance(op, Conditional) for op in operations
    )
    qubits = len(native.wires) + len(added_wires(native))
    return Size(qubits, native.num_bits - lost_bits, len(operations), int(dynamic))


def is_same(first: Native, second: Native) -> bool:
    if isinstance(first, Looping) or isinstance(second, Looping):
        return first is second
    one, other = (real(native.tape).circuit for native in (first, second))
    return len(one) == len(other) and all(map(_is_same_operation, one, other))


def _is_same_operation(one: Any, other: Any) -> bool:
    """Says whether two operations are the same.

    `qml.equal` overlooks what a condition computes, so only plain gates go by value.
    """
    if one is other:
        return True
    plain = type(one) is type(other) and getattr(one, "hyperparameters", None) == {}
    numbers = plain and all(isinstance(value, (int, float)) for value in one.data + other.data)
    return bool(numbers and one.data == other.data and one.wires == other.wires)


def listing(tape: Any) -> str:
    """Spells a tape out, without the ids that PennyLane draws at random."""
    lines = [  # in old releases, a mid-circuit measurement has no parameters
        f"{op.name} {getattr(op, 'parameters', [])} {list(op.wires)}" for op in tape.operations
    ]
    return "\n".join([*lines, *(f"{type(e).__name__} {list(e.wires)}" for e in tape.measurements)])


def record_of(measurement: Any) -> Hashable:
    """Returns a measurement's id, which unlike its hash stays when a pass changes its wire."""
    record: Hashable = getattr(measurement, "meas_uid", None) or measurement.id
    return record


def has_stale_values(tape: Any) -> bool:
    """Says whether a value refers to one of the tape's measurements, but as if on another wire."""
    wires = {record_of(op): op.wires for op in tape.operations if isinstance(op, MidMeasure)}
    values = [op.meas_val for op in tape.operations if isinstance(op, Conditional)]
    values += [each.mv for each in tape.measurements if each.mv is not None]
    used = (measurement for value in values for measurement in value.measurements)
    return any(wires.get(record_of(each), each.wires) != each.wires for each in used)


def moves_of(native: Taped, places: Mapping[Any, int]) -> list[Move]:
    """Returns the moves up to the final measurements.

    Each kept value ends up under its bit as the record.
    """
    moves: list[Move] = [
        Assign(bit, functools.partial(_evaluate, each.mv))
        for bit, each in zip(native.kept_bits, kept_measurements(native))
    ]
    needed = {record_of(m) for each in kept_measurements(native) for m in each.mv.measurements}
    for operation in reversed(native.tape.operations):
        if isinstance(operation, MidMeasure):
            record = record_of(operation)
            place = places[operation.wires[0]]
            moves.append(Collapse(place, record if record in needed else None, operation.reset))
            continue
        if isinstance(operation, Conditional):
            # Branches that differ only in a value that is never read again can merge.
            for record in map(record_of, operation.meas_val.measurements):
                if record not in needed:
                    needed.add(record)
                    moves.append(Assign(record, lambda records: 0))
        moves.append(_gate_move(operation, places))
    return moves[::-1]


def _gate_move(operation: Any, places: Mapping[Any, int]) -> Move:
    if isinstance(operation, Conditional):
        test = functools.partial(_evaluate, operation.meas_val)
        return Choose(test, [_gate_move(operation.base, places)])
    if isinstance(operation, MidMeasure):  # under a condition, which only the importer makes
        return Collapse(places[operation.wires[0]], record_of(operation), operation.reset)
    return Apply(operation, [places[wire] for wire in operation.wires])


def _evaluate(value: Any, records: Mapping[Any, int]) -> Any:
    """Evaluates a MeasurementValue, by PennyLane's own function."""
    return value.processing_fn(*(records.get(record_of(m), 0) for m in value.measurements))


def work_wires(op: Any) -> list[Any]:
    """Returns the wires that an operator, or one inside it, borrows without listing them."""
    given = (settings_of(op).get(key) for key in ("work_wires", "work_wire"))
    own = [wire for each in given if each is not None for wire in pennylane.wires.Wires(each)]
    return own + (work_wires(op.base) if hasattr(op, "base") else [])
