import pytest

import qdiff

# Each function builds a circuit in which the lines marked `suspect` can change qubit 1.
QISKIT = """
from qiskit import QuantumCircuit
from qiskit.circuit import Parameter

def link(qc):
    qc.cx(0, 1)  # suspect

def circuit():
    qc = QuantumCircuit(3, 1, global_phase=0.5)
    qc.rx(angle := Parameter("a"), 0)  # suspect
    qc.x(2)  # suspect
    link(qc)  # suspect
    first = QuantumCircuit(3, 1)
    first.z(2)  # suspect
    qc.compose(first, front=True, inplace=True)  # suspect
    qc.measure(2, 0)  # suspect
    qc = qc.assign_parameters({angle: 1})
    with qc.if_test((0, 1)):  # suspect
        qc.h(1)
    qc.y(2)
    return qc
"""
CIRQ = """
import cirq

def link(q):
    yield cirq.CNOT(q[0], q[1])  # suspect

def circuit():
    q = cirq.LineQubit.range(3)
    start = [
        cirq.H(q[0]),  # suspect
        cirq.Z(q[0]),  # suspect
        cirq.X(q[2]),
    ]
    made = cirq.Circuit(start)
    made.append(link(q))  # suspect
    return made + cirq.Circuit(cirq.H(q[0]))
"""
PENNYLANE = """
import pennylane as qml

def link():
    qml.CNOT([0, 1])  # suspect

@qml.qnode(qml.device("default.qubit"))
def circuit():
    qml.Hadamard(0)  # suspect
    qml.PauliX(2)
    link()  # suspect
    qml.Hadamard(0)
    return qml.probs()
"""
PYQUIL = """
from pyquil import Program
from pyquil.gates import CNOT, H, MEASURE, X

def link():
    return Program(CNOT(0, 1))  # suspect

def circuit():
    program = Program(H(0))  # suspect
    ro = program.declare("ro", "BIT", 1)
    program += X(2)
    program += link()  # suspect
    program = program + H(0)
    program += MEASURE(1, ro[0])
    return program
"""


def suspects(folder, text):
    (path := folder / "made.py").write_text(text)
    with pytest.raises(AssertionError) as failure:
        qdiff.assert_holds(f"{path}:circuit", "zero q[1]")
    return sorted(int(line.split(":")[1]) for line in str(failure.value).split("\n")[2:])


@pytest.mark.parametrize("text", [QISKIT, CIRQ, PENNYLANE, PYQUIL], ids=lambda e: e.split()[1])
def test_the_suspects_are_lines_of_python(tmp_path, text):
    marked = [number for number, line in enumerate(text.split("\n"), 1) if "# suspect" in line]
    assert suspects(tmp_path, text) == marked


def test_an_operation_that_was_not_seen_to_come_has_no_line(tmp_path):
    text = """from qiskit import QuantumCircuit
def circuit():
    qc = QuantumCircuit(2)
    qc.h(0)
    qc.z(0)
    qc.data[1] = qc.data[1].replace(qubits=qc.qubits[1:])
    qc.cx(0, 1)
    return qc
"""
    assert suspects(tmp_path, text) == [4, 7]


def test_a_function_that_is_sent_whole_keeps_its_lines():
    def circuit():
        from pyquil import Program, gates

        return Program(gates.X(0))

    with pytest.raises(AssertionError, match=r"test_python_lines.py:\d+: return Program"):
        qdiff.assert_holds(circuit, "zero q")


def test_commands_point_at_the_python(shell):
    shell.write(**{"good.py": PYQUIL, "bad.py": PYQUIL.replace("CNOT(0, 1)", "CNOT(2, 1)")})
    assert shell.json("locate good.py:circuit bad.py:circuit")["lines"] == [6]
    shell.write(s='format = 1\n[[test]]\nexpect = { "0" = 0.5, "1" = 0.5 }')
    mutants = shell.json("mutate good.py:circuit s --max-mutants 8")["mutants"]
    assert {(e["file"], e["line"]) for e in mutants} <= {("good.py", n) for n in (6, 9, 11, 13, 14)}
    shell.write(**{"bad.py": PYQUIL + "# qdiff: assert zero q\n"})
    assert shell("test bad.py:circuit s -b reference") == 2
    assert "bad.py:16:1: only OpenQASM holds assertions" in shell.err
