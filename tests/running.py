"""Runs the `qdiff` command as a user would."""

import io
import json
import os
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from qdiff.cli.main import run

HEADER = 'OPENQASM 2.0;\ninclude "qelib1.inc";\n'
ROOT = Path(__file__).resolve().parents[1]


def program(body, qubits=3):
    return f"{HEADER}qreg q[{qubits}];\ncreg c[{qubits}];\n{body}\n"


BELL = program("h q[0];\ncx q[0], q[1];\nmeasure q -> c;", 2)


class Qdiff:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return name

    def start(self, *arguments, faults="", env=(), **more):
        """`faults` are planted in the toy SDK."""
        return subprocess.Popen(
            [sys.executable, "-m", "qdiff", *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, "TOY_FAULTS": faults, **dict(env)},
            text=True,
            **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | more,
        )

    def __call__(self, *arguments, stdin="", **more):
        with self.start(*arguments, **more) as process:
            out, err = process.communicate(stdin, timeout=600)
        assert "Traceback" not in err, err
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def json(self, *arguments, **more):
        ran = self(*arguments, "--json", "-", **more)
        assert ran.stdout, ran.stderr
        report = json.loads(ran.stdout)
        assert report.get("exit_status", ran.returncode) == ran.returncode
        return report

    def script_status(self, finding, faults=""):
        command = [sys.executable, self.folder / finding["reproducer"]]
        environment = {**os.environ, "TOY_FAULTS": faults}
        return subprocess.run(command, env=environment, capture_output=True).returncode


class InProcessQdiff(Qdiff):
    """This spares a command the start of a Python, unless it needs streams or variables of its own.

    Its workers are started afresh all the same.
    """

    def __call__(self, *arguments, faults="", **more):
        if more:
            return super().__call__(*arguments, faults=faults, **more)
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in "12")
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
            patch.chdir(self.folder)
            patch.setenv("TOY_FAULTS", faults)
            status = run(list(map(str, arguments)))
        texts = (each.buffer.getvalue().decode() for each in (out, err))
        return subprocess.CompletedProcess(arguments, status, *texts)


class Shell:
    """A shell runs commands in this process, in a folder of their own."""

    def __init__(self, folder, capsys):
        self.folder, self._capsys = folder, capsys

    def write(self, **texts):
        for name, text in texts.items():
            (self.folder / name).write_text(text)

    def __call__(self, line):
        status = run(line.split())
        self.out, self.err = self._capsys.readouterr()
        return status

    def json(self, line):
        self.status = self(f"{line} --json -")
        assert self.out, self.err
        return json.loads(self.out)


def without_times_and_paths(report):
    findings = [{**finding, "reproducer": None} for finding in report["findings"]]
    stats = {name: value for name, value in report["stats"].items() if "seconds" not in name}
    circuits = json.loads(json.dumps(report["circuits"]))
    for result in (each for circuit in circuits for each in circuit["results"]):
        (result.get("quality") or {}).pop("seconds", None)
    return {**report, "circuits": circuits, "findings": findings, "stats": stats}


def descendants(pid):
    listing = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True)
    pairs = [tuple(map(int, line.split())) for line in listing.stdout.splitlines()]
    found = [pid]
    for parent in found:
        found += [child for child, its_parent in pairs if its_parent == parent]
    return found[1:]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)
    return value
