"""Time lifting 100,000 gates against the SDK's own export of them, in one run.

python benchmarks/lifting.py
"""

import importlib
import random
import subprocess
import sys
import time

from qdiff.workers import lifted
from qdiff.workers.wire import circuit_payload
from qdiff_adapters.circuit import Circuit, Gate, wire
from qdiff_adapters.script import Script

GATES, QUBITS = 100_000, 20
EXPORTS = {
    "qiskit": lambda _, built: importlib.import_module("qiskit.qasm2").dumps(built),
    "cirq": lambda _, built: built.to_qasm(),
    "pennylane": lambda sdk, built: sdk.to_openqasm(built),
    "pyquil": lambda _, built: built.out(),  # it has no OpenQASM
}


def random_gates():
    rng = random.Random(0)
    for _ in range(GATES):
        a, b = rng.sample(range(QUBITS), 2)
        turn = Gate(rng.choice(["rx", "ry", "rz"]), (a,), (rng.uniform(-3, 3),))
        yield rng.choice([Gate("cx", (a, b)), Gate("h", (a,)), turn])


def best_time(work):
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def measure(sdk):
    adapter = importlib.import_module(f"qdiff_adapters.{sdk}").ADAPTER
    sent = wire.decode(circuit_payload(Circuit.of(QUBITS, 0, list(random_gates()))).data)
    built = adapter.lifter.circuit_of(adapter.build(Script(), sent))
    export = best_time(lambda: EXPORTS[sdk](sys.modules[sdk], built))
    lift = best_time(lambda: adapter.lifter.lift(built))
    whole = best_time(lambda: lifted.decode(wire.encode(adapter.lifter.lift(built).circuit)))
    ratios = f"{lift / export:.2f} times as long; {whole / export:.2f} with the way to the host"
    print(f"{sdk}: export {export:.2f} s, lifting {ratios}")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        for name in EXPORTS:  # apart, as in workers
            subprocess.run([sys.executable, __file__, name], check=True)
