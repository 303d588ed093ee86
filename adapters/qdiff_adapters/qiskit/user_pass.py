"""This module runs a user's pass, pass manager or function on a circuit."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from qiskit import QuantumCircuit
from qiskit.transpiler import PassManager
from qiskit.transpiler.basepasses import BasePass

from qdiff_adapters.interface import Unmeasured, Unsupported
from qdiff_adapters.protocol import Turns
from qdiff_adapters.qiskit.layouts import ends_of
from qdiff_adapters.qiskit.native import Program, bits_of
from qdiff_adapters.qiskit.passes import through_layout
from qdiff_adapters.qiskit.vendor_instructions import standardised
from qdiff_adapters.script import Script
from qdiff_adapters.user_pass import require, require_last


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


def unmeasured(script: Script, program: Program, bits: Sequence[int]) -> Unmeasured:
    real = script.peek(program.circuit)
    meanings = bits_of(program, real)
    added = [index for index, bit in enumerate(meanings) if bit in bits]
    if not added:
        return Unmeasured(program, lambda after: after)
    reads = _last_measurements(real, added)
    clbit = real.clbits[added[0]]
    name = next((register.name for register in real.cregs if clbit in register), "meas")

    def measure(after: Program) -> Program:
        compiled, qubits = script.peek(after.circuit), reads
        if compiled.layout is not None and compiled.layout != real.layout:
            ends = script.let("ends", ends_of(script, after.circuit))
            qubits = [None if qubit is None else ends[qubit] for qubit in reads]
        measured = script.helper(_with_measurements)(after.circuit, qubits, name)
        all_bits = [*bits_of(after, compiled), *(meanings[index] for index in added)]
        return after._replace(circuit=script.let("measured", measured), bits=all_bits)

    circuit = script.let("unmeasured", script.helper(_without_clbits)(program.circuit, added))
    rest = [bit for bit in meanings if bit not in bits]
    return Unmeasured(program._replace(circuit=circuit, bits=rest), measure)


def _last_measurements(circuit: Any, clbits: Sequence[int]) -> list[Any]:
    """Returns the qubit that each of these clbits reads, or None."""
    reads = dict.fromkeys(circuit.clbits[index] for index in clbits)
    busy: set[Any] = set()
    for each in reversed(circuit.data):
        if not reads.keys().isdisjoint(each.clbits):
            require_last(each.operation.name == "measure" and busy.isdisjoint(each.qubits))
            reads[each.clbits[0]] = circuit.find_bit(each.qubits[0]).index
        elif each.operation.name not in ("barrier", "delay"):
            busy.update(each.qubits)
    return list(reads.values())


def _without_clbits(circuit: Any, indices: list[int]) -> Any:
    """Takes away the clbits that qdiff added, and their measurements."""
    from qiskit import QuantumCircuit

    added = {circuit.clbits[index] for index in indices}
    clbits = [clbit for clbit in circuit.clbits if clbit not in added]
    registers = [*circuit.qregs, *(each for each in circuit.cregs if added.isdisjoint(each))]
    rest = QuantumCircuit(circuit.qubits, clbits, *registers, name=circuit.name)
    rest.global_phase, rest.metadata = circuit.global_phase, circuit.metadata
    rest._layout = circuit.layout
    for kind, add in [
        ("captured_vars", "add_capture"),
        ("declared_vars", "add_uninitialized_var"),
        ("captured_stretches", "add_capture"),
        ("declared_stretches", "add_stretch"),
    ]:
        for each in getattr(circuit, f"iter_{kind}", tuple)():
            getattr(rest, add)(each)
    for instruction in circuit.data:
        if added.isdisjoint(instruction.clbits):
            rest.append(instruction)
    return rest


def _with_measurements(circuit: Any, qubits: list[Any], name: str) -> Any:
    from qiskit import ClassicalRegister

    while name in {register.name for register in circuit.qregs + circuit.cregs}:
        name += "_"
    measured, register = circuit.copy(), ClassicalRegister(len(qubits), name)
    measured.add_register(register)
    for qubit, clbit in zip(qubits, register):
        if qubit is not None and qubit < circuit.num_qubits:  # a lost qubit shows in the size
            measured.measure(qubit, clbit)
    return measured


def with_input(script: Script, program: Program, turns: Turns) -> Program:
    if program.wires is None:
        raise Unsupported("it is not known where the qubits start")
    starts = list(program.starts or range(len(program.wires)))
    starts += [q for q in range(script.peek(program.circuit).num_qubits) if q not in starts]
    circuit = script.helper(_on_input)(program.circuit, dict(zip(starts, turns)))
    return program._replace(circuit=script.let("on_input", circuit))


def _on_input(circuit: Any, turns: dict[int, tuple[float, float]]) -> Any:
    from qiskit import QuantumCircuit

    front = QuantumCircuit(circuit.num_qubits)
    for qubit, (y, z) in turns.items():
        front.ry(y, qubit)
        front.rz(z, qubit)
    return circuit.compose(front, front=True)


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
