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
