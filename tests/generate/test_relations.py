from functools import partial
from random import Random

import numpy as np
import pytest

from qdiff.generate import RELATIONS, REWRITES, Variant, derive, relations
from qdiff.generate.palette import plain_inverse
from qdiff.ir.distribution import Distribution
from qdiff.ir.matrices import unitary
from qdiff_adapters.circuit import Gate
from qdiff_adapters.circuit.gates import GATES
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


def test_chains_of_up_to_four_steps_give_back_the_outcomes_of_the_original():
    found = applications(partial(derive, reached=reached), 200)
    for circuit, variant in found:
        assert_equivalent(circuit, variant)
    assert {len(variant.derivation) for _, variant in found} == {1, 2, 3, 4}


@pytest.mark.parametrize(("source", "steps"), [("rewrites", REWRITES), ("relations", RELATIONS)])
def test_chains_keep_to_their_source(source, steps):
    found = applications(partial(derive, reached=reached, techniques=[source]), 30)
    used = {name for _, variant in found for name in variant.derivation}
    assert len(used) > 2
    assert used <= {step.__name__ for step in steps}


@pytest.mark.parametrize("name", GATES)
def test_plain_inverse_undoes_a_gate_and_its_phase(name):
    width = GATES[name].num_qubits
    gate = Gate(name, tuple(range(width)), (0.4, 1.1, -2.3, 0.9)[: GATES[name].num_params])
    if undoing := plain_inverse(gate):
        assert np.allclose(unitary([gate, undoing], width), np.eye(2**width))
    else:
        assert name in ("csx", "rccx", "c3sqrtx", "rc3x")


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


def test_distributions_of_the_wrong_width_are_refused():
    with pytest.raises(ValueError, match="widths"):
        Variant.of(circuit_of("qubit[2] q;")).combine([Distribution.of(3, {0: 1.0})])
