"""`--gradient` is about what a QNode returns, also where that is no expectation value."""

import numpy as np
import pytest

from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.oracles.estimation import Estimation
from qdiff.run import Run
from qdiff.triage import triage
from qdiff.workers import parse_route

QNODES = """
import pennylane as qml

def returning(readout):
    def function(a):
        qml.RX(a, 0)
        return readout()
    return qml.QNode(function, qml.device("default.qubit"), diff_method="parameter-shift")

mixed = returning(lambda: (qml.var(qml.Z(0)), qml.probs(wires=0)))
probs = returning(lambda: qml.probs(wires=0))
of_sum = returning(lambda: qml.var(qml.I(0) + qml.Z(0)))
purity = returning(lambda: (qml.expval(qml.Z(0)), qml.purity(0)))
"""


@pytest.fixture
def own(asker, tmp_path):
    (tmp_path / "own.py").write_text(QNODES)
    return asker.using(params={"a": 0.7}, gradient=True, mode="exact", backends=("pennylane",))


def test_each_number_that_is_returned_has_its_derivative(own, tmp_path):
    case = read_case(*own, Input.named(f"{tmp_path}/own.py:mixed"))
    expected = [np.sin(1.4), -np.sin(0.7) / 2, np.sin(0.7) / 2]
    assert case.returned_slopes.ravel() == pytest.approx(expected, abs=1e-9)
    oracle = Estimation("own gradient", "returned gradient")
    assert own.examine(case, parse_route("pennylane"), oracle).status == "agree"


@pytest.mark.parametrize(
    ("name", "status", "findings"),
    [("of_sum", 1, ["pennylane-shift-variance-of-sum"]), ("probs", 0, []), ("purity", 2, [])],
)
def test_it_is_judged_or_else_owed(own, tmp_path, monkeypatch, name, status, findings):
    monkeypatch.setattr(triage, "with_reproduction", lambda finding, *_: finding)
    report = Run(*own).compare_all([Input.named(f"{tmp_path}/own.py:{name}")])
    assert (report.exit_status, [each.id for each in report.findings]) == (status, findings)
