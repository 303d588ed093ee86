"""A worker's life: guard itself, load one adapter, and answer requests until the host goes."""

from __future__ import annotations

import contextlib
import faulthandler
import fcntl
import gc
import importlib
import importlib.metadata
import os
import resource
import sys
import threading
import warnings

from qdiff_adapters import protocol
from qdiff_adapters.interface import Adapter
from qdiff_adapters.pipeline import Pipeline, Request

_STACK_FRAMES = 5_000  # programs nest 200 deep, and SDKs spend several frames on each level


def main(adapter_name: str, lifeline: int, memory_cap: int) -> None:
    # The SDK gets standard streams that lead nowhere near the messages.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _die_with_host(lifeline)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # a lower cap is in force, or the system has none
        resource.setrlimit(resource.RLIMIT_DATA, (memory_cap, memory_cap))
    faulthandler.enable()
    sys.setrecursionlimit(_STACK_FRAMES)
    warnings.simplefilter("ignore")
    gc.disable()  # importing makes little garbage, and is faster without looking for it
    try:
        adapter: Adapter = importlib.import_module(adapter_name).ADAPTER
        protocol.send(replies, describe(adapter))
    except BaseException as error:
        protocol.send(replies, {"error": f"{type(error).__name__}: {error}"})
        return
    warnings.simplefilter("ignore")  # SDKs turn their own warnings on as they load
    # Each full collection would otherwise walk the whole SDK, for a fifth of a second.
    gc.freeze()
    gc.set_threshold(20_000)  # most of what an SDK makes for a circuit is freed without a search
    gc.enable()
    pipeline = Pipeline(adapter, lambda message: protocol.send(replies, message))
    with contextlib.suppress(EOFError):
        while True:
            request, payloads = protocol.receive(requests.read)
            if "batch" in request:
                protocol.send(replies, *pipeline.answer_all(request["batch"], payloads))
            else:
                protocol.send(replies, *pipeline.answer(Request(**request), *payloads))


def describe(adapter: Adapter) -> protocol.Message:
    return {
        "packages": {name: importlib.metadata.version(name) for name in adapter.packages},
        "plain": adapter.plain.to_json(),
        "with_modifiers": adapter.with_modifiers.to_json(),
        "parts": [
            *(
                {"name": s.name, "stage": "simulate", "summary": s.summary, "options": s.options}
                for s in adapter.simulators
            ),
            *(
                {
                    "name": step.name,
                    "stage": step.stage,
                    "summary": step.summary,
                    "options": step.options,
                    "splits": step.split is not None,
                    "boilerplate": step.boilerplate,
                }
                for step in adapter.steps
            ),
        ],
        "routes": adapter.routes,
        "slow_steps": adapter.slow_steps,
        "noisy": adapter.noisy and adapter.noisy.name,
    }


def _die_with_host(lifeline: int) -> None:
    """The host holds the other end of this pipe, and never writes to it."""
    # On Linux the kernel then kills us by SIGIO, even while native code holds the interpreter.
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)

    def watch() -> None:
        os.read(lifeline, 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
