"""A case works out what its checks need to know of it."""

import pytest

from qdiff.checks import Case


def test_a_loop_counts_for_the_rounds_that_it_takes():
    loop = "h q; c = measure q; while (c) { h q; c = measure q; }"
    case = Case.of_text(f'OPENQASM 3.0; include "stdgates.inc"; qubit q; bit c; {loop}')
    assert case.rounds() == pytest.approx(1 + 1 / (2**0.5 - 1), abs=1e-4)
