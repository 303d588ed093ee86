"""A gate's plain inverse undoes it."""

import numpy as np
import pytest

from qdiff.generate.palette import plain_inverse
from qdiff.ir.matrices import unitary
from qdiff_adapters.circuit import Gate
from qdiff_adapters.circuit.gates import GATES


@pytest.mark.parametrize("name", GATES)
def test_plain_inverse_undoes_a_gate_and_its_phase(name):
    width = GATES[name].num_qubits
    gate = Gate(name, tuple(range(width)), (0.4, 1.1, -2.3, 0.9)[: GATES[name].num_params])
    if undoing := plain_inverse(gate):
        assert np.allclose(unitary([gate, undoing], width), np.eye(2**width))
    else:
        assert name in ("csx", "rccx", "c3sqrtx", "rc3x")
