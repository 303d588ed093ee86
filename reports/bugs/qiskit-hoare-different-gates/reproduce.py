# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.quantum_info import Statevector
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import HoareOptimizer

def as_subcircuits(circuit):
    """Each user's gate as the instruction that `append` makes of a circuit with a bit."""
    from qiskit import QuantumCircuit
    from qiskit.circuit import Gate
    made = circuit.copy_empty_like()
    for each in circuit.data:
        gate = each.operation
        is_users = type(gate) is Gate or type(gate).__name__ == '_DefinedGate'
        if is_users and (not getattr(gate, 'condition', None)) and (gate.definition is not None):
            body = QuantumCircuit(gate.num_qubits, min(1, made.num_clbits), name=f'sub_{gate.name}')
            body.compose(gate.definition, inplace=True)
            made.append(body.to_instruction(), each.qubits, made.clbits[:1])
        else:
            made.append(each)
    return made

circuit = QuantumCircuit(3, 3)
body = QuantumCircuit(3, name='g0')
body.h(2)
gate = body.to_gate()
circuit.append(gate, [1, 2, 0])
circuit.append(QuantumCircuit(3, name='g1').to_gate(), [1, 2, 0])
circuit.measure([0, 1, 2], [0, 1, 2])
compiled = PassManager([HoareOptimizer()]).run(as_subcircuits(circuit))
state = Statevector(compiled.remove_final_measurements(inplace=False))
expected = [0.70711, 0.70711, 0, 0, 0, 0, 0, 0]
assert abs(state.inner(expected)) > 0.927, f"WRONG: the state is {state}"
