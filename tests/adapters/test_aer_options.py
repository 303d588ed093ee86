"""Aer's options are read from its defaults and its docstring."""

import re

import pytest

from qdiff_adapters.interface import Size, TooLarge
from qdiff_adapters.qiskit.aer_options import choices_of, limit_memory

METHODS = ["statevector", "density_matrix", "matrix_product_state", "stabilizer"]


def test_an_option_is_offered_to_the_methods_that_its_documentation_names():
    def takers(option):
        return [method for method in METHODS if option in choices_of(method)]

    assert takers("enable_truncation") == METHODS
    assert takers("shot_branching_enable") == takers("fusion_threshold") == METHODS[:2]
    assert takers("mps_lapack") == ["matrix_product_state"]


def test_no_option_takes_more_of_the_machine_or_gives_up_precision():
    unwanted = re.compile("parallel|thread|gpu|cuStateVec|blocking|distributed|precision|bond")
    assert not [name for each in METHODS for name in choices_of(each) if unwanted.search(name)]


def test_shot_branching_is_not_given_states_that_would_fill_the_memory():
    size, branching = (
        Size(qubits=10, bits=10, operations=9, dynamic=9),
        {"shot_branching_enable": "yes"},
    )
    limit_memory("statevector", size, 1000, branching)
    limit_memory("density_matrix", size, 1000, {})
    with pytest.raises(TooLarge):
        limit_memory("density_matrix", size, 1000, branching)
