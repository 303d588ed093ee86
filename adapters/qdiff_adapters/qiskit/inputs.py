"""These functions give passes for special inputs something to act on. Scripts copy them."""

from __future__ import annotations

from typing import Any


def as_evolutions(circuit: Any) -> Any:
    """Turns each run of rxx, ryy or rzz into the evolution of a Pauli sum, on one register."""
    from itertools import groupby

    from qiskit import QuantumCircuit, QuantumRegister
    from qiskit.circuit.library import PauliEvolutionGate
    from qiskit.quantum_info import SparsePauliOp

    width = circuit.num_qubits
    plain = QuantumCircuit(QuantumRegister(width, "q"), circuit.clbits, *circuit.cregs)
    plain.compose(circuit, inplace=True)
    made = plain.copy_empty_like()
    for name, run in groupby(plain.data, lambda each: each.operation.name):
        if name not in ("rxx", "ryy", "rzz"):
            for each in run:
                made.append(each)
            continue
        terms = [
            (name[1:].upper(), [plain.find_bit(q).index for q in e.qubits], e.operation.params[0])
            for e in run
        ]
        made.append(
            PauliEvolutionGate(SparsePauliOp.from_sparse_list(terms, width), 0.5), made.qubits
        )
    return made


def with_barriers_after_pairs(circuit: Any) -> Any:
    """Adds a barrier after each rxx, ryy and rzz, so that no two of them make a run."""
    made = circuit.copy_empty_like()
    for each in circuit.data:
        made.append(each)
        if each.operation.name in ("rxx", "ryy", "rzz"):
            made.barrier(each.qubits[0])
    return made


def swaps_for(circuit: Any) -> Any:
    """Returns a strategy of single swaps on a line, just enough for the circuit's evolutions."""
    from qiskit.transpiler import CouplingMap
    from qiskit.transpiler.passes.routing.commuting_2q_gate_routing import SwapStrategy

    order, layers = list(range(circuit.num_qubits)), []
    met = {frozenset(pair) for pair in zip(order, order[1:])}
    for each in circuit.get_instructions("PauliEvolution"):
        for pauli in getattr(each.operation.operator, "paulis", ()):
            pair = [
                circuit.find_bit(each.qubits[i]).index for i in (pauli.x | pauli.z).nonzero()[0]
            ]
            while len(pair) == 2 and frozenset(pair) not in met:
                at = min(map(order.index, pair))
                order[at : at + 2] = order[at + 1], order[at]
                layers.append(((at, at + 1),))
                met |= {frozenset(pair) for pair in zip(order, order[1:])}
    return SwapStrategy(CouplingMap.from_line(circuit.num_qubits), tuple(layers))


def as_matrices(circuit: Any) -> Any:
    """Turns each standard gate on up to three qubits into a UnitaryGate."""
    from qiskit.circuit.library import UnitaryGate, get_standard_gate_name_mapping

    made, standard = circuit.copy_empty_like(), get_standard_gate_name_mapping()
    for each in circuit.data:
        gate = each.operation
        is_plain = gate.name in standard and not getattr(gate, "condition", None)
        if (
            is_plain
            and gate.name != "delay"
            and hasattr(gate, "__array__")
            and 0 < gate.num_qubits < 4
        ):
            each = each.replace(operation=UnitaryGate(gate.to_matrix()))
        made.append(each)
    return made


def as_subcircuits(circuit: Any) -> Any:
    """Turns each user's gate into the instruction that `append` makes of a circuit with a bit."""
    from qiskit import QuantumCircuit
    from qiskit.circuit import Gate

    made = circuit.copy_empty_like()
    for each in circuit.data:
        gate = each.operation
        is_users = type(gate) is Gate or type(gate).__name__ == "_DefinedGate"
        if is_users and not getattr(gate, "condition", None) and gate.definition is not None:
            body = QuantumCircuit(gate.num_qubits, min(1, made.num_clbits), name=f"sub_{gate.name}")
            body.compose(gate.definition, inplace=True)
            made.append(body.to_instruction(), each.qubits, made.clbits[:1])
        else:
            made.append(each)
    return made


def as_switches(circuit: Any) -> Any:
    """Turns each `if` on the value of a bit or a register into a `switch`."""
    from qiskit.circuit import CASE_DEFAULT, Clbit, SwitchCaseOp

    def recast(block: Any) -> Any:
        made = block.copy_empty_like()
        for each in block.data:
            operation = each.operation
            if getattr(operation, "blocks", ()):
                operation = operation.replace_blocks([recast(body) for body in operation.blocks])
            if operation.name == "if_else" and isinstance(operation.condition, tuple):
                target, value = operation.condition
                if value < 2 ** (1 if isinstance(target, Clbit) else len(target)):
                    operation = SwitchCaseOp(target, zip([value, CASE_DEFAULT], operation.blocks))
            made.append(operation, each.qubits, each.clbits)
        return made

    return recast(circuit)


def as_blocks(circuit: Any, kind: str) -> Any:
    """Puts each run of gates in a box or a loop. A repeated gate gives a loop its rounds."""
    from itertools import groupby

    from qiskit import QuantumCircuit
    from qiskit.circuit import Gate

    def is_gate(each: Any) -> bool:
        return isinstance(each.operation, Gate) and not getattr(each.operation, "condition", None)

    made = circuit.copy_empty_like()
    for are_gates, group in groupby(circuit.data, is_gate):
        run = list(group)
        if not are_gates:
            for each in run:
                made.append(each)
            continue
        exact = [(e.operation, e.operation.params, e.qubits) for e in run]
        repeats = (n for n in range(1, len(run) + 1) if exact[:n] * (len(run) // n) == exact)
        length = (
            len(run)
            if kind == "box" or any(hasattr(p, "shape") for e in exact for p in e[1])
            else next(repeats)
        )
        body = QuantumCircuit(made.qubits, global_phase=0.25)
        for each in run[:length]:
            body.append(each)
        rounds = len(run) // length
        made.global_phase -= 0.25 * rounds
        if kind == "box":
            made.box(body, made.qubits, [])
        else:
            made.for_loop(range(rounds), None, body, made.qubits, [])
    return made


def inverse_pairs(circuit: Any) -> list[Any]:
    """Returns the circuit's own standard gates, each with its inverse unless it is its own."""
    from qiskit.circuit import Gate
    from qiskit.circuit.library import XGate, get_standard_gate_name_mapping

    standard = get_standard_gate_name_mapping()
    found: dict[str, Any] = {"x": XGate()}
    for gate in (each.operation for each in circuit.data):
        is_plain = isinstance(gate, Gate) and not getattr(gate, "condition", None)
        is_known = is_plain and gate.name in standard and gate.inverse().name in standard
        if is_known and gate.inverse().inverse() == gate:
            found.setdefault(gate.name, gate)
    return [g if g == g.inverse() and not g.params else (g, g.inverse()) for g in found.values()]


def small_turns(angles: list[float], qubits: Any) -> Any:
    """Returns an rzz as several, each of an angle from 0 to 1, for WrapAngles."""
    from math import pi

    from qiskit import QuantumCircuit
    from qiskit.converters import circuit_to_dag

    parts, turn = QuantumCircuit(2), angles[0] % (4 * pi)
    for _ in range(int(turn) + 1):
        parts.rzz(turn / (int(turn) + 1), 0, 1)
    return circuit_to_dag(parts)


def does_something(node: Any) -> bool:
    return node.op.name not in ("id", "barrier")
