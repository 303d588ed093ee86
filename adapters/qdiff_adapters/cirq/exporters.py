"""These steps write Cirq's OpenQASM, and its JSON, which Cirq alone can read back."""

from __future__ import annotations

import inspect
from functools import partial
from typing import Any

import cirq

from qdiff_adapters.cirq.foreign import excuse_foreign
from qdiff_adapters.cirq.native import Native, columns, limit_work, measured_keys, with_circuit
from qdiff_adapters.interface import Exported, Promise, Step, Unsupported
from qdiff_adapters.script import Script

_KAK_ERROR = 1e-8  # the `atol` with which a two-qubit gate that QASM lacks is decomposed
_ANGLES_IN_AN_OPERATION = 64  # a gate with several controls is written as that many rotations


def _to_qasm(version: str, script: Script, native: Native, precision: str) -> Exported:
    limit_work(script, native)
    keywords = {"precision": int(precision), "qubit_order": native.qubits}
    if version != "2.0":
        if "version" not in inspect.signature(cirq.Circuit.to_qasm).parameters:
            raise Unsupported("this release writes only OpenQASM 2")
        keywords["version"] = version
    real = script.peek(native)
    # Cirq makes up a register's name where the key is no identifier.
    names = cirq.QasmOutput(real.circuit.all_operations(), tuple(real.qubits)).args.meas_key_id_map
    present = measured_keys(script, native)
    bits = {
        bit: (names.get(key, f"m_{key}"), column)
        for bit, (key, column) in columns(native).items()
        if bit in present
    }
    return Exported(native.circuit.to_qasm(**keywords), bits)


def rounding(precision: str) -> Promise:
    """Returns an export's promise. Each angle is rounded to `precision` digits of a half turn."""
    return Promise(error=_KAK_ERROR + _ANGLES_IN_AN_OPERATION * 10.0 ** -int(precision))


def _through_json(script: Script, native: Native) -> Native:
    limit_work(script, native)
    module = script.module("cirq")
    with excuse_foreign(script.peek(native.circuit), _json_copy, "JSON form that Cirq reads"):
        text = script.let("json_text", module.to_json(native.circuit))
        return with_circuit(script, native, module.read_json(json_text=text))


def _json_copy(value: Any) -> Any:
    return cirq.read_json(json_text=cirq.to_json(value))


EXPORTERS = [
    *(
        Step(
            name,
            "export",
            f"Circuit.to_qasm, version {version}",
            partial(_to_qasm, version),
            options={"precision": ["10", "15", "6"]},
            promise=rounding,
        )
        for name, version in (("qasm2", "2.0"), ("qasm3", "3.0"))
    ),
    Step("json", "export", "to_json, then read_json", _through_json),
]
