"""The reference's value and gradient against lightning.qubit's adjoint method, on one thread.

`python gradients.py`. It also counts confirmed alarms in 100,000 sound estimates from shots.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import time
import tracemalloc
from dataclasses import replace
from random import Random

import numpy as np
import pennylane as qml

from qdiff import stats
from qdiff.checks.observables import Observed
from qdiff.ir.symbolic import Symbolic
from qdiff.oracles.estimation import chance_of
from qdiff_adapters.circuit import Circuit, Gate, Term

QUBITS, TERMS = 16, 500


def ansatz(parameters):
    rng, gates = Random(0), []
    for number in range(parameters):
        angle, qubit = Symbolic.of_input(f"t{number}", rng.uniform(-3, 3)), number % QUBITS
        gates.append(Gate(rng.choice(["rx", "ry", "rz"]), (qubit,), (angle,)))
        if qubit == QUBITS - 1:
            gates += [Gate("cx", (each, each + 1)) for each in range(QUBITS - 1)]
    strings = (sorted(rng.sample(range(QUBITS), rng.randint(1, 4))) for _ in range(TERMS))
    terms = [Term(rng.gauss(0, 1), tuple((q, rng.choice("XYZ")) for q in e)) for e in strings]
    return replace(Circuit.of(QUBITS, 0, gates), observables=(tuple(terms),))


def ours(circuit):
    observed = Observed(circuit)
    return observed.values[0], observed.gradients(list(observed.point))[0]


def lightning(circuit):
    """A function that gives both. Building the Hamiltonian is not timed."""
    (terms,) = circuit.observables
    words = [qml.prod(*(getattr(qml, p)(q) for q, p in factors)) for _, factors in terms]
    hamiltonian = qml.Hamiltonian([weight for weight, _ in terms], words)

    @qml.qnode(qml.device("lightning.qubit", wires=QUBITS), diff_method="adjoint")
    def energy(x):
        angles = iter(x)
        for gate in circuit.body:
            kind = qml.CNOT if gate.name == "cx" else getattr(qml, gate.name.upper())
            kind(*(next(angles) for _ in gate.params), wires=gate.qubits)
        return qml.expval(hamiltonian)

    x, gradient = qml.numpy.array(list(Observed(circuit).point.values())), qml.grad(energy)
    return lambda: (gradient(x), gradient.forward)[::-1]


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def confirmed_alarms(count, shots=4096):
    """Each estimate is of one term with mean 0, whose variance is the largest possible."""
    rng = np.random.default_rng(0)

    def measure(factor, attempt):
        error = abs(2 * rng.binomial(factor * shots, 0.5) / (factor * shots) - 1)
        return stats.Evidence(min(1, chance_of(error, 1, factor * shots)), None, None, "", shots)

    return sum(stats.decide(measure, 1, 1).differs for _ in range(count))


def main():
    circuit = ansatz(200)
    theirs = lightning(circuit)
    runs = [(timed(lambda: ours(circuit)), timed(theirs)) for _ in range(5)]
    for mine, other in zip(runs[0][0][0], runs[0][1][0], strict=True):
        assert np.allclose(mine, other, atol=1e-9)
    mine, other = np.median([[seconds for _, seconds in run] for run in runs], axis=0)
    print(f"reference {mine:.2f} s, lightning.qubit {other:.2f} s: ratio {mine / other:.2f}")
    for parameters in (200, 2000):
        circuit = ansatz(parameters)
        tracemalloc.start()
        ours(circuit)
        print(f"{parameters} parameters: {tracemalloc.get_traced_memory()[1] / 2**20:.1f} MiB")
        tracemalloc.stop()
    print(f"{confirmed_alarms(100_000)} confirmed alarms in 100,000 sound estimates")


if __name__ == "__main__":
    main()
