"""This module keeps one process's record: it counts the calls, and writes down a sample of them."""

from __future__ import annotations

import atexit
import contextlib
import functools
import importlib
import io
import os
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

from qdiff_adapters import recorded_calls, transport
from qdiff_adapters.recorded_calls import CallSite, CallTotals, RecordedCall, RecordHeader
from qdiff_adapters.recording.frames import is_the_sdks
from qdiff_adapters.recording.hooks import Subject
from qdiff_adapters.recording.sample import Counts, picked

_OBSTACLES = {
    "Unsupported": recorded_calls.UNSUPPORTED,
    "NoMeaning": recorded_calls.UNSUPPORTED,
    "TooLarge": recorded_calls.TOO_LARGE,
}
_IGNORE_ALL: Any = [("ignore", None, Warning, None, 0)]


class Quietly:
    """This ignores warnings. `catch_warnings` would make Python show the program's own again."""

    def __enter__(self) -> None:
        self._filters, warnings.filters = warnings.filters, [*_IGNORE_ALL]

    def __exit__(self, *_: object) -> None:
        warnings.filters = self._filters


class OpenCall:
    """An open call is in the sample, and waits for its result."""

    def __init__(self, write: Callable[[Any], None], call: RecordedCall, subject: Subject) -> None:
        self._write, self._call = write, call
        self._convert: Callable[[Any], Any] | None = None
        if begun := self._attempt(subject.begin):
            self._call, self._convert = call._replace(observation=begun[0]), begun[1]

    def finish(self, returned: Any) -> None:
        observation = self._call.observation
        if observation and self._convert and (result := self._attempt(self._convert, returned)):
            self._call = self._call._replace(observation=observation._replace(result=result))
        self._write(self._call)

    def fail(self, error: BaseException) -> None:
        """Notes the error's type alone, since its message may hold anything, a credential too."""
        self._write(
            self._call._replace(obstacle=recorded_calls.RAISED, reason=type(error).__name__)
        )

    def _attempt(self, observe: Callable[..., Any], *given: Any) -> Any:
        surroundings = importlib.import_module(f"qdiff_adapters.{self._call.site.sdk}.audit")
        try:
            with Quietly(), surroundings.unnoticed():
                return observe(*given)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # Rust's panics are not Exceptions
            # What follows a colon spells out one operation.
            obstacle = _OBSTACLES.get(type(error).__name__)
            reason = str(error).partition(": ")[0][:200] if obstacle else _described(error)
            self._call = self._call._replace(
                obstacle=obstacle or recorded_calls.FAULT, reason=reason
            )
            return None


def _described(error: BaseException) -> str:
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    where = f" in {trace.tb_frame.f_code.co_name}" if trace else ""
    return type(error).__name__ + where


class Record:
    """A record is one process's file of calls. Its memory grows with the sites alone."""

    def __init__(self, folder: str) -> None:
        self._pid = os.getpid()
        self._path = os.path.join(folder, f"{time.time_ns()}-{self._pid}{recorded_calls.SUFFIX}")
        # For each site, how many calls it has had of each shape, and in all.
        self._sites: dict[CallSite, tuple[Counts, int]] = {}
        self._write(RecordHeader(recorded_calls.FORMAT, sys.executable))
        atexit.register(self.write_totals)

    def begin(
        self, site: CallSite, subjects: Sequence[Subject], frame: FrameType | None
    ) -> list[OpenCall]:
        """Counts a call's subjects, and begins those that are in the sample."""
        calls, (shapes, total) = [], self._sites.get(site) or ({}, 0)
        for place in picked(subjects, shapes):
            number = total + place + 1
            packages = {**_packages(site.sdk), **subjects[place].packages}
            call = RecordedCall(site, number, packages, not is_the_sdks(frame))
            calls.append(OpenCall(self._write, call, subjects[place]))
        self._sites[site] = shapes, total + len(subjects)
        return calls

    def write_totals(self) -> None:
        if os.getpid() == self._pid:
            self._write(CallTotals([(site, total) for site, (_, total) in [*self._sites.items()]]))

    def _write(self, message: Any) -> None:
        """Appends the message at one stroke. No descriptor stays open for the program to meet."""
        whole = io.BytesIO()
        transport.send(whole, message)
        with contextlib.suppress(OSError):  # a process may outlive the audit, and its folder
            descriptor = os.open(self._path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
            try:
                os.write(descriptor, whole.getbuffer())
            finally:
                os.close(descriptor)


def record_in(folder: str) -> Record:
    """Returns this process's record. A forked child starts its own."""
    return _record_of(folder, os.getpid())


@functools.cache
def _record_of(folder: str, _pid: int) -> Record:
    return Record(folder)


def _packages(sdk: str) -> dict[str, str]:
    modules = importlib.import_module(f"qdiff_adapters.{sdk}.audit").PACKAGES
    versions = {e: getattr(sys.modules.get(modules[e]), "__version__", None) for e in modules}
    return {name: str(version) for name, version in versions.items() if version}
