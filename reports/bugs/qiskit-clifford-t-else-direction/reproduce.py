# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit, transpile
from qiskit.transpiler import CouplingMap

circuit = QuantumCircuit(3, 1)
circuit.measure(0, 0)
with circuit.if_test((circuit.cregs[0], 1)) as else_:
    pass
with else_:
    circuit.cx(2, 0)
compiled = transpile(circuit, optimization_level=2, basis_gates=['h', 's', 'sdg', 't', 'tdg', 'x', 'y', 'z', 'cx', 'if_else'], coupling_map=CouplingMap.from_line(3, bidirectional=False), seed_transpiler=1)
blocks = [(compiled, range(compiled.num_qubits))]
for block, places in blocks:
    for each in block.data:
        qubits = tuple(places[block.find_bit(qubit).index] for qubit in each.qubits)
        if each.is_control_flow():
            blocks += [(inner, qubits) for inner in each.operation.blocks]
        elif len(qubits) == 2 and each.name != "barrier":
            assert qubits in [(0, 1), (1, 2)], f"WRONG: {each.name} on {qubits} is off the coupling map"
