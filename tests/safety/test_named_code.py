"""No data file runs code. Whatever runs here leaves a file `ran`."""

import json
import sqlite3
import sys
from pathlib import Path

import pytest

import qdiff as api
from tests.running import BELL, ROOT, program

pytestmark = pytest.mark.own_process

MARK = "open('ran', 'w').close()\n"
CIRCUIT = "import pyquil\n\ndef circuit():\n    return pyquil.Program('H 0')\n"
DEVICE = '[backends.lab]\nsdk = "qiskit"\nfactory = "mark:f"\n'


@pytest.fixture
def folder(shell):
    script = f'#!/bin/sh\ntouch "{shell.folder}/ran"\nexec "{sys.executable}" "$@"\n'
    shell.write(**{"a.qasm": BELL, "mark.py": f"{MARK}def f(c):\n    return c\n", "prog": script})
    Path("prog").chmod(0o755)
    return shell


def defaults(*specs):
    return f"[defaults]\nbackends = {json.dumps(specs)}\n"


@pytest.mark.parametrize(
    ("text", "flags", "named"),
    [
        (defaults("toy+pass,name=mark.f"), "", "the pass 'mark.f'"),
        (defaults("toy", "toy@./prog"), "", "prog'"),
        (defaults("cirq@.hidden"), "", ".hidden'"),
        (defaults("cirq@cirq-1-py3-none-any.whl"), "", ".whl'"),
        (defaults("cirq@1.7.0,other=1.0"), "", "the package 'other'"),
        (defaults("toy@1.0"), "", "the package 'toysdk'"),
        (defaults("mine+pass,name=mark.f") + '[backends]\nmine = "toy"', "", "the pass"),
        ('[backends]\nmine = "toy@./prog"', "-b mine+optimise", "prog'"),
        (DEVICE, "-b lab --dry-run", "the factory 'mark:f'"),
        (DEVICE, "-b qiskit+transpile,target=lab", "the factory 'mark:f'"),
        (defaults("qiskit+transpile,target=lab") + DEVICE, "", "the factory 'mark:f'"),
    ],
)
def test_a_found_configuration_runs_no_code(folder, text, flags, named):
    folder.write(**{"qdiff.toml": text})
    assert folder(f"a.qasm {flags}") == 2
    assert named in folder.err and "give it as --config" in folder.err
    assert not Path("ran").exists()


def test_python_is_held_to_the_rule_in_a_pyproject_above_the_folder(folder, monkeypatch):
    folder.write(**{"pyproject.toml": '[tool.qdiff.defaults]\nbackends = ["pyquil@./prog"]'})
    Path("inner").mkdir()
    monkeypatch.chdir("inner")
    with pytest.raises(api.UsageError, match=r"pyproject\.toml names the program"):
        api.diff(BELL)
    assert not Path("../ran").exists()
    assert api.diff(BELL, config="../pyproject.toml").exit_status == 0
    assert Path("../ran").exists()


def test_code_runs_once_it_is_named_and_is_no_obstacle_while_unused(folder):
    aliases = '[backends]\nplain = "toy"\nbranch = "toy@./prog"\n'
    folder.write(**{"qdiff.toml": defaults("pyquil+pass,name=mark.f") + aliases + DEVICE})
    assert (folder("a.qasm -b plain"), Path("ran").exists()) == (0, False)
    assert (folder("a.qasm --config qdiff.toml"), Path("ran").exists()) == (0, True)


@pytest.mark.parametrize("version", ["./prog", "4.0.0,other=1.0"])
def test_a_baseline_runs_no_code(folder, version):
    text = f'format = 1\nmode = "both"\n[versions.pyquil]\npyquil = "{version}"\n[end]\n'
    folder.write(**{"b.toml": text, "app.py": CIRCUIT})
    assert folder("regress app.py:circuit -b pyquil --baseline b.toml") == 2
    assert "b.toml names the" in folder.err and not Path("ran").exists()


def store_with(**options):
    Path("run").mkdir()
    with sqlite3.connect("run/run.sqlite") as database:
        database.executescript((ROOT / "tests/stored/format-1/run.sql").read_text())
        (text,) = database.execute("SELECT json FROM parts WHERE name = 'setup'").fetchone()
        setup = json.loads(text)
        setup["options"] |= options
        database.execute("UPDATE parts SET json = ? WHERE name = 'setup'", [json.dumps(setup)])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"backends": ["toy@./prog"]}, "repeat its backends: -b toy@./prog"),
        ({"backends": ["mine+pass,name=mark.f"]}, "names the pass 'mark.f'"),
        ({"named_backends": {"x": "toy@./prog"}, "backends": ["x"]}, "damaged: unknown key"),
    ],
)
def test_a_run_store_runs_no_code(folder, options, words):
    folder.write(**{"qdiff.toml": '[backends]\nmine = "toy"'})
    store_with(**options)
    assert folder("fuzz --resume run --count 4") == 2
    assert words in folder.err and not Path("ran").exists()


def test_a_run_goes_on_with_code_that_is_named_again(folder):
    store_with(backends=["toy@./prog"])
    folder("fuzz --resume run --count 4 -j 1 -b toy@./prog")
    assert Path("ran").exists()


def test_a_folders_python_files_are_not_run(folder):
    assert folder(". -b toy") == 0
    assert "passed over" in folder.err and not Path("ran").exists()


@pytest.mark.parametrize("name", ["-btoy+pass,name=mark.qasm", "mark.py:f.qasm"])
def test_a_files_name_runs_no_code(folder, name):
    """The shell passes such a name on for *.qasm."""
    Path(name).symlink_to("nowhere")
    assert (folder(f"{name} a.qasm -b toy"), Path("ran").exists()) == (2, False)
    assert name in folder.err


def test_nothing_is_imported_from_a_strangers_folder(qdiff, tmp_path_factory):
    """The user's pass lives elsewhere, and imports late. Its finding makes a script run too."""
    own = tmp_path_factory.mktemp("own")
    (own / "mine.py").write_text("def f(c):\n    import tabnanny\n    return type(c)('X 0') + c\n")
    for name in ("numpy", "typer", "pyquil", "tabnanny", "sitecustomize"):
        qdiff.write(f"{name}.py", f"open({str(qdiff.folder / 'ran')!r}, 'w').close()")
    qdiff.write("t.qasm", program("x q[0];", 1))
    report = qdiff.json("t.qasm", "-b", "pyquil+pass,name=mine.f", env={"PYTHONPATH": str(own)})
    assert [each["confirmed"] for each in report["findings"]] == [True]
    assert not (qdiff.folder / "ran").exists()
