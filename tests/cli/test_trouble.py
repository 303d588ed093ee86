"""What was not run never reads as a pass, and what was run is never lost."""

import contextlib
import json
import os
import tempfile
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

import qdiff as api
from qdiff.commands.regress.regression import Regression
from qdiff.load import selection
from tests.running import BELL, HEADER, program

pytestmark = pytest.mark.own_process

SUITE = 'format = 1\n[[test]]\nexpect = { "00" = 0.5, "11" = 0.5 }\n'
INCLUDING = BELL.replace(HEADER, HEADER + 'include "gates";\n')
GATES = "gate mine a { h a; }\n"
COMMANDS = [
    "diff a.qasm -b toy",
    "reduce a.qasm -b toy",
    "regress a.qasm -b toy --no-deep",
    "fuzz a.qasm -b toy --no-deep --count 1",
    "equiv a.qasm a.qasm -b toy --trials 1",
    "test a.qasm a.toml -b toy",
    "mutate a.qasm a.toml -b toy --max-mutants 3",
]
needs_a_full_disk = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")


@pytest.fixture
def shell(shell):
    shell.write(**{"a.qasm": INCLUDING, "gates": GATES, "a.toml": SUITE})
    return shell


@pytest.mark.parametrize("command", [*COMMANDS, "backends -b toy"])
def test_a_named_sdk_that_does_not_load_is_trouble(shell, command):
    assert shell(f"{command} -b broken") == 2
    assert "broken does not load" in shell.err
    assert "pip install toysdk" in shell.err


def test_the_configuration_names_sdks_too_and_diff_still_runs_the_others(shell):
    shell.write(**{"qdiff.toml": '[defaults]\nbackends = ["broken", "toy"]'})
    report = shell.json("a.qasm")
    assert (shell.status, report["exit_status"], list(report["unavailable"])) == (2, 2, ["broken"])
    assert report["circuits"][0]["results"][0]["status"] == "agree"
    assert shell("regress a.qasm --baseline b.toml --update-baseline") == 2
    assert not Path("b.toml").exists()


def test_a_missing_default_sdk_is_a_warning(shell, monkeypatch):
    monkeypatch.setattr(selection, "default_sdks", lambda: ("toy", "broken"))
    for command in ("a.qasm", "regress a.qasm --no-deep"):
        assert shell(command) == 0
        assert "broken does not load" in shell.err


def test_a_device_whose_sdk_does_not_load_is_trouble(shell, monkeypatch):
    monkeypatch.setattr(selection, "default_sdks", lambda: ("broken",))
    shell.write(**{"qdiff.toml": '[backends.lab]\nsdk = "broken"\nfactory = "lab:make"'})
    assert shell("a.qasm -b lab --config qdiff.toml") == 2
    assert "broken does not load" in shell.err


def test_the_functions_do_not_pass_without_a_named_sdk():
    with pytest.warns(UserWarning, match="broken does not load"):
        assert api.diff(BELL, backends=["toy", "broken"]).exit_status == 2
        with pytest.raises(AssertionError, match="broken does not load"):
            api.assert_agree(BELL, backends=["toy", "broken"])


@pytest.fixture
def folder(shell):
    """With a README, and a folder so deep that not even root can list it."""
    os.mkdir("all")
    shell.write(**{"all/a.qasm": BELL, "all/README": ""})
    with contextlib.chdir("all"):
        for _ in range(17):
            os.mkdir("d" * 255)
            os.chdir("d" * 255)


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("command", ["diff", "regress --no-deep", "fuzz --count 1"])
def test_an_unreadable_folder_is_trouble(shell, command):
    assert shell(f"{command} all -b toy") == 2
    assert "cannot read the folder" in shell.err
    assert "all: passed over 1 file" in shell.err


@pytest.mark.usefixtures("folder")
def test_the_functions_account_for_a_folder(caplog):
    report = api.diff("all", backends="toy")
    assert [each.verdict for each in report.circuits] == ["agree", "invalid"]
    assert report.exit_status == 2
    assert "all: passed over 1 file" in caplog.text


def test_an_empty_shard_says_so(shell):
    assert shell("regress a.qasm -b toy --shard 2/2") == 0
    assert "shard 2/2 is empty" in shell.err


def test_a_shard_keeps_what_another_wrote_while_it_ran(shell, qdiff, monkeypatch):
    shell.write(**{"b.qasm": program("ry(1) q[0];")})
    line = "regress . -b toy --no-deep --baseline base.toml --update-baseline --shard"
    update = Regression.update

    def after_the_other(self):
        assert qdiff(*line.split(), "2/2", faults="ry_sign").returncode == 0
        return update(self)

    monkeypatch.setattr(Regression, "update", after_the_other)
    assert shell(f"{line} 1/2") == 0
    circuits = tomllib.loads(Path("base.toml").read_text())["circuits"]
    assert circuits == {"a.qasm": {}, "b.qasm": {"toy": "differ"}}


@pytest.mark.parametrize("command", COMMANDS)
def test_no_report_overwrites_an_include(shell, command):
    assert shell(f"{command} --junit gates --json r.json") == 2
    assert "--junit would overwrite gates" in shell.err
    assert Path("gates").read_text() == GATES


@pytest.mark.parametrize(
    ("line", "victim"),
    [
        ("a.qasm --json unreached.inc", "unreached.inc"),
        ("a.qasm --json link", "a.toml"),
        ("all --json kept", "kept"),
        ("regress all a.qasm --shard 2/2 --json kept", "kept"),
        ("a.qasm --config settings --json settings", "settings"),
        ("a.qasm --config settings --json known", "known"),
        ("test a.qasm gates --generate --force", "gates"),
        ("report saved --html saved/report.json", "saved/report.json"),
    ],
)
def test_nothing_overwrites_another_kind_of_input(shell, line, victim):
    settings = '[defaults]\nknown-files = ["known"]\nbackends = ["toy"]'
    shell.write(**{"unreached.inc": GATES}, kept=BELL, settings=settings, known="format = 1")
    os.mkdir("all")
    os.symlink("../kept", "all/k.qasm")
    os.symlink("a.toml", "link")
    shell.write(**{"qdiff.toml": '[defaults]\nbackends = ["toy"]\ndeep = false'})
    assert shell("test a.qasm a.toml -b reference --json saved/report.json") == 0
    before = Path(victim).read_text()
    assert (shell(line), Path(victim).read_text()) == (2, before)
    assert "would overwrite" in shell.err


def test_no_report_overwrites_standard_input(qdiff):
    with (qdiff.folder / qdiff.write("text", BELL)).open() as stream:
        process = qdiff.start("-", "-b", "toy", "--json", "text", stdin=stream)
        assert "would overwrite text" in process.communicate()[1]
    assert (process.returncode, (qdiff.folder / "text").read_text()) == (2, BELL)


def test_a_finding_does_not_overwrite_the_circuit_that_it_came_from(shell, monkeypatch):
    monkeypatch.setenv("TOY_FAULTS", "ry_sign")
    shell.write(**{"a.qasm": (text := program("x q[1]; ry(1) q[0];"))})
    (first,) = shell.json("a.qasm -b toy --out found")["findings"]
    circuit = Path(first["reproducer"]).with_name("circuit.qasm")
    circuit.write_text(text)
    (second,) = shell.json("found -b toy --out found")["findings"]
    assert (second["id"], circuit.read_text()) == (first["id"], text)
    assert Path(second["reproducer"]).with_name("circuit.qasm").read_text() == second["qasm"]


@needs_a_full_disk
@pytest.mark.parametrize("command", COMMANDS)
def test_a_report_that_cannot_be_written_loses_nothing_else(shell, command):
    assert shell(command) == 0
    lines = len(shell.out.splitlines())
    assert shell(f"{command} --junit /dev/full --json r.json --markdown r.md") == 2
    assert "cannot write /dev/full: No space left on device" in shell.err
    assert len(shell.out.splitlines()) == lines
    assert json.loads(Path("r.json").read_text())["exit_status"] == 2
    assert Path("r.md").read_text()


def test_a_finding_that_cannot_be_saved_is_still_shown_and_reported(shell, monkeypatch):
    monkeypatch.setenv("TOY_FAULTS", "ry_sign")
    shell.write(**{"a.qasm": program("ry(1) q[0];")})
    (finding,) = shell.json("a.qasm -b toy")["findings"]
    os.mkdir("found")
    Path("found", finding["id"]).touch()
    assert shell("a.qasm -b toy --out found --json r.json") == 2
    assert shell.err.count(f"cannot save a finding in found/{finding['id']}") == 1
    assert finding["id"] in shell.out
    assert json.loads(Path("r.json").read_text())["findings"][0]["id"] == finding["id"]


def test_a_baseline_that_cannot_be_written_does_not_lose_the_reports(shell):
    os.mkdir(".b.toml.lock")
    assert shell(f"{COMMANDS[2]} --baseline b.toml --update-baseline --json r.json") == 2
    assert "cannot write b.toml" in shell.err
    assert "b.toml was not written" in shell.out
    assert json.loads(Path("r.json").read_text())["exit_status"] == 2


@pytest.mark.parametrize(
    ("flag", "cause"), [(os.ST_RDONLY, "Read-only file system"), (0, "Permission denied")]
)
@pytest.mark.parametrize(
    "line",
    [
        "a.qasm --json new",
        "a.qasm --out new",
        "regress --baseline new --update-baseline",
        "test a.qasm new --generate",
    ],
)
def test_a_read_only_file_system_is_named(shell, monkeypatch, line, flag, cause):
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
    monkeypatch.setattr(os, "statvfs", lambda _: SimpleNamespace(f_flag=flag))
    assert shell(line) == 2
    assert shell.err.startswith("qdiff: new") and cause in shell.err


def test_a_machine_with_nowhere_to_write_is_told_what_to_do(shell, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.setattr(tempfile, "_candidate_tempdir_list", lambda: ["a.qasm"])
    assert shell("a.qasm -b toy") == 2
    assert "read-only, full or missing; TMPDIR" in shell.err


def test_a_check_of_unitarity_needs_an_input(shell):
    assert shell("equiv a.qasm --unitary --inputs none -b toy") == 2
    assert "needs an input qubit" in shell.err


def test_a_conformance_check_of_no_backend_is_no_pass(shell):
    assert shell("backends --check= -b toy") == 2
    assert "toy" not in shell.out
