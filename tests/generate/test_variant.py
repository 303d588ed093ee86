"""A variant combines only the distributions of its own circuits."""

import pytest

from qdiff.generate import Variant
from qdiff.ir.distribution import Distribution
from tests.generate.support import circuit_of


def test_distributions_of_the_wrong_width_are_refused():
    with pytest.raises(ValueError, match="widths"):
        Variant.of(circuit_of("qubit[2] q;")).combine([Distribution.of(3, {0: 1.0})])
