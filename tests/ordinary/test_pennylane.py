"""Ordinary QNodes agree, with the right values, and faults that resemble them are still found."""

from math import cos, sin

import pytest

from tests.running import Qdiff

QNODES = """
import numpy as np
import pennylane as qml

def returning(readout, **settings):
    @qml.qnode(qml.device("default.qubit"), **settings)
    def circuit():
        qml.RY(1.0, 0)
        first = qml.measure(0, reset=True)
        qml.X(0)
        second = qml.measure(0, reset=True)
        qml.cond(first & ~second, qml.X)(1)
        return readout(first, second)
    return circuit

probs_of_list = returning(lambda a, b: qml.probs(op=[a, b]))
probs_of_one = returning(lambda a, b: qml.probs(op=a))
sample_of_list = returning(lambda a, b: qml.sample([b, a]), shots=5)
sample_of_sum = returning(lambda a, b: qml.sample(a + 2 * b), shots=5)
counts_of_logic = returning(lambda a, b: qml.counts(b & ~a), shots=5)
expval_of_one = returning(lambda a, b: qml.expval(a))
var_of_product = returning(lambda a, b: qml.var(a * b))
beside_a_wire = returning(lambda a, b: (qml.expval(a - b), qml.expval(qml.Z(1))))

@qml.qnode(qml.device("default.qubit"))
def modular_power():
    qml.X(0)
    qml.X(4)
    qml.ModExp([0, 1], [2, 3, 4], 3, 5, [5, 6, 7, 8, 9])
    return qml.probs(wires=[2, 3, 4])

def adding(start):
    @qml.qnode(qml.device("default.qubit"))
    def circuit():
        qml.BasisEmbedding(start, [0, 1])
        qml.Adder(2, [0, 1], 3, [2, 3])
        return qml.probs(wires=[0, 1])
    return circuit

below_the_modulus, past_the_modulus = adding(2), adding(3)

@qml.qnode(qml.device("default.qubit"))
def allocating():
    qml.RY(1.0, 0)
    with qml.allocate(1, state="zero", restored=True) as spare:
        for pair in ([0, spare[0]], [spare[0], 1], [0, spare[0]]):
            qml.CNOT(pair)
    return qml.probs(wires=[0, 1])

def turning(angle=lambda a: a, **settings):
    @qml.qnode(qml.device("default.qubit"), **settings)
    def circuit(a):
        qml.RY(angle(a), 0)
        return qml.expval(qml.Z(0))
    return circuit

second_order = turning(max_diff=2)
coarse_steps = turning(diff_method="finite-diff", gradient_kwargs={"h": 0.1})
device_products = turning(diff_method="adjoint", device_vjp=True)
plain_numpy = turning(np.sin)

def observing(readout, wire=0):
    @qml.qnode(qml.device("default.qubit"))
    def circuit(a):
        qml.RY(a, wire)
        with qml.QueuingManager.stop_recording():
            x, z = qml.X(wire), qml.Z(wire)
        return readout(x, z, a)
    return circuit

summed = observing(lambda x, z, a: qml.expval(x + 2 * z))
split = qml.transforms.split_non_commuting(summed)
single_terms = qml.transforms.split_to_single_terms(summed)
doubled = qml.transform(lambda tape: ([tape], lambda values: 2 * values[0]))(summed)
by_name = observing(lambda x, z, a: {"z": qml.expval(z), "x": qml.expval(x)})
nested = observing(lambda x, z, a: ([qml.expval(z), qml.expval(x)], qml.expval(2 * z)))
on_wire_aux = observing(lambda x, z, a: qml.expval(z), "aux")
weighted = observing(lambda x, z, a: qml.expval(qml.s_prod(a, z)))
misordered = observing(lambda x, z, a: [qml.expval(x), qml.expval(z)][::-1])

@qml.qnode(qml.device("default.qubit"))
def embedded(a):
    qml.AmplitudeEmbedding([a, 1.0], 0, normalize=True)
    return qml.expval(qml.Z(0))

def broken(*_, **__):
    raise ValueError("planted")
"""
LOW, HIGH = cos(0.5) ** 2, sin(0.5) ** 2
PROBABILITIES = {
    "probs_of_list": {"10": LOW, "11": HIGH},
    "probs_of_one": {"0": LOW, "1": HIGH},
    "sample_of_list": {"01": LOW, "11": HIGH},
    "sample_of_sum": {"10": LOW, "11": HIGH},
    "counts_of_logic": {"10": LOW, "11": HIGH},
    "expval_of_one": {"0": LOW, "1": HIGH},
    "var_of_product": {"10": LOW, "11": HIGH},
    "beside_a_wire": {"010": LOW, "011": HIGH},
    "modular_power": {"001": 1},
    "below_the_modulus": {"10": 1},
    "allocating": {"00": LOW, "11": HIGH},
}
DX, DZ = cos(0.8), -sin(0.8)
SLOPES = {
    "second_order": [DZ],
    "coarse_steps": [DZ],
    "device_products": [DZ],
    "split": [DX + 2 * DZ],
    "single_terms": [DX + 2 * DZ],
    "by_name": [DZ, DX],
    "nested": [DZ, DX, 2 * DZ],
    "on_wire_aux": [DZ],
}
UNDIFFERENTIABLE = ["plain_numpy", "doubled", "misordered", "embedded"]
GRADIENT = "--param", "a=0.8", "--gradient"


def judged(qdiff, names, *options, planted=""):
    """Returns each circuit's report by its name."""
    qdiff.write("app.py", QNODES + planted)
    arguments = [f"app.py:{name}" for name in names]
    report = qdiff.json(*arguments, "-b", "pennylane", "-j", "1", "--mode", "exact", *options)
    return {each["name"].removeprefix("app.py:"): each for each in report["circuits"]}


def statuses(circuit):
    return {each["variant"] or each["backend"]: each["status"] for each in circuit["results"]}


@pytest.fixture(scope="module")
def circuits(tmp_path_factory):
    names = [*PROBABILITIES, "past_the_modulus"]
    return judged(Qdiff(tmp_path_factory.mktemp("qnodes")), names, "-b", "pennylane+rule")


@pytest.fixture(scope="module")
def gradients(tmp_path_factory):
    names = [*SLOPES, *UNDIFFERENTIABLE, "weighted"]
    return judged(Qdiff(tmp_path_factory.mktemp("gradients")), names, *GRADIENT)


@pytest.mark.parametrize("name", PROBABILITIES)
def test_a_qnode_agrees_with_its_right_probabilities(circuits, name):
    circuit = circuits[name]
    assert statuses(circuit)["pennylane"] == "agree"
    assert (circuit["verdict"], circuit["unjudged"]) == ("agree", [])
    assert circuit["reference"]["probabilities"] == pytest.approx(PROBABILITIES[name])
    assert set(circuit["trusted"]) <= {"MeasurementValue"}  # and so no gate


def test_a_modular_power_takes_few_gates(circuits):
    assert circuits["modular_power"]["operations"] < 50


def test_past_the_modulus_only_the_default_decomposition_is_judged(circuits):
    past = circuits["past_the_modulus"]
    assert statuses(past) == {
        "pennylane": "agree",
        "pennylane+rule": "unsupported",
        "QNode": "agree",
    }
    assert "Adder" in past["trusted"]
    assert statuses(circuits["below_the_modulus"])["pennylane+rule"] == "agree"


@pytest.mark.parametrize("name", SLOPES)
def test_every_method_gives_the_gradient(gradients, name):
    assert gradients[name]["reference"]["gradients"] == {"a": pytest.approx(SLOPES[name])}
    assert set(statuses(gradients[name]).values()) == {"agree"}
    assert "hadamard gradient" in statuses(gradients[name])


@pytest.mark.parametrize("name", UNDIFFERENTIABLE)
def test_a_gradient_that_cannot_be_compared_is_not_pennylanes_fault(gradients, name):
    found = statuses(gradients[name])
    assert {found[method] for method in found if "gradient" in method} == {"unsupported"}


def test_two_methods_decline_a_trainable_observable(gradients):
    found = statuses(gradients["weighted"])
    for method in ("adjoint gradient", "adjoint gradient, by the device", "finite-diff gradient"):
        assert found.pop(method) == "unsupported"
    assert set(found.values()) == {"agree"}


def test_a_wrong_gradient_is_found_in_a_split_readout(qdiff):
    planted = """
right = qml.devices.DefaultQubit.execute_and_compute_derivatives
def doubling(*given, **named):
    values, slopes = right(*given, **named)
    return values, tuple(2 * each for each in slopes)
qml.devices.DefaultQubit.execute_and_compute_derivatives = doubling
"""
    found = statuses(judged(qdiff, ["split"], *GRADIENT, planted=planted)["split"])
    assert (found["adjoint gradient"], found["backprop gradient"]) == ("differ", "agree")


def test_a_gradient_method_that_crashes_is_found(qdiff):
    planted = "qml.devices.DefaultQubit.execute_and_compute_derivatives = broken"
    found = statuses(judged(qdiff, ["second_order"], *GRADIENT, planted=planted)["second_order"])
    assert (found["adjoint gradient"], found["backprop gradient"]) == ("crash", "agree")


def test_a_wrong_decomposition_is_found_and_our_own_crash_is_not(qdiff):
    planted = """
qml.Adder.compute_decomposition = staticmethod(lambda **_: [])
from qdiff_adapters.pennylane import lifter
lifter._value_of = lambda op: qml.ops.MeasurementValue([op], lambda value: value)
"""
    circuits = judged(qdiff, ["below_the_modulus", "probs_of_list"], planted=planted)
    assert statuses(circuits["below_the_modulus"]) == {"pennylane": "differ", "QNode": "differ"}
    result, _call = circuits["probs_of_list"]["results"]
    assert (result["status"], result["findings"]) == ("inconclusive", [])
    assert result["message"].startswith("a fault in qdiff's adapter")


def test_a_readout_that_pennylane_cannot_make_is_its_crash(qdiff):
    planted = "qml.measurements.ProbabilityMP.__init__ = broken"
    circuits = judged(qdiff, ["expval_of_one"], planted=planted)
    assert statuses(circuits["expval_of_one"]) == {"pennylane": "crash", "QNode": "crash"}
