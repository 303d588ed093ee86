# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.primitives import BackendEstimatorV2
from qiskit.quantum_info import SparsePauliOp
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(2, 1)
with circuit.if_test((circuit.cregs[0], 1)):
    circuit.h(0)
simulator = AerSimulator()
observables = [SparsePauliOp.from_sparse_list([('Z', [1], 1.0)], 2)]
estimator = BackendEstimatorV2(backend=simulator, options={'default_precision': 0.015625, 'seed_simulator': 2079077831})
estimator.run([(circuit, observables)]).result()
