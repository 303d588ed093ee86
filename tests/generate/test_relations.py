from functools import partial
from random import Random

import pytest

from qdiff.generate import RELATIONS, relations
from tests.generate.support import (
    applications,
    assert_equivalent,
    assert_valid,
    circuit_of,
    reached,
)


@pytest.mark.parametrize("relation", RELATIONS)
def test_relation_gives_back_the_outcomes_of_the_original(relation):
    found = applications(partial(relation, reached=reached), 30)
    for circuit, variant in found:
        assert variant.circuits != (circuit,)
        assert variant.derivation == (relation.__name__,)
        assert_equivalent(circuit, variant)
    for _, variant in found[:8]:
        for part in variant.circuits:
            assert_valid(part)


def test_qubits_joined_by_a_condition_are_not_split():
    circuit = circuit_of(
        "qubit[2] q; bit[2] c; h q[0]; c[0] = measure q[0]; if (c[0]) x q[1]; c[1] = measure q[1];"
    )
    assert relations.split_into_parts(circuit, Random(0), reached) is None


def test_branch_that_is_seldom_taken_is_not_dead():
    circuit = circuit_of("qubit q; bit c; ry(1e-4) q; c = measure q; if (c) x q; c = measure q;")
    assert relations.change_dead_branch(circuit, Random(0), reached) is None


def test_no_branch_is_dead_without_a_run_of_the_reference():
    circuit = circuit_of("qubit q; bit c; c = measure q; if (c) x q; c = measure q;")
    assert relations.change_dead_branch(circuit, Random(0), reached)
    assert relations.change_dead_branch(circuit, Random(0), lambda circuit: None) is None
