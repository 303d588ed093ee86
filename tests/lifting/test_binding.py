"""The reference's angles do not come from an SDK's binding, so a fault in that is found."""

import os
import subprocess
import sys
from math import cos, sin

import pytest

from tests.faults import REAL
from tests.running import Qdiff

SOURCES = {
    "qiskit": """
from qiskit import QuantumCircuit
from qiskit.circuit import Parameter, library
from qiskit.quantum_info import SparsePauliOp

t = Parameter("t")

def plain():
    circuit = QuantumCircuit(1)
    circuit.ry(2 * t.sin() + 0.1, 0)
    return circuit

def nested():
    inner = QuantumCircuit(1, global_phase=t / 3)
    inner.rx(1 / t - t**2, 0)
    circuit = QuantumCircuit(3, 1, global_phase=-t)
    circuit.h([0, 1])
    circuit.append(inner.to_gate(), [2])
    circuit.append(inner.to_gate().control(1, ctrl_state=0, annotated=False), [0, 2])
    circuit.append(library.RYGate(t).control(2, annotated=True), [0, 1, 2])
    circuit.cu(t, 2 * t, t.exp(), abs(-t), 1, 2)
    circuit.crx(t - 2, 2, 0)
    circuit.append(library.PauliEvolutionGate(SparsePauliOp(["XY"]), t), [0, 1])
    circuit.measure(0, 0)
    with circuit.if_test((0, 1)):
        circuit.ry(t.cos(), 1)
    circuit.measure(1, 0)
    return circuit

def left_to_the_sdk():
    circuit = QuantumCircuit(1)
    with circuit.for_loop(range(3)) as step:
        circuit.ry(step * t, 0)
    return circuit
""",
    "cirq": """
import cirq
import sympy

t, u = sympy.symbols("t u")
a, b = cirq.LineQubit.range(2)

plain = cirq.Circuit(cirq.ry(2 * sympy.sin(t) + 0.1)(a))
at_a_pole = cirq.Circuit(cirq.ry(1 / (t - 1))(a))
turned = cirq.Circuit(cirq.H(a), cirq.ry(t)(a))
own = {u: t / 3}
nested = cirq.Circuit(
    cirq.H.on_each(a, b),
    cirq.CircuitOperation(cirq.FrozenCircuit(cirq.X(a) ** u, cirq.Y(b) ** t), param_resolver=own),
    cirq.rx(t**2)(a).controlled_by(b, control_values=[0]).with_tags("tag"),
    cirq.FSimGate(t, 1 / t)(a, b),
    cirq.PhasedXPowGate(phase_exponent=t, exponent=0.3)(a),
    cirq.PhasedISwapPowGate(phase_exponent=t, exponent=-t)(a, b),
    cirq.PauliStringPhasor(cirq.X(a) * cirq.Y(b), exponent_neg=t),
    cirq.DiagonalGate([t, 0, 1, 2 * t])(b, a),
    cirq.measure(a, key="m"),
    (cirq.X(b) ** t).with_classical_controls("m"),
    cirq.measure(b, key="n"),
)
left_to_the_sdk = cirq.Circuit(cirq.H(a), cirq.PhaseGradientGate(num_qubits=1, exponent=t)(a))
""",
    "pyquil": """
from pyquil import Program

plain = Program("RY(2*sin(%t) + 0.1) 0")
nested = Program("DECLARE t REAL\\nH 0\\nCPHASE(t/3) 0 1\\nRY(cos(t)) 0")
""",
}
TRUSTED = {"qiskit": "the binding of ry", "cirq": "the binding of PhaseGradientGate"}
FAULTS = {
    "qiskit": "Qiskit binds half of each value",
    "cirq": "Cirq resolves to half of each value",
    "pyquil": "pyQuil substitutes half of each value",
}


def report_on(qdiff: Qdiff, sdk, names, **more):
    qdiff.write("app.py", SOURCES[sdk])
    arguments = [f"app.py:{name}" for name in names]
    return qdiff.json(*arguments, "-b", sdk, "-j", "1", "--param", "t=0.8", **more)


@pytest.mark.parametrize("sdk", SOURCES)
def test_our_angles_are_those_of_a_sound_binding(qdiff, sdk):
    report = report_on(qdiff, sdk, ["plain", "nested", *["left_to_the_sdk"] * (sdk in TRUSTED)])
    assert {each["verdict"] for each in report["circuits"]} == {"agree"}
    plain, nested, *rest = report["circuits"]
    half = sin(0.8) + 0.05
    right = {"0": cos(half) ** 2, "1": sin(half) ** 2}
    assert plain["reference"]["probabilities"] == pytest.approx(right)
    assert not [each for each in plain["trusted"] + nested["trusted"] if "binding" in each]
    assert all(TRUSTED[sdk] in each["trusted"] for each in rest)


@pytest.mark.parametrize("sdk", FAULTS)
def test_a_fault_in_an_sdks_binding_is_found(qdiff, sdk):
    path = os.pathsep.join([str(REAL), os.environ.get("PYTHONPATH", "")])
    report = report_on(qdiff, sdk, ["plain"], env={"PYTHONPATH": path, "REAL_FAULT": FAULTS[sdk]})
    (finding,) = report["findings"]
    assert (report["exit_status"], finding["stage"], finding["confirmed"]) == (1, "build", True)
    assert subprocess.run([sys.executable, "-c", finding["script"]]).returncode == 0


@pytest.mark.parametrize(("fault", "status"), [("Cirq's run negates each value", 1), ("", 0)])
def test_cirqs_simulator_is_given_the_values_to_bind(qdiff, fault, status):
    path = os.pathsep.join([str(REAL), os.environ.get("PYTHONPATH", "")])
    names = ["turned"] if fault else ["turned", "at_a_pole"]
    report = report_on(qdiff, "cirq", names, env={"PYTHONPATH": path, "REAL_FAULT": fault})
    found = [(each["stage"], each["confirmed"]) for each in report["findings"]]
    assert (report["exit_status"], found) == (status, [("simulate", True)] * status)


def test_a_fault_in_binding_from_a_list_is_found(qdiff):
    qdiff.write("app.py", "from qiskit.circuit import library\nc = library.real_amplitudes(3)")
    path = os.pathsep.join([str(REAL), os.environ.get("PYTHONPATH", "")])
    env = {"PYTHONPATH": path, "REAL_FAULT": "Qiskit binds a list in the order of text"}
    report = qdiff.json("app.py:c", "-b", "qiskit", "-j", "1", "--param", "random", env=env)
    (finding,) = report["findings"]
    assert (report["exit_status"], finding["stage"], finding["confirmed"]) == (1, "build", True)
    assert "assign_parameters([" in finding["script"].replace("(\n    [", "([")


@pytest.mark.parametrize("other", ["a", "t", "t1", "t_0", "u"])
def test_all_of_qiskits_ways_to_bind_agree(other):
    from qiskit.circuit import Parameter, ParameterVector, QuantumCircuit

    from qdiff_adapters.qiskit.bindings import OTHER_BINDINGS, by_name
    from qdiff_adapters.script import Script

    circuit = QuantumCircuit(1)
    for each in (*ParameterVector("t", 12), Parameter(other), ParameterVector("v", 3)[1]):
        circuit.rx(each, 0)
    values = {each.operation.params[0].name: at / 8 for at, each in enumerate(circuit.data)}
    for bind in (by_name, *OTHER_BINDINGS):
        bound = bind(Script(), circuit, values)
        assert [each.operation.params[0] for each in bound.data] == [*values.values()]
    assert circuit.num_parameters == 14
