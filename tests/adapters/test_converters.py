"""These tests need the real converters, which `.ci/run` installs in an environment of their own."""

import importlib.util
import json
import sys

import pytest

from qdiff.inputs.files import Input
from qdiff.run import Run
from qdiff.triage import triage
from qdiff.triage.causes import built_in_causes
from tests.running import program

pytestmark = pytest.mark.skipif(
    not all(map(importlib.util.find_spec, ["qbraid", "pennylane_qiskit", "pytket"])),
    reason="the converters are not installed, as they would move the SDKs' versions",
)

# Each hop goes wrong on a gate of its own.
IN_QBRAID = """
    from qbraid.transpiler.edge import Conversion
    real = Conversion.convert
    def convert(self, program):
        if (self.source, self.target) == ("qasm2", "cirq"):
            program = program.replace("tdg ", "t ")
        made = real(self, program)
        return made.replace("sdg ", "s ") if self.source == "qiskit" else made
    Conversion.convert = convert
"""
IN_PYTKET = """
    import cirq
    from pytket.extensions import cirq as to_cirq, qiskit as from_qiskit
    there, onward = from_qiskit.qiskit_to_tk, to_cirq.tk_to_cirq
    from_qiskit.qiskit_to_tk = lambda c: there(c.inverse() if "sdg" in c.count_ops() else c)
    to_cirq.tk_to_cirq = lambda c: onward(c).map_operations(
        lambda op: [] if op.gate == cirq.T**-1 else op
    )
"""


@pytest.mark.parametrize(
    ("converter", "fault", "hops"),
    [
        ("qbraid", IN_QBRAID, {"qiskit_to_qasm2": "qbraid", "qasm2_to_cirq": "qbraid"}),
        ("pytket", IN_PYTKET, {"qiskit_to_tk": "pytket-qiskit", "tk_to_cirq": "pytket-cirq"}),
    ],
    ids=["qbraid", "pytket"],
)
def test_a_fault_in_each_hop_is_blamed_on_that_hop(qdiff, python_with, converter, fault, hops):
    bodies = {name: f"h q[0]; {name} q[0]; cx q[0], q[1];" for name in ("sdg", "tdg", "t")}
    paths = [qdiff.write(f"{name}.qasm", program(body, 2)) for name, body in bodies.items()]
    route = f"qiskit@{python_with(fault)}+convert,to=cirq,by={converter}"
    report = qdiff.json(*paths, "-b", route, "-j", "1")
    results = [circuit["results"][0] for circuit in report["circuits"]]
    assert [each["part"] for each in results] == [*hops, None]
    for finding in report["findings"]:
        assert (finding["stage"], finding["package"]) == ("convert", hops[finding["part"]])
        assert finding["confirmed"] and finding["package"] in finding["versions"]


# It takes ch for cz, and drops a condition on a measured bit with no warning.
IN_FROM_QISKIT = """
    from pennylane_qiskit import converter
    converter.inv_map["CHGate"] = "CZ"
    real = converter._process_condition
    converter._process_condition = lambda condition, measured, name: (
        [] if measured else real(condition, measured, name)
    )
"""


def test_a_new_fault_in_a_hop_with_known_ones_is_new(asker, python_with, monkeypatch):
    monkeypatch.setattr(triage, "with_reproduction", lambda finding, *_: finding)
    route = f"qiskit@{python_with(IN_FROM_QISKIT)}+convert,to=pennylane,by=pennylane"

    def known_in(body):
        run = Run(*asker.using(backends=(route,)), built_in_causes())
        report = run.compare_all([Input("a", text=program(body, 2))])
        return {each.known and each.known.id for each in report.findings}

    reversed_qubits = "pennylane-qiskit-matrix-order"
    assert known_in("x q[0]; csx q[0], q[1];") == {reversed_qubits}
    assert None in known_in("x q[0]; csx q[0], q[1]; ch q[0], q[1];")
    # A condition that is left out is a refusal only with the warning.
    assert known_in("if (c == 0) x q[1];") == set()
    assert known_in("h q[0]; measure q -> c; if (c == 1) x q[1];") == {None}


CALLS = """
import pennylane as qml
from qbraid import transpile
from qiskit import QuantumCircuit

circuit = QuantumCircuit(2)
circuit.cx(0, 1)
transpile(circuit, "qasm2")
qml.from_qiskit(circuit)
circuit.sdg(0)
transpile(circuit, "qasm2")
circuit.reset(0)
qml.from_qiskit(circuit)
"""


def test_an_audit_judges_a_programs_own_conversions(qdiff):
    path = qdiff.write("app.py", IN_QBRAID.replace("\n    ", "\n") + CALLS)
    ran = qdiff("audit", "--json", "report.json", "--", sys.executable, path)
    report = json.loads((qdiff.folder / "report.json").read_text())
    statuses = [each["results"][0]["status"] for each in report["circuits"]]
    assert (ran.returncode, statuses) == (1, ["agree", "agree", "differ", "unsupported"])
    assert [(each["stage"], each["package"]) for each in report["findings"]] == [
        ("convert", "qbraid")
    ]
