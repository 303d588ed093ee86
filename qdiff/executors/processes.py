"""This executor runs its parts in other processes of this machine, each with its own engine.

The host's share of a case holds Python's lock, so threads alone could use only a few cores.
"""

from __future__ import annotations

import contextlib
import gc
import json
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from qdiff._errors import UsageError
from qdiff.engine.engine import Engine

T = TypeVar("T")

_START = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    "from qdiff.executors.processes import serve; serve(int(sys.argv[2]))"
)
_TRIES = 2  # the system may end a process when memory is short


class ProcessExecutor:
    """This executor runs its parts in other processes of this machine."""

    task_seconds = 1.0

    def __init__(self, engine: Engine, count: int) -> None:
        self.slots = count + 1  # so that the next part is waiting when one ends
        self._tell, self._memory_cap = engine.tell, engine.pool.memory_cap
        self._threads = ThreadPoolExecutor(count)
        self._own = threading.local()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._is_closed = False

    def submit(self, work: Callable[[Engine], T]) -> Future[T]:
        return self._threads.submit(self._run, pickle.dumps(work))

    def close(self) -> None:
        """Kills the processes, whose workers end with them."""
        self._is_closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.kill()
            process.wait()

    def _run(self, work: bytes) -> Any:
        for _ in range(_TRIES):
            if self._is_closed:
                break
            process = self._own.process = getattr(self._own, "process", None) or self._start()
            assert process.stdin and process.stdout
            try:
                pickle.dump(work, process.stdin)
                process.stdin.flush()
                result, error, news = pickle.load(process.stdout)
            except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                self._own.process = None
                with contextlib.suppress(BrokenPipeError), process:
                    process.kill()
                continue
            for line in news:
                self._tell(line)
            if error:
                raise error
            return result
        raise UsageError("something ended qdiff's own process twice; if memory is short, lower -j")

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, json.dumps(sys.path), str(self._memory_cap)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the host
        )
        self._processes.append(process)
        return process


def serve(memory_cap: int) -> None:
    """Runs parts until the host goes."""
    parts, news = queue.SimpleQueue[bytes](), list[str]()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def listen() -> None:
        try:
            while True:
                parts.put(pickle.load(requests))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    gc.set_threshold(50_000)  # as in the host
    engine = Engine(1, news.append, memory_cap)
    while True:
        result, error = None, None
        try:
            result = pickle.loads(parts.get())(engine)
        except UsageError as refusal:
            error = UsageError(str(refusal))
        except Exception:
            error = RuntimeError(traceback.format_exc())  # type: ignore[assignment]
        with contextlib.suppress(BrokenPipeError):
            pickle.dump((result, error, news), replies)
            replies.flush()
        news.clear()
