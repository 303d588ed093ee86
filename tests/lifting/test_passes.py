"""Users' own passes, through the step `+pass` and `check_pass`."""

import shutil

import pytest
from qiskit import QuantumCircuit, transpile
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import InverseCancellation

import qdiff as api
from tests.running import ROOT, program


def new_findings(report):
    return [each for each in report["findings"] if not each["known"]]


@pytest.mark.parametrize(
    ("sdk", "faulty", "mended"),
    [
        ("qiskit", "cancel.CancelCX", "cancel.MendedCancelCX"),
        ("cirq", "planted_passes.cirq_faulty", "planted_passes.cirq_mended"),
        ("pennylane", "planted_passes.pennylane_faulty", "planted_passes.pennylane_mended"),
    ],
)
def test_a_subtle_bug_is_blamed_on_the_pass_and_the_mended_one_passes(qdiff, sdk, faulty, mended):
    for path in ("docs/examples/cancel.py", "tests/planted/planted_passes.py"):
        shutil.copy(ROOT / path, qdiff.folder)
    bad, good = (
        qdiff.json("fuzz", "-b", f"{sdk}+pass,name={name}", "--count", 80, "--seed", 1)
        for name in (faulty, mended)
    )
    assert bad["exit_status"] == 1
    for finding in new_findings(bad):
        assert (finding["stage"], finding["part"], finding["confirmed"]) == (
            "compile",
            faulty,
            True,
        )
    assert min(each["gates"] for each in new_findings(bad)) <= 5  # from the zeros
    assert (good["exit_status"], new_findings(good)) == (0, [])
    assert 0 < good["scope"]["steps"][0]["changed"] < 80


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("pass,name=planted_passes.nothing", "changed 0 of 10 circuits, so it was not tested"),
        ("pass,name=planted_passes.forgets_to_return", "to return a Program, not NoneType"),
        ("pass,name=planted_passes.absent", "has no attribute 'absent'"),
        ("pass,name=absent.x", "No module named 'absent'"),
        ("pass", "say which one"),
        ("pass,name=a.b,takes=cnot", "unknown gate 'cnot'"),
    ],
)
def test_a_pass_that_was_not_tested_is_trouble(qdiff, step, words):
    shutil.copy(ROOT / "tests/planted/planted_passes.py", qdiff.folder)
    ran = qdiff("fuzz", "-b", f"pyquil+{step}", "--count", 10, "--seed", 1)
    assert ran.returncode == 2
    assert words in ran.stdout + ran.stderr


def test_a_built_in_step_that_changed_nothing_is_trouble(qdiff):
    seed = qdiff.write("a.qasm", program("h q[0];"))
    ran = qdiff("fuzz", seed, "-b", "cirq+drop_empty_moments", "--count", 1)
    assert ran.returncode == 2
    assert "drop_empty_moments changed 0 of 1 circuit" in ran.stdout


def test_the_sdks_own_bug_stays_known_inside_a_users_pass(qdiff):
    shutil.copy(ROOT / "tests/planted/planted_passes.py", qdiff.folder)
    route = "pennylane+pass,name=planted_passes.calls_a_faulty_pass_of_the_sdk"
    report = qdiff.json(ROOT / "corpus/bugs/pl-commute-controlled-cswap.qasm", "-b", route)
    (finding,) = report["findings"]
    assert finding["known"]
    assert finding["part"] == "commute_controlled"


@pytest.mark.parametrize(
    ("sdk", "names"),
    [("qiskit", "h"), ("cirq", "HPowGate"), ("pennylane", "Hadamard"), ("pyquil", "H")],
)
def test_a_promised_gate_set_is_held_to(qdiff, sdk, names):
    shutil.copy(ROOT / "tests/planted/planted_passes.py", qdiff.folder)
    files = qdiff.write("a.qasm", program("h q[0];")), qdiff.write("b.qasm", program("h q; t q;"))
    report = qdiff.json(*files, "-b", f"{sdk}+pass,name=planted_passes.nothing,gives={names}")
    assert [each["verdict"] for each in report["circuits"]] == ["agree", "differ"]
    (finding,) = report["findings"]
    assert (finding["oracle"], finding["gates"], finding["confirmed"]) == ("fit", 1, True)


def drop_last_phases(circuit: QuantumCircuit):
    from qiskit.transpiler.passes import RemoveDiagonalGatesBeforeMeasure

    return RemoveDiagonalGatesBeforeMeasure()(circuit)


def test_check_pass_holds_a_pass_to_what_it_promises():
    api.check_pass(PassManager([InverseCancellation()]), count=20, static=True)
    needs = {"count": 20, "takes": ["h", "t"]}
    api.check_pass(lambda c: drop_last_phases(c), sdk="qiskit", keeps="outcomes", **needs)
    with pytest.raises(AssertionError, match="wrong result at compile"):
        api.check_pass(drop_last_phases, **needs)


def test_a_stated_error_excuses_no_larger_one():
    def tilted(angle):
        def tilt(circuit: QuantumCircuit):
            front = circuit.copy_empty_like()
            front.ry(angle, 0)
            return front.compose(circuit)

        return tilt

    api.check_pass(tilted(1e-5), count=10, error=1e-4, takes=["h", "cx"])
    with pytest.raises(AssertionError, match="wrong result at compile"):
        api.check_pass(tilted(0.05), count=10, error=1e-4, takes=["h", "cx"])


@pytest.mark.parametrize("is_measured", [False, True])
def test_assert_equivalent_reads_the_layout(is_measured):
    circuit = QuantumCircuit(3)
    circuit.ry(0.7, 0)
    circuit.cx([0, 1, 2], [2, 0, 1])
    if is_measured:
        circuit.measure_all()
    line = [[n, n + 1] for n in range(4)]
    compiled = transpile(circuit, coupling_map=line, initial_layout=[4, 0, 2], seed_transpiler=1)
    api.assert_equivalent(circuit, compiled)
    api.assert_equivalent(compiled, circuit)
    del compiled.data[next(n for n, op in enumerate(compiled.data) if op.name in ("ry", "u"))]
    with pytest.raises(AssertionError, match="not equivalent"):
        api.assert_equivalent(circuit, compiled)
