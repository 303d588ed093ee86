"""This is the host's end of the processes that run findings' scripts."""

from __future__ import annotations

import contextlib
import json
import os
import selectors
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import NamedTuple

from qdiff.workers.sdks import ADAPTERS, Manifest
from qdiff.workers.worker import environment_for

_SCRIPT_SECONDS = 300
# Workers have 0. With another here, a fault that rests on the order of a set may come to light.
_HASH_SEED = "1"


class ScriptEnd(NamedTuple):
    """This says how a script ended, and what it printed."""

    status: int | None  # None if it did not end in time
    output: str  # of both streams


class ScriptRunner:
    """This runs scripts for one SDK, one at a time.

    Importing it costs more than most scripts do.
    """

    def __init__(self, sdk: Manifest, interpreter: str | None) -> None:
        # On macOS, a fork is safe only while next to nothing is loaded.
        modules = sdk.modules + sdk.used_by_scripts if sys.platform == "linux" else ()
        source = (ADAPTERS / "script_runner.py").read_text(encoding="utf-8")
        lists = map(json.dumps, [sdk.needless, modules])
        self._command = [interpreter or sys.executable, "-u", "-c", source, *lists]
        self._environment = environment_for(sdk, interpreter) | {"PYTHONHASHSEED": _HASH_SEED}
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._is_closed = False

    def run(self, script: str, folder: str | None) -> ScriptEnd:
        """Runs the script in `folder`, or else in an empty one."""
        with self._lock, tempfile.TemporaryDirectory() as scratch:
            path, output = Path(scratch, "reproduce.py"), Path(scratch, "output")
            path.write_text(script, encoding="utf-8")
            output.touch()
            job = json.dumps([str(path), folder or scratch, str(output)]).encode() + b"\n"
            may_have_ended = self._process is not None  # as it does when it is idle
            answer = self._ask(job)
            if answer == b"" and may_have_ended and not self._is_closed:
                answer = self._ask(job)
            return ScriptEnd(int(answer) if answer else None, output.read_text(errors="replace"))

    def _ask(self, job: bytes) -> bytes | None:
        process = self._process = self._process or subprocess.Popen(
            self._command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd="/",
            env=self._environment,
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        with contextlib.suppress(BrokenPipeError):
            process.stdin.write(job)
        with selectors.DefaultSelector() as waiting:
            waiting.register(process.stdout, selectors.EVENT_READ)
            answer = process.stdout.read(64) if waiting.select(_SCRIPT_SECONDS) else None
        if not answer:
            with process:
                self._kill()
            self._process = None
        return answer

    def _kill(self) -> None:
        """Kills the process. It is safe to call from any thread."""
        if (process := self._process) and process.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def close(self) -> None:
        self._is_closed = True
        self._kill()
        with self._lock, self._process or contextlib.nullcontext():
            self._process = None
