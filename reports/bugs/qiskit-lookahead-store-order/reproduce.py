# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.classical import expr
from qiskit.transpiler import CouplingMap, PassManager
from qiskit.transpiler.passes import LookaheadSwap
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(1, 2)
circuit.h(0)
circuit.measure(0, 0)
circuit.store(circuit.clbits[1], expr.lift(circuit.clbits[0]))
compiled = PassManager([LookaheadSwap(coupling_map=CouplingMap.from_line(2))]).run(circuit)
counts = AerSimulator().run(compiled, shots=500, seed_simulator=177).result().get_counts()
share = sum(n for key, n in counts.items() if key.replace(" ", "") == "01") / 500
assert abs(share - 0) < 0.26, f"WRONG: 01 has {share} of the shots, not 0"
