"""These functions give work to passes that ordinary circuits leave idle. Scripts copy them.

Each returns a circuit that means what the given one does.
"""

from __future__ import annotations

from typing import Any


def with_calls(circuit: Any, calls: list[Any], where: str) -> Any:
    """Adds calls of `QuantumCircuit`'s methods, on the last qubit and the first.

    They go at the "start", in the "middle" of the gates, "after" them, or at the very "end".
    """
    gates = len(circuit.data)
    while gates and circuit.data[gates - 1].operation.name == "measure":
        gates -= 1
    cut = {"start": 0, "middle": (gates + 1) // 2, "after": gates, "end": len(circuit.data)}[where]
    made, pair = circuit.copy_empty_like(), {"a": circuit.num_qubits - 1, "b": 0}
    for each in circuit.data[:cut]:
        made.append(each)
    for name, *arguments in calls:
        getattr(made, name)(*(pair.get(each, each) for each in arguments))
    for each in circuit.data[cut:]:
        made.append(each)
    return made


def as_annotated(circuit: Any) -> Any:
    """Writes the first standard gates with modifiers to merge, or as controlled conjugations."""
    from qiskit import QuantumCircuit
    from qiskit.circuit import AnnotatedOperation as Annotated
    from qiskit.circuit import ControlModifier, InverseModifier, PowerModifier
    from qiskit.circuit.library import RYGate

    def between(first: Any, gate: Any, name: str) -> Any:
        body = QuantumCircuit(gate.num_qubits, name=name)
        body.append(first, [0])
        body.append(gate, body.qubits)
        body.append(first.inverse(), [0])
        return body.to_gate()

    controlled = ("cx", "cy", "cz", "ch", "cp", "crx", "cry", "crz", "ccx", "cswap")
    plain = ("h", "x", "y", "z", "s", "t", "sx", "p", "rx", "ry", "rz", "u", "swap", "rzz")
    made, left = circuit.copy_empty_like(), {"controlled": 3, "plain": 2}
    for each in circuit.data:
        gate = each.operation
        is_standard = getattr(gate, "base_class", type(gate)).__module__.startswith(
            "qiskit.circuit.library.standard_gates"
        ) and not getattr(gate, "condition", None)
        if is_standard and gate.name in controlled and left["controlled"]:
            left["controlled"] -= 1
            base = gate.base_gate.to_mutable()
            base.params = gate.params
            inner = between(RYGate(-0.4), base.inverse(), f"turned_{left['controlled']}")
            outer = between(RYGate(0.4), inner, f"conjugated_{left['controlled']}")
            modifiers = [InverseModifier(), *[ControlModifier(1)] * gate.num_ctrl_qubits]
            made.append(Annotated(outer, modifiers), each.qubits)
        elif is_standard and gate.name in plain and left["plain"]:
            left["plain"] -= 1
            inverse = Annotated(gate, [InverseModifier()])
            made.append(Annotated(inverse, [PowerModifier(2), InverseModifier()]), each.qubits)
            made.append(Annotated(gate, [PowerModifier(-1)]), each.qubits)
        else:
            made.append(each)
    return made


def opaque_names(circuit: Any) -> list[str]:
    """Returns the names, at any depth, of the operations that have no definition to look into."""
    from qiskit.circuit.library import get_standard_gate_name_mapping

    standard, names, bodies = get_standard_gate_name_mapping(), set(), [circuit]
    for body in bodies:
        for each in body.data:
            operation = each.operation
            while hasattr(operation, "base_op"):
                operation = operation.base_op
            bodies += getattr(operation, "blocks", ())
            if operation.name in standard or getattr(operation, "definition", None) is None:
                names.add(operation.name)
            else:
                bodies.append(operation.definition)
    return sorted(names)


def as_cliffords(circuit: Any) -> Any:
    """Writes each of the common Clifford gates as two Clifford objects that do not commute."""
    from qiskit import QuantumCircuit
    from qiskit.quantum_info import Clifford

    made = circuit.copy_empty_like()
    for each in circuit.data:
        gate = each.operation
        is_common = gate.name in ("h", "s", "sdg", "x", "y", "z", "cx", "cy", "cz", "swap")
        if not is_common or getattr(gate, "condition", None):
            made.append(each)
            continue
        first = QuantumCircuit(gate.num_qubits)
        first.h(0)
        first.s(0)
        second = first.inverse()
        second.append(gate, second.qubits)
        made.append(Clifford(first), each.qubits)
        made.append(Clifford(second), each.qubits)
    return made


def templates_for(circuit: Any) -> list[Any]:
    """Returns a short template that the first gate picks, and a few with the circuit's gates."""
    from zlib import crc32

    import numpy as np
    from qiskit.circuit.library import templates
    from qiskit.quantum_info import Operator

    names = [name for name in dir(templates) if name.startswith(("clifford_", "template_nct"))]
    made = sorted((getattr(templates, name)() for name in sorted(names)), key=len)
    short = [each for each in made if len(each) < 7 and each.num_qubits <= circuit.num_qubits]
    first = [(each.operation.name, circuit.num_qubits) for each in circuit.data[:1]]
    picked = [short[crc32(str(first).encode()) % len(short)]] if short else []
    fitting = [each for each in made if set(each.count_ops()) <= set(circuit.count_ops())]
    # Some of them are the identity only up to a phase, and the pass refuses those.
    return [
        each
        for each in [*fitting[:4], *picked]
        if np.allclose(Operator(each).data, np.eye(2**each.num_qubits))
    ]


def with_most_of(circuit: Any, template: Any) -> Any:
    """Puts a template after the first gate. A longer one's last gate is hidden in a subcircuit."""
    made, qubits = circuit.copy_empty_like(), circuit.qubits[::-1][: template.num_qubits]
    shown, hidden = template.copy_empty_like(), template.copy_empty_like("hidden")
    hidden.global_phase = 0
    for index, gate in enumerate(template.data):
        (hidden if index == len(template) - 1 > 1 else shown).append(gate)
    if hidden.data:
        shown.append(hidden.to_gate(), shown.qubits)
    for index, each in enumerate(circuit.data):
        made.append(each)
        if index == 0 and each.operation.name != "measure":
            made.compose(shown, qubits, inplace=True)
    return made
