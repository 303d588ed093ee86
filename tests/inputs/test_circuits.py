"""Fused gates do what the separate ones do."""

import numpy as np

from qdiff.equiv.pair import gates_of
from qdiff.inputs.circuits import fused
from qdiff.ir.matrices import unitary
from tests.equiv.support import unmeasured


def test_fusing_gates_keeps_their_product():
    gates = gates_of(unmeasured(5, 6, 60))
    assert len(fused(gates)) < len(gates)
    assert np.allclose(unitary(fused(gates), 6), unitary(gates, 6))
