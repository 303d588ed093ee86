"""A sum of Pauli strings is read in any spelling, and a bad one is located."""

import pytest

from qdiff.ir import observables
from qdiff.ir.observables import ObservableError, parse, spell
from qdiff_adapters.circuit import Term


@pytest.mark.parametrize(
    "text",
    [
        "Z0 - 0.5 X0 X1",
        "+1*Z0-.5*X1*X0",
        "(1+0j) [Z0] +\r\n-0.5 [X0 X1]  # OpenFermion's",
        "Z0 I1 \u2212 5e-1 X0X1",
    ],
)
def test_spellings_of_one_sum(text):
    assert parse(text) == (Term(1, ((0, "Z"),)), Term(-0.5, ((0, "X"), (1, "X"))))
    assert spell(parse(text)) == "Z0 - 0.5 X0 X1"


@pytest.mark.parametrize(
    ("text", "words", "offset"),
    [
        ("Z0 + W1", "not 'W1'", 5),
        ("ZZ", "not 'ZZ'", 0),
        ("Z0 +", "expected a term", 3),
        ("", "expected a term", 0),
        ("Z0 2 X1", "expected \\+ or -", 3),
        ("X0 Y0", "qubit 0 twice", 3),
        ("Z0 + Z2", "no qubit 2", 5),
        ("Z0 + 2j X1", "not Hermitian", 5),
        ("1e999 Z0", "too large", 0),
    ],
)
def test_a_bad_sum_is_located(text, words, offset):
    with pytest.raises(ObservableError, match=words) as caught:
        parse(text, 2)
    assert caught.value.offset == offset


def test_imaginary_parts_may_cancel():
    assert observables.norm(parse("(1+2j) Z0 - 2j Z0")) == 1
