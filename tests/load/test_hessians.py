"""A QNode that allows second derivatives has them judged, by its own method."""

import numpy as np
import pytest

from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.oracles.estimation import Estimation
from qdiff.run import Run
from qdiff.triage import triage
from qdiff.triage.causes import built_in_causes
from qdiff.workers import parse_route

ORACLE = Estimation("second derivatives", "second derivatives")
QNODES = """
import pennylane as qml
device = qml.device("default.qubit")

def gates(a, b):
    qml.RY(a * b, 0), qml.RX(b**2, 1), qml.CNOT([0, 1])
    return qml.expval(qml.Z(1)), qml.expval(2 * qml.X(0))

def kinked(a, b):
    return gates(1, 0.7 + abs(b - 0.3))

def one_value(a, b):
    qml.RY(a * b, 0), qml.RX(b**2, 0)
    return qml.expval(qml.Z(0))

numbers = qml.QNode(one_value, device, diff_method="parameter-shift", max_diff=2)
inexact = qml.QNode(one_value, device, diff_method="finite-diff", max_diff=2)
array = qml.QNode(lambda x: gates(x[2], x[0]), device, max_diff=2)
nested = qml.QNode(lambda a, b: {"both": [gates(a, b)]}, device, max_diff=2)
first_order = qml.QNode(gates, device, diff_method="parameter-shift")
rough = qml.QNode(kinked, device, max_diff=2)
adjoint = qml.QNode(gates, device, diff_method="adjoint", max_diff=2)
"""


@pytest.fixture
def verdict_on(asker, tmp_path):
    def examine(name):
        (tmp_path / "own.py").write_text(QNODES)
        own = asker.using(params={"a": 0.8, "b": 0.3, "x": [0.3, 0, 0.8]})
        case = read_case(*own, Input.named(f"{tmp_path}/own.py:{name}"))
        return own.examine(case, parse_route("pennylane"), ORACLE)

    return examine


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("numbers", "agree"),
        ("array", "agree"),
        ("nested", "agree"),
        ("first_order", "unsupported"),
        ("inexact", "unsupported"),
        ("rough", "unsupported"),
        ("adjoint", "differ"),
    ],
)
def test_they_are_judged_where_they_are_allowed_and_exist(verdict_on, name, status):
    assert verdict_on(name).status == status


def test_a_small_error_of_another_method_is_new(asker, verdict_on, monkeypatch):
    def off(installation, request, timeout):
        reply = ask(installation, request, timeout)
        if getattr(request.query, "estimator", "") != ORACLE.estimator:
            return reply
        numbers = np.frombuffer(reply.result.numbers, complex) * 1.01
        return reply._replace(result=reply.result._replace(numbers=numbers.tobytes()))

    ask = asker.engine.pool.ask
    monkeypatch.setattr(asker.engine.pool, "ask", off)
    monkeypatch.setattr(triage, "with_reproduction", lambda finding, *_: finding)
    (found,) = Run(*asker, built_in_causes()).explain("a", [verdict_on("numbers")]).values()
    assert [each.known for each in found] == [None]
