"""This module answers the queries that a route's simulator is for."""

from __future__ import annotations

import contextlib
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from qdiff_adapters import repetition, results
from qdiff_adapters.estimator_interface import Job, estimate, estimator_for, seconds_for
from qdiff_adapters.interface import (
    Adapter,
    Cost,
    Exact,
    Samples,
    Simulator,
    Size,
    TooLarge,
    Unsupported,
)
from qdiff_adapters.law_messages import (
    Collapse,
    Listings,
    NextSeeds,
    RecordedWeight,
    Repetition,
    SeedsAlike,
)
from qdiff_adapters.protocol import (
    Estimates,
    Expressions,
    Probabilities,
    Request,
    Shots,
    Tally,
    Values,
)
from qdiff_adapters.recorder import Recorder
from qdiff_adapters.request_state import Built, ReplySoFar, remember
from qdiff_adapters.script import Script

_FEWEST_SHOTS = 16
_USUAL_SEEDS = 3  # after which a sound simulator has shown that its seeds differ
_REUSED_QUBITS = 16  # a wider result is not kept


class Simulation:
    """This runs an adapter's simulators within their limits, and keeps the last exact results."""

    def __init__(self, adapter: Adapter, so_far: ReplySoFar) -> None:
        self._adapter, self._so_far = adapter, so_far
        self._simulators = {simulator.name: simulator for simulator in adapter.simulators}
        self._exact: OrderedDict[str, Tally] = OrderedDict()

    def forget(self) -> None:
        self._exact.clear()

    def exact(self, script: Script, request: Request, circuit: Built) -> Tally:
        query = request.query
        assert isinstance(query, Probabilities)
        simulate, cost = self._chosen(request, circuit.size, "exact")
        self._begin(request, cost.exact)
        key = f"{circuit.identity}:{request.simulator}{query.with_state}{request.noise}"
        reusable = (
            bool(circuit.identity) and not request.record and circuit.size.qubits <= _REUSED_QUBITS
        )
        if reusable and key in self._exact:
            self._exact.move_to_end(key)
            return self._exact[key]
        result = simulate(script, circuit.native)
        if isinstance(result, Exact):
            result = self._written_down(script, result)
        packed = results.pack_exact(result, circuit.size.qubits, query.with_state)
        if reusable:
            remember(self._exact, key, packed)
        return packed

    def shots(self, script: Script, request: Request, circuit: Built, query: Shots) -> Tally:
        sample, shots = self._sampler(request, circuit.size, query)
        return self.packed(script, sample(script, circuit.native, shots, query.seed), shots)

    def repeated(self, script: Script, request: Request, circuit: Built) -> Listings:
        """Repeats the shots. An exact result is asked for once, for what it does to its inputs."""
        query, simulator = request.query, self._simulators[request.simulator[0]]
        assert isinstance(query, Repetition)
        lifter, native = self._adapter.lifter, circuit.native
        if query.is_watched and simulator.exact:
            with contextlib.suppress(Unsupported, TooLarge):
                simulate, cost = self._chosen(request, circuit.size, "exact")
                self._begin(request, cost.exact)
                once = query._replace(further_runs=0)
                call = repetition.of_exact(simulate)
                listings = repetition.first_change(script, lifter, native, call, once)
                if listings.first != listings.second:
                    return listings
        few = Shots(_FEWEST_SHOTS, query.seed, query.seconds)
        sample, shots = self._sampler(request, circuit.size, few, 1 + query.further_runs)
        call = repetition.of_sampler(sample, shots, query.seed)
        return repetition.first_change(script, lifter, native, call, query)

    def next_seeds(self, script: Script, request: Request, circuit: Built) -> SeedsAlike:
        query = request.query
        assert isinstance(query, NextSeeds)
        each = Shots(query.shots, query.seed, query.seconds)
        sample, shots = self._sampler(request, circuit.size, each, _USUAL_SEEDS)
        if shots < query.shots:
            raise TooLarge("it is too slow at shots")
        return repetition.seeds_alike(script, circuit.native, sample, query)

    def collapsed(self, script: Script, request: Request, circuit: Built) -> RecordedWeight:
        assert isinstance(request.query, Collapse)
        collapse, cost = self._chosen(request, circuit.size, "collapsed")
        self._begin(request, cost.sampled + cost.per_shot)
        weight = script.let("weight", collapse(script, circuit.native, request.query.seed))
        return RecordedWeight(float(script.peek(weight)))

    def packed(self, script: Script, samples: Samples, shots: int) -> Tally:
        values = script.peek(samples.values)
        if isinstance(script, Recorder):
            kind = "counts" if isinstance(values, dict) else "rows"
            source = script.source(script.let(kind, samples.values))
            self._so_far.note(expressions=Expressions(kind, source, columns=list(samples.bits)))
        return results.pack_samples(Samples(values, samples.bits))._replace(shots=shots)

    def estimates(
        self,
        script: Script,
        request: Request,
        circuit: Any,
        size: Size | None = None,
        compiled: Callable[[Any], Any] = lambda native: native,
    ) -> Values | Listings:
        assert isinstance(request.query, Estimates)
        simulator = self._simulators[request.simulator[0]]
        simulator = replace(simulator, cost=_cost_under(simulator, request.simulator[1]))
        estimator = estimator_for(self._adapter, simulator, request.query)
        self._so_far.note(stage="simulate", part=estimator.name)
        query = request.query
        if size and query.seconds is not None:
            per_shot = sum(map(len, query.observables)) * simulator.cost(size).per_shot
            query = query._replace(shots=_affordable(query.shots, query.seconds, per_shot))
        seconds = seconds_for(estimator, simulator, request._replace(query=query), circuit, size)
        self._so_far.begin("simulate", estimator.name, seconds)
        job = Job(simulator.name, query, [], request.simulator[1], compiled)
        if query.repetition:
            call = repetition.of_estimator(lambda *e: estimator.run(*e, job), bool(query.shots))
            lifter = self._adapter.lifter
            return repetition.first_change(script, lifter, circuit, call, query.repetition)
        return estimate(script, estimator, circuit, job)

    def note_overlap(self, script: Script, request: Request, before: Built, state: bytes) -> None:
        """Notes the overlap of a state with that of the circuit before some steps."""
        assert isinstance(request.query, Probabilities)
        is_wanted = request.query.with_earlier or not request.record
        is_wanted &= self._simulators[request.simulator[0]].keeps_phase
        if not is_wanted or before.size.dynamic or before.size.qubits > _REUSED_QUBITS:
            return
        reply = self._so_far.reply
        try:
            earlier = self.exact(script, request, before).state
        except Exception:  # which is for the route without these steps to show
            earlier = None
        if earlier and len(earlier) == len(state):
            overlap = complex(np.vdot(*(np.frombuffer(each, complex) for each in (earlier, state))))
            parts = overlap.real, overlap.imag
            reply = reply._replace(overlap=parts, earlier=self._so_far.reply.expressions)
        self._so_far.reply = reply

    def _chosen(self, request: Request, size: Size, kind: str) -> tuple[Callable[..., Any], Cost]:
        """Returns the simulator's function for this kind of result, and its cost."""
        simulator, options = self._simulators[request.simulator[0]], request.simulator[1]
        if request.noise:
            simulator, options = self._noisy(request), {}
        name = simulator.name
        self._so_far.note(stage="simulate", part=name, error=simulator.error)
        functions = {
            "exact": simulator.exact,
            "sampled": simulator.sample,
            "collapsed": simulator.collapse,
        }
        if (function := functions[kind]) is None:
            raise Unsupported(f"{name} gives no {kind} results")
        if size.qubits > simulator.max_qubits:
            raise TooLarge(f"{size.qubits} qubits; {name} takes {simulator.max_qubits}")
        if request.has_channels and name in self._adapter.sampled_with_channels:
            size = size._replace(dynamic=size.dynamic + 1)  # each shot is a run of its own
        keywords: dict[str, Any] = {"noise": request.noise} if request.noise else options
        return partial(function, **keywords), _cost_under(simulator, options)(size)

    def _sampler(
        self, request: Request, size: Size, query: Shots, runs: int = 1
    ) -> tuple[Callable[..., Samples], int]:
        """Returns the `Simulator.sample` to call so often, and the shots that each run can have."""
        sample, cost = self._chosen(request, size, "sampled")
        shots = _affordable(query.shots, query.seconds / runs, cost.per_shot)
        self._begin(request, runs * (cost.sampled + shots * cost.per_shot))
        return sample, shots

    def _begin(self, request: Request, seconds: float) -> None:
        if seconds > request.seconds:
            raise TooLarge(f"it would take about {seconds:,.0f} s; a longer --timeout allows it")
        self._so_far.begin("simulate", self._so_far.reply.part, seconds)

    def _noisy(self, request: Request) -> Simulator:
        noisy, default = self._adapter.noisy, self._adapter.simulators[0]
        if noisy is None or request.simulator[0] not in (default.name, noisy.name):
            raise Unsupported(f"{request.simulator[0]} takes no noise here")
        return noisy

    def _written_down(self, script: Script, result: Exact) -> Exact:
        parts = script.let(result.kind, result.values), result.reads, result.places
        if isinstance(script, Recorder):
            values, reads, places = map(script.source, parts)
            self._so_far.note(expressions=Expressions(result.kind, values, reads, places))
        return Exact(result.kind, *map(script.peek, parts))


def _affordable(shots: int, seconds: float, per_shot: float) -> int:
    return min(shots, max(_FEWEST_SHOTS, int(seconds / max(per_shot, 1e-9))))


def _cost_under(simulator: Simulator, options: dict[str, str]) -> Callable[[Size], Cost]:
    special = (simulator.costs[each] for each in options.items() if each in simulator.costs)
    return next(special, simulator.cost)
