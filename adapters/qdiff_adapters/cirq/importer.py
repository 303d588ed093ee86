"""This step runs Cirq's OpenQASM importer."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.circuit import Source
from qdiff_adapters.cirq.native import Native, key_name, with_circuit
from qdiff_adapters.interface import Step, TooLarge, Unsupported
from qdiff_adapters.script import Script

_MAX_STATEMENTS = 200_000


def _import(script: Script, source: Source) -> Native:
    if source.text.count(";") > _MAX_STATEMENTS:
        raise TooLarge(f"Cirq's importer is too slow for over {_MAX_STATEMENTS:,} statements")
    cirq = script.module("cirq")
    read = script.take("cirq.contrib.qasm_import", "circuit_from_qasm")
    circuit = script.let("circuit", read(script.let("qasm", source.text)))
    _require_runnable(script.peek(cirq), script.peek(circuit), source)
    names = [key_name(r.name, index) for r in source.qubit_registers for index in range(r.size)]
    qubits = script.let("q", [cirq.NamedQubit(name) for name in names])
    keys = {r.start + i: key_name(r.name, i) for r in source.bit_registers for i in range(r.size)}
    for qubit, bit in source.final:
        key = keys.setdefault(bit, f"final{bit}")  # every key of the importer has an underscore
        script.do(circuit.append(cirq.measure(qubits[qubit], key=key)))
    present = script.peek(circuit).all_measurement_key_names()
    measured = {bit: key for bit, key in keys.items() if key in present}
    native = Native(circuit, qubits, len(names), measured, len(keys) - len(measured))
    return with_circuit(script, native, circuit)


def _require_runnable(cirq: Any, circuit: Any, source: Source) -> None:
    """Refuses unbound inputs and tests of unmeasured bits.

    They are refused here, so that the same errors count as crashes when a pass causes them.
    """
    if "input" in source.text and cirq.is_parameterized(circuit):
        raise Unsupported("the importer leaves inputs unbound")
    written: set[Any] = set()
    for operation in circuit.all_operations():
        if not cirq.control_keys(operation) <= written:
            raise Unsupported("Cirq cannot test a bit that has not been measured")
        written |= cirq.measurement_key_objs(operation)


IMPORTER = Step(
    "import", "import", "contrib.qasm_import.circuit_from_qasm", _import, boilerplate=["barriers"]
)
