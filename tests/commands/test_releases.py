"""`qdiff releases` compares two releases. The docs' test builds real ones."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.regression.toy_releases import release_fixture  # noqa: F401
from tests.running import BELL, program


def test_regressions_and_fixes_are_reduced_and_what_both_have_is_left(qdiff, release):
    old, new = release("old", "ry_sign,t_conjugated"), release("new", "ry_sign,s_self_inverse")
    bodies = {
        "fixed": "h q[0]; t q[0];",
        "broken": "h q[0]; s q[0]; s q[0];",
        "both": "ry(1) q[0];",
    }
    files = [qdiff.write(f"{name}.qasm", program(body)) for name, body in bodies.items()]
    report = qdiff.json("releases", "toy", old, new, *files, "--junit", "r.xml")
    cases = ElementTree.parse(qdiff.folder / "r.xml").iter("testcase")
    assert [case.find("failure") is not None for case in cases] == [False, True, False]
    changes = {
        (each["circuit"], each["kind"], bool(each["findings"])) for each in report["changes"]
    }
    assert changes == {
        ("fixed.qasm", "fix", True),
        ("broken.qasm", "regression", True),
        ("both.qasm", "unchanged", False),
    }
    assert [each["confirmed"] for each in report["findings"]] == [True, True]
    assert report["exit_status"] == 1
    assert qdiff("releases", "toy", old, new, "fixed.qasm", "both.qasm").returncode == 0


def test_the_users_circuits_are_told_first_and_the_worse_before_the_fixed(qdiff, release):
    old, new = release("old", "t_conjugated"), release("new", "s_self_inverse")
    fixed = qdiff.write("fixed.qasm", program("h q[0]; t q[0];", 1))
    broken = qdiff.write("broken.qasm", program("h q[0]; s q[0]; s q[0];", 1))
    command = "releases", "toy", old, new, fixed, broken, "-b", "toy+optimise", "--time", "0.1s"
    with qdiff.start(*command, stderr=subprocess.STDOUT) as process:
        printed = process.communicate(timeout=300)[0]
    marks = "wrong result at compile", "your 2 circuits, 1 result got worse", "fuzzed both"
    places = [printed.index(each) for each in (*marks, "New failures: ", "Fixed: ")]
    assert places == sorted(places)
    assert "wrong result at simulate" not in printed  # which is the fixed one's finding


@pytest.mark.parametrize("route", ["cirq", "toy@1.0"])
def test_a_route_that_cannot_be_used_is_refused(qdiff, route):
    ran = qdiff("releases", "toy", "./old", "./new", "-b", route)
    assert ran.returncode == 2
    assert "a route of toy without a release" in ran.stderr


def test_an_environment_without_the_sdk_is_named_in_one_line(qdiff):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", qdiff.folder / "e"], check=True)
    ran = qdiff(qdiff.write("a.qasm", BELL), "-b", "cirq@./e")
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert "No module named" in ran.stderr
