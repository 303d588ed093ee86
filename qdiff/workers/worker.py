"""The host's end of one worker process."""

from __future__ import annotations

import contextlib
import os
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from qdiff.workers.reply import Reply, ReplyStatus
from qdiff.workers.sdks import Sdk
from qdiff.workers.wire import Payload
from qdiff_adapters import protocol

Job = tuple[protocol.Message, Payload]

_START_SECONDS = 180  # a first import compiles bytecode, perhaps on a busy machine
_BOOT = Path(protocol.__file__).with_name("boot.py")
_ENVIRONMENT = {
    # Parallelism comes from the workers, and one thread keeps rounding the same on every machine.
    **dict.fromkeys(
        ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"], "1"
    ),
    "QISKIT_PARALLEL": "FALSE",
    "PYTHONHASHSEED": "0",
}
_OUT_OF_MEMORY = ("memory allocation of", "bad_alloc", "MemoryError", "Cannot allocate memory")


class Unavailable(Exception):
    """An SDK that is missing or broken."""


class Worker:
    def __init__(self, sdk: Sdk, interpreter: str | None, memory_cap: int) -> None:
        """Starts the process and does not wait for it."""
        self.last_key = ""
        self._sdk = sdk
        self._description: protocol.Message | None = None
        self._deadline = 0.0
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (closed in `close`)
        lifeline, self._lifeline = os.pipe()
        # Not -I, which would ignore PYTHONHASHSEED; another environment is shut off by hand.
        command = [interpreter, "-s"] if interpreter else [sys.executable]
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not (interpreter and name.startswith("PYTHON"))
        }
        try:
            self._process = subprocess.Popen(
                [*command, str(_BOOT), sdk.adapter, str(lifeline), str(memory_cap)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._output,
                pass_fds=[lifeline],
                env=inherited | _ENVIRONMENT,
                start_new_session=True,  # Ctrl-C is for the host, which then ends its workers
            )
        except OSError as error:
            self._output.close()
            os.close(self._lifeline)
            raise Unavailable(f"cannot start {command[0]}: {error.strerror}") from None
        finally:
            os.close(lifeline)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def describe(self) -> protocol.Message:
        if self._description is None:
            self._deadline = time.monotonic() + _START_SECONDS
            try:
                description, _ = protocol.receive(self._read)
            except TimeoutError:
                description = {"error": f"it did not start in {_START_SECONDS} s"}
            except EOFError:
                ending, last_line = self._ending(), self._last_output().rpartition("\n")[2]
                description = {"error": f"{ending}: {last_line}" if last_line else ending}
            if "error" in description:
                self.kill()
                raise Unavailable(description["error"])
            self._description = description
        return self._description

    def ask(self, request: protocol.Message, payload: Payload, timeout: float) -> Reply:
        self.describe()
        self.last_key = payload.key
        self._output.truncate(0)
        self._deadline = time.monotonic() + timeout
        progress: protocol.Message = {"at": "import", "part": "build"}
        try:
            assert self._process.stdin
            protocol.send(self._process.stdin, {**request, "key": payload.key}, [payload.data])
            while True:
                message, attachments = protocol.receive(self._read)
                if "status" in message:
                    return Reply.of(message, attachments)
                progress |= message
        except TimeoutError:
            self.kill()
            return _cut_short("timeout", f"no answer in {timeout:g} s", progress, timeout)
        except (EOFError, BrokenPipeError):
            ending, output = self._ending(), self._last_output()
            starved = self._process.returncode == -signal.SIGKILL or any(
                sign in output for sign in _OUT_OF_MEMORY
            )
            if starved:
                return _cut_short("limit", "out of memory", progress, timeout)
            return _cut_short("crash", ending, progress, timeout)

    def ask_all(self, jobs: Sequence[Job], timeout: float) -> list[Reply]:
        """None at all if the worker dies or hangs, since it cannot be told on which."""
        self.describe()
        self._output.truncate(0)
        self._deadline = time.monotonic() + timeout
        batch = [{**request, "key": payload.key} for request, payload in jobs]
        try:
            assert self._process.stdin
            protocol.send(self._process.stdin, {"batch": batch}, [each.data for _, each in jobs])
            message, attachments = protocol.receive(self._read)
        except (TimeoutError, EOFError, BrokenPipeError):
            self.kill()
            return []
        rest = iter(attachments)
        return [Reply.of(reply, list(islice(rest, count))) for reply, count in message["batch"]]

    def kill(self) -> None:
        """Safe from any thread. The whole group goes, with whatever the SDK started."""
        if self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def close(self) -> None:
        self.kill()
        os.close(self._lifeline)
        for stream in (self._process.stdin, self._process.stdout, self._output):
            with contextlib.suppress(OSError):
                assert stream
                stream.close()

    def _read(self, size: int) -> bytes:
        assert self._process.stdout
        descriptor = self._process.stdout.fileno()
        waiting = select.poll()
        waiting.register(descriptor, select.POLLIN)
        chunks = []
        while size:
            left = self._deadline - time.monotonic()
            if not waiting.poll(1000 * min(max(0.0, left), 3600)):
                if left <= 3600:
                    raise TimeoutError
                continue
            chunks.append(os.read(descriptor, min(size, 1 << 20)))
            if not chunks[-1]:
                break
            size -= len(chunks[-1])
        return b"".join(chunks)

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


def _cut_short(
    status: ReplyStatus, message: str, progress: protocol.Message, timeout: float
) -> Reply:
    # Only a job that should have taken a small part of its time can be called a hang.
    if status == "timeout" and (progress.get("seconds") or 0) > timeout / 20:
        status, message = "limit", f"{message}; a longer --timeout may allow it"
    return Reply(
        status,
        progress["at"],
        progress["part"],
        message,
        raised_in=message if status == "crash" else None,
        died=True,
        script=progress.get("script"),
    )
