"""A comparison of wide circuits is held to their matrices."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from qdiff.generate.wide import clifford
from qdiff.ir.matrices import unitary
from qdiff.reference.wide import comparison
from qdiff.reference.wide.circuits import WideCircuit
from qdiff.reference.wide.sides import Side
from qdiff_adapters.circuit import Circuit, Gate
from tests.reference.wide.dense import SEEDS, WIDTH, any_gates, dense_mean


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
