"""These are Qiskit's OpenQASM readers."""

from __future__ import annotations

import re
from importlib.util import find_spec
from typing import Any

from qdiff_adapters.circuit import Source
from qdiff_adapters.interface import Step, Unsupported
from qdiff_adapters.qiskit import synthesis
from qdiff_adapters.qiskit.native import Program
from qdiff_adapters.script import Script

# `qasm3.loads` is the front of an optional package, which has releases and bugs of its own.
PACKAGES = ["qiskit-qasm3-import"] if find_spec("qiskit_qasm3_import") else []

_TOKEN = re.compile(r"//[^\n]*|(\w+)")
_DECLARING = ("gate", "opaque", "qreg", "creg")


def _import(script: Script, source: Source, reader: str) -> Program:
    load = _load_qasm2 if source.version == 2 else _load_qasm3
    circuit = script.let("circuit", load(script, source.text, reader))
    real = script.peek(circuit)
    if real.parameters:
        raise Unsupported("the text leaves inputs without a value")
    if source.version == 3 and "pow" in source.text:
        synthesis.require_exact(real)
    bits = _match_bits(source, real)
    missing = sorted({measure.bit for measure in source.final}.difference(bits))
    if missing:
        name = "final"
        while any(each.name == name for each in real.qregs + real.cregs):
            name += "_"
        register = script.take("qiskit", "ClassicalRegister")(len(missing), name)
        script.do(circuit.add_register(register))
        bits += missing
    for qubit, bit in source.final:
        if qubit < real.num_qubits:  # a lost qubit shows in the size
            script.do(circuit.measure(qubit, bits.index(bit)))
    return Program(circuit, bits, list(range(real.num_qubits)))


def _load_qasm2(script: Script, text: str, reader: str) -> Any:
    if reader == "native":
        raise Unsupported("the native reader is for OpenQASM 3")
    source = script.let("source", text)
    if reader == "from_qasm_str":
        return script.take("qiskit", "QuantumCircuit").from_qasm_str(source)
    qasm2 = script.module("qiskit.qasm2", "qasm2")
    if reader != "default":
        return qasm2.loads(source, strict=True) if reader == "strict" else qasm2.loads(source)
    legacy = qasm2.LEGACY_CUSTOM_INSTRUCTIONS
    words = [word for word in _TOKEN.findall(text) if word]
    declared = {name for keyword, name in zip(words, words[1:]) if keyword in _DECLARING}
    clashes = sorted(declared.intersection(each.name for each in script.peek(legacy)))
    if clashes:
        legacy = script.helper(_all_but)(legacy, clashes)
    return qasm2.loads(source, custom_instructions=legacy)


def _all_but(instructions: Any, names: list[str]) -> list[Any]:
    """Leaves out the custom instructions that would override what the text itself declares."""
    return [instruction for instruction in instructions if instruction.name not in names]


def _load_qasm3(script: Script, text: str, reader: str) -> Any:
    if reader in ("plain", "strict", "from_qasm_str"):
        raise Unsupported(f"the {reader} reader is for OpenQASM 2")
    if reader == "default" and not PACKAGES:
        raise Unsupported("qasm3.loads needs the package qiskit-qasm3-import")
    qasm3 = script.module("qiskit.qasm3", "qasm3")
    load = qasm3.loads if reader == "default" else qasm3.loads_experimental
    return load(script.let("source", text))


def _match_bits(source: Source, circuit: Any) -> list[int | None]:
    """Returns the source's bit for each clbit, which stand in declared order.

    Names cannot be relied on: Qiskit drops or alters some.
    """
    declared: list[int | None] = [
        start + index for _, start, size in source.bit_registers for index in range(size)
    ]
    if len(declared) == circuit.num_clbits:
        return declared
    bits: list[int | None] = [None] * circuit.num_clbits
    registers = {register.name: register for register in circuit.cregs}
    for name, start, size in source.bit_registers:
        for bit, clbit in zip(range(start, start + size), registers.get(name, ())):
            bits[circuit.find_bit(clbit).index] = bit
    return bits


STEPS = [
    Step(
        "import",
        "import",
        "qasm2.loads or qasm3.loads, by the text's version",
        _import,
        options={"reader": ("default", "plain", "strict", "native", "from_qasm_str")},
    )
]
