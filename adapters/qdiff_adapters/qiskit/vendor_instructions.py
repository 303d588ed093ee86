"""This module puts standard operations in the place of those that only Aer or IBM's devices know.

They go by name, as they do in a backend: a QPY file keeps nothing else of their classes.
"""

from __future__ import annotations

from typing import Any

from qdiff_adapters.script import Script


def standardised(script: Script, circuit: Any) -> Any:
    real = script.peek(circuit)
    if _with_standard_instructions(real) is real:
        return circuit
    return script.let("circuit", script.helper(_with_standard_instructions)(circuit))


def _with_standard_instructions(circuit: Any) -> Any:
    """Returns the circuit itself if it has no instruction of Aer's or of IBM's."""
    from qiskit.circuit import Barrier, Instruction, Measure, Reset
    from qiskit.circuit.library import Initialize, UnitaryGate
    from qiskit.quantum_info import Clifford, DensityMatrix
    from qiskit_aer import AerSimulator

    def setting(name: str, value: Any, width: int) -> Any:
        if name == "set_statevector":
            return [Initialize(value)]
        if name == "set_density_matrix":
            state = DensityMatrix(value)
            is_pure = abs(state.purity() - 1) < 1e-12
            return [Initialize(state.to_statevector())] if is_pure else None
        is_matrix = name == "set_unitary"
        gate = UnitaryGate(value) if is_matrix else Clifford.from_dict(value).to_instruction()
        return [Initialize("0" * width), gate]

    def replacements(operation: Any) -> Any:
        name, shape = operation.name, (operation.num_qubits, operation.num_clbits)
        if hasattr(operation, "blocks"):
            blocks = [_with_standard_instructions(block) for block in operation.blocks]
            is_same = all(new is old for new, old in zip(blocks, operation.blocks))
            return None if is_same else [operation.replace_blocks(blocks)]
        if type(operation) is Instruction and operation.definition is not None:
            definition = _with_standard_instructions(operation.definition)
            if definition is operation.definition:
                return None
            operation = operation.copy()
            operation.definition = definition
            return [operation]
        package = str(type(operation).__module__).partition(".")[0]
        if (
            package not in ("qiskit_aer", "qiskit_ibm_runtime")
            and type(operation) is not Instruction
        ):
            return None
        if getattr(operation, "_condition", None):  # c_if, before Qiskit 2
            return None
        if name.startswith("save_") and name in AerSimulator().configuration().basis_gates:
            return [Barrier(operation.num_qubits)]
        if name in ("set_statevector", "set_unitary", "set_stabilizer", "set_density_matrix"):
            return setting(name, operation.params[0], operation.num_qubits)
        if name.startswith("measure_") and shape == (1, 1):
            return [Measure(), Reset()] if name.startswith("measure_reset") else [Measure()]
        return [Reset()] if name.startswith("reset_") and shape == (1, 0) else None

    found = [replacements(each.operation) for each in circuit.data]
    if not any(found):
        return circuit
    standard = circuit.copy_empty_like()
    for each, operations in zip(circuit.data, found):
        for operation in operations or [each.operation]:
            standard.append(operation, each.qubits, each.clbits[: operation.num_clbits])
    return standard
