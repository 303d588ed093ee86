"""Each mutant is a valid program."""

from collections import Counter

import pytest

from qdiff.commands.mutate.mutants import mutants_of
from qdiff.inputs.listing import Listing
from tests.programs import three, two


@pytest.mark.parametrize(
    ("text", "measurements"),
    [
        (two("gate g(a) b { rz(a) b; }\ng(1) q;\nif (c==0) U(1,2,3)q[0]; // why", 2, 1), 0),
        (three("c = measure q;\nif (c[0]) x q[0]; else for int i in {0, 1} h q[i];", 2, 2), 1),
        (three("def f(qubit a) { bit b = measure a; inv @ s a; }\nf(q[0]);\nint n = 1;"), 1),
        (three("@note x q;\nctrl @ pow(2) @ t q[0], q[1];\nlet r = q[0:1];\nh r;"), 0),
        ("qubit q;\nh q;\nmeasure q;", 1),
    ],
)
def test_every_edit_is_a_valid_program_that_keeps_the_outcomes_width(text, measurements):
    listing = Listing.of_text(text)
    mutants, possible = mutants_of(listing, 1000, 0)
    operators = Counter(mutant.operator for mutant in mutants)
    assert len(mutants) == possible
    assert operators["delete measurement"] == measurements
    assert operators["replace gate"] and operators["insert measurement"]
    assert len({len(mutant.circuit(listing).output_bits) for mutant in mutants}) == 1
    assert all(mutant.text(listing) != listing.text for mutant in mutants)
