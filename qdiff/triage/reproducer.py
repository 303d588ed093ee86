"""Writes a script that shows a failure with the SDK alone, and runs it to be sure."""

from __future__ import annotations

import contextlib
import fcntl
import itertools
import os
import signal
import subprocess
import tempfile
import textwrap
from collections.abc import Mapping
from pathlib import Path

from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.oracles import Verdict
from qdiff.workers.user_pass import title_of, user_passes
from qdiff_adapters.protocol import Shots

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


def reproduce(engine: Engine, options: Options, failure: Verdict) -> tuple[str | None, bool]:
    """A script if one can be written, and whether running it showed the fault."""
    assert failure.oracle
    options, route, script = options.using(patience=1.0), failure.route, None
    opening = _header(failure, engine.catalogue(route).packages)
    if device := route.device:
        folder = device.factory.folder
        opening += f"import sys\n\nsys.path.insert(0, {folder!r})  # where the factory is\n\n"
    wider = failure.oracle.wider_checks(failure, engine.catalogue(route))
    for requests, write in itertools.chain(failure.oracle.checks(failure, options), wider):
        if body := write([engine.sender.send(each, options) for each in requests]):
            script = opening + body
            shots = sum(each.query.shots for each in requests if isinstance(each.query, Shots))
            may_run = not device or device.budget.spend(shots)
            if may_run and _shows_fault(
                script, engine.pool.interpreter(route.installation), failure
            ):
                return script, True
    return script, False


def _header(verdict: Verdict, packages: Mapping[str, str]) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in packages.items())
    message = "".join(c if c.isascii() and c.isprintable() else " " for c in verdict.message)
    part = title_of(verdict.part or "", verdict.route)
    paragraphs = [
        f"{verdict.route.sdk}, {verdict.stage} ({part}): {textwrap.shorten(message, 240)}",
        f"Seen with {versions}. Exits with 1 while the fault is there, and 0 once it is mended.",
    ]
    return "".join(f"# {line}\n" for each in paragraphs for line in textwrap.wrap(each, 94)) + "\n"


def _shows_fault(script: str, interpreter: str, verdict: Verdict) -> bool:
    has_users_code = verdict.ran.original_for(verdict.route) or user_passes(verdict.route)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "reproduce.py")
        path.write_text(script, encoding="utf-8")
        lifeline, held = os.pipe()
        with subprocess.Popen(
            [
                interpreter,
                "-c",
                _LAUNCHER.format(verdict.route.installation.manifest.needless, str(path)),
            ],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            cwd=None if has_users_code else folder,  # which may read files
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
    assert verdict.oracle
    signs = verdict.oracle.signs(verdict)
    return process.returncode == 1 and all(sign in errors for sign in signs)
