"""A script must hold the very values that the worker used."""

import itertools

import numpy as np

from qdiff_adapters.recorder import Recorder


def test_a_complex_number_keeps_the_signs_of_its_zeros():
    numbers = [complex(*parts) for parts in itertools.product([0.0, -0.0, 0.5, -0.5], repeat=2)]
    for value in (numbers, np.array(numbers)):
        read_back = eval(Recorder().source(value), {"np": np})
        assert np.array(read_back).tobytes() == np.array(numbers).tobytes()
