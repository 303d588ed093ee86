"""Every form of report says what was and was not run."""

import json
import re
import shutil
import signal
import sqlite3
from html import unescape
from xml.etree import ElementTree

import pytest

from qdiff.results.scope import STAGES
from tests.running import BELL, ROOT, eventually, program

FILES = {"json": "r.json", "junit": "r.xml", "markdown": "r.md", "html": "r.html"}
REPORTS = [word for form, name in FILES.items() for word in (f"--{form}", name)]
WRONG_T = program("h q[0]; t q[0];")
STORED = ROOT / "tests" / "stored" / "format-1"


class Forms:
    """What one command wrote, each form as plain words."""

    def __init__(self, qdiff, *arguments, **more):
        ran = qdiff(*arguments, *REPORTS, **more)
        text = {form: (qdiff.folder / name).read_text() for form, name in FILES.items()}
        self.status, self.terminal = ran.returncode, ran.stdout + ran.stderr
        self.json = json.loads(text["json"])
        self.scope = self.json["scope"]
        self.junit = ElementTree.fromstring(text["junit"])
        self.markdown = text["markdown"].replace("\\", "")
        shown = re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", text["html"])
        self.page = " ".join(unescape(shown).split())
        self.title = unescape(re.search("<h1>(.*)</h1>", text["html"])[1])
        self.files = [self.junit.findtext(".//system-out"), self.markdown, self.page]
        self.every = [self.terminal, *self.files]

    def all_say(self, words):
        return all(words in each for each in self.every)

    def none_says(self, words):
        return not any(words in each for each in self.every)


def test_stages_that_did_not_run_are_named_and_get_no_zero(qdiff):
    qdiff.write("t.qasm", WRONG_T)
    plain = Forms(qdiff, "t.qasm", "-b", "toy", faults="t_conjugated")
    assert plain.scope["stages"] == {"toy": ["build", "simulate"]}
    assert plain.all_say("Not tested: import, compile, export (see --deep).")
    assert plain.page.count("not tested") == 3 + 1  # and the heading
    assert plain.none_says("nothing was left out")
    deep = Forms(qdiff, "t.qasm", "-b", "toy", "--deep", faults="t_conjugated")
    assert (deep.scope["deep"], deep.scope["stages"]) == (True, {"toy": list(STAGES)})
    assert deep.all_say("Tested on toy: every stage.")


@pytest.mark.parametrize(
    ("body", "route", "stages"),
    [
        ("h q[0];", "toy+import", ["import", "simulate"]),
        ("h q[0];", "toy+optimise+qasm2", ["build", "compile", "export"]),
        ("h q[0]; measure q[0] -> c[0]; reset q[0];", "toy", []),  # it has no exact result
    ],
)
def test_a_stage_counts_only_if_a_judged_result_went_through_it(qdiff, body, route, stages):
    report = qdiff.json(qdiff.write("a.qasm", program(body)), "-b", route, "--mode", "exact")
    assert sorted(report["scope"]["stages"]["toy"]) == stages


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
    assert "Known issues: 1 result" in known.terminal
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


def test_an_older_run_store_tells_what_it_holds(qdiff):
    (qdiff.folder / "run").mkdir()
    with sqlite3.connect(qdiff.folder / "run" / "run.sqlite") as database:
        database.executescript((STORED / "run.sql").read_text())
    forms = Forms(qdiff, "report", "run")
    assert (forms.scope["campaign"], forms.scope["stages"]) == ("finished", None)
    assert all("Which stages were tested is not recorded" in each for each in forms.files)


SUITE = 'format = 1\n[[test]]\nname = "flips"\nexpect = { "001" = 1 }\n'


@pytest.mark.parametrize(
    ("line", "title", "scope"),
    [
        ("equiv x.qasm x.qasm", "Equivalent", "No SDK ran."),
        ("equiv x.qasm t.qasm -b toy", "Not equivalent", "The circuits ran on toy."),
        ("test x.qasm s.toml -b toy", "Every test passed", "Tested on toy: build, simulate."),
        ("test t.qasm s.toml -b reference", "1 of 1 test failed", "No SDK ran."),
        ("test x.qasm new.toml --generate", "A suite was generated", "No SDK ran."),
        ("mutate x.qasm s.toml --max-mutants 9", "The suite was scored", "No SDK ran."),
    ],
)
def test_a_command_about_the_users_circuit_has_words_of_its_own(qdiff, line, title, scope):
    for name, text in {"x.qasm": program("x q[0];"), "t.qasm": WRONG_T, "s.toml": SUITE}.items():
        qdiff.write(name, text)
    forms = Forms(qdiff, *line.split())
    assert forms.title == title
    assert all(title.lower() in each.lower() and scope in each for each in forms.files)
    assert "x.qasm and " in forms.page or not line.startswith("equiv")
    assert scope in forms.terminal or not scope.startswith("Tested")
    assert forms.none_says("0 findings") and forms.none_says(" 0 executions")
