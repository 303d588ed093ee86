# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit, transpile
from qiskit.transpiler import CouplingMap

body = QuantumCircuit(5, global_phase=0.25)
body.cx(1, 0)
body.cx(0, 4)
body.cx(1, 4)
circuit = QuantumCircuit(5, 5, global_phase=6.033185307179586)
circuit.for_loop(range(0, 1), None, body, [0, 1, 2, 3, 4], [])
compiled = transpile(circuit, optimization_level=2, basis_gates=['rz', 'sx', 'x', 'cx', 'for_loop'], coupling_map=CouplingMap.from_line(5), seed_transpiler=1)
for loop in compiled.get_instructions("for_loop"):
    compiled.compose(loop.operation.blocks[0], loop.qubits, loop.clbits)
