"""This is the host's end of one worker process."""

from __future__ import annotations

import contextlib
import json
import os
import selectors
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from qdiff._errors import Unavailable
from qdiff.workers.clock import TICK_SECONDS, PastMemoryCap, Starved, WorkerClock
from qdiff.workers.routes import Installation
from qdiff.workers.sdks import Manifest
from qdiff_adapters import protocol, recording, transport
from qdiff_adapters.conversion_messages import CONVERT
from qdiff_adapters.protocol import Batch, Description, LoadFailure, Progress, Reply, Request

Hear = Callable[[Progress], None]

_START_SECONDS = 180  # a first import compiles bytecode, perhaps on a busy machine
_BOOT = Path(protocol.__file__).with_name("boot.py")
_ENVIRONMENT = {
    # Parallelism comes from the workers, and one thread keeps rounding the same on every machine.
    **dict.fromkeys(
        ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"], "1"
    ),
    "PYTHONHASHSEED": "0",
}
_FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)
_OUT_OF_MEMORY = ("memory allocation of", "bad_alloc", "MemoryError", "Cannot allocate memory")


class Interrupted(Unavailable):
    """A worker was ended from outside while it loaded."""


def environment_for(sdk: Manifest, interpreter: str | None) -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not (interpreter and name.startswith("PYTHON")) and name != recording.FOLDER_VARIABLE
    }
    return {**inherited, **_ENVIRONMENT, **sdk.environment}


def _additions_to(installation: Installation) -> tuple[list[str], dict[str, str] | None]:
    """Returns the last two arguments of the worker's `main`."""
    steps, conversion = [], None
    for need in installation.own_needs:
        if need.name == CONVERT:
            conversion = dict(need.options, source=installation.sdk)
            conversion["other_adapter"] = Installation(conversion["to"]).manifest.adapter
        else:
            steps.append(f"{installation.manifest.adapter}.optional.{need.name}")
    return steps, conversion


class Worker:
    """A worker is one subprocess that has loaded an SDK, and answers requests."""

    def __init__(
        self, installation: Installation, interpreter: str | None, memory_cap: int
    ) -> None:
        """Starts the process and does not wait for it."""
        sdk, additions = installation.manifest, json.dumps(_additions_to(installation))
        self.last_key = ""
        self._description: Description | None = None
        self._unread = bytearray()
        self._clock: WorkerClock
        self._memory_cap = memory_cap
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (closed in `close`)
        lifeline, self._lifeline = os.pipe()
        # Not -I, which would ignore PYTHONHASHSEED; another environment is shut off by hand.
        command = [interpreter, "-s"] if interpreter else [sys.executable]
        try:
            self._process = subprocess.Popen(
                [*command, str(_BOOT), sdk.adapter, str(lifeline), str(memory_cap), additions],
                bufsize=transport.BUFFER,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._output,
                pass_fds=[lifeline],
                env=environment_for(sdk, interpreter),
                start_new_session=True,  # Ctrl-C is for the host, which then ends its workers
            )
        except OSError as error:
            self._output.close()
            os.close(self._lifeline)
            raise Unavailable(f"cannot start {command[0]}: {error.strerror}") from None
        finally:
            os.close(lifeline)
        assert self._process.stdout
        self._waiting = selectors.DefaultSelector()
        self._waiting.register(self._process.stdout, selectors.EVENT_READ)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    @property
    def was_signalled(self) -> bool:
        """Says whether it ended by a signal that no fault in a program raises.

        Linux sends one if memory is short.
        """
        return -(self._process.returncode or 0) in _FROM_OUTSIDE

    def describe(self) -> Description:
        if self._description is None:
            self._clock = WorkerClock(self._process.pid, _START_SECONDS)
            try:
                message = transport.receive(self._read)
            except TimeoutError:
                message = LoadFailure(f"it did not start in {_START_SECONDS} s")
            except EOFError:
                ending, last_line = self._ending(), self._last_output().rpartition("\n")[2]
                if self.was_signalled:
                    raise Interrupted(ending) from None
                message = LoadFailure(f"{ending}: {last_line}" if last_line else ending)
            if isinstance(message, LoadFailure):
                self.kill()
                raise Unavailable(message.message)
            assert isinstance(message, Description)
            self._description = message
        return self._description

    def ask(self, request: Request, timeout: float, hear: Hear | None = None) -> Reply:
        self.last_key = request.key
        progress, script = Progress("build", "build"), None
        try:
            self._send(request, timeout)
            while not isinstance(message := transport.receive(self._read), Reply):
                if isinstance(message, Progress):
                    progress = message
                    if hear:
                        hear(message)
                elif isinstance(message, protocol.ScriptSoFar):
                    script = message.text
            return message
        except PastMemoryCap:
            self.kill()
            reply = Reply("limit", message="out of memory", is_out_of_memory=True)
        except Starved:
            self.kill()
            reply = Reply("interrupted", message="the machine gave its worker no time to run")
        except TimeoutError:
            self.kill()
            reply = Reply("timeout", message=f"no answer in {timeout:g} s")
            # Only a job that should have taken a small part of its time can be called a hang.
            if (progress.seconds or 0) > timeout / 20:
                reply = as_only_slow(reply)
        except (EOFError, BrokenPipeError):
            ending, output = self._ending(), self._last_output()
            reply = Reply("crash", message=ending, raised_in=ending)
            if any(sign in output for sign in _OUT_OF_MEMORY):
                reply = Reply("limit", message="out of memory", is_out_of_memory=True)
            elif self.was_signalled:
                reply = Reply("interrupted", message=f"something else ended its worker ({ending})")
        return reply._replace(stage=progress.stage, part=progress.part, died=True, script=script)

    def ask_all(self, requests: Sequence[Request], timeout: float) -> Sequence[Reply]:
        """Returns the replies, or none if the worker dies or hangs, as no request can be blamed."""
        try:
            self._send(Batch(requests), timeout)
            message = transport.receive(self._read)
        except (TimeoutError, PastMemoryCap, EOFError, BrokenPipeError):
            self.kill()
            return []
        assert isinstance(message, Batch)
        return message.messages

    def _send(self, message: Request | Batch, timeout: float) -> None:
        self.describe()
        self._output.truncate(0)
        self._clock = WorkerClock(self._process.pid, timeout, self._memory_cap)
        assert self._process.stdin
        transport.send(self._process.stdin, message)

    def kill(self) -> None:
        """Kills the worker's whole group, with whatever the SDK started. Any thread may call it."""
        if self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def close(self) -> None:
        self.kill()
        os.close(self._lifeline)
        self._waiting.close()
        for stream in (self._process.stdin, self._process.stdout, self._output):
            with contextlib.suppress(OSError):
                assert stream
                stream.close()

    def _read(self, size: int) -> bytes:
        assert self._process.stdout
        descriptor = self._process.stdout.fileno()
        while len(self._unread) < size:
            if not self._waiting.select(TICK_SECONDS):
                self._clock.tick()
                continue
            if not (chunk := os.read(descriptor, transport.BUFFER)):
                break
            self._unread += chunk
        data = bytes(memoryview(self._unread)[:size])
        del self._unread[:size]
        return data

    def _ending(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self.kill()
        code = self._process.returncode
        if code < 0:
            return f"the process died: {signal.strsignal(-code)}"
        return f"the process exited with status {code}"

    def _last_output(self) -> str:
        descriptor = self._output.fileno()
        start = max(0, os.fstat(descriptor).st_size - 20_000)
        return os.pread(descriptor, 20_000, start).decode(errors="replace").strip()


def as_only_slow(timeout: Reply) -> Reply:
    message = f"{timeout.message}; a longer --timeout may allow it"
    return timeout._replace(status="limit", message=message)
