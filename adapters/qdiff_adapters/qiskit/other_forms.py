"""These steps say the same circuit in Qiskit's other forms, for later steps to act on."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from qiskit import QuantumCircuit

from qdiff_adapters.circuit import Circuit, Gate
from qdiff_adapters.interface import Promise, Step, Unsupported
from qdiff_adapters.qiskit import build as plain
from qdiff_adapters.qiskit import inputs, synthesis
from qdiff_adapters.qiskit.native import Program, operations_in
from qdiff_adapters.script import Script


class _Annotating(plain.Builder):
    def _modified(self, made: Any, gate: Gate) -> Any:
        if not gate.modifiers:
            return made
        circuit = self._script.module("qiskit.circuit", "qc")
        modifiers = [
            circuit.ControlModifier(1, int(kind == "ctrl"))
            if kind.endswith("ctrl")
            else circuit.InverseModifier()
            if kind == "inv"
            else circuit.PowerModifier(exponent)
            for kind, exponent in reversed(gate.modifiers)
        ]
        if any(each.kind == "pow" for each in gate.modifiers):
            self._require_narrow(len(gate.qubits))
        return circuit.AnnotatedOperation(made, modifiers)


class _Initializing(plain.Builder):
    def _modified(self, made: Any, gate: Gate) -> Any:
        real = self._script.peek(made)
        if gate.modifiers or real.name != "state_preparation":
            return super()._modified(made, gate)
        kind = self._script.take("qiskit.circuit.library", "Initialize")
        return (
            kind(made.params)
            if len(real.params) > 1
            else kind(int(real.params[0].real), real.num_qubits)
        )


def build(script: Script, circuit: Circuit) -> Program:
    """Builds the circuit, and keeps its source.

    Qiskit works a modifier into its gate at once, so `+annotated` needs the circuit again.
    """
    built = plain.build(script, circuit)
    real = script.peek(built.circuit)
    return built._replace(source=lambda current: circuit if current is real else None)


def _rebuilt(builder: type[plain.Builder], name: str, script: Script, program: Program) -> Program:
    """Builds the source again, and keeps the old program unless that gives such an operation."""
    source = program.source and program.source(script.peek(program.circuit))
    if not source:
        raise Unsupported(f"+{name} must come first, and takes no SDK's own circuit")
    circuit = builder(script, source).build()
    if not any(each.name == name for each in operations_in(script.peek(circuit))):
        return program
    return Program(circuit, program.bits, program.wires)


def _by(function: Callable[..., Any], *arguments: str) -> Callable[[Script, Program], Program]:
    def run(script: Script, program: Program) -> Program:
        if not all(hasattr(QuantumCircuit, each) for each in arguments):
            raise Unsupported(f"this release has no {arguments[0]}")
        made = script.let("recast", script.helper(function)(program.circuit, *arguments))
        return Program(made, program.bits, program.wires)

    return run


STEPS = [
    Step(
        "annotated",
        "compile",
        "modifiers as AnnotatedOperations",
        partial(_rebuilt, _Annotating, "annotated"),
        promise=Promise(synthesis.ERROR),
    ),
    Step(
        "initialize",
        "compile",
        "each state's preparation as Initialize",
        partial(_rebuilt, _Initializing, "initialize"),
    ),
    Step("subcircuits", "compile", "users' gates as instructions", _by(inputs.as_subcircuits)),
    Step("switch", "compile", "each simple if as a switch", _by(inputs.as_switches)),
    Step("box", "compile", "each run of gates in a box", _by(inputs.as_blocks, "box")),
    Step("for_loop", "compile", "each run of gates as a loop", _by(inputs.as_blocks, "for_loop")),
]
