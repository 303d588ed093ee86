"""A step's allowance excuses honest approximations, and no fault inside it."""

import pytest

from qdiff.checks import Case
from qdiff.results.status import Held
from qdiff.workers import parse_route
from tests.faults import FAULTS
from tests.running import program

LEVEL_2 = parse_route("qiskit+transpile,level=2")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("transpile tilts by 0.01", "of its operations it is off"),
        ("transpile tilts at one gate", "of its operations it is off"),
        ("transpile tilts after a loop", "of its operations it is off"),
        ("transpile tilts long circuits", "which is exact"),
    ],
)
def test_a_fault_inside_the_allowance_is_found(real, asker, name, words):
    verdict = real(name)
    assert verdict.status == "differ"
    assert words in verdict.message
    sound = asker.using(mode="exact").examine(Case.of_text(FAULTS[name].text), LEVEL_2)
    assert (sound.status, sound.notes) == ("agree", ())


def test_honest_approximations_that_add_up_are_no_fault(asker):
    """Each rotation is small enough to drop, and all turn the same way."""
    layer = "rx(2e-6) q[0]; barrier q;"
    text = program("rx(pi/2) q[0];" + layer * 600 + "measure q -> c;", 2)
    verdict = asker.using(mode="exact").examine(Case.of_text(text), LEVEL_2)
    assert verdict.ending is Held.APPROXIMATED
    assert "no part of it is off by too much" in verdict.notes[0]


def test_only_a_matrix_gate_lets_a_low_level_approximate(real, asker):
    """Qiskit makes a matrix of this power, and synthesises that to 1.4e-5."""
    start = 'OPENQASM 3.0; include "stdgates.inc"; gate g a, b, c, d { ccx b, c, d; } qubit[4] q;'
    route = parse_route("qiskit+modifiers+transpile,level=1")
    with_matrix, without = (f"{start} {e} g q[3], q[2], q[0], q[1];" for e in ("pow(-1) @", ""))
    exact = asker.using(mode="exact")
    loose, tight = (exact.examine(Case.of_text(each), route) for each in (with_matrix, without))
    assert (loose.status, tight.status) == ("agree", "agree")
    assert tight.detail.tolerance < 1e-6 < loose.detail.error
    assert real("transpile tilts by 0.01", with_matrix, route).status == "differ"
