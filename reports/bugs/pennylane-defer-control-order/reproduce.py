# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import os
import pennylane as qml
import subprocess
import sys

with qml.tape.QuantumTape() as tape:
    m0 = qml.measure(0)
    m1 = qml.measure(0)
    qml.cond((~m0) & m1, qml.Hadamard)(wires=0)
    qml.sample(wires=range(1))
    qml.sample(m0)
    qml.sample(m1)

def run_once():
    tape_2 = qml.defer_measurements(tape)[0][0]
    return [(op.name, op.wires) for op in tape_2.operations]

if sys.argv[1:] == ["child"]:
    print(run_once())
    sys.exit()
envs = ({**os.environ, "PYTHONHASHSEED": str(seed)} for seed in range(8))
results = (subprocess.check_output([sys.executable, __file__, "child"], env=env) for env in envs)
first = next(results)
assert all(each == first for each in results), "WRONG: one seed gives another result in another process"
