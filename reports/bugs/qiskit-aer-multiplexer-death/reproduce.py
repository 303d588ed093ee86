# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import os, subprocess, sys
if sys.argv[1:] != ["once"]:  # the fault rests on the order of a set, which varies between runs
    envs = ({**os.environ, "PYTHONHASHSEED": str(seed)} for seed in range(1))
    sys.exit(any(subprocess.call([sys.executable, __file__, "once"], env=env) for env in envs))
import sys

if sys.argv[1:] != ["child"]:  # the fault takes the process with it, so it runs in a child
    import subprocess

    try:
        status = subprocess.run([sys.executable, __file__, "child"], timeout=30).returncode
    except subprocess.TimeoutExpired:
        sys.exit("WRONG: no answer in 30 s")
    sys.exit(f"WRONG: the process ended with status {status}" if status else 0)

import numpy as np
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit.circuit.library import RYGate
from qiskit.circuit.library import UCGate
from qiskit.circuit.library import XGate
from qiskit.circuit.library import ZGate
from qiskit.primitives import BackendEstimatorV2
from qiskit.quantum_info import SparsePauliOp
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(QuantumRegister(6, 'q'))
circuit.h(2)
blocks = [
    ZGate().to_matrix(),
    XGate().to_matrix(),
    XGate().to_matrix(),
    RYGate(0.0).to_matrix(),
    np.array([[1.0, 0.0], [0.0, 1.0]]),
    np.array([[1.0, 0.0], [0.0, 1.0]]),
    np.array([[1.0, 0.0], [0.0, 1.0]]),
    np.array([[1.0, 0.0], [0.0, 1.0]]),
]
circuit.append(UCGate(blocks), [4, 0, 2, 1])
circuit.t(1)
simulator = AerSimulator(method='statevector')
observables = [SparsePauliOp.from_sparse_list([('', [], 1.0)], 6)]
estimator = BackendEstimatorV2(backend=simulator, options={'default_precision': 0.03125, 'seed_simulator': 53188249})
estimator.run([(circuit, observables)]).result()
