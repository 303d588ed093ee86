"""Every form of report says what was and was not run."""

import json
import re
import shutil
import signal

import pytest

from tests.report.forms import Forms
from tests.running import BELL, ROOT, eventually, program

WRONG_T = program("h q[0]; t q[0];")
STORED = ROOT / "tests" / "stored" / "format-1"


def test_the_way_of_judging_is_told(qdiff):
    qdiff.write("a.qasm", BELL)
    forms = Forms(qdiff, "a.qasm", "-b", "toy", "--mode", "sampled", "--no-reference")
    assert (forms.scope["mode"], forms.scope["reference"]) == ("sampled", False)
    assert forms.all_say("Not compared: exact results") and forms.all_say("(--no-reference)")
    noisy = Forms(qdiff, "a.qasm", "-b", "pyquil", "--noise", "depolarizing=0.02")
    assert noisy.all_say("under noise: depolarizing=0.02") and noisy.none_says("Not compared")


def test_nothing_is_called_new_unless_known_issues_were_consulted(qdiff):
    command = "fuzz", qdiff.write("t.qasm", WRONG_T), "-b", "toy", "--count", 1
    forms = Forms(qdiff, *command, "--no-known", faults="t_conjugated")
    assert (forms.title, forms.scope["known_issues"]) == ("1 finding in toy", False)
    assert forms.all_say("Known issues were not consulted")
    assert not any(re.search(r"\bnew\b|matches no issue", each) for each in forms.every)
    assert "matches no issue" in Forms(qdiff, *command, faults="t_conjugated").page


def assert_unfinished(forms, state, words):
    assert forms.scope["campaign"] == state
    assert all(words in each.lower() for each in forms.every)
    assert forms.title == "No finding so far"
    assert forms.none_says("passed") and forms.none_says("Exit status")
    assert forms.junit.get("errors") == "1"
    assert all(len(case) for case in forms.junit.iter("testcase"))  # none passes


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_campaign_is_a_pass_only_once_it_has_finished(qdiff, how):
    def has_begun():
        ran = qdiff("report", "run", "--json", "-")
        return ran.stdout and json.loads(ran.stdout)["stats"]["circuits"]

    with qdiff.start("fuzz", "-b", "toy", "--time", "1h", "--out", "run") as process:
        try:
            eventually(has_begun)
            assert_unfinished(Forms(qdiff, "report", "run"), "running", "still running")
        finally:
            process.send_signal(how)
        printed = process.communicate(timeout=60)[0]
    assert_unfinished(Forms(qdiff, "report", "run"), "stopped", "stopped before its end")
    if how == signal.SIGINT:
        assert "Stopped before its end" in printed
        assert_unfinished(Forms(qdiff, "report", "run/report.json"), "stopped", "stopped before")
    qdiff("fuzz", "--resume", "run", "--time", "0.1s")
    done = Forms(qdiff, "report", "run")
    assert (done.scope["campaign"], done.junit.get("errors")) == ("finished", "0")
    assert done.markdown.startswith("# qdiff fuzz passed")
    assert "simulate" in done.scope["stages"]["toy"]


def test_a_baselines_gaps_and_what_it_newly_accepts_are_told(qdiff):
    regress = "regress", qdiff.write("t.qasm", WRONG_T), "--baseline", "b.toml", "-b", "toy+bind"
    first = Forms(qdiff, *regress, "--update-baseline", faults="t_conjugated")
    assert first.all_say("Newly accepted by b.toml: 1 failure.")
    more = Forms(qdiff, *regress, "-b", "toy+import", "--update-baseline", faults="t_conjugated")
    assert more.scope["baseline"]["newly_accepted"] == 1
    assert more.title == "The baseline was written, with 1 newly accepted failure"
    assert "Newly accepted failures" in more.markdown and more.none_says("New failures")
    partly = Forms(qdiff, *regress, qdiff.write("bell.qasm", BELL), faults="t_conjugated")
    assert (partly.status, partly.scope["baseline"]["lacking"]) == (0, 1)
    assert partly.all_say("lacks 1 result of this run")


def test_without_a_baseline_nothing_is_said_of_before(qdiff):
    shutil.copytree(STORED, qdiff.folder, dirs_exist_ok=True)
    regress = "regress", "t.qasm", "-b", "toy", "--no-deep", "--shard", "1/2"
    known = Forms(qdiff, *regress, "--known-file", "known.toml", faults="t_conjugated")
    assert (known.status, known.title, known.scope["baseline"]) == (0, "No new failure", None)
    assert known.all_say("There was no baseline") and known.all_say("shard 1 of 2")
    assert known.all_say("1 known issue fails nothing: ")
    assert "known issue" in known.junit.find(".//skipped").get("message")
    new = Forms(qdiff, *regress, faults="t_conjugated")
    assert (new.status, new.title) == (1, "1 new failure")
    for words in ("as before", "No change", "got worse", "not run ->", "Baseline"):
        assert known.none_says(words) and new.none_says(words)


def test_an_older_report_claims_nothing_that_it_does_not_hold(qdiff):
    document = json.loads((STORED / "report.json").read_text())
    forms = Forms(qdiff, "report", qdiff.write("old.json", json.dumps(document)))
    assert forms.scope is None
    assert all("does not record what was left out" in each for each in forms.files)
    assert forms.none_says("Tested on") and forms.none_says("matches no issue")
    document |= {"command": "fuzz", "exit_status": 0, "findings": [], "circuits": []}
    forms = Forms(qdiff, "report", qdiff.write("old.json", json.dumps(document)))
    assert all("or whether the campaign finished" in each for each in forms.files)
    assert forms.none_says("passed")
