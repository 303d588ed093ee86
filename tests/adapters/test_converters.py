"""These tests need the real converters, which `.ci/run` installs in an environment of their own."""

import importlib.util
import json
import sys

import pytest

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
