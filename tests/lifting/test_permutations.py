import numpy as np
import pytest

from qdiff.ir.matrices import unitary
from qdiff.reference import simulate
from qdiff.workers.lifted import decode
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.circuit.gates import gate
from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.lift_permutations import of_permutation
from qdiff_adapters.lifter_interface import NoMeaning


def lifted(images, ones=()):
    whole = of_permutation("P", images)
    body = [*(gate("x", qubit) for qubit in ones), whole]
    return decode(encode(Circuit.of(len(whole.qubits), 0, body)))


@pytest.mark.parametrize("width", range(1, 7))
def test_each_state_goes_to_its_image(width):
    images = np.random.default_rng(width).permutation(1 << width)
    assert np.array_equal(unitary(lifted(images).body, width), np.eye(1 << width)[:, images])


@pytest.mark.parametrize(
    "image",
    [
        lambda a, b: (a, b),
        lambda a, b: ((a + 3) % 8, b),
        lambda a, b: ((a - b * b + 1) % 8, b),
        lambda a, b: (a, (b + 2 * a) % 4),
        lambda a, b: (a * (2 * b + 1) % 8, b),
        lambda a, b: (np.where(a < 5, (a + b) % 5, a), b),
    ],
)
def test_arithmetic_on_two_registers(image):
    first, second = image(*np.divmod(np.arange(32), 4))
    images = 4 * first + second
    assert np.array_equal(unitary(lifted(images).body, 5), np.eye(32)[:, images])


@pytest.mark.parametrize("sign", [1, -1])
def test_a_wide_adder_takes_few_gates(sign):
    total, term = np.divmod(np.arange(1 << 16), 1 << 7)
    circuit = lifted((total + sign * term) % 512 << 7 | term, ones=[1, 2, 8, 9, 15])
    assert circuit.size < 300
    assert abs(simulate(circuit).state[(193 + sign * 65) << 7 | 65]) == pytest.approx(1)


def test_a_table_that_loses_states_is_refused():
    with pytest.raises(NoMeaning, match="P is not reversible"):
        of_permutation("P", [0, 1, 1, 3])


def test_a_table_past_the_limit_is_refused():
    with pytest.raises(NoMeaning, match="the limit is 20,000 gates"):
        of_permutation("P", np.random.default_rng(0).permutation(1 << 13))
