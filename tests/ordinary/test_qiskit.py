"""Ordinary Qiskit circuits are taken, and get their right values."""

import importlib.util
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from qiskit import qpy

from tests.ordinary import qiskit_circuits
from tests.running import ROOT

needs_ibm = pytest.mark.skipif(
    not importlib.util.find_spec("qiskit_ibm_runtime"), reason="the extra `ibm` is not installed"
)


@pytest.fixture(autouse=True)
def _circuits(qdiff):
    shutil.copy(qiskit_circuits.__file__, qdiff.folder / "app.py")


def assert_outcomes(qdiff, outcomes, *routes):
    """Each circuit has one outcome, written with its last bit first."""
    names = [name if "." in name else f"app.py:{name}" for name in outcomes]
    report = qdiff.json(*names, "-j", 1, *routes)
    for circuit, outcome in zip(report["circuits"], outcomes.values(), strict=True):
        assert {each["status"] for each in circuit["results"]} == {"agree"}, circuit
        assert circuit["reference"]["probabilities"] == {outcome: pytest.approx(1)}, circuit["name"]


def test_automatic_names_and_instructions_of_aer(qdiff):
    with (qdiff.folder / "saves.qpy").open("wb") as file:
        circuit = qiskit_circuits.power()
        circuit.save_statevector()
        qpy.dump(circuit, file)
    outcomes = {"unnamed_registers": "110", "phase_estimation": "1100", "power": "01"}
    outcomes |= {"saves": "10", "set_state": "01", "saves.qpy": "01"}
    routes = "qiskit", "qiskit:density_matrix", "qiskit+transpile"
    assert_outcomes(qdiff, outcomes, *(f"-b{route}" for route in routes))


def test_a_state_may_be_set_if_it_is_pure(qdiff):
    outcomes = dict.fromkeys(["set_unitary", "set_stabilizer", "set_pure_state"], "01")
    assert_outcomes(qdiff, outcomes, "-bqiskit", "-bqiskit+transpile")
    ran = qdiff("app.py:set_mixed_state", "-bqiskit", "-j", 1)
    assert ran.returncode == 2
    assert "set_density_matrix is noise, or makes a mixed state" in ran.stderr


def test_layouts_stretches_and_boxes(qdiff):
    outcomes = {"physical_qubits": "101", "unseeded_transpile": "000011"}
    outcomes |= {"stretches": "011", "variables_in_boxes": "10"}
    assert_outcomes(qdiff, outcomes, "-bqiskit", "-bqiskit+transpile", "-bqiskit+TrivialLayout")


def test_the_counter_of_a_loop_needs_no_value(qdiff):
    assert_outcomes(qdiff, {"loop_counter": "10"}, "-bqiskit")


def test_only_a_circuit_with_variables_is_not_composed_from_halves(qdiff):
    names = "app.py:stretches", "app.py:variables_in_boxes", "app.py:power"
    report = qdiff.json(*names, "-bqiskit+compose", "-j", 1)
    statuses = [each["results"][0]["status"] for each in report["circuits"]]
    assert statuses == ["unsupported", "unsupported", "agree"]


def test_a_refusal_of_a_stretch_or_an_annotation_is_no_crash(qdiff):
    def statuses(name, *steps):
        report = qdiff.json(f"app.py:{name}", *(f"-bqiskit+{step}" for step in steps), "-j", 1)
        return [each["status"] for each in report["circuits"][0]["results"]]

    assert statuses("annotated_box", "qasm3", "qpy") == ["unsupported"] * 2
    # The exporter fails with a TypeError, which is no refusal.
    assert statuses("stretch_alone", "ASAPScheduleAnalysis", "qasm2") == ["unsupported", "crash"]


def test_crashes_of_aer_are_findings(qdiff):
    report = qdiff.json("app.py:bool_variable", "app.py:measured_in_a_block", "-bqiskit", "-j", 1)
    found = {each["id"] for each in report["findings"] if each["confirmed"]}
    assert found == {"qiskit-aer-bool-variable", "qiskit-aer-final-measurement-in-block"}


@needs_ibm
def test_measurements_and_resets_of_ibm(qdiff):
    assert_outcomes(qdiff, {"mid_circuit": "0011"}, "-bqiskit", "-bqiskit+transpile")


def test_a_random_circuit_is_refused(qdiff):
    ran = qdiff("app.py:random_angle", "app.py:random_wiring", "-bqiskit", "-j", 1)
    assert (ran.returncode, ran.stderr.count("another circuit each time")) == (2, 2)


@needs_ibm
def test_bits_in_awkward_registers_on_devices_and_samplers(qdiff):
    qdiff.write(
        "lab.py",
        f"import sys\nsys.path.append({str(ROOT)!r})\n"
        "from tests.devices.factories import ibm\nfrom tests.devices.services import ibm_service\n",
    )
    table = '[backends.{0}]\nsdk = "qiskit"\nfactory = "lab:{0}"\n'
    config = qdiff.write("devices.toml", table.format("ibm") + table.format("ibm_service"))
    devices = "--config", config, "--submit", "--shot-budget", 5000, "--tolerance", 0.3
    routes = "-bibm", "-bibm_service", "-bqiskit:statevector_sampler", "-bqiskit:aer_sampler"
    outcomes = dict.fromkeys(["loose_bit", "shared_bits"], "100") | {"taken_names": "1 0 0"}
    assert_outcomes(qdiff, outcomes, *devices, "--shots", 200, *routes)
    assert_outcomes(qdiff, {"condition_on_a_taken_name": "110"}, "-bqiskit:aer_sampler")


def test_an_upgrade_may_change_the_layout_but_not_the_result(qdiff):
    for release, variables in (("old", ""), ("new", "NEWER_RELEASE=1")):
        script = f'#!/bin/sh\n{variables} exec {shlex.quote(sys.executable)} "$@"\n'
        (qdiff.folder / qdiff.write(release, script)).chmod(0o755)
    names = ["other_layout", "other_layout_unmeasured", "other_outcomes", "other_phase"]
    arguments = *(f"app.py:{name}" for name in names), "-bqiskit", "--no-deep", "-j", 1
    report = qdiff.json("releases", "qiskit", "./old", "./new", *arguments)
    assert [each["verdict"] for each in report["circuits"]] == ["agree"] * 2 + ["differ"] * 2
    assert report["exit_status"] == 1


CRASHES = """
def own():
    import qiskit
    return 1 / 0

def call():
    import qiskit
    return qiskit.QuantumCircuit(2, 1).measure([0, 1], "c")
"""
# Each SDK meets the missing value only when it is asked what an operation is.
LATE_CRASHES = {
    "cirq": "cirq.Circuit(cirq.X(cirq.q(0)))\n    del made[0].operations[0]._gate",
    "pyquil": "pyquil.Program('X 0')\n    del made._program",
    "pennylane": "pennylane.tape.QuantumScript([pennylane.X(0)])\n    del made._ops",
}


def test_a_crash_is_put_down_to_whoever_crashed(qdiff):
    qdiff.write("crashes.py", CRASHES)
    for sdk, making in LATE_CRASHES.items():
        qdiff.write(f"in_{sdk}.py", f"import {sdk}\ndef f():\n    made = {making}\n    return made")
    late = "crashed while it built the circuit, outside your code"
    messages = {
        "app.py:undefined_polynomial": rf"qiskit {late}, at qiskit/\S+\.py:\d+: TranspilerError",
        **{f"in_{sdk}.py:f": rf"{sdk} {late}, at {sdk}/\S+\.py:\d+: Attr" for sdk in LATE_CRASHES},
        "crashes.py:own": r"your code failed at crashes\.py:4: ZeroDivisionError",
        "crashes.py:call": r"qiskit failed at qiskit/\S+\.py:\d+, called from crashes\.py:8: ",
    }
    with qdiff.start(*messages, "-bqiskit", "-j", 1) as process:
        _, err = process.communicate()
    assert process.returncode == 2
    for name, message in messages.items():
        assert re.search(f"{name}: {message}", err), err
    assert {Path(file).name for file in re.findall(r'File "(.*?)"', err)} == {"crashes.py"}
