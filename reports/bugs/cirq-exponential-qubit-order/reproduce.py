# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import os
import subprocess
import sys

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(
    cirq.H(q[0]),
    cirq.H(q[1]),
    cirq.CircuitOperation(cirq.FrozenCircuit(cirq.PauliSumExponential(cirq.PauliSum.from_pauli_strings([cirq.DensePauliString('ZX').on(q[0], q[1]) * 1.0]), -0.0))),
    cirq.measure(q[0], key='c_0'),
    cirq.measure(q[1], key='c_1'),
)

def run_once():
    return str(cirq.Simulator(seed=239).run(circuit, repetitions=16))

if sys.argv[1:] == ["child"]:
    print(run_once())
    sys.exit()
envs = ({**os.environ, "PYTHONHASHSEED": str(seed)} for seed in range(8))
results = (subprocess.check_output([sys.executable, __file__, "child"], env=env) for env in envs)
first = next(results)
assert all(each == first for each in results), "WRONG: one seed gives another result in another process"
