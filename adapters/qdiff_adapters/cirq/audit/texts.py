"""These observers take calls of Cirq's OpenQASM importer and exporter."""

from __future__ import annotations

from typing import Any

import cirq

from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.cirq.audit.circuits import Given, ordered, subject_of
from qdiff_adapters.cirq.exporters import rounding
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.protocol import Text
from qdiff_adapters.recorded_calls import Imported, Observation
from qdiff_adapters.recording.hooks import Begun, Subject


def exporter(
    _: str,
    circuit: Any,
    /,
    header: Any = None,
    precision: int = 10,
    qubit_order: Any = cirq.QubitOrder.DEFAULT,
    version: str = "2.0",
) -> list[Subject]:
    def begin() -> Begun:
        if cirq.is_parameterized(circuit):
            raise Unsupported("the circuit has symbols without a value")
        order = ordered(circuit, qubit_order)
        given = Given.of(circuit, more=order)
        # Cirq makes up a register's name where the key is no identifier.
        names = cirq.QasmOutput(circuit.all_operations(), tuple(order)).args.meas_key_id_map
        bits = [
            (bit, names.get(each.name, f"m_{each.name}"), index)
            for each in given.circuit.bit_registers
            for index, bit in enumerate(each.indices)
        ]
        observation = given.observed(
            promise=rounding(str(precision)),
            arguments={"precision": str(precision)},
            routes=["+qasm2" if version == "2.0" else "+qasm3"],
        )
        return observation, lambda text: Text(text, bits, list(order) == given.qubits)

    return [subject_of(circuit, begin)]


def protocol(name: str, /, val: Any, *, args: Any = None, **_others: Any) -> list[Subject]:
    """Takes `cirq.qasm`, which gates and operations go through too."""
    if not isinstance(val, cirq.AbstractCircuit):
        return []
    settings = {"precision": args.precision, "version": args.version} if args else {}
    return exporter(name, val, **settings)


def importer(_: str, /, qasm: str) -> list[Subject]:
    def imported(circuit: Any) -> Imported:
        if cirq.is_parameterized(circuit):
            raise Unsupported("the text leaves inputs without a value")
        made = Given.of(circuit)
        # The importer names a qubit or a key after its register, an underscore and its index.
        qubits, bits = (
            [(name, int(index)) for name, _, index in (each.rpartition("_") for each in names)]
            for names in (map(str, made.qubits), (e.name for e in made.circuit.bit_registers))
        )
        return Imported(encode(made.circuit), qubits, bits)

    return [Subject(0, qasm.count(";"), lambda: (Observation(qasm, routes=["+import"]), imported))]
