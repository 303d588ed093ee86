"""The run store keeps what was reported, through stops, full disks and upgrades."""

import resource
import signal
import sqlite3

import pytest

from tests.report.forms import Forms
from tests.running import ROOT

STORED = ROOT / "tests" / "stored" / "format-1"
FAULTS = "t_conjugated,merge_subtracts,export_misspells_sdg,crash_on_cswap"
FUZZ = ("fuzz", "-b", "toy", "--seed", 1)


def test_an_older_run_store_tells_what_it_holds(qdiff):
    (qdiff.folder / "run").mkdir()
    with sqlite3.connect(qdiff.folder / "run" / "run.sqlite") as database:
        database.executescript((STORED / "run.sql").read_text())
    forms = Forms(qdiff, "report", "run")
    assert (forms.scope["campaign"], forms.scope["stages"]) == ("finished", None)
    assert all("Which stages were tested is not recorded" in each for each in forms.files)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_nothing_that_was_reported_is_lost(qdiff, how):
    with qdiff.start(*FUZZ, "--time", "1h", "--out", "run", faults=FAULTS) as process:
        reported = process.stdout.readline().split()[-1]
        assert "another run" in qdiff("fuzz", "--resume", "--out", "run").stderr
        process.send_signal(how)
        process.communicate(timeout=60)
    for command in (["report", "run"], ["fuzz", "--resume", "run", "--time", "0.1s"]):
        findings = qdiff(*command, "--json", "-", faults=FAULTS).stdout
        assert f'"id": "{reported}"' in findings


def test_a_full_disk_ends_the_run_clearly_and_it_can_go_on(qdiff):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    ran = qdiff(*FUZZ, "--time", "1h", "--out", "run", faults="t_conjugated", preexec_fn=fill)
    assert ran.returncode == 2
    assert "cannot use the run store" in ran.stderr
    report = qdiff.json("fuzz", "--resume", "run", "--time", "0.1s", faults="t_conjugated")
    assert report["findings"][0]["id"] in ran.stdout


def test_a_run_is_never_overwritten_or_changed_midway(qdiff):
    assert qdiff(*FUZZ, "--count", 2, "--out", "run").returncode == 0
    assert "holds another run" in qdiff(*FUZZ, "--count", 2, "--out", "run").stderr
    assert "cannot change" in qdiff("fuzz", "--resume", "--out", "run", "--seed", 2).stderr
    with sqlite3.connect(qdiff.folder / "run" / "run.sqlite") as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer qdiff" in qdiff("report", "run").stderr
    qdiff.write("run/run.sqlite", "not a database")
    assert qdiff("fuzz", "--resume", "run").returncode == 2
