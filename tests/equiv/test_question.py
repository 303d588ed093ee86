"""Where one method shows nothing about a wide pair, the next is asked."""

import pytest
from qiskit import QuantumCircuit

import qdiff
from qdiff.equiv import qcec
from qdiff.equiv.conclusion import Conclusion, Limits
from tests.equiv.compiled import compiled
from tests.equiv.support import marking
from tests.programs import answer_for, three, two

needs_qcec = pytest.mark.skipif(not qcec.is_installed(), reason="the extra qcec is not installed")
VALUES = 0x155AA33, 0x155AA31


@needs_qcec
def test_a_reflection_that_decision_diagrams_round_away_is_not_called_the_identity():
    qubits = ", ".join(f"q[{i}]" for i in range(40))
    reflection = three(f"h q; ctrl(39) @ z {qubits}; h q;", 40)
    answer = answer_for(reflection, three("", 40), Limits(timeout=60))
    assert answer.verdict == "not equivalent"
    assert answer.witness.distance == pytest.approx(2**0.5)


def test_agreement_on_some_basis_inputs_does_not_end_the_search(shell):
    first, second = (two(marking(value), 51) for value in VALUES)
    shell.write(a=first, b=second, twin=compiled(first, 3))
    answer = shell.json("equiv a b")["results"][0]
    assert (shell.status, answer["method"]) == (1, "z3")
    assert not answer["witness"]["input"].strip("01")
    for twin in ("a", "twin"):
        assert shell.json(f"equiv a {twin}")["results"][0]["confidence"] == 1
        assert shell.status == 0


def test_assert_equivalent_goes_on_too():
    first, second = (QuantumCircuit.from_qasm_str(two(marking(value), 51)) for value in VALUES)
    with pytest.raises(AssertionError, match="not equivalent"):
        qdiff.assert_equivalent(first, second)


@pytest.mark.skipif(not qcec.is_installed(), reason="the extra qcec is not installed")
@pytest.mark.usefixtures("past_the_wide_methods")
def test_qcec_is_asked_about_what_is_not_classical(shell, monkeypatch):
    unproved = Conclusion("no difference found", "product states", "by product states")
    monkeypatch.setattr("qdiff.equiv.wide.compare_wide", lambda *_: unproved)
    shell.write(
        a=three("h q; s q;", 30), b=three("h q; sdg q;", 30), twin=three("h q; t q; t q;", 30)
    )
    assert shell.json("equiv a b")["results"][0]["witness"]
    assert shell.status == 1
    assert shell.json("equiv a twin")["results"][0]["method"] == "qcec"
    assert shell.status == 0
    monkeypatch.setattr(qcec, "is_installed", lambda: False)
    assert shell.json("equiv a b")["notes"] == ["No difference was found by product states."]
    assert shell.status == 2
