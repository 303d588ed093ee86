import pytest

from qdiff.equiv.conclusion import Conclusion
from tests.programs import three


@pytest.mark.parametrize(("last", "status"), [("p(0.01)", 1), ("p(0)", 0)])
def test_identity_does_not_rest_on_shots_alone(shell, monkeypatch, last, status):
    unseen = Conclusion("no difference found", "shots", "none", confidence=0.99, backend="qiskit")
    monkeypatch.setattr("qdiff.equiv.question._by_shots", lambda *_: [unseen])
    shell.write(a=three(f"ctrl(3) @ {last} q[0], q[1], q[2], q[3];", 4))
    verdict = shell.json("equiv a --identity")["verdict"]
    assert (shell.status, verdict) == (status, "not identity" if status else "no difference found")


def test_a_witness_with_no_input_qubits_is_named(shell):
    shell.write(a=three("x q;"), b=three(""))
    shell("equiv a b --inputs none")
    assert "  input: all zeros" in shell.out
