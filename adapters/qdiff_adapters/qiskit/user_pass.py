"""This module runs a user's pass, pass manager or function on a circuit."""

from __future__ import annotations

from typing import Any

from qiskit import QuantumCircuit
from qiskit.transpiler import PassManager
from qiskit.transpiler.basepasses import BasePass

from qdiff_adapters.qiskit.native import Program
from qdiff_adapters.qiskit.passes import through_layout
from qdiff_adapters.qiskit.vendor_instructions import standardised
from qdiff_adapters.script import Script
from qdiff_adapters.user_pass import require


def apply_pass(script: Script, program: Program, given: Any) -> Program:
    if isinstance(script.peek(given), BasePass):
        given = script.take("qiskit.transpiler", "PassManager")([given])
    if isinstance(script.peek(given), PassManager):
        given = given.run
    require(script.peek(given), callable, "a pass, a pass manager or a function")
    compiled = script.let("compiled", given(program.circuit.copy()))
    require(script.peek(compiled), QuantumCircuit, "the pass to return a QuantumCircuit")
    compiled = standardised(script, compiled)
    if script.peek(compiled).layout == script.peek(program.circuit).layout:
        return Program(compiled, program.bits, program.wires, starts=program.starts)
    return through_layout(script, program, compiled)


def is_equal(before: Program, after: Program) -> bool:
    return bool(before.circuit == after.circuit)


def gate_names(script: Script, program: Program) -> Any:
    return script.helper(_gate_names)(program.circuit)


def _gate_names(circuit: Any) -> Any:
    others, blocks = ("measure", "reset", "barrier", "delay", "store"), [circuit]
    for block in blocks:
        for instruction in block.data:
            if hasattr(instruction.operation, "blocks"):
                blocks += instruction.operation.blocks
            elif instruction.operation.name not in others:
                yield instruction.operation.name
