"""A run fails only on what got worse since its baseline."""

from xml.etree import ElementTree

from tests.commands.regress.project import (
    REGRESS,
    project_fixture,  # noqa: F401
)
from tests.regression.toy_releases import release_fixture  # noqa: F401
from tests.running import BELL, program

PLAIN = program("h q[0]; rx(0.3) q[1]; cx q[0], q[1]; measure q -> c;", 2)
NO_EXPORTER = "import cirq; del cirq.AbstractCircuit.to_qasm"


def test_an_exporter_that_has_vanished_fails_a_baseline(qdiff, python_with):
    command = "regress", qdiff.write("a.qasm", PLAIN), "--baseline", "b.toml", "-b"
    assert qdiff(*command, "cirq+qasm2", "--update-baseline").returncode == 0
    report = qdiff.json(*command, f"cirq@{python_with(NO_EXPORTER)}+qasm2")
    assert (report["exit_status"], [each["kind"] for each in report["changes"]]) == (1, ["lost"])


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


def changes(report):
    return {(each["kind"], each["circuit"]) for each in report["changes"]}


def test_the_same_faults_on_another_seed_are_no_change(project):
    ran = project(*REGRESS, "--seed", 9, faults="t_conjugated")
    assert ran.returncode == 0
    assert ran.stdout.splitlines()[-1].startswith("No change.")


def test_only_what_got_worse_fails_the_run(project):
    fixed = project.json(*REGRESS)
    assert (fixed["exit_status"], changes(fixed)) == (0, {("fix", "circuits/t.qasm")})
    reports = "--junit", "r.xml", "--markdown", "r.md"
    worse = project.json(*REGRESS, *reports, faults="t_conjugated,merge_subtracts")
    assert worse["exit_status"] == 1
    assert changes(worse) == {
        ("regression", "circuits/merge.qasm"),
        ("unchanged", "circuits/t.qasm"),
    }
    assert [each["part"] for each in worse["findings"]] == ["optimise"]
    failing = ElementTree.parse(project.folder / "r.xml").findall(".//testcase[failure]")
    assert [case.get("classname") for case in failing] == ["circuits/merge.qasm"]
    assert "## New failures: 1 result" in (project.folder / "r.md").read_text()


def test_lost_support_is_worse(project):
    project.write("circuits/bell.qasm", BELL + "reset q[0];")
    report = project.json(*REGRESS, faults="t_conjugated")
    assert ("lost", "circuits/bell.qasm") in changes(report)
    assert report["exit_status"] == 1


def test_a_broken_inverse_does_not_hide_a_new_fault_of_the_simulator(qdiff):
    qdiff.write("circuits/a.qasm", program("h q[0]; t q[0]; ry(1) q[0];"))
    qdiff(*REGRESS, "--update-baseline", faults="inverse_keeps_order")
    assert "No change." in qdiff(*REGRESS, "--no-deep", faults="inverse_keeps_order").stdout
    report = qdiff.json(*REGRESS, faults="inverse_keeps_order,ry_sign")
    assert "toy" in [each["backend"] for each in report["changes"] if each["is_worse"]]
