"""What a lifted circuit means, and what an adapter makes of an adopted one."""

import numpy as np

from qdiff.ir.matrices import unitary
from qdiff.workers.lifted import decode
from qdiff_adapters.circuit.wire import encode


def received(lifted, approximated=False):
    return decode(encode(lifted.circuit), approximated)


def matrix_of(lifted, approximated=False):
    circuit = received(lifted, approximated)
    return unitary(circuit.body, circuit.num_qubits)


def assert_close(actual, expected, tolerance=1e-11):
    assert np.abs(actual - expected).max() < tolerance
