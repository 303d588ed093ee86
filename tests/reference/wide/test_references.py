"""Each reference for wide circuits, against the dense one on small circuits."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from qdiff.generate.wide import clifford
from qdiff.inputs.states import State
from qdiff.ir.matrices import unitary
from qdiff.reference import expectation_values, simulate
from qdiff.reference.wide import comparison
from qdiff.reference.wide.basis_inputs import by_clusters
from qdiff.reference.wide.circuits import WideCircuit
from qdiff.reference.wide.cones import Cone
from qdiff.reference.wide.sides import Side
from qdiff.reference.wide.sparse import sparse_state
from qdiff.stats import total_variation
from qdiff_adapters.circuit import Circuit, Gate, If, Measure, Reset, Store, Term
from qdiff_adapters.circuit.conditions import Equals, Logic, Not, is_set
from qdiff_adapters.circuit.gates import GATES
from tests.reference.wide.circuits import adder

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


@SEEDS
def test_a_cone_gives_the_mean_as_a_sum_and_as_a_state(seed):
    rng = Random(seed)
    gates, letters = any_gates(rng, 4 + seed), "".join(rng.choices("01+-rl", k=WIDTH))
    factors = tuple((qubit, rng.choice("XYZ")) for qubit in sorted(rng.sample(range(WIDTH), 2)))
    cone, start = (
        Cone(WideCircuit(Circuit.of(WIDTH, 0, gates)).form, factors),
        dict(enumerate(letters)),
    )
    right = pytest.approx(dense_mean(gates, factors, letters), abs=1e-8)
    assert (cone.expectation(start), cone.as_sum.expectation(start)) == (right, right)


@SEEDS
def test_a_sparse_state_is_the_dense_one(seed):
    gates = any_gates(Random(seed), 12)
    state = sparse_state(gates)
    found = [state.get(int(f"{index:0{WIDTH}b}"[::-1], 2), 0) for index in range(2**WIDTH)]
    assert found == pytest.approx(unitary(gates, WIDTH)[:, 0], abs=1e-12)


@SEEDS
@pytest.mark.parametrize("is_clifford", [True, False])
def test_a_dynamic_circuits_outcomes(seed, is_clifford):
    rng = Random(seed)
    conditions = [is_set(0), Not(is_set(1)), Logic("xor", (is_set(0), is_set(2)))]
    if not is_clifford:
        conditions = [Equals((0, 1), 2), *(Logic(e, (is_set(0), is_set(1))) for e in ("and", "or"))]
    body = clifford(rng, WIDTH, 6)
    for bit in range(3):
        flips = [(Gate(rng.choice("xyz"), (rng.randrange(WIDTH),)),) for _ in range(2)]
        body += [Measure(rng.randrange(WIDTH), bit), If(rng.choice(conditions), *flips)]
        body += [Reset(rng.randrange(WIDTH)), Gate("h", (bit,)), Gate("cx", (bit, 4))]
    circuit = Circuit.of(
        WIDTH, 7, [*body, Store(3, rng.choice(conditions)), Measure(4, 4), Measure(0, 5)]
    )
    wide = WideCircuit(circuit)
    assert wide.is_clifford or not is_clifford
    assert total_variation(wide.distribution, simulate(circuit).probabilities) < 1e-9


def sides(first, second):
    return [
        Side(WideCircuit(Circuit.of(WIDTH, 0, e)), range(WIDTH), range(WIDTH))
        for e in (first, second)
    ]


@SEEDS
@pytest.mark.parametrize(
    "make", [lambda rng: clifford(rng, WIDTH, 8), lambda rng: any_gates(rng, 10)]
)
def test_a_comparison_is_that_of_the_matrices_and_its_witness_is_true(seed, make):
    rng = Random(seed)
    first = make(rng)
    place = rng.randrange(len(first))
    turn = Gate("rx", (0,), (0.4,))
    same = [
        *first[:place],
        turn,
        Gate("cx", (1, 0)),
        replace(turn, params=(-0.4,)),
        Gate("cx", (1, 0)),
        *first[place:],
    ]
    assert comparison.compare(*sides(first, same), 1e-6)[1:3] == (None, "")
    second = first[:place] + first[place + 1 :]
    found = comparison.compare(*sides(first, second), 1e-6).difference
    overlap = abs(np.vdot(unitary(first, WIDTH), unitary(second, WIDTH))) / 2**WIDTH
    assert bool(found) == (overlap < 1 - 1e-9)
    if found:
        ours, theirs = (dense_mean(each, found.factors, found.letters) for each in (first, second))
        assert (ours, abs(ours - theirs)) == pytest.approx((found.value, found.gap), abs=1e-8)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (None, None),
        (Gate("cx", (3, 9)), "comes out as"),
        (Gate("cz", (3, 9)), "phase moves"),
        (Gate("rx", (2,), (0.3,)), "overlap by only"),
    ],
)
def test_arithmetic_on_basis_inputs(fault, words):
    whole = adder(16, 2**16 - 1, 0)
    broken = replace(whole, body=(*whole.body[:16], *filter(None, [fault]), *whole.body[16:]))
    qubits = range(whole.num_qubits)
    pair = (Side(WideCircuit(each), qubits, qubits) for each in (whole, broken))
    _, found, unseen, _ = by_clusters(*pair, 1e-6, Random(0))
    assert words in found.message if fault else found is None and "basis states" in unseen
