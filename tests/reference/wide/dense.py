"""This module draws small circuits, on which the dense reference checks the wide ones."""

import math

import pytest

from qdiff.inputs.states import State
from qdiff.ir.matrices import unitary
from qdiff.reference import expectation_values
from qdiff_adapters.circuit import Gate, Term
from qdiff_adapters.circuit.gates import GATES

WIDTH = 5
SEEDS = pytest.mark.parametrize("seed", range(20))


def any_gates(rng, count):
    names = rng.choices([name for name, kind in GATES.items() if kind.num_qubits <= 3], k=count)
    angles = [math.pi / 2, -math.pi, 0.3, rng.uniform(-7, 7)]
    return [
        Gate(
            name,
            tuple(rng.sample(range(WIDTH), GATES[name].num_qubits)),
            tuple(rng.choices(angles, k=GATES[name].num_params)),
        )
        for name in names
    ]


def dense_mean(gates, factors, letters):
    start = State(letters[::-1]).preparation(range(WIDTH))
    state = unitary([*start, *gates], WIDTH)[:, 0]
    return expectation_values.expectations([(Term(1.0, factors),)], state)[0]
