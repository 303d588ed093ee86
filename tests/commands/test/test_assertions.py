"""`qdiff test` checks a circuit's assertions on SDKs, and emits the checks."""

from qdiff import qasm
from tests.running import program

DROP = """
def drop(circuit):
    circuit.data = [each for each in circuit.data if each.name != "cx"]
    return circuit
"""


def test_an_sdks_fault_is_a_finding_and_the_command_emits(qdiff):
    path = qdiff.write(
        "a.qasm", program("h q[0];\ncx q[0], q[1];\n// qdiff: assert q in {0, 3}\n", 2)
    )
    ran = qdiff("test", path, "--method", "ancilla", "-b", "cirq", "--emit", "out.qasm")
    assert ran.returncode == 0 and "1 extra qubit" in ran.stdout
    assert qasm.read_file(qdiff.folder / "out.qasm").circuit.num_qubits == 3
    assert qdiff("test", path, "--method", "concurrent", "-b", "reference").returncode == 2
    qdiff.write("mine.py", DROP)
    report = qdiff.json("test", path, "-b", "qiskit+pass,name=mine.drop")
    assert [each["status"] for each in report["results"]] == ["pass", "fail"]
    assert report["findings"][0]["confirmed"]
