from random import Random

import pytest

from qdiff.generate import MUTATORS, mutators
from qdiff_adapters.circuit import While, walk
from tests.generate.support import (
    applications,
    assert_valid,
    circuit_of,
    expected,
    gap,
    narrow_circuits,
)


@pytest.mark.parametrize("mutator", MUTATORS)
def test_mutants_are_valid_and_often_have_other_outcomes(mutator):
    found = applications(mutator, 40)
    for _, mutant in found[:12]:
        assert_valid(mutant)
    assert all(mutant != circuit for circuit, mutant in found)
    gaps = [gap(expected(old).probabilities, expected(new).probabilities) for old, new in found]
    assert sum(each > 1e-6 for each in gaps) >= 10


def test_loops_still_end_after_many_mutations():
    looping = [c for c in narrow_circuits() if any(isinstance(op, While) for op in walk(c.body))]
    assert len(looping) >= 10
    for seed, circuit in enumerate(looping):
        rng = Random(seed)
        for mutator in rng.choices(MUTATORS, k=30):
            circuit = mutator(circuit, rng) or circuit
        assert expected(circuit).probabilities.total == pytest.approx(1, abs=1e-9)


def test_gate_that_ends_a_loop_is_kept():
    circuit = circuit_of("qubit q; bit c; while (!c) { h q; c = measure q; }")
    assert mutators.delete_gate(circuit, Random(0)) is None


def test_last_measurement_is_kept():
    assert mutators.delete_measurement(circuit_of("qubit q; h q;"), Random(0)) is None
