"""This module answers one request: it builds or imports, compiles, then simulates or exports."""

from __future__ import annotations

import sys
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from qdiff_adapters import results
from qdiff_adapters.circuit import Source
from qdiff_adapters.circuit.wire import decode
from qdiff_adapters.devices import DeviceJobs
from qdiff_adapters.error_replies import reply_to_error
from qdiff_adapters.estimator_interface import Job, estimate, estimator_for, seconds_for
from qdiff_adapters.interface import (
    Adapter,
    Exact,
    Exported,
    Native,
    Outcomes,
    Promise,
    Samples,
    Simulator,
    Size,
    TooLarge,
    Unsupported,
)
from qdiff_adapters.misfits import require_fit
from qdiff_adapters.originals import Originals
from qdiff_adapters.placement import depth_and_pairs, placed
from qdiff_adapters.protocol import (
    USER_PASS,
    Compilation,
    Estimates,
    Expressions,
    Lift,
    Message,
    Placed,
    Probabilities,
    Progress,
    Reply,
    Request,
    Result,
    ScriptSoFar,
    SelfAgreement,
    Shots,
    Stage,
    Tally,
    Text,
    Values,
)
from qdiff_adapters.quick_parser import hasten_openqasm3
from qdiff_adapters.recorder import Recorder, real
from qdiff_adapters.returned_values import CALL, Call
from qdiff_adapters.script import Script
from qdiff_adapters.user_code import UserCode
from qdiff_adapters.user_pass import sdk_code_run_by, steps_of
from qdiff_adapters.views import first_gap

_CACHED_CIRCUITS = 24
_CACHED_OPERATIONS = 20_000  # a larger circuit is not kept
_FEWEST_SHOTS = 16
_REUSED_QUBITS = 16  # a wider result is not kept


class _Built(NamedTuple):
    """This is a circuit as it stands after building, or after a step."""

    native: Native
    size: Size
    # The key under which this very circuit first came up.
    identity: str


class Pipeline:
    """A pipeline takes each request through its stages, and keeps what later ones can share."""

    def __init__(
        self, adapter: Adapter, announce: Callable[[Message], None], user_code: UserCode
    ) -> None:
        self._user_code = user_code
        self._originals = Originals(adapter.lifter, user_code)
        self._adapter = adapter
        self._announce = announce
        self._simulators = {simulator.name: simulator for simulator in adapter.simulators}
        self._steps = {step.name: step for step in adapter.steps}
        self._stages: OrderedDict[str, _Built] = OrderedDict()
        self._exact: OrderedDict[str, Tally] = OrderedDict()
        self._seconds: OrderedDict[str, float] = OrderedDict()  # that each of `_stages` took
        self._reply = Reply("ok")
        self._device_jobs = adapter.devices and DeviceJobs(adapter.devices, self._begin, announce)

    def answer(self, request: Request) -> Reply:
        script = Script()
        if request.record:
            streaming = request.record == "stream"
            script = Recorder((lambda t: self._announce(ScriptSoFar(t))) if streaming else None)
        self._reply = Reply("ok")
        try:
            result = self._run(script, request)
            reply = self._reply._replace(result=result)
        except BaseException as error:  # Rust's panics are not Exceptions
            reply = reply_to_error(error, self._reply, self._adapter)
        return reply._replace(script=script.text()) if isinstance(script, Recorder) else reply

    def answer_all(self, requests: Sequence[Request]) -> list[Reply]:
        """Answers each request, and announces no progress on the way."""
        announce, self._announce = self._announce, lambda _: None
        replies = [self.answer(request) for request in requests]
        self._announce = announce
        return replies

    def _begin(self, stage: Stage, part: str, seconds: float | None = None) -> None:
        self._reply = self._reply._replace(stage=stage, part=part)
        self._announce(Progress(stage, part, seconds))

    def _run(self, script: Script, request: Request) -> Result | None:
        if request.surroundings and self._user_code.enter(request.surroundings):
            self._originals.forget()
            self._stages.clear()
            self._exact.clear()
        if request.original and isinstance(request.query, Lift):
            return self._originals.lift(request.original, request.query.with_lines)
        if request.original and isinstance(request.query, Call):
            self._begin("simulate", CALL)
            return self._originals.call(script, request.original, request.query)
        if isinstance(request.query, Estimates) and request.query.points:
            if request.original:
                return self._estimate(
                    script, request, self._originals.unbound(script, request.original)
                )
            return self._estimate(script, request, decode(request.payload))
        steps = steps_of(request)
        importer = steps.pop(0) if steps and self._steps[steps[0][0]].stage == "import" else None
        self._begin("import" if importer else "build", importer[0] if importer else "build")
        key = f"{request.key}{importer}"
        if importer:
            self._note_promise(*importer)
        current = self._cached(request, key) or self._keep(
            request, key, self._load(script, importer, request)
        )
        self._note_size(current)
        if request.factory:
            return self._on_device(script, request, current.native)
        passes = request.query.passes if isinstance(request.query, Probabilities) else None
        in_phase: _Built | None = None  # from here on, every step promises the global phase
        for index, (name, options) in enumerate(steps):
            step = self._steps[name]
            self._begin(step.stage, name)
            self._note_promise(name, options, current)
            in_phase = (in_phase or current) if self._reply.promises[-1].keeps_phase else None
            if passes is not None and index == len(steps) - 1:
                current = self._stop_early(script, current, name, options, passes)
                break
            key = f"{current.identity}+{name}{options}"
            if (
                isinstance(request.query, Compilation)
                and request.query.traced
                and name == USER_PASS
            ):
                run = partial(step.run, script, current.native, **options)
                called = [*self._reply.called, *sdk_code_run_by(run, self._adapter)]
                self._reply = self._reply._replace(called=called)
            after = self._cached(request, key)
            if after is None:
                began = time.perf_counter()
                made = step.run(script, current.native, **options)
                seconds = time.perf_counter() - began
                if isinstance(made, Exported):
                    return _pack_export(script, made)
                after = self._keep(request, key, made, current)
                _remember(self._seconds, key, seconds)
            if request.measures_quality and step.stage == "compile":
                self._note_quality(after, self._seconds.get(key, 0.0))
            if request.watches_steps and self._has_changed(current, after):
                self._reply = self._reply._replace(changed_by=[*self._reply.changed_by, name])
            if step.misfit:
                require_fit(script, step.misfit, current.native, after.native, options)
            current = after
            self._note_size(current)
        if request.turns:
            current = self._with_input(script, request, current)
        if isinstance(request.query, Compilation):
            return self._placed(script, current) if request.query.lifted else None
        if isinstance(request.query, SelfAgreement):
            views = self._adapter.views
            return first_gap(script, views, current.native, request.query) if views else None
        if isinstance(request.query, Estimates):
            return self._estimate(script, request, current.native, current.size)
        tally = self._simulate(script, request, current)
        if in_phase and tally.state and self._simulators[request.simulator[0]].keeps_phase:
            self._note_overlap(script, request, in_phase, tally.state)
        return tally

    def _estimate(
        self, script: Script, request: Request, circuit: Any, size: Size | None = None
    ) -> Values:
        assert isinstance(request.query, Estimates)
        simulator = self._simulators[request.simulator[0]]
        estimator = estimator_for(self._adapter, simulator, request.query)
        self._reply = self._reply._replace(stage="simulate", part=estimator.name)
        seconds = seconds_for(estimator, simulator, request, circuit, size)
        self._begin("simulate", estimator.name, seconds)
        return estimate(script, estimator, circuit, Job(simulator.name, request.query, []))

    def _with_input(self, script: Script, request: Request, circuit: _Built) -> _Built:
        if not self._adapter.with_input:
            raise Unsupported("this adapter cannot put an input in front of a circuit")
        native = self._adapter.with_input(script, circuit.native, [*map(tuple, request.turns)])
        identity = circuit.identity and f"{circuit.identity}<{request.turns}"
        return _Built(native, self._adapter.size(real(native)), identity)

    def _placed(self, script: Script, circuit: _Built) -> Placed:
        lifter = self._adapter.lifter
        if lifter and isinstance(script, Recorder):
            source = script.source(lifter.circuit_of(circuit.native))
            self._reply = self._reply._replace(expressions=Expressions("circuit", source))
        return placed(lifter, real(circuit.native))

    def _note_quality(self, circuit: _Built, seconds: float) -> None:
        if self._adapter.operands:
            seconds += self._reply.quality[2] if self._reply.quality else 0
            sizes = depth_and_pairs(self._adapter.operands(real(circuit.native)))
            self._reply = self._reply._replace(quality=(*sizes, round(seconds, 6)))

    def _note_overlap(self, script: Script, request: Request, before: _Built, state: bytes) -> None:
        assert isinstance(request.query, Probabilities)
        is_wanted = request.query.with_earlier or not request.record
        if not is_wanted or before.size.dynamic or before.size.qubits > _REUSED_QUBITS:
            return
        reply = self._reply
        try:
            earlier = self._simulate(script, request, before).state
        except Exception:  # which is for the route without these steps to show
            earlier = None
        if earlier and len(earlier) == len(state):
            overlap = complex(np.vdot(*(np.frombuffer(each, complex) for each in (earlier, state))))
            parts = overlap.real, overlap.imag
            reply = reply._replace(overlap=parts, earlier=self._reply.expressions)
        self._reply = reply

    def _load(
        self, script: Script, importer: tuple[str, dict[str, str]] | None, request: Request
    ) -> Native:
        if request.original:
            return self._originals.native(script, request.original)
        given = decode(request.payload)
        if not isinstance(given, Source):
            return self._adapter.build(script, given)
        assert importer is not None
        if given.version == 3 and "openqasm3" in sys.modules:
            hasten_openqasm3()
        return self._steps[importer[0]].run(script, given, **importer[1])

    def _has_changed(self, before: _Built, after: _Built) -> bool:
        is_equal = self._adapter.is_equal
        return after.identity != before.identity and not (
            is_equal and is_equal(real(before.native), real(after.native))
        )

    def _note_promise(
        self, name: str, options: dict[str, str], given: _Built | None = None
    ) -> None:
        step = self._steps[name]
        made = step.promise if isinstance(step.promise, Promise) else step.promise(**options)
        if step.error_on and given:
            made = made._replace(error=max(made.error, step.error_on(real(given.native))))
        self._reply = self._reply._replace(promises=[*self._reply.promises, made])

    def _note_size(self, circuit: _Built) -> None:
        self._reply = self._reply._replace(sizes=[*self._reply.sizes, circuit.size])

    def _cached(self, request: Request, key: str) -> _Built | None:
        if request.record or key not in self._stages:
            return None
        self._stages.move_to_end(key)
        return self._stages[key]

    def _keep(
        self, request: Request, key: str, native: Native, before: _Built | None = None
    ) -> _Built:
        if before and not request.record and self._adapter.is_same(before.native, native):
            stage = before
        else:
            size = self._adapter.size(real(native) if request.record else native)
            stage = _Built(native, size, key)
        if not request.record and stage.size.operations <= _CACHED_OPERATIONS:
            _remember(self._stages, key, stage)
        return stage

    def _stop_early(
        self, script: Script, start: _Built, name: str, options: dict[str, str], count: int
    ) -> _Built:
        split = self._steps[name].split
        if split is None:
            raise Unsupported(f"{name} cannot be split")
        changes = []
        native = start.native
        for part, after in split(script, start.native, **options):
            if not self._adapter.is_same(native, after):
                changes.append((part, after))
            native = after
        self._reply = self._reply._replace(passes=[part for part, _ in changes])
        native = changes[:count][-1][1] if changes[:count] else start.native
        return _Built(native, self._adapter.size(native), "")

    def _simulate(self, script: Script, request: Request, circuit: _Built) -> Tally:
        name, options = request.simulator
        simulator = self._simulators[name]
        if request.noise:
            simulator, options = self._noisy(request), {}
            name = simulator.name
        query = request.query
        exact = not isinstance(query, Shots)
        self._reply = self._reply._replace(stage="simulate", part=name, error=simulator.error)
        function = simulator.exact if exact else simulator.sample
        if function is None:
            raise Unsupported(f"{name} gives no {'exact' if exact else 'sampled'} results")
        if circuit.size.qubits > simulator.max_qubits:
            raise TooLarge(f"{circuit.size.qubits} qubits; {name} takes {simulator.max_qubits}")
        special = (simulator.costs[each] for each in options.items() if each in simulator.costs)
        cost = next(special, simulator.cost)(circuit.size)
        seconds = cost.exact
        if isinstance(query, Shots):
            affordable = max(_FEWEST_SHOTS, int(query.seconds / max(cost.per_shot, 1e-9)))
            query = query._replace(shots=min(query.shots, affordable))
            seconds = cost.sampled + query.shots * cost.per_shot
        if seconds > request.seconds:
            raise TooLarge(f"it would take about {seconds:,.0f} s; a longer --timeout allows it")
        self._begin("simulate", name, seconds)
        if request.noise:
            function = partial(function, noise=request.noise)
        if isinstance(query, Shots):
            samples = function(script, circuit.native, query.shots, query.seed, **options)
            assert isinstance(samples, Samples)
            return self._packed_samples(script, samples, query)
        assert isinstance(query, Probabilities)
        key = f"{circuit.identity}:{name}{options}{query.with_state}{request.noise}"
        reusable = (
            bool(circuit.identity) and not request.record and circuit.size.qubits <= _REUSED_QUBITS
        )
        if reusable and key in self._exact:
            self._exact.move_to_end(key)
            return self._exact[key]
        result = function(script, circuit.native, **options)
        assert isinstance(result, (Exact, Outcomes))
        if isinstance(result, Exact):
            result = self._written_down(script, result)
        packed = results.pack_exact(result, circuit.size.qubits, query.with_state)
        if reusable:
            _remember(self._exact, key, packed)
        return packed

    def _noisy(self, request: Request) -> Simulator:
        noisy, default = self._adapter.noisy, self._adapter.simulators[0]
        if noisy is None or request.simulator[0] not in (default.name, noisy.name):
            raise Unsupported(f"{request.simulator[0]} takes no noise here")
        return noisy

    def _on_device(self, script: Script, request: Request, native: Native) -> Result:
        assert self._device_jobs, "the host checks that the adapter takes devices"
        assert request.factory
        query = request.query if isinstance(request.query, Shots) else None
        answer = self._device_jobs.answer(script, native, request.factory, query)
        if not isinstance(answer, Samples):
            return answer
        assert query
        return self._packed_samples(script, answer, query)

    def _packed_samples(self, script: Script, samples: Samples, query: Shots) -> Tally:
        values = script.peek(samples.values)
        if isinstance(script, Recorder):
            kind = "counts" if isinstance(values, dict) else "rows"
            source = script.source(script.let(kind, samples.values))
            written = Expressions(kind, source, columns=list(samples.bits))
            self._reply = self._reply._replace(expressions=written)
        return results.pack_samples(Samples(values, samples.bits))._replace(shots=query.shots)

    def _written_down(self, script: Script, result: Exact) -> Exact:
        parts = script.let(result.kind, result.values), result.reads, result.places
        if isinstance(script, Recorder):
            values, reads, places = map(script.source, parts)
            written = Expressions(result.kind, values, reads, places)
            self._reply = self._reply._replace(expressions=written)
        return Exact(result.kind, *map(script.peek, parts))


def _pack_export(script: Script, exported: Exported) -> Text:
    text = script.let("exported", exported.text)
    bits = [(bit, name, index) for bit, (name, index) in exported.bits.items()]
    return Text(script.peek(text), bits, exported.keeps_qubits)


def _remember(cache: OrderedDict[str, Any], key: str, value: Any) -> None:
    cache[key] = value
    cache.move_to_end(key)
    if len(cache) > _CACHED_CIRCUITS:
        cache.popitem(last=False)
