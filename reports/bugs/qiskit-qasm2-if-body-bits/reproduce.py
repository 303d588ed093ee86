# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm2 as qasm2
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister, transpile
from qiskit.transpiler import CouplingMap
from qiskit_aer import AerSimulator

creg = ClassicalRegister(3, 'c0')
circuit = QuantumCircuit(QuantumRegister(3, 'q'), creg, ClassicalRegister(3, 'c1'))
circuit.cx(0, 1)
circuit.cx(0, 2)
with circuit.if_test((creg, 0)):
    circuit.x(0)
circuit.measure([0, 1, 2], [3, 4, 5])
compiled = transpile(circuit, optimization_level=2, basis_gates=['rz', 'sx', 'x', 'cx', 'if_else'], coupling_map=CouplingMap.from_line(3), seed_transpiler=1)
exported = qasm2.dumps(compiled)
read_back = qasm2.loads(exported, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
counts = AerSimulator().run(read_back, shots=2000, seed_simulator=177).result().get_counts()
share = sum(n for key, n in counts.items() if "".join(key.replace(" ", "")[i] for i in [0, 1, 2]) == "001") / 2000
assert abs(share - 1) < 0.5, f"WRONG: 001 has {share} of the shots, not 1"
