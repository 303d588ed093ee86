# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import dill
from qiskit import QuantumCircuit
from qiskit.transpiler.preset_passmanagers import generate_preset_pass_manager

circuit = QuantumCircuit(1)
manager = generate_preset_pass_manager(optimization_level=2, basis_gates=['h', 's', 'sdg', 't', 'tdg', 'x', 'y', 'z', 'cx'], seed_transpiler=1)
manager.run(circuit)
dill.dumps(manager)
