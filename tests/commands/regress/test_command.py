import re
import tomllib
from xml.etree import ElementTree

import pytest

from tests.running import BELL, program

REGRESS = ("regress", "circuits", "-b", "toy", "--baseline", "base.toml")


@pytest.fixture
def project(qdiff):
    """A baseline that accepts one fault."""
    qdiff.write("circuits/bell.qasm", BELL)
    qdiff.write("circuits/t.qasm", program("h q[0]; t q[0];"))
    qdiff.write("circuits/merge.qasm", program("rx(1) q[0]; rx(0.5) q[0];"))
    assert qdiff(*REGRESS, "--update-baseline", faults="t_conjugated").returncode == 0
    return qdiff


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


def test_results_that_the_baseline_lacks_are_counted(project):
    assert "lacks" not in project(*REGRESS).stderr
    assert "lacks 3 results" in project(*REGRESS, "-b", "toy+bind").stderr


def test_lost_support_is_worse(project):
    project.write("circuits/bell.qasm", BELL + "reset q[0];")
    report = project.json(*REGRESS, faults="t_conjugated")
    assert ("lost", "circuits/bell.qasm") in changes(report)
    assert report["exit_status"] == 1


def test_it_does_not_matter_how_the_files_are_named(project):
    folder = project.folder / "circuits"
    options = "-b", "toy", "--baseline", folder / ".." / "base.toml"
    assert project("regress", folder, *options, faults="t_conjugated").returncode == 0


def test_a_partial_update_keeps_the_rest_and_forgets_deleted_files(project):
    (project.folder / "circuits" / "merge.qasm").unlink()
    options = "--baseline", "base.toml", "--update-baseline"
    assert project("regress", "circuits/bell.qasm", "-b", "toy+bind", *options).returncode == 0
    baseline = tomllib.loads((project.folder / "base.toml").read_text())
    assert list(baseline["circuits"]) == ["circuits/bell.qasm", "circuits/t.qasm"]
    assert baseline["circuits"]["circuits/t.qasm"]["toy"] == "differ"
    assert baseline["circuits"]["circuits/t.qasm"]["toy+bind"] == "not run"


@pytest.mark.parametrize(
    ("damage", "hint"),
    [
        (lambda text: re.sub(r"format = \d", "format = 9", text), "newer qdiff"),
        (lambda text: text.replace('"differ"', '"difer"'), "damaged"),
        (lambda text: text[: text.rindex("[circuits")], "cut short"),
        (lambda text: "<<<<<<< HEAD\n" + text, "line 1"),
        (lambda text: "", "not a qdiff baseline"),
    ],
)
def test_a_damaged_baseline_is_refused_and_left_alone(project, damage, hint):
    path = project.folder / "base.toml"
    path.write_text(text := damage(path.read_text()))
    ran = project(*REGRESS, "--update-baseline")
    assert (ran.returncode, path.read_text()) == (2, text)
    assert hint in ran.stderr


def test_a_baseline_that_windows_saved_is_the_same_baseline(project):
    path = project.folder / "base.toml"
    path.write_text(path.read_text(), encoding="utf-16", newline="\r\n")
    assert project(*REGRESS, faults="t_conjugated").returncode == 0


def test_the_shards_of_the_corpus_cover_it_once(qdiff):
    def names(*shard):
        report = qdiff.json("regress", "--tag", "ghz", "-b", "toy", "--no-deep", *shard)
        return [each["name"] for each in report["circuits"]]

    assert sorted(names("--shard", "1/2") + names("--shard", "2/2")) == names()


def test_a_broken_inverse_does_not_hide_a_new_fault_of_the_simulator(qdiff):
    qdiff.write("circuits/a.qasm", program("h q[0]; t q[0]; ry(1) q[0];"))
    qdiff(*REGRESS, "--update-baseline", faults="inverse_keeps_order")
    assert "No change." in qdiff(*REGRESS, "--no-deep", faults="inverse_keeps_order").stdout
    report = qdiff.json(*REGRESS, faults="inverse_keeps_order,ry_sign")
    assert "toy" in [each["backend"] for each in report["changes"] if each["is_worse"]]
