"""This module shows progress on standard error: a bar on a terminal, or a few lines in a log."""

from __future__ import annotations

import contextlib
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from datetime import timedelta

Update = Callable[[float, str], None]

_QUIET_SECONDS = 0.7  # quick work shows no bar, and does not pay for loading one
# Between a log's lines. They thin out, so that a long run's log stays short.
_LEAST_LOG_SECONDS, _MOST_LOG_SECONDS = 30, 120


@contextlib.contextmanager
def progress(caption: str) -> Iterator[Update]:
    """Shows progress, and yields a function that takes the share that is done and a new caption."""
    state = _State(caption)
    finished = threading.Event()
    display = _draw if sys.stderr.isatty() else _log
    thread = threading.Thread(target=display, args=(state, finished), daemon=True)
    thread.start()
    try:
        yield state.update
    finally:
        finished.set()
        thread.join()


@contextlib.contextmanager
def interruptions() -> Iterator[threading.Event]:
    """Yields an event that a first Ctrl-C only sets, so that work can stop between two steps."""
    asked = threading.Event()

    def note(*_: object) -> None:
        if asked.is_set():
            raise KeyboardInterrupt
        asked.set()

    before = {number: signal.signal(number, note) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield asked
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


class _State:
    def __init__(self, caption: str) -> None:
        self.done = 0.0
        self._caption = caption
        # The pace is taken from the first news on, which leaves out loading and earlier sittings.
        self._first: tuple[float, float] | None = None

    def update(self, done: float, caption: str) -> None:
        self.done, self._caption = min(1.0, done), caption
        self._first = self._first or (time.monotonic(), self.done)

    def describe(self, elapsed: float = 0.0) -> str:
        """Returns the caption with the time that is left, or else with the time `elapsed`."""
        if not self._first or self.done <= self._first[1]:
            so_far = f"; {timedelta(seconds=round(elapsed))} so far" if elapsed else ""
            return self._caption + so_far
        began, already = self._first
        left = (time.monotonic() - began) * (1 - self.done) / (self.done - already)
        return f"{self._caption}; {timedelta(seconds=round(left))} left"


def _log(state: _State, finished: threading.Event) -> None:
    elapsed = 0.0
    while not finished.wait(gap := min(max(_LEAST_LOG_SECONDS, elapsed / 4), _MOST_LOG_SECONDS)):
        elapsed += gap
        print(f"qdiff: {state.describe(elapsed)}", file=sys.stderr, flush=True)


def _draw(state: _State, finished: threading.Event) -> None:
    if finished.wait(_QUIET_SECONDS):
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    columns = SpinnerColumn("line"), BarColumn(20), TextColumn("{task.description}", markup=False)
    console = Console(stderr=True)
    # Results must go above the bar, but only if they go to the terminal at all.
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(state.describe(), total=1)
        while not finished.wait(0.1):
            bar.update(task, completed=state.done, description=state.describe())
