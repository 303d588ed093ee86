"""Each of these faults once passed under an excuse that was meant for something else."""

import sys

import pytest

from tests.running import program

PLAIN = program("h q[0]; rx(0.3) q[1]; cx q[0], q[1]; measure q -> c;", 2)
NO_EXPORTER = "import cirq; del cirq.AbstractCircuit.to_qasm"
GREEDY_PASS = """
    import cirq, numpy
    cirq.merge_single_qubit_gates_to_phxz = lambda circuit, **_: numpy.zeros(1 << 50)
"""
REFUSES = """
    import cirq.contrib.qasm_import as importer
    real = importer.circuit_from_qasm
    def refusing(text):
        if "{0}(" in text:
            raise importer.QasmException('Unknown gate "{0}"')
        return real(text)
    importer.circuit_from_qasm = refusing
"""
REFUSES_T = """
    import cirq
    real = cirq.Simulator._core_iterator
    def refusing(self, circuit, *more, **named):
        if any(op.gate == cirq.T for op in circuit.all_operations()):
            raise TypeError("CliffordSimulator doesn't support T")
        return real(self, circuit, *more, **named)
    cirq.Simulator._core_iterator = refusing
"""
WRONG_AMPLITUDES = """
    from qiskit_aer.library.save_instructions.save_amplitudes import SaveAmplitudes
    real = SaveAmplitudes.__init__
    def init(self, width, indices, *more, **named):
        real(self, width, [int(each) ^ 1 for each in indices], *more, **named)
    SaveAmplitudes.__init__ = init
"""


def test_an_exporter_that_has_vanished_fails_a_baseline(qdiff, python_with):
    command = "regress", qdiff.write("a.qasm", PLAIN), "--baseline", "b.toml", "-b"
    assert qdiff(*command, "cirq+qasm2", "--update-baseline").returncode == 0
    report = qdiff.json(*command, f"cirq@{python_with(NO_EXPORTER)}+qasm2")
    assert (report["exit_status"], [each["kind"] for each in report["changes"]]) == (1, ["lost"])


def test_a_pass_may_not_run_out_of_memory_on_a_short_circuit(qdiff, python_with):
    path = qdiff.write("a.qasm", program("h q;", 11))
    route = f"cirq@{python_with(GREEDY_PASS)}+merge_single_qubit_gates_to_phxz"
    report = qdiff.json(path, "-b", route)
    assert [each["results"][0]["status"] for each in report["circuits"]] == ["crash"]
    assert [each["confirmed"] for each in report["findings"]] == [True]


def test_an_importer_may_not_refuse_an_ordinary_gate(qdiff, python_with):
    route = f"cirq@{python_with(REFUSES.format('rx'))}+import"
    mixed = program("h q[0]; rx(0.3) q[1]; reset q[0]; crz(1) q[1], q[0];")
    (finding,) = qdiff.json(qdiff.write("a.qasm", mixed), "-b", route)["findings"]
    assert (finding["stage"], finding["features"], finding["confirmed"]) == ("import", ["rx"], True)


def test_only_a_clifford_simulator_may_refuse_an_ordinary_gate(qdiff, python_with):
    sdk = f"cirq@{python_with(REFUSES_T)}"
    report = qdiff.json(
        qdiff.write("a.qasm", program("t q[0];")), "-b", sdk, "-b", f"{sdk}:clifford"
    )
    assert [each["status"] for each in report["circuits"][0]["results"]] == ["crash", "unsupported"]


def test_a_release_that_has_lost_any_gate_fails(qdiff, python_with):
    path = qdiff.write("a.qasm", program("h q[0]; crz(1) q[0], q[1];"))
    releases = sys.executable, python_with(REFUSES.format("crz"))
    report = qdiff.json("releases", "cirq", *releases, path, "-b", "cirq+import")
    assert (report["exit_status"], [each["kind"] for each in report["changes"]]) == (1, ["lost"])


def test_a_fault_on_one_qubit_is_not_the_known_one_of_64(qdiff, python_with):
    chain = "".join(f"ccx q[{i}], q[{i + 1}], q[{i + 2}];" for i in range(28))
    path = qdiff.write("a.qasm", program(f"ry(0.7) q[0]; x q[1]; {chain}", 30))
    report = qdiff.json(
        "regress", path, "-b", f"qiskit@{python_with(WRONG_AMPLITUDES)}", "--no-deep"
    )
    assert (report["exit_status"], [each["known"] for each in report["findings"]]) == (1, [None])


@pytest.mark.parametrize(("more", "status"), [("", 0), (",ry_sign", 1)])
def test_a_baseline_shows_a_second_fault_in_the_same_cell(qdiff, more, status):
    path = qdiff.write("a.qasm", program("h q[0]; t q[0]; rx(1) q[0]; h q[1]; ry(1) q[1];", 2))
    command = "regress", path, "-b", "toy", "--no-deep", "--baseline", "b.toml"
    assert qdiff(*command, "--update-baseline", faults="t_conjugated").returncode == 0
    report = qdiff.json(*command, "--seed", 7, faults=f"t_conjugated{more}")
    assert report["exit_status"] == status
    assert any("ry" in each["features"] for each in report["findings"]) == bool(status)


def test_an_accepted_crash_or_wrong_sample_hides_no_second_fault(qdiff):
    crash = qdiff.write("a.qasm", program("h q[1]; cswap q[0], q[1], q[2]; ry(1) q[1];"))
    shots = qdiff.write("b.qasm", program("h q[0]; t q[0]; rx(1) q[0]; h q[1]; ry(1) q[1];"))
    command = "regress", crash, shots, "-b", "toy", "--no-deep", "--mode", "sampled"
    command, old = (*command, "--baseline", "b.toml"), "crash_on_cswap,t_conjugated"
    assert qdiff(*command, "--update-baseline", faults=old).returncode == 0
    assert '"IndexError; agrees without cswap"' in (qdiff.folder / "b.toml").read_text()
    assert qdiff(*command, "--seed", 7, faults=old).returncode == 0
    report = qdiff.json(*command, faults=f"{old},ry_sign")
    assert [each["is_worse"] for each in report["changes"]] == [True, True]
    assert all("ry" in each["features"] for each in report["findings"])
