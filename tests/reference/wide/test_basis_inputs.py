"""Basis inputs show the faults of wide arithmetic."""

from dataclasses import replace
from random import Random

import pytest

from qdiff.reference.wide.basis_inputs import by_clusters
from qdiff.reference.wide.circuits import WideCircuit
from qdiff.reference.wide.sides import Side
from qdiff_adapters.circuit import Gate
from tests.reference.wide.circuits import adder


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (None, None),
        (Gate("cx", (3, 9)), "comes out as"),
        (Gate("cz", (3, 9)), "phase moves"),
        (Gate("rx", (2,), (0.3,)), "overlap by only"),
    ],
)
def test_arithmetic_on_basis_inputs(fault, words):
    whole = adder(16, 2**16 - 1, 0)
    broken = replace(whole, body=(*whole.body[:16], *filter(None, [fault]), *whole.body[16:]))
    qubits = range(whole.num_qubits)
    pair = (Side(WideCircuit(each), qubits, qubits) for each in (whole, broken))
    _, found, unseen, _ = by_clusters(*pair, 1e-6, Random(0))
    assert words in found.message if fault else found is None and "basis states" in unseen
