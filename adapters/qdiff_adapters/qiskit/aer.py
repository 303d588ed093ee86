"""This module hands a circuit to Aer as it is. The transpiler would hide some of Aer's faults."""

from __future__ import annotations

import functools
from typing import Any

from qiskit import QuantumCircuit
from qiskit.circuit import Gate, Instruction
from qiskit_aer import AerError, AerSimulator

from qdiff_adapters.qiskit import aer_options
from qdiff_adapters.qiskit.native import is_from_library, operations_in
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import keywords_of


def simulator(script: Script, method: str, fusion: str = "on", **options: str) -> Any:
    keywords = keywords_of(script, aer_options.choices_of(method), options)
    if fusion != "on":
        keywords["fusion_enable"] = False
    made = script.take("qiskit_aer", "AerSimulator")(method=method, **keywords)
    return script.let("simulator", made)


def run(script: Script, backend: Any, circuit: Any, **options: Any) -> Any:
    result = script.let("result", backend.run(circuit, **options).result())
    if not script.peek(result).success:
        script.do(script.helper(_require_success)(result))
    return result


def _require_success(result: Any) -> None:
    from qiskit_aer import AerError

    if not result.success:
        raise AerError(result.status)


def unroll(script: Script, backend: Any, circuit: Any) -> Any:
    """Replaces what the backend does not know by Qiskit's definition of it."""
    known = set(script.peek(backend).configuration().basis_gates)
    operations = list(operations_in(script.peek(circuit)))
    gates = [each for each in operations if not _is_structure(each)]
    opened = {
        gate.name
        for gate in gates
        if gate.name not in known
        and gate.name.partition("_o")[0] in known
        and _takes_open_controls()
    }
    known |= opened
    are_known = (is_from_library(gate) and gate.name in known for gate in gates)
    if all(are_known) and not any(map(_is_open_delay, operations)):
        return circuit
    names = backend.configuration().basis_gates
    if opened:
        names = names + sorted(opened)
    return script.let("unrolled", script.helper(unroll_gates)(circuit, names))


def _is_open_delay(operation: Any) -> bool:
    """Says whether a delay lasts an expression, such as a stretch, that only a device resolves."""
    return bool(operation.name == "delay" and getattr(operation, "unit", "") == "expr")


def _is_structure(operation: Any) -> bool:
    """Says whether this is one of Qiskit's own instructions that no gates could stand for."""
    if isinstance(operation, Gate) or not isinstance(operation, Instruction):
        return False
    if operation.name == "quantum_channel":  # which Aer takes, though it has a definition
        return True
    return operation.name != "box" and (hasattr(operation, "blocks") or not operation.definition)


def with_phases_of_loops(script: Script, circuit: Any) -> Any:
    """Unrolls a static circuit's loops if a block has a global phase, since Aer ignores those."""
    if "for_loop" not in script.peek(circuit).count_ops():
        return circuit
    operations = operations_in(script.peek(circuit))
    if any(block.global_phase for each in operations for block in getattr(each, "blocks", ())):
        return script.let("unrolled", script.helper(_unroll_loops)(circuit))
    return circuit


def _unroll_loops(circuit: Any) -> Any:
    unrolled = circuit.copy_empty_like()
    pending = list(reversed(circuit.data))
    while pending:
        instruction = pending.pop()
        if instruction.operation.name != "for_loop":
            unrolled.append(instruction)
            continue
        values, variable, body = instruction.operation.params
        rounds = circuit.copy_empty_like()
        rounds.global_phase = 0
        for value in values:
            once = (
                body.assign_parameters({variable: value}) if variable in body.parameters else body
            )
            if not getattr(once, "num_identifiers", 0):
                rounds.compose(once, instruction.qubits, instruction.clbits, inplace=True)
                continue
            # compose would declare the body's variables and stretches once more in each round.
            outer = dict(zip([*body.qubits, *body.clbits], instruction.qubits + instruction.clbits))
            rounds.global_phase += once.global_phase
            for each in once.data:
                qubits, bits = ([outer[e] for e in own] for own in (each.qubits, each.clbits))
                rounds.append(each.operation, qubits, bits)
        unrolled.global_phase += rounds.global_phase
        pending += reversed(rounds.data)
    return unrolled


def unroll_gates(circuit: Any, known: list[str]) -> Any:
    """Replaces each gate that Aer does not know by its definition."""
    from qiskit import QuantumCircuit
    from qiskit.circuit.exceptions import CircuitError
    from qiskit.circuit.library import PermutationGate

    def detached(body: Any) -> tuple[Any, dict[str, str]]:
        """Returns a box's body, and names for its own variables that clash with no others.

        It is built anew, since `compose` panics on some blocks that a pass has made.
        """
        made = QuantumCircuit(body.qubits, body.clbits, *body.cregs, captures=body.iter_captures())
        made.global_phase = body.global_phase
        for variable in body.iter_declared_vars():
            made.add_uninitialized_var(variable)
        for stretch in body.iter_declared_stretches():
            made.add_stretch(stretch)
        for each in body.data:
            made.append(each)
        own = [*body.iter_declared_vars(), *body.iter_declared_stretches()]
        return made, {each.name: f"{each.name}_{each.var.hex}" for each in own}

    unrolled = circuit.copy_empty_like()
    for instruction in circuit.data:
        operation, qubits, clbits = instruction.operation, instruction.qubits, instruction.clbits
        # Aer goes by names, and would take a user's gate for its own of the same name.
        kind = getattr(getattr(operation, "base_gate", operation), "base_class", type(operation))
        if operation.name in known and kind.__module__.startswith("qiskit.circuit.library"):
            unrolled.append(instruction)
        elif type(operation).__name__ == "BoxOp":
            body, names = detached(unroll_gates(operation.body, known))
            unrolled.compose(
                body, qubits, clbits, inplace=True, var_remap=names, inline_captures=True
            )
        elif operation.name == "delay" and getattr(operation, "unit", "") == "expr":
            continue  # it does nothing without noise, and Aer takes only numbers
        elif hasattr(operation, "blocks"):
            blocks = [unroll_gates(block, known) for block in operation.blocks]
            unrolled.append(operation.replace_blocks(blocks), qubits, clbits)
        elif not hasattr(operation, "definition") or isinstance(operation, PermutationGate):
            from qiskit.transpiler.passes import HighLevelSynthesis

            alone = QuantumCircuit(len(qubits))
            alone.append(operation, alone.qubits)
            synthesis = HighLevelSynthesis()
            synthesis.qubits_initially_zero = False  # or it takes them for clean ancillas
            try:
                synthesised = synthesis(alone)
            except (AttributeError, CircuitError):
                # It needs a basis for the modified Instructions that OptimizeAnnotated makes.
                synthesis = HighLevelSynthesis(basis_gates=["u", "cx"])
                synthesis.qubits_initially_zero = False
                synthesised = synthesis(alone)
            unrolled.compose(unroll_gates(synthesised, known), qubits, inplace=True)
        elif operation.name == "quantum_channel" or operation.definition is None:
            unrolled.append(instruction)
        elif getattr(operation, "condition", None):  # c_if, before Qiskit 2
            with unrolled.if_test(operation.condition):
                unrolled.compose(unroll_gates(operation.definition, known), qubits, inplace=True)
        else:
            unrolled.compose(
                unroll_gates(operation.definition, known), qubits, clbits, inplace=True
            )
    return unrolled


@functools.cache
def _takes_open_controls() -> bool:
    probe = QuantumCircuit(2)
    probe.cx(0, 1, ctrl_state=0)
    try:
        return bool(AerSimulator().run(probe, shots=1).result().success)
    except AerError:
        return False
