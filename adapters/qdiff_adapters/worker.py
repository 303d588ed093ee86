"""A worker guards itself, loads one adapter, and answers requests until the host goes."""

from __future__ import annotations

import contextlib
import dataclasses
import faulthandler
import fcntl
import gc
import importlib
import importlib.metadata
import os
import resource
import signal
import sys
import threading
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from qdiff_adapters import protocol, transport, watched_lines
from qdiff_adapters.interface import Adapter, Step
from qdiff_adapters.pipeline import Pipeline
from qdiff_adapters.user_code import UserCode
from qdiff_adapters.user_pass import step_for

if TYPE_CHECKING:
    from qdiff_adapters.converters.step import Bridge

_STACK_FRAMES = 5_000  # programs nest 200 deep, and SDKs spend several frames on each level


def main(
    adapter_name: str,
    lifeline: int,
    memory_cap: int,
    optional_steps: Sequence[str],
    conversion: Mapping[str, str] | None,
) -> None:
    """`optional_steps` are modules that each hold a STEP. `conversion` is as `_bridge` takes it."""
    # The SDK gets standard streams that lead nowhere near the messages.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", transport.BUFFER)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _die_with_host(lifeline)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # a lower cap is in force, or the system has none
        resource.setrlimit(resource.RLIMIT_DATA, (memory_cap, memory_cap))
    faulthandler.enable()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # or it would pass for an error of the SDK
    sys.setrecursionlimit(_STACK_FRAMES)
    warnings.simplefilter("ignore")
    gc.disable()  # importing makes little garbage, and is faster without looking for it
    try:
        watched_lines.start()
        adapter: Adapter = _loaded(adapter_name).ADAPTER
        for module in map(_loaded, optional_steps):
            adapter = _with_step(adapter, module.STEP, module.PACKAGES)
        if bridge := _bridge(adapter, **conversion) if conversion else None:
            adapter = _with_step(adapter, bridge.step, bridge.packages)
        watched_lines.take()  # what the SDK runs as it loads is no request's doing
        user_code = UserCode()
        if adapter.apply_pass:
            adapter = _with_step(adapter, step_for(adapter, user_code))
        transport.send(replies, describe(adapter))
    except BaseException as error:
        transport.send(replies, protocol.LoadFailure(f"{type(error).__name__}: {error}"))
        return
    warnings.simplefilter("ignore")  # SDKs turn their own warnings on as they load
    # Each full collection would otherwise walk the whole SDK, for a fifth of a second.
    gc.freeze()
    gc.set_threshold(20_000)  # most of what an SDK makes for a circuit is freed without a search
    gc.enable()
    pipeline = Pipeline(
        adapter, lambda message: transport.send(replies, message), user_code, bridge
    )
    with contextlib.suppress(EOFError):
        while True:
            message = transport.receive(requests.read)
            if isinstance(message, protocol.Batch):
                transport.send(replies, protocol.Batch(pipeline.answer_all(message.messages)))
            else:
                assert isinstance(message, protocol.Request)
                transport.send(replies, pipeline.answer(message))


def _loaded(name: str) -> Any:
    """Imports a module away from the current folder, whose settings files SDKs would read."""
    folder = os.open(".", os.O_RDONLY)
    os.chdir("/")
    module = importlib.import_module(name)
    os.fchdir(folder)
    os.close(folder)
    return module


def _with_step(adapter: Adapter, step: Step, packages: Sequence[str] = ()) -> Adapter:
    steps = [*adapter.steps, step]
    return dataclasses.replace(adapter, steps=steps, packages=[*adapter.packages, *packages])


def _bridge(adapter: Adapter, source: str, to: str, by: str, other_adapter: str) -> Bridge:
    from qdiff_adapters.converters.step import Bridge

    return Bridge(adapter, (source, to), _loaded(other_adapter).ADAPTER, by)


def describe(adapter: Adapter) -> protocol.Description:
    offers = [
        protocol.Offer(s.name, "simulate", s.summary, s.options, holds=s.holds)
        for s in adapter.simulators
    ]
    offers += [
        protocol.Offer(
            step.name,
            step.stage,
            step.summary,
            step.options,
            splits=step.split is not None,
            boilerplate=step.boilerplate,
            writes_qasm=step.name.startswith(("qasm2", "qasm3")),
            binds_late=step.name == "bind",
            approximating=step.approximating,
            open_options=step.open_options,
            takes_symbols=step.with_symbols is not None,
            on_any_input=step.on_any_input,
        )
        for step in adapter.steps
    ]
    return protocol.Description(
        {name: importlib.metadata.version(name) for name in adapter.packages},
        adapter.plain,
        adapter.with_modifiers,
        offers,
        adapter.routes,
        adapter.slow_steps,
        adapter.noisy.name if adapter.noisy else None,
        [(each.name, each.quantity, each.simulators) for each in adapter.estimators],
        adapter.observing_routes,
        adapter.wide_routes,
        sys.version.split()[0],
        [each.name for each in adapter.estimators if each.takes_dynamic],
        adapter.exact_with_channels,
        adapter.sampled_with_channels,
        adapter.briefly_observed,
    )


def _die_with_host(lifeline: int) -> None:
    """Ends this process when the host closes its end of the pipe, to which it never writes."""
    # On Linux the kernel then kills us by SIGIO, even while native code holds the interpreter.
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)

    def watch() -> None:
        os.read(lifeline, 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
