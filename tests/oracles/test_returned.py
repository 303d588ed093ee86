"""What a QNode returns is judged, or else it is owed."""

import os
import subprocess
import sys
from importlib.util import find_spec
from math import cos, log, sin

import pytest

from tests.faults import REAL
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
nested = returning(
    lambda: {"a": qml.expval(qml.Z(0)), 2: (qml.counts(all_outcomes=True), [qml.var(qml.Z(2))])},
    shots=(3, 3, 1),
)
in_an_array = returning(lambda: qml.numpy.array([qml.expval(qml.Z(0)), qml.expval(qml.Z(2))]))
wide_device = returning(lambda: qml.probs(wires=[2, 0]), "lightning.qubit", 21)
idle_wires = returning(lambda: qml.probs(wires=[2, 0]), wires=40)
too_wide = returning(lambda: qml.probs(wires=[2, 0]), "lightning.qubit", 25)
second_part = returning(lambda: qml.expval(qml.Z(2)), shots=(5, 5))
keyed = returning(lambda: [{"a": qml.expval(qml.Z(0)), "b": qml.var(qml.Z(2))}])
all_outcomes = returning(lambda: qml.counts(wires=[0, 1], all_outcomes=True), shots=10)
all_values = returning(lambda: qml.counts(qml.Z(0) @ qml.Z(1), all_outcomes=True), shots=10)
tape = qml.tape.QuantumScript([qml.H(0), qml.CNOT([0, 1])], [qml.purity(0)])

purity = returning(lambda: qml.purity(0))
probs = returning(lambda: qml.probs(wires=[2, 0]))
counts = returning(lambda: qml.counts(wires=[2, 0]), shots=10)
shadow = returning(lambda: qml.classical_shadow([0]), shots=10)
elsewhere = returning(lambda: qml.purity(0), "null.qubit")
doubled = qml.transform(lambda tape: ([tape], lambda values: 2 * values[0]))(probs)
refused = returning(lambda: qml.probs(wires=[0]), wires=2)

in_jax = returning(everything, interface="jax")
compiled = qml.transforms.single_qubit_fusion(qml.compile(returning(everything, wires=3)))
approximate = qml.transforms.merge_rotations(probs, atol=0.5)
noisy = qml.transforms.cancel_inverses(qml.noise.insert(qml.compile(probs), qml.S, (), "all"))
compiled_elsewhere = qml.compile(returning(lambda: qml.probs(0), "null.qubit"))
probs_elsewhere = returning(lambda: qml.probs(0), "null.qubit")
merged = qml.transforms.merge_rotations(probs)

def after_measuring(readout, **settings):
    def rest():
        first, second = qml.measure(0), qml.measure(2, reset=True)
        qml.cond(first, qml.RY)(0.8, 2)
        return readout(first, second)
    return returning(rest, **settings)

def statistics(a, b):
    return (
        qml.expval(qml.Z(2) + qml.X(0) @ qml.X(1)), qml.expval(a - 2 * b), qml.var(a),
        qml.probs(op=[b, a]), qml.probs(op=b), qml.probs(wires=[2, 1]),
    )

def shots_of(a, b):
    return (
        qml.counts(a), qml.sample([b, a]), qml.sample(a + 3 * b), qml.counts(wires=[2, 0]),
        qml.counts(a - 2 * b, all_outcomes=True), qml.counts([a, b], all_outcomes=True),
    )

deferred = after_measuring(statistics)
in_a_tree = after_measuring(statistics, mcm_method="tree-traversal")
drawn_in_a_tree = after_measuring(shots_of, shots=9, mcm_method="tree-traversal")
dynamic_purity = after_measuring(lambda *_: qml.purity([0, 1]))
measured_last = returning(lambda: (qml.measure(2), qml.expval(qml.Y(2)))[1])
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
    "nested",
    "in_an_array",
    "wide_device",
    "idle_wires",
    "second_part",
    "keyed",
    "all_outcomes",
    "all_values",
    "tape",
    "compiled",
    "approximate",
    "noisy",
    "merged",
    "deferred",
    "in_a_tree",
    "drawn_in_a_tree",
    "dynamic_purity",
    "measured_last",
    *(["in_jax"] if find_spec("jax") else []),
]
OWED = {
    "shadow": "does not know this measurement",
    "elsewhere": "NullQubit",
    "doubled": "a transform changes the results",
    "refused": "its device refuses it",
    "compiled_elsewhere": "NullQubit",
    "too_wide": "25 wires are too many",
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
    return by_name(report_on(qdiff, [*SOUND, *OWED, "probs_elsewhere"]))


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


def test_the_values_after_a_mid_circuit_measurement_are_the_right_ones(circuits):
    first, second = sin(0.5) ** 2, sin(0.2) ** 2
    right = [1 - first + first * cos(0.8), first - 2 * second, first * (1 - first)]
    (call,) = calls(circuits["deferred"])
    assert [each["expected"] for each in call["values"]] == pytest.approx(right)


def test_a_transform_is_trusted_only_if_it_may_change_the_results(circuits):
    assert [circuits[name]["trusted"] for name in ("compiled", "approximate", "noisy")] == [
        [],
        ["the transform merge_rotations"],
        ["the transform compile", "the transform insert"],
    ]


@pytest.mark.parametrize("name", OWED)
def test_a_value_that_cannot_be_judged_is_owed(circuits, name):
    assert len(circuits[name]["unjudged"]) == 1
    assert OWED[name] in " ".join(circuits[name]["notes"])


def test_what_follows_from_the_outcomes_is_not_owed_again(qdiff, circuits):
    assert circuits["probs_elsewhere"]["unjudged"] == []
    assert [each["status"] for each in calls(circuits["probs_elsewhere"])] == ["unsupported"]
    report = report_on(qdiff, ["probs", "counts", "purity"], "pyquil")
    assert report["unjudged"] == ["app.py:purity (returned value 1 (purity))"]
    assert report["exit_status"] == 2


@pytest.mark.parametrize(
    ("fault", "name"),
    [
        ("purity is halved", "dynamic_purity"),
        ("counts are read backwards", "counts"),
        ("a QNode's merge_rotations drops rx", "merged"),
    ],
)
def test_a_fault_in_a_measurement_process_or_a_transform_is_found(qdiff, fault, name):
    path = os.pathsep.join([str(REAL), os.environ.get("PYTHONPATH", "")])
    report = report_on(qdiff, [name], env={"PYTHONPATH": path, "REAL_FAULT": fault})
    (finding,) = report["findings"]
    assert (report["exit_status"], finding["part"], finding["confirmed"]) == (1, "QNode", True)
    assert finding["gates"] <= 2
    assert subprocess.run([sys.executable, "-c", finding["script"]]).returncode == 0


SPOILT = """
def spoilt(result):
    if isinstance(result, tuple):
        return result[0], -result[1]
    if isinstance(result, list):
        return [dict(zip(reversed(result[0]), result[0].values()))]
    if isinstance(result, dict):
        return {key: count for key, count in result.items() if count}
    return result[::-1]

def call(qnode, *given, real=vars(qml).setdefault("real_call", qml.QNode.__call__), **named):
    result = real(qnode, *given, **named)
    return spoilt(result) if qnode.func.__qualname__.startswith("returning") else result

qml.QNode.__call__ = call
"""


def test_a_fault_in_a_shot_vector_a_key_or_a_wide_device_is_found(qdiff):
    said = {
        "second_part": "for part 2 of the shot vector should be 0.92",
        "keyed": "(expval) should be 0.54",
        "all_outcomes": "wrong shape or keys",
        "all_values": "wrong shape or keys",
        "wide_device": "(probs) should be",
    }
    qdiff.write("app.py", QNODES + SPOILT)
    names = [f"app.py:{name}" for name in said]
    report = qdiff.json(*names, "-b", "pennylane", "-j", "1", "--mode", "exact")
    for name, circuit in by_name(report).items():
        (call,) = calls(circuit)
        assert call["status"] == "differ" and said[name] in call["message"]
    assert {each["confirmed"] for each in report["findings"]} == {True}
