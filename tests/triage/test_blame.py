"""Blame names the stage and the step that are guilty."""

import shutil

import pytest

from qdiff.checks import Case
from qdiff.triage.blame import blame
from qdiff.triage.retry import Retry
from qdiff.workers import parse_route
from tests.running import ROOT, program

NOISE = "ry(0.4) q[0]; h q[1]; cx q[0], q[2]; rx(1.1) q[2];"


@pytest.mark.parametrize(
    ("fault", "route", "place"),
    [
        ("s_self_inverse", "toy+optimise", ("compile", "optimise")),
        ("t_conjugated", "toy", ("simulate", "numpy")),
        ("import_swaps_cy", "toy+import", ("import", "import")),
    ],
)
def test_blame_keeps_only_the_steps_that_matter(toy, fault, route, place):
    asker = toy(fault)
    case = Case.of_text(program("h q[0]; s q[0]; s q[0]; h q[1]; t q[1]; cy q[0], q[2];"))
    failure = asker.examine(case, parse_route("toy+import+bind+optimise"))
    blamed = blame(*Retry.of(*asker, failure))
    assert (str(blamed.route), blamed.place[:2]) == (route, place)


def test_two_steps_that_make_the_simulator_raise_alike_are_two_findings(qdiff):
    faults = "crash_on_cswap,optimise_adds_cswap,bind_adds_cswap"
    routes = "-b", "toy+optimise", "-b", "toy+bind"
    report = qdiff.json(qdiff.write("a.qasm", program(NOISE)), *routes, faults=faults)
    blamed = sorted((each["stage"], each["part"]) for each in report["findings"])
    assert blamed == [("compile", "bind"), ("compile", "optimise")]


def test_the_sdks_own_bug_stays_known_inside_a_users_pass(qdiff):
    shutil.copy(ROOT / "tests/planted/planted_passes.py", qdiff.folder)
    route = "pennylane+pass,name=planted_passes.calls_a_faulty_pass_of_the_sdk"
    report = qdiff.json(ROOT / "corpus/bugs/pl-commute-controlled-cswap.qasm", "-b", route)
    (finding,) = report["findings"]
    assert finding["known"]
    assert finding["part"] == "commute_controlled"


U3_ANGLES_SWAPPED = """
    from cirq.circuits.qasm_output import QasmUGate
    real = QasmUGate._qasm_
    QasmUGate._qasm_ = lambda self, qubits, args: real(
        QasmUGate(self.theta, self.lmda, self.phi), qubits, args
    )
"""
SWAP_AS_CZ = """
    import cirq
    cirq.SwapPowGate._qasm_ = lambda self, args, qubits: args.format("cz {0},{1};\\n", *qubits)
"""


@pytest.mark.parametrize("faults", [[U3_ANGLES_SWAPPED], [U3_ANGLES_SWAPPED, SWAP_AS_CZ]], ids=len)
def test_each_mistake_of_an_exporter_has_one_id(qdiff, python_with, faults):
    calls = ["cp(1)", "crx(1)", "cry(2)", "cu3(1, 2, 3)", "rxx(1)", "swap"]
    start = "ry(1) q[0]; rx(2) q[1];"
    paths = [
        qdiff.write(f"{number}.qasm", program(f"{start} {call} q[0], q[1];"))
        for number, call in enumerate(calls)
    ]
    cirq = f"cirq@{python_with(''.join(faults))}"
    findings = qdiff.json(*paths, "-b", f"{cirq}+qasm2", "-b", f"{cirq}+qasm3", "-j", 1)["findings"]
    new = [each for each in findings if not each["known"]]
    assert [(each["status"], each["oracle"] != "syntax") for each in new] == [
        ("differ", True)
    ] * len(faults)
    assert sum(each["count"] for each in new) >= 4
