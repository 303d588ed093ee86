# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import os, subprocess, sys
if sys.argv[1:] != ["once"]:  # the fault rests on the order of a set, which varies between runs
    envs = ({**os.environ, "PYTHONHASHSEED": str(seed)} for seed in range(20))
    sys.exit(any(subprocess.call([sys.executable, __file__, "once"], env=env) for env in envs))
from qiskit import QuantumCircuit
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import OptimizeSwapBeforeMeasure
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(2, 1)
circuit.h(1)
circuit.cx(1, 0)
circuit.cx(0, 1)
circuit.cx(1, 0)
circuit.barrier(1, 0)
circuit.swap(1, 0)
circuit.measure([0, 1], [0, 0])
compiled = PassManager([OptimizeSwapBeforeMeasure()]).run(circuit)
counts = AerSimulator().run(compiled, shots=500, seed_simulator=177).result().get_counts()
share = sum(n for key, n in counts.items() if key.replace(" ", "") == "0") / 500
assert abs(share - 0.5) < 0.25, f"WRONG: 0 has {share} of the shots, not 0.5"
