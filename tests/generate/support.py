"""Generated programs are read and simulated once for all the tests here."""

from functools import cache
from random import Random

import numpy as np

from qdiff import qasm
from qdiff.generate import generate
from qdiff.ir.compact import prepare
from qdiff.ir.distribution import side_by_side
from qdiff.reference import simulate
from tests.circuits import random_circuit

SEEDS = range(500)


@cache
def program(seed):
    return qasm.read_text(generate(Random(seed)), strict=True)


@cache
def narrow_circuits():
    """The generator's, and between them unrelated ones, which have more loops and stored bits."""
    generated = [prepare(program(seed).circuit) for seed in SEEDS]
    circuits = [circuit for circuit in generated if circuit.num_qubits <= 8]
    for seed in range(60):
        other = random_circuit(seed, width=4, dynamic="loops" if seed % 3 else False)
        circuits.insert(4 * seed, other)
    return circuits


@cache
def expected(circuit):
    """As a backend's circuit is judged: prepared first."""
    return simulate(prepare(circuit))


def reached(circuit):
    return simulate(circuit).reached


def gap(first, second):
    return np.abs(np.subtract(*side_by_side(first, second))).max()


def applications(change, count, circuits=None):
    """The first `count` circuits that `change` applies to, each with its result."""
    found = []
    for seed, circuit in enumerate(circuits or narrow_circuits()):
        if (result := change(circuit, Random(seed))) is not None:
            found.append((circuit, result))
            if len(found) == count:
                return found
    raise AssertionError(f"it applied to only {len(found)} circuits")


def assert_equivalent(circuit, variant):
    combined = variant.combine([expected(part).probabilities for part in variant.circuits])
    assert gap(expected(circuit).probabilities, combined) < 1e-9, variant.derivation


def assert_valid(circuit):
    """The strict reader takes its text, and finds the same outcomes there."""
    read = qasm.read_text(qasm.write(circuit), strict=True).circuit
    assert gap(expected(circuit).probabilities, expected(read).probabilities) < 1e-9


def circuit_of(statements):
    return prepare(qasm.read_text(f'OPENQASM 3.0; include "stdgates.inc"; {statements}').circuit)
