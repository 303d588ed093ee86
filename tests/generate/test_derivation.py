"""A chain of rewrites and relations keeps the outcomes."""

from functools import partial

import pytest

from qdiff.generate import RELATIONS, REWRITES, derive
from tests.generate.support import applications, assert_equivalent, reached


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
