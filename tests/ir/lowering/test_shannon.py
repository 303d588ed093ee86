import numpy as np
import pytest
from scipy.stats import unitary_group

from qdiff.ir.lowering.shannon import decompose
from qdiff.ir.matrices import bare_matrix
from qdiff_adapters.circuit import Definition, Gate


def matrices(width):
    side, random = 2**width, np.random.default_rng(width)
    yield unitary_group.rvs(side, random_state=random)
    yield np.eye(side)[random.permutation(side)]
    yield np.diag(np.exp(1j * random.choice([0, np.pi, 1e-9], side)))
    yield -np.eye(side)
    yield np.fft.fft(np.eye(side), norm="ortho")


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_the_gates_multiply_out_to_the_matrix(width):
    for matrix in matrices(width):
        body = tuple(decompose(matrix.astype(complex), range(width)))
        gate = Gate("g", tuple(range(width)), definition=Definition(width, body))
        assert np.abs(bare_matrix(gate) - matrix).max() < 1e-12
