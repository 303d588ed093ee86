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
