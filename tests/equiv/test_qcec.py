"""QCEC is asked about wide pairs, within its time and if it is installed."""

import pytest

from qdiff import qasm
from qdiff.equiv import qcec
from qdiff.equiv.conclusion import Limits
from tests.equiv.support import assert_states_differ_on_witness
from tests.programs import answer_for, two

needs_qcec = pytest.mark.skipif(not qcec.is_installed(), reason="the extra qcec is not installed")
ONLY_QCEC = Limits(max_qubits=1, timeout=60)


@pytest.mark.usefixtures("past_the_wide_methods")
def test_a_wide_pair_without_qcec_is_inconclusive_and_says_what_to_install(monkeypatch):
    monkeypatch.setattr(qcec, "is_installed", lambda: False)
    answer = answer_for(two("h q; z q; h q;", 40), two("x q;", 40), Limits(timeout=5))
    assert answer.verdict == "inconclusive"
    assert "[qcec]" in answer.message


@needs_qcec
@pytest.mark.usefixtures("past_the_wide_methods")
def test_qcec_proves_wide_circuits_equivalent():
    answer = answer_for(two("h q; z q; h q;", 40), two("x q;", 40), Limits(timeout=60))
    assert (answer.verdict, answer.method) == ("equivalent", "qcec")


@needs_qcec
@pytest.mark.parametrize("extra", ["x q[2];", "t q[0];"])
@pytest.mark.usefixtures("past_the_wide_methods")
def test_a_difference_that_qcec_finds_comes_with_an_input(extra):
    bodies = "cz q[0], q[1];", f"{extra} cz q[1], q[0];"
    first, second = (qasm.read_text(two(body, 3)).circuit for body in bodies)
    assert_states_differ_on_witness(first, second, answer_for(first, second, ONLY_QCEC))


@needs_qcec
@pytest.mark.usefixtures("past_the_wide_methods")
def test_qcec_holds_an_ancilla_to_its_return():
    direct, borrowing = two("cz q[0], q[1];"), "ccx q[0], q[1], q[2]; z q[2];"
    clean = two(f"{borrowing} ccx q[0], q[1], q[2];", 3)
    assert answer_for(direct, clean, ONLY_QCEC).verdict == "no difference found"
    assert answer_for(direct, two(borrowing, 3), ONLY_QCEC).verdict == "not equivalent"


@needs_qcec
@pytest.mark.usefixtures("past_the_wide_methods")
def test_qcec_is_stopped_at_the_timeout():
    answer = answer_for(two("h q; z q; h q;", 40), two("x q;", 40), Limits(timeout=0.01))
    assert answer.verdict == "inconclusive"
    assert "ran out of time" in answer.message
