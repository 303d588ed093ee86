"""These observers take calls of Qiskit's OpenQASM readers and writers."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from qiskit import qasm2

from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import Promise, Unsupported
from qdiff_adapters.protocol import Text
from qdiff_adapters.qiskit import synthesis
from qdiff_adapters.qiskit.audit.circuits import lifted_copy, observed, subject_of
from qdiff_adapters.qiskit.exporters import STEPS, export_with
from qdiff_adapters.qiskit.native import Program
from qdiff_adapters.recorded_calls import Imported, Observation
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.recording.observations import values_for
from qdiff_adapters.script import Script

_PROMISES: dict[str, Any] = {each.name: each.promise for each in STEPS}
_INPUT = re.compile(r"^[ \t]*input\s+float(?:\[64\])?\s+(\w+)\s*;", re.MULTILINE)


def _with_values(text: str, names: Sequence[str]) -> str:
    """Returns the text with its inputs as constants, of the made-up values of these names."""
    values = iter(map(values_for(names).get, names))
    return _INPUT.sub(lambda found: f"const float[64] {found[1]} = {next(values)};", text)


def exporter(name: str, /, circuit: Any, **named: Any) -> list[Subject]:
    step = name.partition(".")[0]

    def begin() -> Begun:
        names = [each.name for each in circuit.parameters]
        if names and step == "qasm2":
            raise Unsupported("the circuit has parameters without a value")
        if named.keys() & {"basis_gates", "includes", "implicit_defcals", "experimental"}:
            raise Unsupported("the text may use gates or syntax that it does not define")
        given = lifted_copy(circuit)
        program = Program(circuit, [*range(circuit.num_clbits)], [*range(circuit.num_qubits)])
        error = max(_PROMISES[step].error, synthesis.error_on(circuit.copy()))

        def exported(text: str) -> Text:
            _, bits, keeps_qubits = export_with(Script(), program, lambda _: text)
            if len(_INPUT.findall(text)) == len(names):  # in their order, since some are renamed
                text = _with_values(text, names)
            return Text(text, [(bit, *place) for bit, place in bits.items()], keeps_qubits)

        return observed(given, promise=Promise(error), routes=[f"+{step}"]), exported

    return [subject_of(circuit, begin)]


def importer(name: str, /, *given: Any, **named: Any) -> list[Subject]:
    source = next(iter((*given, *named.values())))

    def begin() -> Begun:
        legacy = set(qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
        own = named.get("custom_instructions", ())
        if not (isinstance(own, (list, tuple)) and legacy.issuperset(own)):
            raise Unsupported("the caller says what some of the gates mean")
        if named.get("custom_classical") not in (None, (), qasm2.LEGACY_CUSTOM_CLASSICAL):
            raise Unsupported("the caller says what some of the functions mean")
        if named.get("num_qubits") is not None:
            raise Unsupported("the caller sets the number of qubits")
        is_text = name.endswith(("loads", "_str"))
        if not (is_text or os.path.isfile(source)):  # a pipe could be read only once
            raise Unsupported("it reads no ordinary file")
        text = source if is_text else Path(source).read_text("utf-8")
        inputs = _INPUT.findall(text)

        def imported(circuit: Any) -> Imported:
            if any(each.name not in inputs for each in circuit.parameters):
                raise Unsupported("the text leaves inputs without a value")
            if "pow" in text:
                synthesis.require_exact(circuit.copy())
            return Imported(encode(lifted_copy(circuit).circuit))

        return Observation(_with_values(text, inputs), routes=["+import"]), imported

    return [Subject(0, str(source).count(";"), begin)]
