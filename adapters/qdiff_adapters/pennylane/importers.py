"""This step runs qml.from_qasm3. Qubits keep the labels that it gives them, such as "q[0]"."""

from __future__ import annotations

import importlib
import re
from typing import Any

from qdiff_adapters.circuit import Register, Source
from qdiff_adapters.interface import Step, TooLarge, Unsupported
from qdiff_adapters.pennylane.native import Taped, end_tape
from qdiff_adapters.pennylane.sdk import RELEASE, find, qml_of
from qdiff_adapters.script import Script

_MAX_STATEMENTS = 2_500  # its parser reads about 200 a second
_QASM2_ONLY = re.compile(r"\^|\bln\b")  # OpenQASM 3 spells them ** and log


def _from_qasm3(script: Script, source: Source) -> Taped:
    qml, importer = qml_of(script), find(script, "from_qasm3")
    if source.text.count(";") > _MAX_STATEMENTS:
        raise TooLarge(f"from_qasm3 is too slow for over {_MAX_STATEMENTS:,} statements")
    if source.version == 2:
        _require_same_reading(source.text)
    text = script.let("text", source.text)
    function = script.let("program", importer(text))
    reads = {measure.bit: measure.qubit for measure in source.final}  # a bit keeps its last
    final = {qubit: bit for bit, qubit in reads.items()}
    with script.enter(qml.tape.QuantumTape(), "tape") as tape:
        context = function() if RELEASE > (0, 42) else script.helper(_interpreted)(text)
        context = script.let("context", context)
        if script.peek(context) is None or isinstance(script.peek(context), tuple):
            raise Unsupported("from_qasm3 does not tell which qubits and bits this text declares")
        declared = set(script.peek(context)["wires"])
        wires = [label for each in source.qubit_registers for label in _labels(each, declared)]
        values = _bit_values(script, context, source)
        for bit, qubit in reads.items():
            if final[qubit] != bit:  # it is measured once more
                values[bit] = script.let("m", qml.measure(wires[qubit]))
        bits = end_tape(script, wires, final, values)
    angles = script.peek(tape).get_parameters(trainable_only=False)
    if any(hasattr(angle, "measurements") for angle in angles):
        raise Unsupported("a gate on a tape cannot take a measured value as its angle")
    ends = [each.start + each.size for each in source.bit_registers]
    num_bits = max([0, *ends, *(measure.bit + 1 for measure in source.final)])
    return Taped(tape, wires, *bits, num_bits)


def _interpreted(text: str) -> Any:
    """Does what `from_qasm3` does in 0.42, and returns the result that it drops."""
    from openqasm3.parser import parse
    from pennylane.io.qasm_interpreter import QasmInterpreter

    tree = parse(text, permissive=True)
    return QasmInterpreter().interpret(tree, context={"name": "global", "wire_map": None}).context


def _require_same_reading(text: str) -> None:
    """Refuses OpenQASM 2, unless it is also OpenQASM 3 of the same meaning, and so a fair test."""
    if found := _QASM2_ONLY.search(re.sub("//.*", "", text)):
        raise Unsupported(f"from_qasm3 reads OpenQASM 3, which lacks OpenQASM 2's {found[0]}")
    parser = importlib.import_module("openqasm3.parser")
    try:
        parser.parse(text)
    except parser.QASM3ParsingError:
        raise Unsupported("from_qasm3 reads OpenQASM 3, which this text is not") from None


def _labels(register: Register, declared: set[str]) -> list[str]:
    if register.name == "$":
        return [f"${index}" for index in range(register.size)]
    if register.size == 1 and register.name in declared:
        return [register.name]
    return [f"{register.name}[{index}]" for index in range(register.size)]


def _bit_values(script: Script, context: Any, source: Source) -> dict[int, Any]:
    """Returns the measurement that each bit holds after the text, if none overwrites it later."""
    overwritten = {measure.bit for measure in source.final}
    values: dict[int, Any] = {}
    for register in source.bit_registers:
        bits = range(register.start, register.start + register.size)
        if overwritten.issuperset(bits) or register.name not in script.peek(context)["vars"]:
            continue
        held = context["vars"][register.name].val
        if isinstance(script.peek(held), list):
            values.update(zip(bits, held))
        elif hasattr(script.peek(held), "measurements") or script.peek(held):
            values[register.start] = held  # one number for the whole register
    values = {bit: value for bit, value in values.items() if bit not in overwritten}
    if not all(_is_measurement(script.peek(value)) for value in values.values()):
        raise Unsupported("a bit holds a computed value, not a measurement")
    return values


def _is_measurement(value: Any) -> bool:
    return hasattr(value, "measurements") and not getattr(value, "has_processing", False)


IMPORTERS = [
    Step(
        "import",
        "import",
        "qml.from_qasm3",
        _from_qasm3,
        boilerplate=("include", "version", "barriers", "measurements"),
    )
]
