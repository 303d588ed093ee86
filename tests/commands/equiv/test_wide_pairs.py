"""These tests give `qdiff equiv` wide pairs on which the first method shows nothing."""

import pytest
from qiskit import QuantumCircuit, qasm2, transpile

import qdiff
from qdiff.equiv import qcec
from qdiff.equiv.conclusion import Conclusion
from tests.equiv.test_reversible import marking
from tests.programs import three, two

VALUES = 0x155AA33, 0x155AA31


def compiled(text, level):
    circuit = QuantumCircuit.from_qasm_str(text)
    gates = ["cx", "rz", "sx", "x"]
    return qasm2.dumps(transpile(circuit, basis_gates=gates, optimization_level=level))


def qaoa(angle=0.8):
    edges = [(i, (i + 1) % 30) for i in [*range(0, 30, 2), *range(1, 30, 2)] if angle]
    cost = "".join(f"rzz({angle}) q[{a}], q[{b}];" for a, b in edges)
    return two(f"h q; {cost} rx(0.7) q; measure q -> c;", 30, 30)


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


def test_a_wide_qaoa_from_zeros_is_proved_equal_to_itself_and_its_compiled_form(shell):
    shell.write(a=qaoa(), twin=compiled(qaoa(), 2))
    for twin in ("a", "twin"):
        assert shell.json(f"equiv a {twin} --inputs none")["results"][0]["confidence"] == 1
        assert shell.status == 0


def test_a_wide_qaoa_from_zeros_differs_from_one_without_its_entangling_gates(shell):
    shell.write(a=qaoa(), b=qaoa(0))
    answer = shell.json("equiv a b --inputs none")["results"][0]
    assert (shell.status, answer["verdict"]) == (1, "not equivalent")
