"""A device is a backend that a user's factory makes. Here are the SDK's part and the worker's."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from qdiff_adapters.interface import Native, Samples, TooLarge, Unsupported
from qdiff_adapters.protocol import CompiledFigures, Factory, Progress, Shots, Stage
from qdiff_adapters.script import Script


class Compiled(NamedTuple):
    """This is a circuit in a device's own gates, with what its calibration says of them."""

    native: Native
    # The rest are as in `CompiledFigures`.
    widths: Sequence[int]
    measurements: int
    faults: Sequence[float] | None = None
    duration: float | None = None
    t1: float | None = None
    seconds_a_shot: float = 0.0
    readouts: Sequence[tuple[int, float]] = ()


class Job(NamedTuple):
    """This is a job at a service."""

    ticket: str  # its id, and on further lines whatever else finding it takes
    wait: Callable[[], Samples]
    cancel: Callable[[], Any]


@dataclass(frozen=True)
class Devices:
    """These are the functions by which an adapter compiles for its SDK's devices, and runs them."""

    kind: str  # what a factory must return, in words
    takes: Callable[[Any], bool]
    # Only for what is certain to run in this process.
    is_local: Callable[[Any], bool]
    compile: Callable[[Script, Any, Native], Compiled]  # (script, device, native)
    # (script, device, compiled native, shots, seed). The seed is None unless it is local.
    run: Callable[[Script, Any, Native, int, Any], Samples]
    # (script, seed) -> a device without noise, on which a compiled circuit can be tried.
    ideal: Callable[[Script, int], Any] | None = None
    # (device, compiled native, shots) -> a new job, or None if this device's jobs have no ids.
    submit: Callable[[Any, Native, int], Job | None] = lambda *_: None
    # (device, compiled native, shots, ticket) -> that job, or None if there is no way to find it.
    find: Callable[[Any, Native, int, str], Job | None] = lambda *_: None


class DeviceError(Exception):
    """A factory or a device has failed. The message is in words that are safe to report."""


def process_infidelity(average_infidelity: float, qubits: int) -> float:
    return min(1.0, average_infidelity * (1 + 2.0**-qubits))


def is_defined_in(instance: Any, method: str, *packages: str) -> bool:
    """Says whether the object's method comes from one of these packages.

    A subclass that brings its own way of running could send a job anywhere.
    """
    function = getattr(instance, method, None)
    return f"{getattr(function, '__module__', '')}.".startswith(tuple(f"{p}." for p in packages))


def is_exactly_of(instance: Any, *packages: str) -> bool:
    """Says whether the very class is from one of these, and none of its methods is replaced."""
    kind = type(instance)
    is_patched = any(inspect.isroutine(getattr(kind, name, None)) for name in vars(instance))
    return not is_patched and f"{kind.__module__}.".startswith(tuple(f"{p}." for p in packages))


class DeviceJobs:
    """This answers the requests for devices, in a worker."""

    def __init__(
        self,
        devices: Devices,
        begin: Callable[[Stage, str], None],
        announce: Callable[[Progress], None],
    ) -> None:
        self._announce = announce
        self._devices = devices
        self._begin = begin
        self._made: dict[str, Any] = {}

    def answer(
        self, script: Script, native: Native, factory: Factory, query: Shots | None
    ) -> CompiledFigures | Samples:
        devices = self._devices
        self._begin("import", "factory")
        is_recorded = type(script) is not Script
        device = None if is_recorded else self._made.get(factory.function)
        if device is None:
            device = self._make(script, factory.function, factory.folder)
            self._made.setdefault(factory.function, script.peek(device))
        is_local = devices.is_local(script.peek(device))
        self._begin("compile", "compiler")
        with _guarded(not is_local):
            compiled = devices.compile(script, device, native)
        if query is None:
            figures = {k: value for k, value in compiled._asdict().items() if k != "native"}
            return CompiledFigures(
                is_local=is_local, identity=_identity(script.peek(device)), **figures
            )
        self._begin("simulate", "device")
        if factory.ideal:
            if devices.ideal is None:
                raise Unsupported("there is no way to run it without noise")
            device, is_local = devices.ideal(script, query.seed), True
        with _guarded(not is_local):
            if factory.wait is not None:
                return self._remotely(device, compiled.native, query.shots, factory)
            seed = query.seed if is_local else None
            return devices.run(script, device, compiled.native, query.shots, seed)

    def _remotely(self, device: Any, native: Native, shots: int, factory: Factory) -> Samples:
        devices = self._devices
        if not factory.job:
            job = devices.submit(device, native, shots)
        elif not (job := devices.find(device, native, shots, factory.job)):
            raise DeviceError("the device has no way to look a job up")
        if not job:
            return _within(factory.wait, lambda: devices.run(Script(), device, native, shots, None))
        if not factory.job:
            self._announce(Progress("simulate", "device", job=job.ticket))
        try:
            return _within(factory.wait, job.wait)
        except TooLarge:
            with contextlib.suppress(Exception):  # it may have begun, or the service may not cancel
                if job.cancel() is not False:
                    self._announce(Progress("simulate", "device", None, job.ticket, True))
            raise

    def _make(self, script: Script, factory: str, folder: str) -> Any:
        module, _, function = factory.partition(":")
        if folder not in sys.path:
            sys.path.insert(0, folder)
        with _guarded(True):
            if not callable(getattr(importlib.import_module(module), function, None)):
                raise DeviceError(f"{module} has no function {function}")
            device = script.let("device", script.take(module, function)())
        if not self._devices.takes(script.peek(device)):
            found = type(script.peek(device)).__name__
            raise DeviceError(f"it gave a {found}, not {self._devices.kind}")
        return device


def _within(seconds: float | None, wait: Callable[[], Samples]) -> Samples:
    """Returns what `wait` gives, or raises TooLarge once the time is up.

    Few SDKs can wait with a time limit, so a thread waits, and is left behind.
    """
    threads = ThreadPoolExecutor(1)
    future = threads.submit(wait)
    threads.shutdown(wait=False)
    if not futures.wait([future], seconds).done:
        raise TooLarge("the job did not end in time")
    return future.result()


def _identity(device: Any) -> str:
    processor = getattr(device, "processor", None)
    name = getattr(processor, "processor_id", None) or getattr(device, "name", "")
    return f"{type(device).__name__} {name if isinstance(name, str) else ''}".strip()


@contextlib.contextmanager
def _guarded(may_hold_credentials: bool) -> Iterator[None]:
    """Passes on only the type and the place of an error that may hold credentials."""
    try:
        yield
    except (DeviceError, Unsupported, TooLarge):
        raise
    except ModuleNotFoundError as error:
        raise DeviceError(f"there is no module {error.name}") from None
    except BaseException as error:
        if not may_hold_credentials:
            raise
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        raise DeviceError(f"it raised {type(error).__name__} at {place}") from None
