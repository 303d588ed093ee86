"""Comparing and bisecting releases. The docs' test builds real ones."""

import itertools
import site
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from qdiff.commands.bisect.search import search
from tests.conftest import PLANTED
from tests.running import BELL, program


@pytest.fixture
def release(qdiff):
    """Makes an environment whose toy SDK has these faults."""

    def make(name, faults):
        subprocess.run(
            [sys.executable, "-m", "venv", "--without-pip", qdiff.folder / name], check=True
        )
        packages = next((qdiff.folder / name).glob("lib/*/site-packages"))
        lines = [
            PLANTED,
            *site.getsitepackages(),
            f"import os; os.environ['TOY_FAULTS'] = {faults!r}",
        ]
        (packages / "toy.pth").write_text("\n".join(lines))
        return f"./{name}"

    return make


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


def test_where_both_fail_only_a_further_fault_is_a_regression(qdiff, release):
    old = release("old", "t_conjugated,sx_conjugated,crash_on_cswap")
    new = release("new", "t_conjugated,ry_sign,crash_on_cswap")
    bodies = {
        "second": "h q[0]; t q[0]; rx(1) q[0]; h q[1]; ry(1) q[1];",
        "behind": "h q[1]; cswap q[0], q[1], q[2]; ry(1) q[1];",
        "mended": "h q[0]; t q[0]; rx(1) q[0]; sx q[1];",
        "crash": "h q[1]; cswap q[0], q[1], q[2];",
    }
    files = [qdiff.write(f"{name}.qasm", program(body)) for name, body in bodies.items()]
    report = qdiff.json("releases", "toy", old, new, *files, "--no-deep")
    assert [each["kind"] for each in report["changes"]] == ["regression"] * 2 + ["unchanged"] * 2
    assert [("ry" in e["features"], e["confirmed"]) for e in report["findings"]] == [(True, True)]
    assert report["exit_status"] == 1


def test_a_shifted_error_is_no_regression_and_one_that_has_grown_is(qdiff, python_with):
    def release(of_rx, of_ry):
        return python_with(f"""
import sys; sys.path.append({PLANTED!r})
from toysdk.simulator import GATES
rx, ry = GATES["rx"], GATES["ry"]
GATES.update(rx=lambda a: rx(a + {of_rx}), ry=lambda a: ry(a + {of_ry}))
""")

    files = [qdiff.write(f"{name}.qasm", program(f"{name}(1) q[0];")) for name in ("rx", "ry")]
    report = qdiff.json(
        "releases", "toy", release(0.01, 0.01), release(0.015, 1), *files, "--no-deep"
    )
    assert [each["kind"] for each in report["changes"]] == ["unchanged", "regression"]
    assert [each["confirmed"] for each in report["findings"]] == [True]


@pytest.mark.parametrize("route", ["cirq", "toy@1.0"])
def test_a_route_that_cannot_be_used_is_refused(qdiff, route):
    ran = qdiff("releases", "toy", "./old", "./new", "-b", route)
    assert ran.returncode == 2
    assert "a route of toy without a release" in ran.stderr


def test_a_baseline_holds_for_another_release(qdiff, release):
    qdiff.write("a.qasm", program("h q[0]; t q[0];"))
    regress = "regress", "a.qasm", "--baseline", "base.toml", "-b"
    qdiff(*regress, "toy", "--update-baseline", faults="t_conjugated")
    same = qdiff(*regress, f"toy@{release('same', 't_conjugated')}")
    assert same.returncode == 0
    assert same.stdout.splitlines()[-1].startswith("No change.")
    assert "those of toy stand in" in same.stderr
    fixed = qdiff.json(*regress, f"toy@{release('fixed', '')}")
    assert {each["kind"] for each in fixed["changes"]} == {"fix"}


def test_an_environment_without_the_sdk_is_named_in_one_line(qdiff):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", qdiff.folder / "e"], check=True)
    ran = qdiff(qdiff.write("a.qasm", BELL), "-b", "cirq@./e")
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert "No module named" in ran.stderr


def test_fuzzing_both_finds_a_regression_that_the_files_do_not_show(qdiff, release):
    old, new = release("old", "lost_shot"), release("new", "lost_shot,ry_sign")
    report = qdiff.json("releases", "toy", old, new, qdiff.write("a.qasm", BELL), "--time", "9s")
    assert {each["kind"] for each in report["changes"]} == {"regression", "unchanged"}
    assert all(each["backend"].startswith("toy@./new") for each in report["findings"])


@pytest.mark.parametrize("broken", [set(), {3}, {2, 3, 4}, {1, 2, 3, 4, 5}])
def test_bisection_is_as_narrow_as_the_releases_that_install_allow(broken):
    for first_bad in range(1, 7):

        def fails(release, first_bad=first_bad):
            return None if int(release) in broken else int(release) >= first_bad

        good, bad, skipped = search("0123456", fails)
        working = [each for each in range(7) if each not in broken]
        pair = next(pair for pair in itertools.pairwise(working) if pair[1] >= first_bad)
        assert (int(good), int(bad)) == pair
        assert list(map(int, skipped)) == list(range(pair[0] + 1, pair[1]))
