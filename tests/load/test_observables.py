"""Observables and gradients are taken as users ask for them."""

import json
import math
import tomllib

import pytest

import qdiff as api

ANSATZ = """OPENQASM 3.0; include "stdgates.inc"; input float t; input float unused;
qubit[2] q; ry(t) q[0]; cx q[0], q[1];"""
AT = {"t": 0.4, "unused": 1}
FACTORIES = """
def of_qiskit():
    from qiskit.circuit import Parameter, QuantumCircuit
    from qiskit.quantum_info import SparsePauliOp
    circuit = QuantumCircuit(2)
    circuit.ry(2 * Parameter("t"), 1)
    return circuit, SparsePauliOp("ZI")

def of_cirq():
    import cirq, sympy
    a, b = cirq.GridQubit(0, 3), cirq.GridQubit(1, 1)
    return cirq.Circuit(cirq.H(a), cirq.ry(2 * sympy.Symbol("t"))(b)), [cirq.Z(b)]

def qnode(function):
    import pennylane as qml
    return qml.QNode(lambda t: function(qml, t), qml.device("default.qubit"))

def of_pennylane():
    return qnode(lambda qml, t: [qml.H("a"), qml.RY(2 * t, "b"), qml.expval(qml.Z("b"))][-1])

def evolved():
    return qnode(lambda qml, t: [qml.evolve(qml.Y(0) + qml.Z(0), t), qml.expval(qml.Z(0))][-1])

def scaled():
    import numpy as np
    z = np.diag([1.0, -1.0])
    return qnode(lambda qml, t: [qml.RY(0.5, 0), qml.expval(qml.Hermitian(t * z, 0))][-1])
"""


def test_the_contract_and_every_report(qdiff):
    qdiff.write("h.txt", "\ufeff# a Hamiltonian\r\nZ0\r\n- 0.5 X0 X1\r\n")
    asked = ["--observable", "h.txt", "--observable", "Z1", "--gradient", "-b", "pyquil"]
    asked += ["--param", "t=0.4", "--param", "unused=1"]
    forms = [part for form in ("junit", "markdown", "html") for part in (f"--{form}", form)]
    report = qdiff.json("diff", qdiff.write("a.qasm", ANSATZ), *asked, *forms)
    (circuit,), c, s = report["circuits"], math.cos(0.4), math.sin(0.4)
    assert (report["exit_status"], len(circuit["results"])) == (0, 3)
    assert circuit["reference"]["expectations"] == pytest.approx([c - s / 2, c])
    gradients = circuit["reference"]["gradients"]
    assert gradients == {"t": pytest.approx([-s - c / 2, -s]), "unused": [0, 0]}
    for form in ("junit", "markdown", "html"):
        assert "0.921060994" in (qdiff.folder / form).read_text()

    kept = ["regress", "a.qasm", "--no-deep", "--baseline", "b.toml", *asked]
    assert qdiff(*kept, "--update-baseline").returncode == 0
    stored = tomllib.loads((qdiff.folder / "b.toml").read_text())
    assert stored["values"]["a.qasm"]["<Z1>"].startswith("0.921060994, d/dt = -0.389418342")
    assert "was" not in qdiff(*kept).stderr
    assert "<Z1> was 0.921060994" in qdiff(*kept, "--param", "t=0.5").stderr


@pytest.mark.parametrize(
    ("body", "options", "words"),
    [
        ("", {"observable": "Z0 + Z2"}, "no qubit 2"),
        ("", {"gradient": True}, "needs an observable"),
        ("reset q[0];", {"observable": "Z0", "gradient": True}, "without reset"),
        ("rx(floor(t * 1e9) / 1e9) q[0];", {"observable": "Z0", "gradient": True}, "a rounding"),
        ("pow(t) @ x q[0];", {"observable": "Z0", "gradient": True}, "exponent"),
        ("\n// qdiff: observable Z0 + Q", {}, "not 'Q'"),
    ],
)
def test_what_cannot_be_asked_is_invalid(body, options, words):
    report = api.diff(ANSATZ + body, backends="pyquil", params=AT, **options)
    assert (report.exit_status, words in report.circuits[0].error.message) == (2, True)


def test_a_bad_term_is_a_located_usage_error(qdiff):
    qdiff.write("h.txt", "Z0\n+ 2j X1\n")
    ran = qdiff("diff", qdiff.write("a.qasm", ANSATZ), "--observable", "h.txt")
    assert (ran.returncode, "h.txt:2:3: the sum is not Hermitian" in ran.stderr) == (2, True)


def test_each_sdks_own_observables():
    import cirq
    import numpy as np
    import pennylane as qml
    from pyquil.paulis import sX, sZ
    from qiskit.quantum_info import Operator, Pauli, SparsePauliOp

    a, b = cirq.LineQubit.range(2)
    z0_x1 = [
        SparsePauliOp("XZ"),
        -Pauli("-XZ"),
        Operator(Pauli("XZ")),
        cirq.Z(a) * cirq.X(b) + 0 * cirq.Z(a),
        qml.Z(0) @ qml.X(1),
        qml.Hermitian(np.kron([[0, 1], [1, 0]], [[1, 0], [0, -1]]), wires=[1, 0]),
        sZ(0) * sX(1),
    ]
    one_zero = [qml.Projector([1, 0], wires=[0, 1]), cirq.ProjectorString({a: 1, b: 0})]
    text = 'OPENQASM 2.0; include "qelib1.inc"; qreg q[2]; x q[0]; ry(0.5) q[1];'
    report = api.assert_agree(text, backends="pyquil", observable=z0_x1 + one_zero)
    expected = [-math.sin(0.5)] * 7 + [math.cos(0.25) ** 2] * 2
    assert report.circuits[0].reference.expectations == pytest.approx(expected)
    with pytest.raises(api.UsageError, match="not int"):
        api.diff(text, observable=3)


def test_a_function_brings_its_observables(qdiff):
    qdiff.write("app.py", FACTORIES)
    names = [f"app.py:of_{sdk}" for sdk in ("qiskit", "cirq", "pennylane")]
    report = qdiff.json("diff", *names, "--param", "t=0.4", "--gradient", "--mode", "exact")
    assert report["exit_status"] == 0, json.dumps(report["findings"])
    for circuit in report["circuits"]:
        assert circuit["reference"]["expectations"] == pytest.approx([math.cos(0.8)])
        assert circuit["reference"]["gradients"] == {"t": pytest.approx([-2 * math.sin(0.8)])}
        assert sum("gradient" in str(e["variant"]) for e in circuit["results"]) == 8


@pytest.mark.parametrize(
    ("name", "part"), [("evolved", "backprop gradient"), ("scaled", "parameter-shift gradient")]
)
def test_a_qnodes_own_gradient_is_held_to_the_reference(qdiff, name, part):
    qdiff.write("app.py", FACTORIES)
    asked = "--param", "t=0.4", "--gradient", "-b", "pennylane", "--mode", "exact"
    findings = qdiff.json("diff", f"app.py:{name}", *asked)["findings"]
    assert (part, "differ", True) in [(e["part"], e["status"], e["confirmed"]) for e in findings]
