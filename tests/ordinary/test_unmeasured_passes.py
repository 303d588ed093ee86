"""A user's pass gets a circuit that measures nothing as it is, and is judged on every qubit."""

import shutil

import pytest

from tests.ordinary import passes
from tests.running import HEADER

SDKS = ["qiskit", "cirq", "pennylane", "pyquil"]
GATES = HEADER + "qreg q[3];\nh q[0];\ncx q[0], q[2];\nx q[1];\n"
WAYS = [
    *((f"app.py:{sdk}", sdk) for sdk in SDKS),
    *(("gates.qasm", f"{sdk}+import") for sdk in SDKS[:3]),
    ("gates.qasm", "qiskit+transpile"),
    ("gates.qasm", "cirq+align_right"),
]


@pytest.fixture(autouse=True)
def _files(qdiff):
    shutil.copy(passes.__file__, qdiff.folder / "app.py")
    qdiff.write("gates.qasm", GATES)


def run(qdiff, source, start, *names):
    """Returns the report, and the status of each pass."""
    routes = [f"{start}+pass,name=app.{name}" for name in names]
    report = qdiff.json(source, *(word for each in routes for word in ("-b", each)), "-j", 1)
    (circuit,) = report["circuits"]
    statuses = {each["backend"]: each["status"] for each in circuit["results"]}
    return report, [statuses[each] for each in routes]


@pytest.mark.parametrize(("source", "start"), WAYS)
def test_the_pass_gets_no_measurement_and_its_last_gate_counts(qdiff, source, start):
    report, statuses = run(qdiff, source, start, "there_and_back", "tilt")
    assert statuses == ["agree", "differ"]
    (finding,) = report["findings"]
    # A script that gave the pass a measurement would raise, and not show the wrong result.
    assert (finding["part"], finding["confirmed"]) == ("app.tilt", True)


@pytest.mark.parametrize("sdk", SDKS)
def test_a_pass_that_keeps_outcomes_is_held_to_those_of_every_qubit(qdiff, sdk):
    names = "dephase,keeps=outcomes", "tilt,keeps=outcomes", "dephase", "there_and_back"
    report, statuses = run(qdiff, "gates.qasm", sdk, *names)
    assert statuses == ["agree", "differ", "differ", "agree"]
    assert {each["confirmed"] for each in report["findings"]} == {True}


@pytest.mark.parametrize("source", ["app.py:qiskit", "gates.qasm"])
def test_the_measurements_follow_the_layout(qdiff, source):
    names = "route", "route,keeps=outcomes", "route_and_forget,keeps=outcomes"
    report, statuses = run(qdiff, source, "qiskit", *names)
    assert statuses == ["agree", "agree", "differ"]
    assert [each["confirmed"] for each in report["findings"]] == [True]


def test_a_users_own_measurements_reach_the_pass(qdiff):
    """The two files are built into one and the same circuit."""
    qdiff.write("measured.qasm", GATES + "creg c[3];\nmeasure q -> c;\n")
    route = "pyquil+pass,name=app.there_and_back"
    report = qdiff.json("gates.qasm", "measured.qasm", "-b", route, "-j", 1)
    statuses = [each["results"][0]["status"] for each in report["circuits"]]
    assert statuses == ["agree", "crash"]


@pytest.mark.parametrize("sdk", SDKS)
def test_putting_the_measurements_back_is_no_change(qdiff, sdk):
    ran = qdiff("fuzz", "gates.qasm", "-b", f"{sdk}+pass,name=app.nothing", "--count", 1, "-j", 1)
    assert "changed 0 of 1 circuit" in ran.stdout


ROUTERS = """
import cirq

def mirrors(circuit):
    qubits = sorted(circuit.all_qubits())
    return circuit.transform_qubits(dict(zip(qubits, [*qubits[1:], qubits[0]])))

def flips(circuit):
    return circuit + cirq.Circuit(cirq.X(max(circuit.all_qubits())))

def mirrors_the_gates_alone(circuit):
    gates = cirq.Circuit(op for op in circuit.all_operations() if not cirq.is_measurement(op))
    return mirrors(gates) + [op for op in circuit.all_operations() if cirq.is_measurement(op)]
"""


def test_a_router_without_a_layout_is_held_to_the_measured_circuit(qdiff):
    qdiff.write("app.py", ROUTERS)
    names = "mirrors,keeps=outcomes", "mirrors_the_gates_alone,keeps=outcomes", "mirrors"
    statuses = run(qdiff, "gates.qasm", "cirq", *names, "flips,keeps=outcomes")[1]
    assert statuses == ["convention", "differ", "differ", "differ"]


def test_variants_bring_a_pass_no_measurement(qdiff):
    report = qdiff.json("gates.qasm", "-b", "pyquil+pass,name=app.there_and_back", "--variants", 2)
    statuses = [each["status"] for each in report["circuits"][0]["results"]]
    assert (report["exit_status"], statuses) == (0, ["agree", "unsupported", "unsupported"])
