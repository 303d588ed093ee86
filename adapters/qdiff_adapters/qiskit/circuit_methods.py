"""These steps take a circuit through `QuantumCircuit`'s own methods, and must give it back."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from qdiff_adapters.interface import Promise, Step, TooLarge, Unsupported
from qdiff_adapters.qiskit import passes, stored_forms
from qdiff_adapters.qiskit.foreign import require_importable
from qdiff_adapters.qiskit.native import Program, count_dynamic, count_operations
from qdiff_adapters.script import Script

_MAX_OPERATIONS = 2_000


def _through_dag(circuit: Any) -> Any:
    import copy

    from qiskit.converters import circuit_to_dag, dag_to_circuit

    return dag_to_circuit(copy.deepcopy(circuit_to_dag(circuit)))


def _through_dependency_dag(circuit: Any) -> Any:
    from qiskit.converters import circuit_to_dagdependency, dagdependency_to_circuit

    return dagdependency_to_circuit(circuit_to_dagdependency(circuit))


def _through_layers(circuit: Any) -> Any:
    from qiskit.converters import circuit_to_dag, dag_to_circuit

    dag = circuit_to_dag(circuit)
    made = dag.copy_empty_like()
    for layer in dag.layers():
        made.compose(layer["graph"])
    return dag_to_circuit(made)


def _composed(circuit: Any) -> Any:
    """Puts the circuit's first half in front of its second, with the qubits reversed twice."""
    halves = circuit.copy_empty_like(), circuit.copy_empty_like()
    halves[1].global_phase = 0
    for index, each in enumerate(circuit.data):
        halves[2 * index >= len(circuit.data)].append(each)
    mirrored = circuit.copy_empty_like()
    mirrored.global_phase = 0
    mirrored.compose(halves[0], circuit.qubits[::-1], inplace=True)
    return halves[1].compose(mirrored, circuit.qubits[::-1], front=True)


def _repeated(circuit: Any) -> Any:
    """Runs the gates twice, and then their inverse."""
    from qiskit import QuantumCircuit

    gates = QuantumCircuit(circuit.qubits, global_phase=circuit.global_phase)
    made = circuit.copy_empty_like()
    made.global_phase = 0
    for each in circuit.data:
        (made if each.operation.name in ("measure", "barrier") else gates).append(each)
    return made.compose(gates.repeat(2).compose(gates.inverse()), front=True)


def _pickled(script: Script, circuit: Any) -> Any:
    require_importable(script.peek(circuit))
    return script.helper(_through_pickle)(circuit)


def _through_pickle(circuit: Any) -> Any:
    import pickle

    return pickle.loads(pickle.dumps(circuit))


def _after_its_copies_change(circuit: Any) -> Any:
    """Adds gates to the circuit's copies. It is first rebuilt, as routes share it."""
    import copy

    from qiskit.circuit import CircuitInstruction
    from qiskit.circuit.library import RYGate

    def rebuilt(body: Any) -> Any:
        made = body.copy_empty_like()
        for each in body.data:
            if blocks := [*map(rebuilt, getattr(each.operation, "blocks", ()))]:
                each = each.replace(operation=each.operation.replace_blocks(blocks))
            made.append(each)
        return made

    def change(body: Any) -> None:
        for qubit in body.qubits:
            body.data.insert(0, CircuitInstruction(RYGate(1), [qubit]))

    original = rebuilt(circuit)
    change(original.copy())  # which may share its blocks
    bodies = [copy.deepcopy(original)]
    for body in bodies:
        bodies += [block for each in body.data for block in getattr(each.operation, "blocks", ())]
        change(body)
    return original


def _through_expressions(circuit: Any) -> Any:
    """Turns each angle into an expression that is worth as much, and binds it in two rounds."""
    from qiskit.circuit import Parameter
    from qiskit.circuit.library import get_standard_gate_name_mapping

    x, y = Parameter("x"), Parameter("y")  # 2 and 0.5
    ones = [((1 + x) + (-1 + x)) / 4, x * y, x**y * x**y / 2, (x - y) - (y - x) - 2]
    ones += [(x / y).log().exp() / 4, (-x).abs() * y, y.sin().arcsin() * x, x - x + 1 / (y * x)]
    made, standard = circuit.copy_empty_like(), get_standard_gate_name_mapping()
    for index, each in enumerate(circuit.data):
        gate = each.operation
        is_standard = type(gate) is type(standard.get(gate.name)) and gate.name != "delay"
        if is_standard and gate.params and not getattr(gate, "condition", None):
            each = each.replace(operation=type(gate)(*(ones[index % 8] * a for a in gate.params)))
        made.append(each)
    return made.assign_parameters({x: 2}, strict=False).assign_parameters({y: 0.5}, strict=False)


def _run(function: Callable[..., Any], is_choosy: bool, script: Script, given: Program) -> Program:
    real = script.peek(given.circuit)
    if count_operations(real, {}) > (150 if is_choosy else _MAX_OPERATIONS):
        raise TooLarge("it has too many operations for this step")
    has_variables = getattr(real, "num_vars", 0) or getattr(real, "num_stretches", 0)
    if has_variables and function in (_through_layers, _composed, _repeated):
        raise Unsupported("compose cannot join parts that declare the same variables or stretches")
    if is_choosy:
        passes.require_straight(real, "this step takes no")
        are_gates = all(each.qubits and hasattr(each.operation, "inverse") for each in real.data)
        if count_dynamic(real) or not are_gates:
            raise Unsupported("this step is made for gates on qubits, and final measurements")
    if function is _pickled:
        return stored_forms.through(_pickled, script, given)
    made = script.let("made", script.helper(function)(given.circuit))
    return Program(made, given.bits, given.wires)


_ROWS: list[tuple[str, str, Callable[..., Any], bool]] = [
    ("dag", "to a DAG, a copy of it, and back", _through_dag, False),
    ("dag_dependency", "to a DAGDependency and back", _through_dependency_dag, True),
    ("dag_layers", "a DAG's layers, composed", _through_layers, True),
    ("compose", "its halves, composed", _composed, False),
    ("repeat", "repeat(2), and then inverse()", _repeated, True),
    ("pickle", "pickled and loaded", _pickled, False),
    ("copy", "itself, after its copies were changed", _after_its_copies_change, False),
    ("expressions", "angles as expressions of Parameters", _through_expressions, False),
]
# An inverse of a matrix is synthesised anew, and commutation is decided to a tolerance.
_PROMISES = {
    "repeat": Promise(1e-7, keeps_phase=True),
    "dag_dependency": Promise(1e-5, keeps_phase=True),
}
STEPS = [
    Step(
        name,
        "compile",
        summary,
        partial(_run, function, is_choosy),
        promise=_PROMISES.get(name, Promise(1e-14, keeps_phase=True)),
    )
    for name, summary, function, is_choosy in _ROWS
]
