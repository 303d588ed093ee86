"""These steps read and write OpenQASM 2, and pytket's own dictionaries."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.circuit import Source
from qdiff_adapters.interface import Exported, Promise, Step, TooLarge, Unsupported
from qdiff_adapters.pytket.errors import in_compiled_code
from qdiff_adapters.pytket.native import ANGLE_ERROR, Native, add_measurements, limit_work
from qdiff_adapters.script import Script

_MAX_STATEMENTS = 50_000
_DEFAULT_WIDTH = 32  # of a register of bits


def _width(widest: int) -> dict[str, int]:
    return {"maxwidth": widest} if widest > _DEFAULT_WIDTH else {}


def _import(script: Script, source: Source) -> Native:
    if source.version != 2:
        raise Unsupported("pytket reads only OpenQASM 2")
    if source.text.count(";") > _MAX_STATEMENTS:
        raise TooLarge(f"pytket's importer is too slow for over {_MAX_STATEMENTS:,} statements")
    read = script.take("pytket.qasm", "circuit_from_qasm_str")
    widest = max((each.size for each in source.bit_registers), default=0)
    with in_compiled_code(RuntimeError):
        circuit = script.let("circuit", read(script.let("qasm", source.text), **_width(widest)))
    qubit, bit = (script.take("pytket.circuit", name) for name in ("Qubit", "Bit"))
    declared = [qubit(r.name, index) for r in source.qubit_registers for index in range(r.size)]
    qubits = script.let("q", declared)
    bits = {r.start + i: bit(r.name, i) for r in source.bit_registers for i in range(r.size)}
    present = set(script.peek(circuit).qubits)  # a lost qubit shows in the size
    final = [each for each in source.final if script.peek(qubits)[each.qubit] in present]
    add_measurements(script, circuit, qubits, bits, final)
    return Native(circuit, qubits, qubits, bits)


def _written(script: Script, native: Native, **header: str) -> tuple[Any, dict[str, int]]:
    """Returns the text, and the keyword with which its registers can be read."""
    limit_work(script, native)
    write = script.take("pytket.qasm", "circuit_to_qasm_str")
    width = _width(max((each.size for each in script.peek(native.circuit).c_registers), default=0))
    with in_compiled_code(RuntimeError):
        return write(native.circuit, **header, **width), width


def _to_qasm(script: Script, native: Native) -> Exported:
    bits = {at: (bit.reg_name, bit.index[0]) for at, bit in script.peek(native.bits).items()}
    keeps_qubits = is_in_order(script.peek(native.circuit), script.peek(native.ends))
    return Exported(_written(script, native)[0], bits, keeps_qubits)


def _through_hqslib1(script: Script, native: Native) -> Native:
    text, width = _written(script, native, header="hqslib1")
    read = script.take("pytket.qasm", "circuit_from_qasm_str")
    with in_compiled_code(RuntimeError):
        circuit = script.let("circuit", read(script.let("qasm", text), **width))
    ends = script.helper(_inputs_of)(native.circuit, native.ends)  # the text has no implicit swaps
    return native._replace(circuit=circuit, ends=ends)


def _inputs_of(circuit: Any, outputs: Any) -> Any:
    inputs = {end: start for start, end in circuit.implicit_qubit_permutation().items()}
    return [inputs[each] for each in outputs]


def is_in_order(circuit: Any, ends: Any) -> bool:
    """Says whether a text will have these qubits in order. It documents that it drops swaps."""
    return all(wire == end for wire, end in circuit.implicit_qubit_permutation().items()) and (
        ends == circuit.qubits
    )


def _through_dict(script: Script, native: Native) -> Native:
    limit_work(script, native)
    json, kind = script.module("json"), script.take("pytket.circuit", "Circuit")
    with in_compiled_code():
        text = script.let("json_text", json.dumps(native.circuit.to_dict()))
        return native._replace(circuit=script.let("circuit", kind.from_dict(json.loads(text))))


EXPORT_PROMISE = Promise(ANGLE_ERROR)
IMPORTER = Step(
    "import", "import", "qasm.circuit_from_qasm_str", _import, promise=Promise(ANGLE_ERROR)
)
EXPORTERS = [
    Step("qasm2", "export", "qasm.circuit_to_qasm_str", _to_qasm, promise=EXPORT_PROMISE),
    Step(
        "hqslib1",
        "export",
        "the same in Quantinuum's dialect, then circuit_from_qasm_str",
        _through_hqslib1,
        promise=EXPORT_PROMISE,
    ),
    Step(
        "json",
        "export",
        "Circuit.to_dict, as JSON, then Circuit.from_dict",
        _through_dict,
        promise=Promise(keeps_phase=True),
    ),
]
