"""The process: its standard streams, and Ctrl-C as it starts."""

import json
import os
import subprocess
import sys

import pytest

from tests.running import BELL, program

pytestmark = pytest.mark.own_process


def run_with(qdiff, redirection, *arguments):
    """Descriptor 0 starts as a pipe that nobody reads."""
    reading, writing = os.pipe()
    os.close(reading)
    line = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, "-m", "qdiff", *arguments]
    environment = {**os.environ, "TOY_FAULTS": "ry_sign"}
    with open(writing) as pipe:
        return subprocess.run(
            line, cwd=qdiff.folder, env=environment, stdin=pipe, capture_output=True, text=True
        )


@pytest.mark.parametrize("closing", [">&0 2>&0", "<&- >&- 2>&-"])
@pytest.mark.parametrize(
    ("command", "text", "status"),
    [("diff", BELL, 0), ("reduce", program("ry(1) q[0];"), 1), ("diff", "oops", 2)],
)
def test_closed_streams_change_neither_status_nor_report(qdiff, closing, command, text, status):
    options = "-b", "toy", "--param", "warns=1", "--json", "r.json", "--junit", "/dev/stdout"
    ran = run_with(qdiff, closing, command, qdiff.write("a.qasm", text), *options)
    report = json.loads((qdiff.folder / "r.json").read_text())
    assert ran.returncode == report["exit_status"] == status


@pytest.mark.parametrize(("argument", "status"), [("--help", 0), ("--nonsense", 2), ("fuz", 2)])
def test_closed_streams_do_not_change_the_status_of_usage(qdiff, argument, status):
    assert run_with(qdiff, ">&0 2>&0", argument).returncode == status


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")
def test_output_that_is_wanted_and_lost_is_trouble(qdiff):
    options = "-b", "toy", "--json", "-", "--junit", "r.xml"
    ran = run_with(qdiff, ">/dev/full", qdiff.write("a.qasm", BELL), *options)
    assert (ran.returncode, (qdiff.folder / "r.xml").exists()) == (2, True)
    assert ran.stderr == "qdiff: cannot write to standard output: No space left on device\n"


INTERRUPTED_IMPORT = """
import os, sys
from qdiff.cli.main import main

def plainly():
    os.kill(os.getpid(), 2)
    while True: pass

def as_an_extension_does():
    try: plainly()
    except KeyboardInterrupt: raise ImportError("cannot initialise") from None

class in_a_finaliser:
    def __del__(self): plainly()

def by_our_own_fault():
    raise ImportError("cannot initialise")

class Finder:
    def find_spec(name, *_):
        if name == {module!r}: {how}()

sys.modules.pop({module!r}, None)
sys.meta_path.insert(0, Finder)
main()
"""


def start_up(qdiff, module, how):
    script = INTERRUPTED_IMPORT.format(module=module, how=how)
    line = [sys.executable, "-c", script, qdiff.write("a.qasm", BELL), "-b", "toy"]
    return subprocess.run(line, cwd=qdiff.folder, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("module", "how"),
    [
        ("signal", "plainly"),
        ("typer", "plainly"),
        ("typer", "in_a_finaliser"),
        ("numpy", "plainly"),
        ("numpy", "as_an_extension_does"),
    ],
)
def test_ctrl_c_during_start_up_is_quiet(qdiff, module, how):
    ran = start_up(qdiff, module, how)
    assert (ran.returncode, ran.stdout, ran.stderr.strip()) == (130, "", "")


def test_the_same_error_without_ctrl_c_is_shown(qdiff):
    ran = start_up(qdiff, "numpy", "by_our_own_fault")
    assert ran.returncode == 2
    assert "ImportError: cannot initialise" in ran.stderr


def test_windows_gets_one_line():
    code = "import sys; sys.platform = 'win32'; sys.modules['fcntl'] = None; import qdiff.__main__"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ran.returncode == 2 and ran.stderr.count("\n") == 1 and "WSL" in ran.stderr
