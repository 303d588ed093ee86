"""These forms say a circuit as people write it in Qiskit, for a user's pass to act on."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qdiff_adapters.interface import Reshaped
from qdiff_adapters.qiskit.bindings import with_parameters
from qdiff_adapters.qiskit.native import Program
from qdiff_adapters.script import Script


def _symbols(script: Script, program: Program) -> Reshaped | None:
    symbolic = script.let("symbolic", script.helper(with_parameters)(program.circuit))
    if not script.peek(symbolic)[1]:
        return None

    def bind(after: Program) -> Program:
        bound = script.helper(_bound_by_name)(after.circuit, symbolic[1])
        return after._replace(circuit=script.let("bound", bound))

    return Reshaped(program._replace(circuit=symbolic[0]), bind, may_be_refused=True)


def _bound_by_name(circuit: Any, values: dict[Any, float]) -> Any:
    """Binds by name, since a pass may drop a parameter, or make it anew."""
    named = {each.name: value for each, value in values.items()}
    left = [each for each in circuit.parameters if each.name in named]
    return circuit.assign_parameters({each: named[each.name] for each in left})


def _by(function: Callable[[Any], Any]) -> Callable[[Script, Program], Reshaped | None]:
    def reshape(script: Script, program: Program) -> Reshaped | None:
        if script.peek(program.circuit).layout is not None:  # it must stay fit for its device
            return None
        circuit = script.let("reshaped", script.helper(function)(program.circuit))
        return Reshaped(program._replace(circuit=circuit), may_be_refused=True)

    return reshape


def _on_many_registers(circuit: Any) -> Any:
    """Splits the registers, so that most bits have the index 0, under names that sort backwards."""
    from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister

    def split(kind: Any, stem: str, count: int) -> Any:
        sizes = [1] * count if count < 4 else [1, 1, count - 2]
        return [kind(size, f"{stem}_{len(sizes) - at}") for at, size in enumerate(sizes)]

    made = QuantumCircuit(*split(QuantumRegister, "qubits", circuit.num_qubits), name=circuit.name)
    is_read = any(
        e.operation.name == "store"
        or hasattr(e.operation, "blocks")
        or getattr(e.operation, "_condition", None)
        for e in circuit.data
    )
    if is_read:  # a condition may need its register whole
        made.add_bits(circuit.clbits)
    for each in circuit.cregs if is_read else split(ClassicalRegister, "bits", circuit.num_clbits):
        made.add_register(each)
    made.metadata = circuit.metadata
    whole, is_due = made.compose(circuit), True
    made = whole.copy_empty_like()
    for each in whole.data:
        made.append(each)
        is_plain = not getattr(each.operation, "_condition", None)
        if is_due and is_plain and each.operation.name in ("cx", "cy", "ch"):
            # A pair that cancels follows it, on other qubits with the same indices.
            is_due = False
            for _ in range(2):
                made.append(each.operation, each.qubits[::-1])
    return made


def _with_custom_gates(circuit: Any) -> Any:
    """Writes some gates as matrices, and some as users' gates that all have one name."""
    import itertools

    from qiskit import QuantumCircuit
    from qiskit.circuit import Gate
    from qiskit.circuit.library import UnitaryGate

    made, kinds = circuit.copy_empty_like(), itertools.cycle(["matrix", "user", "plain"])
    for each in circuit.data:
        gate = each.operation
        is_plain = isinstance(gate, Gate) and not getattr(gate, "_condition", None)
        kind = next(kinds) if is_plain and gate.num_qubits else "plain"
        # Qiskit's synthesis rounds a wider matrix that is near a special one.
        is_exact = is_plain and gate.num_qubits <= (1 if gate.params else 2)
        if kind == "matrix" and is_exact and hasattr(gate, "__array__"):
            gate = UnitaryGate(gate.to_matrix())
        elif kind != "plain":
            body = QuantumCircuit(gate.num_qubits, name="block")
            body.append(gate, body.qubits)
            gate = body.to_gate()
        made.append(gate, each.qubits, each.clbits)
    return made


def _loops(script: Script, program: Program) -> Reshaped | None:
    def restore(after: Program) -> Program:
        circuit = script.helper(_with_fresh_bodies)(after.circuit)
        return after._replace(circuit=script.let("rebuilt", circuit))

    reshaped = _by(_with_loops)(script, program)
    return reshaped and reshaped._replace(restore=restore)


def _with_fresh_bodies(circuit: Any) -> Any:
    """Builds each loop's body anew, since `compose` panics on one that Qiskit has routed."""
    from qiskit import QuantumCircuit

    made = circuit.copy_empty_like()
    for each in circuit.data:
        if each.operation.name == "for_loop" and not each.clbits:
            (body,) = each.operation.blocks
            if not getattr(body, "num_identifiers", 0):
                fresh = QuantumCircuit(list(body.qubits), global_phase=body.global_phase)
                for inner in body.data:
                    fresh.append(inner)
                made.append(each.operation.replace_blocks([fresh]), each.qubits)
                continue
        made.append(each)
    return made


def _with_loops(circuit: Any) -> Any:
    """Writes every third standard gate as a loop that repeats it, and inverses for the excess."""
    import itertools

    from qiskit import QuantumCircuit
    from qiskit.circuit import Gate
    from qiskit.circuit.library import get_standard_gate_name_mapping

    standard = {type(each) for each in get_standard_gate_name_mapping().values()}
    made = circuit.copy_empty_like()
    ranges = itertools.cycle([range(2), (), (), range(1, 6, 2), (), (), (4, 1), (), ()])
    for each in circuit.data:
        gate = each.operation
        is_plain = isinstance(gate, Gate) and not getattr(gate, "_condition", None)
        is_standard = type(gate) in standard or getattr(gate, "base_class", None) in standard
        if not (is_plain and is_standard and each.qubits and (rounds := next(ranges))):
            made.append(each)
            continue
        body = QuantumCircuit(list(each.qubits))
        body.append(each)
        made.for_loop(rounds, None, body, each.qubits, [])
        for _ in rounds[1:]:
            made.append(gate.inverse(), each.qubits)
    return made


def _with_labels(circuit: Any) -> Any:
    """Gives unlike gates one label, and adds delays, a labelled barrier and metadata."""
    from qiskit.circuit import Gate

    made, count = circuit.copy_empty_like(), 0
    made.metadata = {**(circuit.metadata or {}), "experiment": "labels"}
    for each in circuit.data:
        gate = each.operation
        if not (isinstance(gate, Gate) and each.qubits):
            made.append(each)
            continue
        count += 1
        if count % 3:
            gate = gate.to_mutable()
            gate.label = "marked"
        if count % 5 == 0:
            made.delay(160, each.qubits[-1])
        if count == 7:
            made.barrier(label="marked")
        made.append(gate, each.qubits)
    return made


FORMS = {
    "symbols": _symbols,
    "registers": _by(_on_many_registers),
    "custom": _by(_with_custom_gates),
    "loops": _loops,
    "labels": _by(_with_labels),
}
