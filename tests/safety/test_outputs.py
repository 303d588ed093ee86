"""No output replaces what qdiff did not write."""

import shutil
import sqlite3
from pathlib import Path

import pytest

from tests.running import BELL, ROOT, program

STORED = ROOT / "tests/stored"
FORMS = ("json", "junit", "markdown", "html")
ASSERTING = program("h q[0];\ncx q[0], q[1];\n// qdiff: assert q in {0, 3}\n", 2)
WRITERS = [
    *(f"a.qasm -b toy --{form}" for form in FORMS),
    *(f"{command} a.qasm -b toy --json" for command in ("regress", "reduce", "fuzz")),
    "equiv a.qasm a.qasm --json",
    "backends -b toy --json",
    "envs --json",
    "regress a.qasm -b toy --update-baseline --baseline",
    "test --generate --force a.qasm",
    "test claim.qasm --method ancilla -b reference --emit",
    "calibrate -b lab --config lab.toml --out",
]
USERS_FILES = {
    "a.quil": b"H 0\n",
    "cirq.json": b'{\n  "cirq_type": "Circuit",\n  "moments": []\n}',
    "job.json": b'{"format": 1, "command": "make"}',
    "notes.md": b"# qdiff test: my notes\n\nTo do.\n\n- Try it\n",
    "pytest.xml": b'<?xml version="1.0"?><testsuites><testsuite name="pytest"/></testsuites>',
    "index.html": b'<!doctype html>\n<html lang="en"><head><title>qdiff</title>',
    "known.toml": b"format = 1\n[[issue]]\n",
    "circuit": BELL.encode("utf-16"),
    "a.qpy": b"QISKIT\x0d\x00\xff\xfe",
    "odd": b"\xff\xfe\x00",
}


@pytest.fixture
def folder(shell):
    device = '[backends.lab]\nsdk = "cirq"\nfactory = "lab:make"'
    shell.write(**{"a.qasm": BELL, "claim.qasm": ASSERTING, "lab.toml": device})
    return shell


@pytest.mark.parametrize("line", WRITERS)
def test_a_users_file_is_refused_whatever_it_is_called(folder, line):
    # A baseline is checked once its SDK has loaded, which takes time.
    for name, content in list(USERS_FILES.items())[: 2 if "baseline" in line else None]:
        Path(name).write_bytes(content)
        assert (folder(f"{line} {name}"), Path(name).read_bytes()) == (2, content)
        assert name in folder.err and not folder.out


def test_an_output_replaces_no_other_kind_of_qdiffs_files(folder):
    for name in ("format-1/baseline.toml", "format-1/suite.toml", "devices-1/calibration.json"):
        shutil.copy(STORED / name, "kept")
        assert folder("envs --json kept") == 2
    shutil.copy(STORED / "format-1/report.json", "kept")
    assert folder("test a.qasm kept --generate --force") == 2
    assert Path("kept").read_bytes() == (STORED / "format-1/report.json").read_bytes()


@pytest.mark.parametrize(
    "command", ["a.qasm -b toy", "equiv a.qasm a.qasm", "test claim.qasm", "mutate claim.qasm"]
)
def test_reports_replace_empty_files_and_then_themselves(folder, command):
    folder.write(**dict.fromkeys(FORMS, ""))
    flags = " ".join(f"--{form} {form}" for form in FORMS)
    assert [folder(f"{command} {flags}") for _ in range(2)] == [0, 0], folder.err
    assert all(Path(form).read_text() for form in FORMS)


@pytest.mark.parametrize("command", ["diff -b toy", "equiv a.qasm", "test", "mutate"])
def test_reports_of_invalid_input_are_replaced_too(folder, command):
    folder.write(**{"bad.qasm": "OPENQASM 2.0; h"})
    flags = " ".join(f"--{form} {form}" for form in FORMS)
    folder(f"{command} bad.qasm {flags}")
    assert all(Path(form).exists() for form in FORMS)
    assert folder(f"equiv a.qasm a.qasm {flags}") == 0, folder.err


@pytest.mark.parametrize("line", [each for each in WRITERS[8:-1] if "baseline" not in each])
def test_other_outputs_replace_empty_files_and_then_themselves(folder, line):
    folder.write(out="")
    assert [folder(f"{line} out") for _ in range(2)] == [0, 0], folder.err
    assert Path("out").read_text()


@pytest.mark.parametrize(
    ("name", "line"),
    [("format-1/report.json", "envs --json"), ("format-1/suite.toml", WRITERS[-3])],
)
def test_an_earlier_releases_file_is_replaced(folder, name, line):
    shutil.copy(STORED / name, "old")
    assert folder(f"{line} old") == 0
    assert Path("old").read_text() != (STORED / name).read_text()


def test_a_descriptor_is_appended_to_and_a_path_through_proc_is_not_one(folder):
    with Path("log").open("w") as log:
        print("mine", file=log, flush=True)
        assert folder(f"envs --json /dev/fd/{log.fileno()}") == 0
    assert Path("log").read_text().startswith('mine\n{\n "format"')
    assert (folder("envs --json /proc/self/cwd/a.qasm"), Path("a.qasm").read_text()) == (2, BELL)


@pytest.mark.parametrize("name", ["circuit.qasm", "reproduce.py", "report.md"])
def test_a_finding_replaces_an_earlier_one_but_no_file_of_the_users(folder, monkeypatch, name):
    def saved(gate):
        folder.write(**{"a.qasm": program(gate, 1)})
        (finding,) = folder.json("a.qasm -b toy --out found")["findings"]
        return Path(finding["reproducer"]).parent

    monkeypatch.setenv("TOY_FAULTS", "ry_sign")
    usual = saved("ry(1) q[0];")
    if name == "report.md":
        before = (usual / "circuit.qasm").read_text()
        for each in usual.iterdir():  # as if another circuit had shown it
            each.write_text(each.read_text().replace("ry(", "ry( "))
        assert (saved("ry(1) q[0];"), (usual / "circuit.qasm").read_text()) == (usual, before)
    (usual / name).write_text("mine")
    assert saved("ry(1) q[0];") != usual
    assert (usual / name).read_text() == "mine"


def test_a_stored_finding_stays_inside_its_run(folder, monkeypatch):
    monkeypatch.setenv("TOY_FAULTS", "t_conjugated")
    Path("run").mkdir()
    script = (STORED / "format-1/run.sql").read_text().replace("toy-simulate-", "../escaped-")
    with sqlite3.connect("run/run.sqlite") as database:
        database.executescript(script)
    folder("fuzz --resume run -j 1")
    assert list(Path("run").glob("*escaped*/circuit.qasm")) and not list(Path().glob("escaped*"))


def stored_run():
    Path("run").mkdir()
    with sqlite3.connect("run/run.sqlite") as database:
        database.executescript((STORED / "format-1/run.sql").read_text())


@pytest.mark.parametrize("name", ["reproduce.py", ""])
def test_a_stored_finding_is_not_written_through_a_link(folder, monkeypatch, name):
    """A stranger's run could put its script where Python would import it."""
    monkeypatch.setenv("TOY_FAULTS", "t_conjugated")
    stored_run()
    folder("fuzz --resume run -j 1")
    usual = next(Path("run").glob("*/reproduce.py")).parent
    shutil.rmtree(usual)
    Path("elsewhere").mkdir()
    (usual / name).parent.mkdir(exist_ok=True)
    (usual / name).symlink_to(Path("elsewhere", name).absolute())
    folder("fuzz --resume run -j 1")
    assert not list(Path("elsewhere").iterdir())
    assert list(Path("run").glob(f"{usual.name}-*/reproduce.py"))


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("report run", "run/report.html"),
        ("fuzz --resume run -j 1", "run/report.json"),
        ("fuzz -b toy --count 1 -j 1 --out new", "new/report.json"),
        ("regress a.qasm -b toy --update-baseline --baseline b.toml", ".b.toml.lock"),
    ],
)
def test_a_name_that_qdiff_chose_is_not_written_through_a_link(folder, line, name):
    stored_run()
    Path("new").mkdir()
    Path(name).symlink_to(Path("elsewhere").absolute())
    assert (folder(line), Path("elsewhere").exists()) == (2, False)
    assert "link" in folder.err


@pytest.mark.parametrize(
    "text",
    [
        '# Notes\n\nA suite:\n\n```toml\nformat = 1\n\n[[test]]\ninput = "0"\n```\n',
        '[package]\nname = "mine"\n\n[package.metadata]\nformat = 1\n\n[[test]]\nname = "a"\n',
    ],
    ids=["quoted", "another tool's"],
)
def test_a_file_that_only_resembles_a_suite_is_kept(folder, text):
    folder.write(mine=text)
    assert (folder("test --generate --force a.qasm mine"), Path("mine").read_text()) == (2, text)
