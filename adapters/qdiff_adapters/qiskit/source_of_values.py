"""This module writes the calls that make a value, as a user of Qiskit would.

The host runs this text after the first part of a script, so nothing of qdiff's can be imported.
What it leaves out does no harm, since the script must then print the same as before.
"""

from __future__ import annotations

from typing import Any

from qiskit.circuit import Gate, Instruction, ParameterVectorElement, QuantumCircuit
from qiskit.circuit.library import templates

_IMPORTS = [
    "from qiskit import QuantumCircuit",
    "from qiskit.circuit import Parameter, ParameterVector",
    "from qiskit.circuit.library import PauliEvolutionGate, templates",
    "from qiskit.quantum_info import Clifford, SparsePauliOp",
    "from qiskit.transpiler import CouplingMap",
    "from qiskit.transpiler.passes.routing.commuting_2q_gate_routing import SwapStrategy",
]


def source_of(name: str, value: Any) -> str:
    """Returns statements that give the name this value."""
    lines = list(_IMPORTS)
    text = _expression(value, lines, name)
    return "\n".join([*lines, f"{name} = {text}"] if text != name else lines)


def _expression(value: Any, lines: list[str], name: str) -> str:
    """Returns an expression, and adds to `lines` what must come before it."""
    if isinstance(value, QuantumCircuit):
        if hasattr(templates, value.name):
            return f"templates.{value.name}()"
        return _circuit(value, lines, name)
    if isinstance(value, (list, tuple)):
        items = [_expression(each, lines, f"{name}_{at + 2}") for at, each in enumerate(value)]
        return f"[{', '.join(items)}]"
    if isinstance(value, dict):
        pairs = (f"{_expression(key, lines, name)}: {each!r}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, ParameterVectorElement):
        vector = value.vector
        _add_once(f"{vector.name} = ParameterVector({vector.name!r}, {len(vector)})", lines)
        return str(value)
    kind = type(value).__name__
    if kind == "Parameter":
        _add_once(f"{value} = Parameter({value.name!r})", lines)
        return str(value)
    if kind == "SwapStrategy":
        layers = tuple(tuple(value.swap_layer(at)) for at in range(len(value)))
        return f"SwapStrategy(CouplingMap.from_line({len(value.distance_matrix)}), {layers})"
    return repr(value.item() if hasattr(value, "item") else value)


def _add_once(line: str, lines: list[str]) -> None:
    if line not in lines:
        lines.append(line)


def _circuit(circuit: QuantumCircuit, lines: list[str], name: str, label: str = "") -> str:
    calls = [f"{name}.{_call(circuit, each, lines)}" for each in circuit.data]
    arguments = [str(circuit.num_qubits)]
    if circuit.num_clbits:
        arguments.append(str(circuit.num_clbits))
    if label:
        arguments.append(f"name={label!r}")
    if circuit.global_phase:
        arguments.append(f"global_phase={float(circuit.global_phase)!r}")
    lines += [f"{name} = QuantumCircuit({', '.join(arguments)})", *calls]
    return name


def _call(circuit: QuantumCircuit, instruction: Any, lines: list[str]) -> str:
    """Returns the call of the circuit's method that adds the instruction."""
    operation, body = instruction.operation, f"body_{len(lines)}"
    qubits = [circuit.find_bit(each).index for each in instruction.qubits]
    bits = [circuit.find_bit(each).index for each in instruction.clbits]
    wires = f"{qubits}, {bits}" if bits else f"{qubits}"
    if operation.name.startswith("save_"):
        return f"{operation.name}()"
    if operation.name == "for_loop":
        rounds, _, block = operation.params
        return f"for_loop({rounds}, None, {_circuit(block, lines, body)}, {qubits}, {bits})"
    if operation.name == "PauliEvolution":
        terms = [(str(each), float(weight.real)) for each, weight in operation.operator.to_list()]
        time = _expression(operation.time, lines, body)
        return f"append(PauliEvolutionGate(SparsePauliOp.from_list({terms}), {time}), {wires})"
    if operation.name == "clifford":
        return f"append(Clifford.from_dict({operation.to_dict()}), {wires})"
    if type(operation) in (Gate, Instruction):
        method = "to_gate" if isinstance(operation, Gate) else "to_instruction"
        made = _circuit(operation.definition, lines, body, operation.name)
        return f"append({made}.{method}(), {wires})"
    if not hasattr(circuit, operation.name):
        raise NotImplementedError(operation.name)
    angles = [_expression(each, lines, body) for each in operation.params]
    return f"{operation.name}({', '.join([*angles, *map(str, qubits + bits)])})"
