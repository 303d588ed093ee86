"""This module answers one request: it builds or imports, compiles, then simulates or exports."""

from __future__ import annotations

import sys
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from qdiff_adapters import repetition, watched_lines
from qdiff_adapters.circuit import Source
from qdiff_adapters.circuit.depth import depth_and_pairs
from qdiff_adapters.circuit.wire import decode
from qdiff_adapters.conversion_messages import CONVERT
from qdiff_adapters.devices import DeviceJobs
from qdiff_adapters.error_replies import reply_to_error
from qdiff_adapters.interface import Adapter, Exported, Native, Promise, Samples, Unsupported
from qdiff_adapters.law_messages import Collapse, NextSeeds, Repetition
from qdiff_adapters.misfits import require_fit
from qdiff_adapters.originals import Originals
from qdiff_adapters.placement import placed
from qdiff_adapters.protocol import (
    USER_PASS,
    Compilation,
    Estimates,
    Expressions,
    Lift,
    Message,
    Placed,
    Probabilities,
    Reply,
    Request,
    Result,
    ScriptSoFar,
    SelfAgreement,
    Shots,
    Text,
)
from qdiff_adapters.quick_parser import hasten_openqasm3
from qdiff_adapters.recorder import Recorder, real
from qdiff_adapters.request_state import Built, ReplySoFar, remember
from qdiff_adapters.returned_values import CALL, Call
from qdiff_adapters.script import Script
from qdiff_adapters.simulation import Simulation
from qdiff_adapters.user_code import UserCode
from qdiff_adapters.user_pass import sdk_code_run_by, steps_of
from qdiff_adapters.views import first_gap

if TYPE_CHECKING:
    from qdiff_adapters.converters.step import Bridge

_CACHED_OPERATIONS = 20_000  # a larger circuit is not kept


class Pipeline:
    """A pipeline takes each request through its stages, and keeps what later ones can share."""

    def __init__(
        self,
        adapter: Adapter,
        announce: Callable[[Message], None],
        user_code: UserCode,
        bridge: Bridge | None = None,
    ) -> None:
        self._bridge = bridge
        self._user_code = user_code
        self._originals = Originals(adapter.lifter, user_code)
        self._adapter = adapter
        self._so_far = ReplySoFar(announce)
        self._simulation = Simulation(adapter, self._so_far)
        self._steps = {step.name: step for step in adapter.steps}
        self._stages: OrderedDict[str, Built] = OrderedDict()
        self._seconds: OrderedDict[str, float] = OrderedDict()  # that each of `_stages` took
        self._device_jobs = adapter.devices and DeviceJobs(
            adapter.devices, self._so_far.begin, announce
        )

    def answer(self, request: Request) -> Reply:
        script, so_far = Script(), self._so_far
        if request.record:
            streaming = request.record == "stream"
            script = Recorder((lambda t: so_far.announce(ScriptSoFar(t))) if streaming else None)
        so_far.reply = Reply("ok")
        try:
            result = self._run(script, request)
            reply = so_far.reply._replace(result=result)
        except BaseException as error:  # Rust's panics are not Exceptions
            reply = reply_to_error(error, so_far.reply, self._adapter)
        if ran := watched_lines.take():
            reply = reply._replace(ran=ran)
        return reply._replace(script=script.text()) if isinstance(script, Recorder) else reply

    def answer_all(self, requests: Sequence[Request]) -> list[Reply]:
        """Answers each request, and announces no progress on the way."""
        announce, self._so_far.announce = self._so_far.announce, lambda _: None
        replies = [self.answer(request) for request in requests]
        self._so_far.announce = announce
        return replies

    def _run(self, script: Script, request: Request) -> Result | None:
        original, query = request.original, request.query
        if request.surroundings and self._user_code.enter(request.surroundings):
            self._originals.forget()
            self._stages.clear()
            self._simulation.forget()
        if original and isinstance(query, Lift):
            return self._originals.lift(original, query.with_lines)
        if original and isinstance(query, Call):
            self._so_far.begin("simulate", CALL)
            return self._originals.call(script, original, query)
        if isinstance(query, Estimates) and query.points:
            unbound = (
                self._originals.unbound(script, original) if original else decode(request.payload)
            )
            compiled = partial(self._with_symbols_after_steps, script, request)
            return self._simulation.estimates(script, request, unbound, compiled=compiled)
        steps = steps_of(request)
        importer = steps.pop(0) if steps and self._steps[steps[0][0]].stage == "import" else None
        current = self._first(script, request, importer)
        if request.factory:
            return self._on_device(script, request, current.native)
        in_phase: Built | None = None  # from here on, every step promises the global phase
        for number, (name, options) in enumerate(steps, 1):
            self._so_far.begin(self._steps[name].stage, name)
            promise = self._note_promise(name, options, current.native)
            if name == CONVERT:
                assert self._bridge
                return self._bridge.answer(
                    script, request, current.native, self._user_code, self._so_far
                )
            in_phase = (in_phase or current) if promise.keeps_phase else None
            is_last = number == len(steps)
            if is_last and isinstance(query, Probabilities) and query.passes is not None:
                current = self._stop_early(script, current, name, options, query.passes)
                break
            if is_last and isinstance(query, Repetition):
                lifter, run = self._adapter.lifter, partial(self._steps[name].run, **options)
                call = repetition.of_step(lifter, run)
                return repetition.first_change(script, lifter, current.native, call, query)
            after = self._after_step(script, request, current, name, options)
            if isinstance(after, Text):
                return after
            current = after
        if request.turns:
            current = self._with_input(script, request, current)
        return self._result_of(script, request, current, in_phase)

    def _with_symbols_after_steps(self, script: Script, request: Request, native: Native) -> Native:
        estimator = self._so_far.reply.part
        for name, options in request.steps:
            step = self._steps[name]
            assert step.with_symbols, "the host asks for no others"
            self._so_far.begin(step.stage, name)
            self._note_promise(name, options, native)
            native = step.with_symbols(script, native, **options)
            self._so_far.begin("simulate", estimator)
        return native

    def _first(
        self, script: Script, request: Request, importer: tuple[str, dict[str, str]] | None
    ) -> Built:
        """Returns the circuit as it is built or imported."""
        self._so_far.begin("import" if importer else "build", importer[0] if importer else "build")
        if importer:
            self._note_promise(*importer)
        key = f"{request.key}{importer}"
        first = self._cached(request, key) or self._keep(
            request, key, self._load(script, importer, request)
        )
        self._so_far.append("sizes", first.size)
        return first

    def _after_step(
        self, script: Script, request: Request, before: Built, name: str, options: dict[str, str]
    ) -> Built | Text:
        step, key = self._steps[name], f"{before.identity}+{name}{options}"
        run = partial(step.run, script, before.native, **options)
        if isinstance(request.query, Compilation) and request.query.traced and name == USER_PASS:
            self._so_far.append("called", *sdk_code_run_by(run, self._adapter))
        after = self._cached(request, key)
        if after is None:
            began = time.perf_counter()
            made = run()
            seconds = time.perf_counter() - began
            if isinstance(made, Exported):
                return _pack_export(script, made)
            after = self._keep(request, key, made, before)
            remember(self._seconds, key, seconds)
        if step.error_in:
            *earlier, promise = self._so_far.reply.promises
            share = step.error_in(real(after.native)) / (before.size.operations + 1)
            self._so_far.note(promises=[*earlier, promise._replace(error=promise.error + share)])
        if request.measures_quality and step.stage == "compile":
            self._note_quality(after, self._seconds.get(key, 0.0))
        if request.watches_steps and self._has_changed(before, after):
            self._so_far.append("changed_by", name)
        if step.misfit:
            require_fit(script, step.misfit, before.native, after.native, options)
        self._so_far.append("sizes", after.size)
        return after

    def _result_of(
        self, script: Script, request: Request, circuit: Built, in_phase: Built | None
    ) -> Result | None:
        """Answers the query about the circuit that the steps have made."""
        query = request.query
        if isinstance(query, Compilation):
            return self._placed(script, circuit) if query.lifted else None
        if isinstance(query, SelfAgreement):
            views = self._adapter.views
            return first_gap(script, views, circuit.native, query) if views else None
        if isinstance(query, Estimates):
            return self._simulation.estimates(script, request, circuit.native, circuit.size)
        if isinstance(query, Shots):
            return self._simulation.shots(script, request, circuit, query)
        if isinstance(query, Repetition):
            return self._simulation.repeated(script, request, circuit)
        if isinstance(query, NextSeeds):
            return self._simulation.next_seeds(script, request, circuit)
        if isinstance(query, Collapse):
            return self._simulation.collapsed(script, request, circuit)
        tally = self._simulation.exact(script, request, circuit)
        if in_phase and tally.state:
            self._simulation.note_overlap(script, request, in_phase, tally.state)
        return tally

    def _with_input(self, script: Script, request: Request, circuit: Built) -> Built:
        if not self._adapter.with_input:
            raise Unsupported("this adapter cannot put an input in front of a circuit")
        native = self._adapter.with_input(script, circuit.native, [*map(tuple, request.turns)])
        identity = circuit.identity and f"{circuit.identity}<{request.turns}"
        return Built(native, self._adapter.size(real(native)), identity)

    def _placed(self, script: Script, circuit: Built) -> Placed:
        lifter = self._adapter.lifter
        if lifter and isinstance(script, Recorder):
            source = script.source(lifter.circuit_of(circuit.native))
            self._so_far.note(expressions=Expressions("circuit", source))
        return placed(lifter, real(circuit.native))

    def _note_quality(self, circuit: Built, seconds: float) -> None:
        if self._adapter.operands:
            earlier = self._so_far.reply.quality
            seconds += earlier[2] if earlier else 0
            sizes = depth_and_pairs(self._adapter.operands(real(circuit.native)))
            self._so_far.note(quality=(*sizes, round(seconds, 6)))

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

    def _has_changed(self, before: Built, after: Built) -> bool:
        is_equal = self._adapter.is_equal
        return after.identity != before.identity and not (
            is_equal and is_equal(real(before.native), real(after.native))
        )

    def _note_promise(self, name: str, options: dict[str, str], given: Native = None) -> Promise:
        step = self._steps[name]
        made = step.promise if isinstance(step.promise, Promise) else step.promise(**options)
        if step.error_on and given is not None:
            made = made._replace(error=max(made.error, step.error_on(real(given))))
        self._so_far.append("promises", made)
        return made

    def _cached(self, request: Request, key: str) -> Built | None:
        if not _shares_circuits(request) or key not in self._stages:
            return None
        self._stages.move_to_end(key)
        return self._stages[key]

    def _keep(
        self, request: Request, key: str, native: Native, before: Built | None = None
    ) -> Built:
        if before and not request.record and self._adapter.is_same(before.native, native):
            stage = before
        else:
            size = self._adapter.size(real(native) if request.record else native)
            stage = Built(native, size, key)
        if _shares_circuits(request) and stage.size.operations <= _CACHED_OPERATIONS:
            remember(self._stages, key, stage)
        return stage

    def _stop_early(
        self, script: Script, start: Built, name: str, options: dict[str, str], count: int
    ) -> Built:
        split = self._steps[name].split
        if split is None:
            raise Unsupported(f"{name} cannot be split")
        changes = []
        native = start.native
        for part, after in split(script, start.native, **options):
            if not self._adapter.is_same(native, after):
                changes.append((part, after))
            native = after
        self._so_far.note(passes=[part for part, _ in changes])
        native = changes[:count][-1][1] if changes[:count] else start.native
        return Built(native, self._adapter.size(native), "")

    def _on_device(self, script: Script, request: Request, native: Native) -> Result:
        assert self._device_jobs, "the host checks that the adapter takes devices"
        assert request.factory
        query = request.query if isinstance(request.query, Shots) else None
        answer = self._device_jobs.answer(script, native, request.factory, query)
        if not isinstance(answer, Samples):
            return answer
        assert query
        return self._simulation.packed(script, answer, query.shots)


def _shares_circuits(request: Request) -> bool:
    """A script needs every call, and a kept circuit may have been changed by an earlier one."""
    query = request.query.repetition if isinstance(request.query, Estimates) else request.query
    return not (request.record or isinstance(query, Repetition))


def _pack_export(script: Script, exported: Exported) -> Text:
    text = script.let("exported", exported.text)
    bits = [(bit, name, index) for bit, (name, index) in exported.bits.items()]
    return Text(script.peek(text), bits, exported.keeps_qubits)
