"""Another compiler gets a circuit of plain gates, and its output gets the circuit's bits back."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from qiskit.circuit import ControlledGate, Gate
from qiskit.quantum_info import Operator

from qdiff_adapters.interface import TooLarge, Unsupported
from qdiff_adapters.qiskit.native import is_from_library, legacy_condition
from qdiff_adapters.script import Script

# Qiskit's exporter writes these without a definition, and both compilers read them.
NARROW_GATES = frozenset(
    {"id", "x", "y", "z", "h", "s", "sdg", "t", "tdg", "sx", "sxdg", "rx", "ry", "rz", "p", "u"}
    | {"u1", "u2", "u3", "cx", "cy", "cz", "ch", "csx", "swap", "crx", "cry", "crz", "cp", "cu"}
    | {"cu1", "cu3", "rxx", "rzz"}
)
_NO_GATES = ("measure", "reset", "barrier")
_MOST_OPERATIONS = 2_000
_WIDEST_DEFINITION = 6  # in qubits
_ROUNDING = 1e-11

Row = tuple[Any, Sequence[int], Sequence[int]]  # an operation, its qubits and its clbits


class Plain(NamedTuple):
    """This is a circuit as standard gates, measurements, resets and barriers."""

    rows: list[Row]
    error: float  # by which Qiskit's definitions may have moved the state, in all


def plain(circuit: Any, gates: Collection[str]) -> Plain:
    """Replaces each other gate by its definition."""
    if not circuit.num_qubits:
        raise Unsupported("this compiler takes no circuit without qubits")
    rows: list[Row] = []
    error = 0.0
    pending = [*_rows(circuit, range(circuit.num_qubits), range(circuit.num_clbits))][::-1]
    while pending:
        operation, qubits, clbits = row = pending.pop()
        name, is_gate = operation.name, isinstance(operation, Gate)
        if legacy_condition(operation) or hasattr(operation, "blocks") or name == "store":
            raise Unsupported("this compiler is given no classical control")
        is_standard = name in gates and is_from_library(operation)
        if is_standard or (name in _NO_GATES and not is_gate):
            rows.append(row)
        elif qubits and (name != "delay" or is_gate):
            error += _error_of_definition(operation)
            pending += [*_rows(operation.definition, qubits, clbits)][::-1]
        if len(rows) > _MOST_OPERATIONS:
            raise TooLarge(f"this step is given up to {_MOST_OPERATIONS:,} operations")
    return Plain(rows, error)


def _rows(circuit: Any, qubits: Sequence[int], clbits: Sequence[int]) -> Iterator[Row]:
    place = {**dict(zip(circuit.qubits, qubits)), **dict(zip(circuit.clbits, clbits))}
    for each in circuit.data:
        yield each.operation, [place[e] for e in each.qubits], [place[e] for e in each.clbits]


def _error_of_definition(operation: Any) -> float:
    """Refuses a definition that cannot be shown to be right, since the compiler would be blamed."""
    name = operation.name
    has_matrix = isinstance(operation, ControlledGate) or hasattr(operation, "__array__")
    if has_matrix and operation.num_qubits > _WIDEST_DEFINITION:
        raise TooLarge(f"this step is given gates on up to {_WIDEST_DEFINITION} qubits")
    error = None
    try:
        if has_matrix:
            made = Operator(operation.definition).data
            error = float(np.linalg.norm(made - _matrix_of(operation), 2))
        elif not is_from_library(operation) and getattr(operation, "definition", None) is not None:
            error = 0.0  # a user's gate means just what it is defined as
    except Exception as raised:
        raise Unsupported(f"Qiskit fails to define {name}: {raised}") from None
    if error is None:
        raise Unsupported(f"{name} is not made of plain gates; put +transpile before this step")
    if error > _ROUNDING:
        raise Unsupported(f"Qiskit's definition of {name} is off by {error:.0e}")
    return error


def _matrix_of(gate: Any) -> Any:
    if hasattr(gate, "__array__"):
        return gate.to_matrix()
    matrix = np.eye(1 << gate.num_qubits, dtype=complex)
    active = slice(gate.ctrl_state, None, 1 << gate.num_ctrl_qubits)
    matrix[active, active] = Operator(gate.base_gate).data
    return matrix


def circuit_of(script: Script, like: Any, rows: Sequence[Row], has_bits: bool = True) -> Any:
    """Returns a circuit of these operations, whose registers have the sizes of another's."""
    sizes = [_sizes(like.qregs, like.qubits), _sizes(like.cregs, like.clbits) * has_bits]
    registers: list[Any] = [size for each in sizes for size in each]
    if any(len(each) > 1 for each in sizes):
        registers = [
            script.take("qiskit", kind)(size, f"{letter}{number}")
            for kind, letter, each in zip(("QuantumRegister", "ClassicalRegister"), "qc", sizes)
            for number, size in enumerate(each)
        ]
    circuit = script.let("plain", script.take("qiskit", "QuantumCircuit")(*registers))
    for operation, qubits, clbits in rows:
        if operation.name in ("u1", "u2", "u3", "cu1", "cu3"):  # these have no method
            kind = script.take("qiskit.circuit.library", operation.base_class.__name__)
            script.do(circuit.append(kind(*map(float, operation.params)), list(qubits)))
        else:
            method = getattr(circuit, operation.name)
            script.do(method(*map(float, operation.params), *qubits, *clbits))
    return circuit


def _sizes(registers: Sequence[Any], bits: Sequence[Any]) -> list[int]:
    """Returns the registers' sizes if they hold the bits in order, and else that of just one."""
    are_in_order = [bit for each in registers for bit in each] == list(bits)
    return [size for size in (map(len, registers) if are_in_order else [len(bits)]) if size]


def restore_bits(script: Script, compiled: Any, count: int) -> None:
    """Gives the compiler's output its clbits, which a text without measurements leaves out."""
    if count and not script.peek(compiled).num_clbits:
        script.do(compiled.add_register(script.take("qiskit", "ClassicalRegister")(count, "c")))
