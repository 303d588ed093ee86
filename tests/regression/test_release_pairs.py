"""Two releases are held to each other."""

import sys

from tests.faults import REFUSES
from tests.regression.toy_releases import release_fixture  # noqa: F401
from tests.running import BELL, program


def test_a_release_that_has_lost_any_gate_fails(qdiff, python_with):
    path = qdiff.write("a.qasm", program("h q[0]; crz(1) q[0], q[1];"))
    releases = sys.executable, python_with(REFUSES.format("crz"))
    report = qdiff.json("releases", "cirq", *releases, path, "-b", "cirq+import")
    assert (report["exit_status"], [each["kind"] for each in report["changes"]]) == (1, ["lost"])


def test_fuzzing_both_finds_a_regression_that_the_files_do_not_show(qdiff, release):
    old, new = release("old", "lost_shot"), release("new", "lost_shot,ry_sign")
    report = qdiff.json("releases", "toy", old, new, qdiff.write("a.qasm", BELL), "--time", "9s")
    assert {each["kind"] for each in report["changes"]} == {"regression", "unchanged"}
    assert all(each["backend"].startswith("toy@./new") for each in report["findings"])
