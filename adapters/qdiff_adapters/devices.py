"""Backends that a user's factory makes: what an SDK provides for them, and the worker's part."""

from __future__ import annotations

import contextlib
import importlib
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from qdiff_adapters.interface import Native, Samples, TooLarge, Unsupported
from qdiff_adapters.protocol import CompiledFigures, Factory, Shots, Stage
from qdiff_adapters.script import Script


class Compiled(NamedTuple):
    """A circuit in a device's own gates, with what its calibration says of them."""

    native: Native
    # The rest are as in `CompiledFigures`.
    widths: Sequence[int]
    measurements: int
    faults: Sequence[float] | None = None
    duration: float | None = None
    t1: float | None = None
    seconds_a_shot: float = 0.0


@dataclass(frozen=True)
class Devices:
    kind: str  # what a factory must return, in words
    takes: Callable[[Any], bool]
    # Only for what is certain to run in this process.
    is_local: Callable[[Any], bool]
    compile: Callable[[Script, Any, Native], Compiled]  # (script, device, native)
    # (script, device, compiled native, shots, seed). The seed is None unless it is local.
    run: Callable[[Script, Any, Native, int, Any], Samples]
    # (script, seed) -> a device without noise, on which a compiled circuit can be tried.
    ideal: Callable[[Script, int], Any] | None = None


class DeviceError(Exception):
    """Of a factory or a device, in words that are safe to report."""


def process_infidelity(average_infidelity: float, qubits: int) -> float:
    return min(1.0, average_infidelity * (1 + 2.0**-qubits))


def is_defined_in(instance: Any, method: str, *packages: str) -> bool:
    """A subclass that brings its own way of running could send a job anywhere."""
    function = getattr(instance, method, None)
    return f"{getattr(function, '__module__', '')}.".startswith(tuple(f"{p}." for p in packages))


class DeviceJobs:
    def __init__(self, devices: Devices, begin: Callable[[Stage, str], None]) -> None:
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
            return CompiledFigures(is_local=is_local, **figures)
        self._begin("simulate", "device")
        if factory.ideal:
            if devices.ideal is None:
                raise Unsupported("there is no way to run it without noise")
            device, is_local = devices.ideal(script, query.seed), True
        with _guarded(not is_local):
            seed = query.seed if is_local else None
            return devices.run(script, device, compiled.native, query.shots, seed)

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


@contextlib.contextmanager
def _guarded(may_hold_credentials: bool) -> Iterator[None]:
    """Of an error from a factory or a service, only the type and the place are passed on."""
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
