"""Files as a release wrote them. They are never rewritten, and must open in every later one."""

import json
import shutil
import sqlite3

import pytest

from qdiff.devices import remote_jobs
from tests.running import ROOT

STORED = ROOT / "tests" / "stored" / "format-1"
FAULT = "t_conjugated"


@pytest.fixture
def stored(qdiff):
    shutil.copytree(STORED, qdiff.folder, dirs_exist_ok=True)
    return qdiff


def holds(new, old):
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return (
        len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old
    )


def test_a_report_opens_whole(stored):
    again = json.loads(stored("report", "report.json", "--json", "-").stdout)
    assert holds(again, json.loads((STORED / "report.json").read_text()))


def test_a_baseline_still_accepts_its_fault(stored):
    report = stored.json(
        "regress", "t.qasm", "-b", "toy", "--baseline", "baseline.toml", faults=FAULT
    )
    assert {each["kind"] for each in report["changes"]} == {"unchanged"}


def test_a_run_goes_on(stored):
    (stored.folder / "run").mkdir()
    with sqlite3.connect(stored.folder / "run" / "run.sqlite") as database:
        database.executescript((STORED / "run.sql").read_text())
    report = stored.json("fuzz", "--resume", "run", "--count", 4, faults=FAULT)
    assert report["stats"]["circuits"] == 4
    assert "case 1: a seed file" in [each["origin"] for each in report["findings"]]


def test_a_known_issue_still_labels_its_fault(stored):
    report = stored.json("t.qasm", "-b", "toy", "--known-file", "known.toml", faults=FAULT)
    assert [each["id"] for each in report["findings"]] == ["toy-t"]


def test_a_suite_still_passes(stored):
    report = stored.json("test", "t.qasm", "suite.toml", "-b", "reference")
    assert [each["status"] for each in report["results"]] == ["pass", "pass"]


def test_a_baseline_still_holds_values_and_a_compilers_quality(qdiff):
    shutil.copytree(STORED.with_name("format-2"), qdiff.folder, dirs_exist_ok=True)
    command = "z.qasm", "-b", "qiskit+transpile", "--no-deep", "--baseline", "baseline.toml"
    report = qdiff.json("regress", *command)
    assert (report["exit_status"], report["scope"]["baseline"]["lacking"]) == (0, 0)


def test_a_suite_still_gives_its_parameters(qdiff):
    shutil.copytree(STORED.with_name("format-2"), qdiff.folder, dirs_exist_ok=True)
    report = qdiff.json("test", "n.qasm", "suite.toml", "-b", "reference", "--param", "n=0")
    assert [each["status"] for each in report["results"]] == ["pass"] * 4


def test_a_calibration_still_filters_and_a_job_is_still_found(qdiff):
    folder, config = STORED.with_name("devices-1"), ROOT / "docs/examples/qdiff.toml"
    more = "--config", config, "--calibration", folder / "calibration.json"
    (result,) = qdiff.json(ROOT / "corpus/bell.qasm", "-b", "lab", *more)["circuits"][0]["results"]
    assert result["device"]["filtering"]["outcomes"]
    record = remote_jobs._read(folder / "job.json")
    assert (record.job, record.shots, record.cancelled) == ("job-1", 100, False)


@pytest.mark.parametrize(("faults", "status"), [(FAULT, 0), (f"{FAULT},ry_sign", 1)])
def test_a_baseline_still_holds_its_fingerprints(qdiff, faults, status):
    shutil.copytree(STORED.with_name("format-3"), qdiff.folder, dirs_exist_ok=True)
    command = "regress", "t.qasm", "-b", "toy", "--no-deep", "--baseline", "baseline.toml"
    assert qdiff(*command, faults=faults).returncode == status


def test_the_baseline_of_a_selection_still_says_what_was_not_run(qdiff):
    shutil.copytree(STORED.with_name("format-4"), qdiff.folder, dirs_exist_ok=True)
    command = "regress", ".", "-b", "toy", "--all", "--baseline", "baseline.toml"
    report = qdiff.json(*command, faults=FAULT)
    assert {each["kind"] for each in report["changes"]} == {"unchanged"}
    assert report["scope"]["baseline"]["lacking"] == 2
