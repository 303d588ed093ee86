# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import subprocess
import sys
from qiskit import QuantumCircuit
from qiskit.circuit.classical import expr
from qiskit_aer import AerSimulator

if sys.argv[1:] != ["child"]:  # the fault takes the process with it, so it runs in a child
    status = subprocess.call([sys.executable, __file__, "child"])
    sys.exit(f"WRONG: the process ended with status {status}" if status else 0)
circuit = QuantumCircuit(1, 2)
circuit.h(0)
circuit.measure(0, 0)
circuit.store(circuit.clbits[1], expr.lift(circuit.clbits[0]))
simulator = AerSimulator(method='statevector', shot_branching_enable=True)
simulator.run(circuit, shots=16, seed_simulator=90).result()
