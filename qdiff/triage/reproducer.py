"""Writes a script that shows a failure with the SDK alone, and runs it to be sure."""

from __future__ import annotations

import contextlib
import fcntl
import os
import signal
import subprocess
import tempfile
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path

from qdiff.oracles import Examiner, Verdict
from qdiff.oracles.runner import MISREAD, View
from qdiff.triage import checks
from qdiff.triage.failure import Retry, gist

_SCRIPT_SECONDS = 300

# Runs a script as on a machine that lacks some modules.
_LAUNCHER = """\
import runpy, sys
from importlib.machinery import PathFinder

class Finder(PathFinder):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return None if name in {!r} else super().find_spec(name, path, target)

sys.meta_path[sys.meta_path.index(PathFinder)] = Finder
runpy.run_path({!r}, run_name="__main__")
"""

_IN_A_CHILD = """\
if sys.argv[1:] != ["child"]:  # the fault takes the process with it, so it runs in a child
    import subprocess

    try:
        status = subprocess.run([sys.executable, __file__, "child"], timeout={seconds}).returncode
    except subprocess.TimeoutExpired:
        sys.exit("{wrong}: no answer in {seconds} s")
    sys.exit(f"{wrong}: the process ended with status {{status}}" if status else 0)
"""


def reproduce(retry: Retry, verdict: Verdict) -> tuple[str | None, bool]:
    """A script if one can be written, and whether running it showed the fault."""
    examiner = retry.examiner.using(patience=1.0)
    packages = examiner.pool.catalogue(verdict.route).packages
    script = None
    for body in _bodies(examiner, verdict):
        script = header(verdict, packages) + body
        if shows_fault(script, examiner.pool.interpreter(verdict.route), verdict):
            return script, True
    return script, False


def _bodies(examiner: Examiner, verdict: Verdict) -> Iterator[str]:
    case, route = verdict.case, verdict.route
    view: View = "sampled" if examiner.settings.mode == "sampled" else "exact"
    if verdict.status != "differ":
        # Following a dynamic circuit's branches is our own doing, so shots are tried too.
        for each in dict.fromkeys([view, "sampled"]):
            yield from _until_it_breaks(examiner, verdict, each)
        return
    expected = examiner.expected(case)
    for check in checks.candidates(verdict, expected):
        request = {"shots": check.shots, "shot_budget": examiner.settings.timeout / 4}
        run = examiner.record(case, route, check.view, with_state=True, **request)
        if run.script and run.reply.status == "ok" and (ending := check.write(run)):
            yield f"{run.script}\n{ending}"


def _until_it_breaks(examiner: Examiner, verdict: Verdict, view: View) -> Iterator[str]:
    record = "stream" if verdict.died else "script"
    run = examiner.record(verdict.case, verdict.route, view, record=record)
    if not run.script or run.reply.status == "ok":
        return
    if not verdict.died:
        yield run.script
        return
    # Time for the imports too, which a worker has behind it.
    seconds = round(examiner.settings.timeout) + 20
    yield (
        "import sys\n\n"
        + _IN_A_CHILD.format(seconds=seconds, wrong=checks.WRONG)
        + "\n"
        + run.script
    )


def header(verdict: Verdict, packages: Mapping[str, str]) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in packages.items())
    message = "".join(c if c.isascii() and c.isprintable() else " " for c in verdict.message)
    paragraphs = [
        f"{verdict.route.sdk}, {verdict.stage} ({verdict.part}): {textwrap.shorten(message, 240)}",
        f"Seen with {versions}. Exits with 1 while the fault is there, and 0 once it is mended.",
    ]
    return "".join(f"# {line}\n" for each in paragraphs for line in textwrap.wrap(each, 94)) + "\n"


def shows_fault(script: str, interpreter: str, verdict: Verdict) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "reproduce.py")
        path.write_text(script, encoding="utf-8")
        lifeline, held = os.pipe()
        with subprocess.Popen(
            [interpreter, "-c", _LAUNCHER.format(verdict.route.source.needless, str(path))],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            cwd=folder,
            start_new_session=True,
            pass_fds=[lifeline],
        ) as process:
            try:
                # If we are killed, the pipe closes, and the kernel ends the script by SIGIO.
                fcntl.fcntl(lifeline, fcntl.F_SETOWN, -process.pid)
                fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
                errors = process.communicate(timeout=_SCRIPT_SECONDS)[1].decode(errors="replace")
            except subprocess.TimeoutExpired:
                return False
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                os.close(lifeline)
                os.close(held)
    # Any error of the script's own exits with 1 too, so the status alone proves nothing.
    signs = [checks.WRONG]
    if verdict.status == "crash" and not verdict.died:
        words = gist(verdict.message.removeprefix(MISREAD)).split()
        signs = [(verdict.raised_in or "").partition(" ")[0], *words]
    return process.returncode == 1 and all(sign in errors for sign in signs)
