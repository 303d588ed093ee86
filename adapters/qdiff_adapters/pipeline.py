"""Answers one request: build or import, compile, then simulate or export."""

from __future__ import annotations

import re
import sys
import traceback
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from qdiff_adapters import results
from qdiff_adapters.circuit import Source, decode
from qdiff_adapters.devices import DeviceError, DeviceJobs
from qdiff_adapters.interface import (
    Adapter,
    Exact,
    Exported,
    Native,
    Noise,
    Outcomes,
    Promise,
    Samples,
    Simulator,
    Size,
    TooLarge,
    Unsupported,
)
from qdiff_adapters.parsing import hasten_openqasm3
from qdiff_adapters.protocol import Message
from qdiff_adapters.recorder import Recorder, real
from qdiff_adapters.script import Script

_CACHED_CIRCUITS = 24
_CACHED_OPERATIONS = 20_000  # a larger circuit is not kept
_FEWEST_SHOTS = 16
# UUIDs, addresses and counters, which would make one run's report differ from the next.
_VOLATILE = re.compile(r"\b[0-9a-f]{8}-[0-9a-f-]{27}\b|\b0x[0-9a-f]{6,}|(?<=circuit-)\d+")


class Request(NamedTuple):
    """Its one attachment is a circuit or a source, as `circuit.decode` reads them."""

    key: str  # a digest of the attachment
    steps: list[tuple[str, dict[str, str]]]
    simulator: tuple[str, dict[str, str]]
    view: str  # exact or sampled; of no matter if the last step exports
    with_state: bool = False
    shots: int = 0
    seed: int = 0
    # What a simulation may be expected to cost, and what shots may, in seconds by `Cost`.
    budget: float = 30.0
    shot_budget: float = 2.0
    # Stop the last step, a pipeline, after this many of the passes that change the circuit.
    passes: int | None = None
    # "script": write down what is run. "stream": send that before each call, too.
    record: str | None = None
    noise: Message | None = None  # the fields of a `Noise`
    device: Message | None = None  # a factory, its folder, and an action: see `DeviceJobs`


class _Stage(NamedTuple):
    native: Native
    size: Size
    # The key under which this very circuit first came up.
    identity: str


class Pipeline:
    def __init__(self, adapter: Adapter, announce: Callable[[Message], None]) -> None:
        self._adapter = adapter
        self._announce = announce
        self._simulators = {simulator.name: simulator for simulator in adapter.simulators}
        self._steps = {step.name: step for step in adapter.steps}
        self._stages: OrderedDict[str, _Stage] = OrderedDict()
        self._exact: OrderedDict[str, results.Packed] = OrderedDict()
        self._reply: Message = {}
        self._device_jobs = DeviceJobs(adapter.devices, self._begin) if adapter.devices else None
        # An adapter from outside is as much ours, and not its SDK's, as the built-in ones are.
        builder = sys.modules[adapter.build.__module__].__file__ or __file__
        self._own_places = {Path(__file__).parent, Path(builder)}

    def answer(self, request: Request, payload: bytes) -> results.Packed:
        script = Script()
        if request.record:
            streaming = request.record == "stream"
            script = Recorder(
                (lambda text: self._announce({"script": text})) if streaming else None
            )
        self._reply = {"sizes": [], "promises": []}
        attachments: list[bytes] = []
        try:
            fields, attachments = self._run(script, request, payload)
            self._reply.update(fields, status="ok")
        except BaseException as error:  # Rust's panics are not Exceptions
            self._reply.update(self._explain(error))
        if isinstance(script, Recorder):
            self._reply["script"] = script.text()
        return self._reply, attachments

    def answer_all(self, requests: list[Message], payloads: list[bytes]) -> results.Packed:
        """In one message, with no news on the way."""
        announce, self._announce = self._announce, lambda _: None
        answers = [self.answer(Request(**each), data) for each, data in zip(requests, payloads)]
        self._announce = announce
        batch = [(reply, len(attachments)) for reply, attachments in answers]
        return {"batch": batch}, [each for _, attachments in answers for each in attachments]

    def _begin(self, stage: str, part: str, seconds: float | None = None) -> None:
        self._reply.update(stage=stage, part=part)
        self._announce({"at": stage, "part": part, "seconds": seconds})

    def _run(self, script: Script, request: Request, payload: bytes) -> results.Packed:
        steps = list(request.steps)
        importer = steps.pop(0) if steps and self._steps[steps[0][0]].stage == "import" else None
        self._begin("import", importer[0] if importer else "build")
        key = f"{request.key}{importer}"
        if importer:
            self._reply["imported"] = True
            self._note_promise(*importer)
        current = self._cached(request, key) or self._keep(
            request, key, self._load(script, importer, payload)
        )
        self._reply["sizes"].append(current.size)
        if request.device:
            return self._on_device(script, request, current.native, **request.device)
        for index, (name, options) in enumerate(steps):
            step = self._steps[name]
            self._begin(step.stage, name)
            self._note_promise(name, options)
            if request.passes is not None and index == len(steps) - 1:
                current = self._stop_early(script, current, name, options, request.passes)
                break
            key = f"{current.identity}+{name}{options}"
            after = self._cached(request, key)
            if after is None:
                made = step.run(script, current.native, **options)
                if isinstance(made, Exported):
                    return _pack_export(script, made), []
                after = self._keep(request, key, made, current)
            current = after
            self._reply["sizes"].append(current.size)
        return self._simulate(script, request, current)

    def _load(
        self, script: Script, importer: tuple[str, dict[str, str]] | None, payload: bytes
    ) -> Native:
        given = decode(payload)
        if not isinstance(given, Source):
            return self._adapter.build(script, given)
        assert importer is not None
        if given.version == 3 and "openqasm3" in sys.modules:
            hasten_openqasm3()
        return self._steps[importer[0]].run(script, given, **importer[1])

    def _note_promise(self, name: str, options: dict[str, str]) -> None:
        promise = self._steps[name].promise
        self._reply["promises"].append(
            promise if isinstance(promise, Promise) else promise(**options)
        )

    def _cached(self, request: Request, key: str) -> _Stage | None:
        if request.record or key not in self._stages:
            return None
        self._stages.move_to_end(key)
        return self._stages[key]

    def _keep(
        self, request: Request, key: str, native: Native, before: _Stage | None = None
    ) -> _Stage:
        if before and not request.record and self._adapter.is_same(before.native, native):
            stage = before
        else:
            stage = _Stage(native, self._adapter.size(real(native)), key)
        if not request.record and stage.size.operations <= _CACHED_OPERATIONS:
            _remember(self._stages, key, stage)
        return stage

    def _stop_early(
        self, script: Script, start: _Stage, name: str, options: dict[str, str], count: int
    ) -> _Stage:
        split = self._steps[name].split
        if split is None:
            raise Unsupported(f"{name} cannot be split")
        changes = []
        native = start.native
        for part, after in split(script, start.native, **options):
            if not self._adapter.is_same(native, after):
                changes.append((part, after))
            native = after
        self._reply["passes"] = [part for part, _ in changes]
        native = changes[:count][-1][1] if changes[:count] else start.native
        return _Stage(native, self._adapter.size(native), "")

    def _simulate(self, script: Script, request: Request, circuit: _Stage) -> results.Packed:
        name, options = request.simulator
        simulator = self._simulators[name]
        if request.noise:
            simulator, options = self._noisy(request), {}
            name = simulator.name
        exact = request.view == "exact"
        self._reply.update(stage="simulate", part=name, error=simulator.error)
        function = simulator.exact if exact else simulator.sample
        if function is None:
            raise Unsupported(f"{name} gives no {request.view} results")
        if circuit.size.qubits > simulator.max_qubits:
            raise TooLarge(f"{circuit.size.qubits} qubits; {name} takes {simulator.max_qubits}")
        special = (simulator.costs[each] for each in options.items() if each in simulator.costs)
        cost = next(special, simulator.cost)(circuit.size)
        affordable = max(_FEWEST_SHOTS, int(request.shot_budget / max(cost.per_shot, 1e-9)))
        shots = self._reply["shots"] = min(request.shots, affordable)
        seconds = cost.exact if exact else cost.sampled + shots * cost.per_shot
        if seconds > request.budget:
            raise TooLarge(f"it would take about {seconds:,.0f} s; a longer --timeout allows it")
        self._begin("simulate", name, seconds)
        if request.noise:
            function = partial(function, noise=Noise(**request.noise))
        if not exact:
            samples = function(script, circuit.native, shots, request.seed, **options)
            assert isinstance(samples, Samples)
            return self._packed_samples(script, samples)
        key = f"{circuit.identity}:{name}{options}{request.with_state}{request.noise}"
        reusable = bool(circuit.identity) and not request.record and circuit.size.qubits <= 16
        if reusable and key in self._exact:
            self._exact.move_to_end(key)
            return self._exact[key]
        result = function(script, circuit.native, **options)
        assert isinstance(result, (Exact, Outcomes))
        if isinstance(result, Exact):
            result = self._written_down(script, result)
        packed = results.pack_exact(result, circuit.size.qubits, request.with_state)
        if reusable:
            _remember(self._exact, key, packed)
        return packed

    def _noisy(self, request: Request) -> Simulator:
        noisy, default = self._adapter.noisy, self._adapter.simulators[0]
        if noisy is None or request.simulator[0] not in (default.name, noisy.name):
            raise Unsupported(f"{request.simulator[0]} takes no noise here")
        return noisy

    def _on_device(
        self, script: Script, request: Request, native: Native, **job: str
    ) -> results.Packed:
        assert self._device_jobs, "the host checks that the adapter takes devices"
        answer = self._device_jobs.answer(script, native, request.shots, request.seed, **job)
        if not isinstance(answer, Samples):
            return {"device": answer}, []
        self._reply["shots"] = request.shots
        return self._packed_samples(script, answer)

    def _packed_samples(self, script: Script, samples: Samples) -> results.Packed:
        values = script.peek(samples.values)
        kind = "counts" if isinstance(values, dict) else "rows"
        self._note_result(script, kind, script.let(kind, samples.values))
        self._reply["columns"] = list(samples.bits)
        return results.pack_samples(Samples(values, samples.bits))

    def _written_down(self, script: Script, result: Exact) -> Exact:
        values = script.let(result.kind, result.values)
        self._note_result(script, result.kind, values, reads=result.reads, places=result.places)
        return Exact(result.kind, *map(script.peek, (values, result.reads, result.places)))

    def _note_result(self, script: Script, kind: str, values: Any, **more: Any) -> None:
        """Tell the host by which expressions the rest of a reproducer can reach the result."""
        if isinstance(script, Recorder):
            texts = {name: script.source(each) for name, each in {"values": values, **more}.items()}
            self._reply["result"] = {"kind": kind, **texts}

    def _explain(self, error: BaseException) -> Message:
        message = _VOLATILE.sub("...", str(error).strip()[:2000])
        for kind, status in _STATUS_OF_OUR_ERRORS.items():
            if isinstance(error, kind):
                return {"status": status, "message": message or "out of memory"}
        frames = traceback.extract_tb(error.__traceback__)
        place = Path(frames[-1].filename)
        explained = {
            "message": f"{type(error).__name__}: {message}",
            "raised_in": f"{type(error).__name__} in {place.name}:{frames[-1].name}",
        }
        if self._adapter.is_refusal(error, self._reply["stage"]):
            return {**explained, "status": "unsupported"}
        is_here = not self._own_places.isdisjoint([place, *place.parents])
        ours = is_here and type(error).__module__ == "builtins"
        return {**explained, "status": "fault" if ours else "crash"}


_STATUS_OF_OUR_ERRORS: dict[type[BaseException], str] = {
    Unsupported: "unsupported",
    TooLarge: "limit",
    MemoryError: "limit",
    RecursionError: "limit",
    DeviceError: "crash",
    results.Misshapen: "misshapen",
}


def _pack_export(script: Script, exported: Exported) -> Message:
    text = script.let("exported", exported.text)
    bits = [[bit, *place] for bit, place in exported.bits.items()]
    return {"text": script.peek(text), "bits": bits, "keeps_qubits": exported.keeps_qubits}


def _remember(cache: OrderedDict[str, Any], key: str, value: Any) -> None:
    cache[key] = value
    cache.move_to_end(key)
    if len(cache) > _CACHED_CIRCUITS:
        cache.popitem(last=False)
