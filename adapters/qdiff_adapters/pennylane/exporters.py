"""This step runs qml.to_openqasm, which writes OpenQASM 2."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.interface import Exported, Promise, Step, Unsupported
from qdiff_adapters.pennylane.native import (
    Native,
    Taped,
    added_wires,
    final_reads,
    kept_measurements,
    record_of,
    taped,
)
from qdiff_adapters.pennylane.sdk import MidMeasure, qml_of
from qdiff_adapters.recorder import real
from qdiff_adapters.script import Script

_LARGEST_ANGLE = 100  # `precision` counts significant digits; below this, two precede the point


def _to_openqasm(
    script: Script, given: Native, measure_all: str, rotations: str, precision: str
) -> Exported:
    qml, native = qml_of(script), taped(given)
    wires = [*native.wires, *added_wires(native)]
    places = final_reads(native)
    bits = _mid_circuit_bits(real(native), places, real(wires))
    measured = [wires[place] for place in places.values()]
    settings: dict[str, Any] = {}
    if measure_all == "false":
        settings["measure_all"] = False
        places = {bit: index for index, bit in enumerate(places)}
    if rotations == "false":
        settings["rotations"] = False
    if precision != "full":
        settings["precision"] = int(precision)
        if any(abs(angle) >= _LARGEST_ANGLE for angle in _angles(real(native))):
            raise Unsupported(f"{precision} digits say too little of so large an angle")
    operations = native.tape.operations
    if rotations == "default":
        measurements = [qml.sample(wires=measured)] if measured else []
    else:
        measurements = [qml.sample(qml.Y(wire)) for wire in measured]
    if rotations == "true" and measured:
        # These take Z's eigenstates to Y's, and the exporter's rotations must take them back.
        turns = [gate(wire) for wire in measured for gate in (qml.Hadamard, qml.S)]
        operations = operations + script.let("turns", turns)
    tape = script.let("measured", qml.tape.QuantumScript(operations, measurements))
    if hasattr(script.peek(tape), "to_openqasm"):
        text = tape.to_openqasm(wires=qml.wires.Wires(wires), **settings)
    else:
        text = qml.to_openqasm(tape, wires=qml.wires.Wires(wires), **settings)
    bits.update({bit: ("c", place) for bit, place in places.items()})
    return Exported(text, bits)


def _mid_circuit_bits(
    native: Taped, places: dict[int, int], wires: list[Any]
) -> dict[int, tuple[str, int]]:
    """Returns where the export keeps each mid-circuit bit.

    A bit whose measurement was deferred is added to `places` instead.
    """
    records = [record_of(op) for op in native.tape.operations if isinstance(op, MidMeasure)]
    bits = {}
    for bit, kept in zip(native.kept_bits, kept_measurements(native)):
        (measurement,) = kept.mv.measurements
        if record_of(measurement) in records:
            bits[bit] = ("mcms", records.index(record_of(measurement)))
        else:
            places[bit] = wires.index(measurement.wires[0])
    return bits


def _angles(native: Taped) -> list[Any]:
    return [each for op in native.tape.operations for each in op.data if isinstance(each, float)]


def _promise(precision: str, **_: str) -> Promise:
    # A gate has up to three angles. Each is off by half of its last digit, and moves the state
    # by no more than that.
    error = 0.0 if precision == "full" else 1.5 * _LARGEST_ANGLE * 10.0 ** -int(precision)
    return Promise(error)


EXPORTERS = [
    Step(
        "qasm2",
        "export",
        "qml.to_openqasm",
        _to_openqasm,
        options={
            "measure_all": ("true", "false"),
            "rotations": ("default", "true", "false"),
            "precision": ("full", "10"),
        },
        promise=_promise,
    )
]
