"""A QNode is judged even if its file fails in calling it. Any other error stops the file."""

import pytest

from qdiff import qasm
from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.run import Run
from qdiff.workers import parse_route

FILE = """\
import pennylane as qml

@qml.qnode(qml.device("default.qubit"))
def circuit():
    qml.RX(0.5, 0)
    return qml.probs(0)
"""
FAULT = "import pennylane as qml; qml.devices.DefaultQubit.execute = lambda *_, **__: [][0]"


def given(tmp_path, ending):
    (tmp_path / "a.py").write_text(f"{FILE}{ending}\n")
    return Input.named(f"{tmp_path / 'a.py'}:circuit")


def test_a_crash_in_the_files_own_call_is_the_sdks(asker, python_with, tmp_path):
    route = parse_route(f"pennylane@{python_with(FAULT)}")
    file = given(tmp_path, "print(circuit())")
    case = read_case(asker.engine, asker.options, file, [route.installation])
    assert "only as far as its own call of circuit" in case.notes[0]
    verdict = asker.examine(case, route)
    assert (verdict.status, verdict.place.stage) == ("crash", "simulate")


@pytest.mark.parametrize("ending", ["qml.RX()", "circuit(1)\ncircuit = qml.compile(circuit)"])
def test_any_other_error_is_the_users(asker, tmp_path, ending):
    with pytest.raises(qasm.QasmError, match=r"called from a\.py:7"):
        read_case(asker.engine, asker.options, given(tmp_path, ending))


def test_a_failed_call_that_qdiff_does_not_repeat_is_no_pass(asker, tmp_path):
    run = Run(*asker.using(backends=("pennylane",)))
    endings = "circuit()", "circuit(1)"
    assert [run.compare_all([given(tmp_path, e)]).exit_status for e in endings] == [0, 2]
