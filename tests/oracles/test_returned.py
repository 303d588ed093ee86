"""What a QNode returns is judged, or else it is owed."""

import os
import subprocess
import sys
from math import cos, log, sin

import pytest

from tests.excuses.test_excuses import REAL
from tests.running import Qdiff

QNODES = """
import numpy as np
import pennylane as qml

def returning(readout, device="default.qubit", wires=None, labels=(0, 1, 2), **settings):
    @qml.qnode(qml.device(device, wires=wires), **settings)
    def circuit():
        a, b, c = labels
        qml.RY(1.0, b)
        qml.CNOT([b, a])
        qml.RX(0.4, c)
        return readout()
    return circuit

def everything():
    return (
        qml.var(qml.Z(0)), qml.vn_entropy(0, log_base=2), qml.purity([0, 2]),
        qml.mutual_info([0], [2, 1]), qml.density_matrix([2, 0]), qml.state(), qml.probs(),
        qml.probs(wires=[2, 0]), qml.probs(op=qml.Y(2) @ qml.X(0)),
        qml.expval(qml.Y(2) + 2 * qml.X(0) @ qml.X(1)),
    )

def drawn():
    return (
        qml.counts(wires=[2, 0]), qml.sample(wires=[1]), qml.sample(), qml.sample(qml.Y(2)),
        qml.counts(qml.Z(0), all_outcomes=True), qml.probs(wires=[2, 1]), qml.var(qml.Y(2)),
        qml.expval(3 * qml.Z(0)),
    )

exact = returning(everything)
reordered = returning(everything, wires=[2, 3, 0, 1])
mixed = returning(everything, "default.mixed", 3)
lightning = returning(lambda: (qml.state(), qml.var(qml.Y(2))), "lightning.qubit", 3)
labelled = returning(lambda: {"s": qml.state(), "p": [qml.probs()]}, labels=("z", 5, "a"))
sampled = returning(drawn, shots=7)
one_shot = returning(drawn, shots=1)
shot_vector = returning(lambda: qml.counts(), shots=(5, 6))
tape = qml.tape.QuantumScript([qml.H(0), qml.CNOT([0, 1])], [qml.purity(0)])

purity = returning(lambda: qml.purity(0))
probs = returning(lambda: qml.probs(wires=[2, 0]))
counts = returning(lambda: qml.counts(wires=[2, 0]), shots=10)
shadow = returning(lambda: qml.classical_shadow([0]), shots=10)
elsewhere = returning(lambda: qml.purity(0), "null.qubit")
doubled = qml.transform(lambda tape: ([tape], lambda values: 2 * values[0]))(probs)
refused = returning(lambda: qml.probs(wires=[0]), wires=2)

def after_measuring(readout):
    return returning(lambda: (qml.measure(0), readout())[1])

dynamic_probs = after_measuring(lambda: qml.probs(wires=[1]))
dynamic_purity = after_measuring(lambda: qml.purity([0, 1]))
"""
SOUND = [
    "exact",
    "reordered",
    "mixed",
    "lightning",
    "labelled",
    "sampled",
    "one_shot",
    "shot_vector",
    "tape",
]
OWED = {
    "shadow": "does not know this measurement",
    "elsewhere": "NullQubit",
    "doubled": "a transform changes the results",
    "refused": "its device refuses it",
    "dynamic_purity": "mid-circuit measurement",
}


def report_on(qdiff, names, backend="pennylane", **more):
    qdiff.write("app.py", QNODES)
    arguments = [f"app.py:{name}" for name in names]
    return qdiff.json(*arguments, "-b", backend, "-j", "1", "--mode", "exact", **more)


def by_name(report):
    return {each["name"].removeprefix("app.py:"): each for each in report["circuits"]}


def calls(circuit):
    return [each for each in circuit["results"] if each["variant"] == "QNode"]


@pytest.fixture(scope="module")
def circuits(tmp_path_factory):
    qdiff = Qdiff(tmp_path_factory.mktemp("returned"))
    return by_name(report_on(qdiff, [*SOUND, *OWED, "dynamic_probs"]))


@pytest.mark.parametrize("name", SOUND)
def test_what_a_sound_qnode_returns_agrees(circuits, name):
    assert [(each["status"], each["message"]) for each in calls(circuits[name])] == [("agree", "")]
    assert circuits[name]["unjudged"] == []


def test_the_values_are_the_right_ones(circuits):
    low, high = cos(0.5) ** 2, sin(0.5) ** 2
    nats = -low * log(low) - high * log(high)
    right = [sin(1) ** 2, nats / log(2), low**2 + high**2, 2 * nats, 2 * sin(1) - sin(0.4)]
    (call,) = calls(circuits["exact"])
    assert [each["expected"] for each in call["values"]] == pytest.approx(right)


@pytest.mark.parametrize("name", OWED)
def test_a_value_that_cannot_be_judged_is_owed(circuits, name):
    assert len(circuits[name]["unjudged"]) == 1
    assert OWED[name] in " ".join(circuits[name]["notes"])


def test_what_follows_from_the_outcomes_is_not_owed_again(qdiff, circuits):
    assert circuits["dynamic_probs"]["unjudged"] == []
    report = report_on(qdiff, ["probs", "counts", "purity"], "pyquil")
    assert report["unjudged"] == ["app.py:purity (returned value 1 (purity))"]
    assert report["exit_status"] == 2


@pytest.mark.parametrize(
    ("fault", "name"), [("purity is halved", "purity"), ("counts are read backwards", "counts")]
)
def test_a_fault_in_a_measurement_process_is_found(qdiff, fault, name):
    path = os.pathsep.join([str(REAL), os.environ.get("PYTHONPATH", "")])
    report = report_on(qdiff, [name], env={"PYTHONPATH": path, "REAL_FAULT": fault})
    (finding,) = report["findings"]
    assert (report["exit_status"], finding["part"], finding["confirmed"]) == (1, "QNode", True)
    assert finding["gates"] <= 2
    assert subprocess.run([sys.executable, "-c", finding["script"]]).returncode == 0
