"""Ordinary Cirq circuits are taken, and get their right values."""

import json
import shutil

import cirq
import cirq_google
import pytest

from tests.ordinary import cirq_circuits
from tests.running import BELL

A, B = cirq.LineQubit.range(2)
HEADER = 'include "stdgates.inc";\nqubit[6] q;\n'
TO_Z = {"X": ("h", "h"), "Y": ("sx", "inv @ sx"), "Z": ("id", "id")}


@pytest.fixture(autouse=True)
def _circuits(qdiff):
    shutil.copy(cirq_circuits.__file__, qdiff.folder / "app.py")


def test_containers_gates_of_google_and_arithmetic(qdiff):
    flip = cirq.FrozenCircuit(cirq.X(A))
    twice = cirq.Circuit(cirq.CircuitOperation(flip, repetitions=2))
    sycamore = cirq.Circuit(cirq.X(A), cirq_google.SYC(A, B))
    task = cirq_google.QuantumExecutable(sycamore, cirq_google.BitstringsMeasurement(10))
    files = {
        "list.json": [twice, flip, cirq.Circuit(cirq.H(A))],
        "named.json": {"about": "It's (mine).", "runs": {"first": flip}},
        "sycamore.json": sycamore,
        "task.json": task,
    }
    names = [qdiff.write(name, cirq.to_json(each)) for name, each in files.items()]
    qdiff.write("other.json", cirq.to_json([twice, flip]))
    names += ["other.json:1", "app.py:addition", "app.py:modular_power", "app.py:irreversible"]
    *circuits, irreversible = qdiff.json(*names, "-b", "cirq", "-j", 1)["circuits"]
    assert {each["name"]: each["reference"]["probabilities"] for each in circuits} == {
        "list.json:0": {"0": pytest.approx(1)},
        "list.json:1": {"1": pytest.approx(1)},
        "list.json:2": pytest.approx({"0": 0.5, "1": 0.5}),
        "named.json:runs.first": {"1": pytest.approx(1)},
        "sycamore.json": {"10": pytest.approx(1)},
        "task.json:circuit": {"10": pytest.approx(1)},
        "other.json:1": {"1": pytest.approx(1)},
        "app.py:addition": {"11000": pytest.approx(1)},  # the last bit is written first
        "app.py:modular_power": {"1101": pytest.approx(1)},
    }
    assert {each["verdict"] for each in circuits} == {"agree"}
    assert "Erase is not reversible" in irreversible["error"]["message"]


def test_a_command_for_one_circuit_asks_which(qdiff):
    qdiff.write("list.json", cirq.to_json([cirq.Circuit(cirq.X(A))] * 2))
    assert "name one, as in list.json:0" in qdiff("convert", "list.json", "--to", "qasm3").stderr
    assert "there are 0, 1" in qdiff("convert", "list.json:2", "--to", "qasm3").stderr


def statuses(report):
    return [[each["status"] for each in circuit["results"]] for circuit in report["circuits"]]


def test_cirq_is_not_blamed_for_classes_that_cannot_be_stored(qdiff):
    names = "app.py:addition", "app.py:own_tag", "app.py:shift"
    report = qdiff.json(*names, "-bcirq", "-bcirq+json", "-bcirq+pickle", "--mode=exact", "-j1")
    neither = ["agree", "unsupported", "unsupported"]
    assert statuses(report) == [neither, neither, ["agree", "unsupported", "agree"]]


def test_cirq_is_blamed_if_it_cannot_store_a_gate_of_its_own(qdiff):
    fault = "CXPowGate._json_dict_ = CXPowGate.__getstate__ = CXPowGate.on"  # which needs qubits
    qdiff.write("faulty.py", f"from cirq import CXPowGate\nfrom app import triangle\n{fault}\n")
    routes = "-bcirq+json", "-bcirq+pickle"
    report = qdiff.json("faulty.py:triangle", *routes, "--mode=exact", "-j1")
    assert statuses(report) == [["crash", "crash"]]


def test_a_circuit_that_ends_in_a_wide_measurement_is_routed(qdiff):
    report = qdiff.json("app.py:triangle", "-bcirq+RouteCQC", "-j1")
    assert report["circuits"][0]["reference"]["probabilities"] == {"110": pytest.approx(1)}
    assert statuses(report) == [["agree"]]


def test_a_simulator_with_googles_noise_is_judged(qdiff):
    devices = {"noisy": "agree", "virtual_machine": "agree", "faulty": "differ"}
    tables = (f'[backends.{e}]\nsdk = "cirq"\nfactory = "app:{e}"\nlocal = true\n' for e in devices)
    config = qdiff.write("lab.toml", "".join(tables))
    routes = (f"-b{name}" for name in devices)
    report = qdiff.json(qdiff.write("bell.qasm", BELL), "--config", config, *routes, "-j", 1)
    results = report["circuits"][0]["results"]
    assert {each["backend"]: each["status"] for each in results} == devices
    assert all(0.6 < each["device"]["survival"] < 0.95 for each in results)


def evolution(word):
    there, back = (
        " ".join(f"{TO_Z[letter][way]} q{at};" for at, letter in enumerate(word)) for way in (0, 1)
    )
    parity = " ".join(f"cx q{at}, q5;" for at in range(5))
    return (
        f"@qdiff evolution {json.dumps({'terms': [[word, 1.0]], 'time': 0.5})}\n"
        f"gate {word} q0, q1, q2, q3, q4, q5 {{ {there} {parity} rz(1) q5; {parity} {back} }}\n"
        f"{word} q[0], q[1], q[2], q[3], q[4], q[5];\n"
    )


def test_depth_is_the_same_in_every_process(qdiff):
    """Cirq keeps each term of a sum as a set, whose order decides how it is decomposed."""
    words = "XYZXYZ", "ZXYYZX", "YYXZZX", "XZZYXY"
    names = [
        qdiff.write(f"{count}.qasm", HEADER + "".join(map(evolution, words[:count])))
        for count in (2, 3, 4)
    ]

    def depths(hash_seed):
        options = "-bcirq+expand_composite", "--mode", "exact", "-j", 1
        report = qdiff.json(*names, *options, env={"PYTHONHASHSEED": hash_seed})
        return [each["results"][0]["quality"]["depth"] for each in report["circuits"]]

    assert depths("1") == depths("2")
