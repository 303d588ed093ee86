"""These steps are Qiskit's OpenQASM writers, and a round trip through QPY."""

from __future__ import annotations

import re
from functools import partial
from typing import Any

from qdiff_adapters.interface import Exported, Promise, Step, Unsupported
from qdiff_adapters.qiskit import stored_forms
from qdiff_adapters.qiskit.native import Program, bits_of
from qdiff_adapters.script import Script

_BIT_REGISTER = re.compile(r"^\s*(?:creg\s+|bit\[\d+\]\s*)(\w+)", re.MULTILINE)


def _qasm2(script: Script, program: Program) -> Exported:
    return export_with(script, program, script.module("qiskit.qasm2", "qasm2").dumps)


def _qasm3(script: Script, program: Program, constants: str, includes: str) -> Exported:
    keywords = _aliasing(script, program)
    if constants == "off":
        keywords["disable_constants"] = True
    if includes == "none":
        keywords["includes"] = []
    return export_with(script, program, script.module("qiskit.qasm3", "qasm3").dumps, **keywords)


def _qasm3_experimental(script: Script, program: Program) -> Exported:
    qasm3 = script.module("qiskit.qasm3", "qasm3")
    if not hasattr(script.peek(qasm3), "dumps_experimental"):
        raise Unsupported("this release has no qasm3.dumps_experimental")
    return export_with(script, program, qasm3.dumps_experimental, **_aliasing(script, program))


def _aliasing(script: Script, program: Program) -> dict[str, Any]:
    return {"allow_aliasing": True} if _has_aliases(script.peek(program.circuit)) else {}


def _has_aliases(circuit: Any) -> bool:
    """Says whether a qubit is in several registers, as the reader makes one of each `let`."""
    return any(len(circuit.find_bit(qubit).registers) > 1 for qubit in circuit.qubits)


def export_with(script: Script, program: Program, dumps: Any, **keywords: Any) -> Exported:
    circuit = script.peek(program.circuit)
    bits = {}
    for bit, clbit in zip(bits_of(program, circuit), circuit.clbits):
        if bit is not None:
            homes = circuit.find_bit(clbit).registers
            if len(homes) != 1:
                raise Unsupported("the exporter makes up names for bits outside one register")
            bits[bit] = (homes[0][0].name, homes[0][1])
    text = dumps(program.circuit, **keywords)
    names = _names_in(script.peek(text), [register.name for register in circuit.cregs])
    bits = {bit: (names[name], index) for bit, (name, index) in bits.items()}
    in_order = circuit.layout is None and script.peek(program.wires) == [*range(circuit.num_qubits)]
    return Exported(text, bits, keeps_qubits=in_order and not _has_aliases(circuit))


def _names_in(text: str, names: list[str]) -> dict[str, str]:
    """Returns each bit register's name in the export, which renames those that it cannot spell.

    If a register is lost, all keep their names, and the host then misses that one.
    """
    declared = _BIT_REGISTER.findall(text)
    is_renamed = len(declared) >= len(names) and not set(declared).issuperset(names)
    return dict(zip(names, declared if is_renamed else names))


def _qpy(script: Script, circuit: Any) -> Any:
    qpy = script.module("qiskit.qpy", "qpy")
    file = script.let("file", script.take("io", "BytesIO")())
    script.do(qpy.dump(circuit, file))
    script.do(file.seek(0))
    return qpy.load(file)[0]


# The writers round a gate's angles (three, at most) to simple fractions of pi: qasm2 within
# 1e-12 * pi, and qasm3 within 1e-9 * pi.
STEPS = [
    Step("qasm2", "export", "qasm2.dumps", _qasm2, promise=Promise(1e-11)),
    Step(
        "qasm3",
        "export",
        "qasm3.dumps",
        _qasm3,
        options={"constants": ("on", "off"), "includes": ("stdgates", "none")},
        promise=Promise(1e-8),
    ),
    Step("qasm3_experimental", "export", "qasm3.dumps_experimental", _qasm3_experimental),
    Step(
        "qpy",
        "export",
        "qpy.dump, then qpy.load",
        partial(stored_forms.through, _qpy),
        promise=Promise(keeps_phase=True),
    ),
]
