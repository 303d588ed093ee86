"""Blame finds the guilty stage by removing and replacing the stages of a route."""

from __future__ import annotations

import contextlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from qdiff import stats
from qdiff.checks import Case, Detail, Place, Request, Verdict
from qdiff.checks.case import turning_gates
from qdiff.checks.other_inputs import free_qubits, general_turns
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.ir.compact import is_static
from qdiff.oracles.converted import ConversionDetail
from qdiff.oracles.exact import EXACT, Exact
from qdiff.oracles.sampled import SAMPLED
from qdiff.plan import examine
from qdiff.triage.retry import Retry
from qdiff.workers import Catalogue, Part, Route, lifted
from qdiff.workers.user_pass import TAKE_FORMS
from qdiff_adapters.circuit import Circuit, Gate, Measure, walk
from qdiff_adapters.protocol import USER_PASS, Compilation, Placed, Reply

_ALIKE = 1e-4  # one of the simulators may be of single precision


def blame(retry: Retry, verdict: Verdict) -> Verdict:
    """Returns the same failure on the shortest route that shows it, with its stage and part."""
    catalogue = retry.engine.catalogue(verdict.route)
    verdict = _shortened(retry, catalogue, verdict)
    if verdict.oracle and verdict.oracle.places_faults:
        return verdict
    route, (stage, part, raised_in) = verdict.route, verdict.place
    simulator = catalogue.simulator(route).name
    if retry.options.asked.noise and catalogue.noisy:
        simulator = catalogue.noisy
    if not route.steps:
        if not stage and _is_wrong_on_every_simulator(retry, catalogue, verdict):
            return verdict.at("build", "build")
        return verdict.at(stage or "simulate", part or simulator)
    if catalogue.exports(route):
        before = route.with_steps(route.steps[:-1])
        earlier = retry.again(verdict.case, before)
        if earlier and not _is_right_somewhere(retry, catalogue, earlier):
            return blame(retry, earlier)
    if stage not in (None, "simulate"):
        return verdict
    # No step can go, so either the last one spoils the circuit, or the simulator misreads it.
    if not catalogue.exports(route) and _is_right_somewhere(retry, catalogue, verdict):
        return verdict.at("simulate", simulator)
    last = route.steps[-1].name
    if verdict.status == "crash":  # the simulator raises alike, whichever step spoiled its input
        raised_in = f"{raised_in} after {last}"
    return replace(verdict, place=Place(catalogue.steps[last].stage, last, raised_in))


def as_lifted(retry: Retry, verdict: Verdict) -> Verdict:
    """Returns the failure of the lifted form, if the user's own object is not needed for it."""
    route = verdict.route
    if not (verdict.case.native and verdict.case.original_for(route)):
        return verdict
    exact = verdict.case.written
    approximate = Case.of_native(verdict.case.native, approximated=True).written
    forms = [exact] if exact == approximate else [exact, approximate]
    tries = (
        retry.again(Case.of(form), each)
        for form in forms
        for each in (route, replace(route, modifiers=True))
    )
    return next(filter(None, tries), verdict)


def as_received(retry: Retry, verdict: Verdict) -> Verdict | None:
    """Returns the failure of the guilty part alone, on the circuit that the earlier steps made."""
    route, catalogue = verdict.route, retry.engine.catalogue(verdict.route)
    cut = len(route.steps) - (verdict.place.stage != "simulate")
    before = route.with_steps(route.steps[:cut])
    if "compile" not in catalogue.stages(before) or verdict.case.written.observables:
        return None
    if verdict.died or not (made := compiled(retry.engine, retry.options, verdict.ran, before)[1]):
        return None
    alone = route.with_steps(route.steps[cut:])
    tries = (retry.again(Case.of(made), replace(alone, modifiers=each)) for each in (False, True))
    return next(filter(None, tries), None)


def by_state_vectors(retry: Retry, small: Verdict) -> tuple[Retry, Verdict] | None:
    """Returns the plain form of a wide circuit's failure, if reduction has made it narrow enough.

    Only then can a pipeline's guilty pass be named.
    """
    if not (retry.oracle.is_wide and small.case.expected(retry.options)):
        return None
    plain = replace(retry, oracle=EXACT).examine(small.case, small.route)
    if not (plain and plain.status == small.status):
        return None
    retry, plain = _blamed_exactly(retry, plain)
    return (retry, plain) if plain.place[:2] == small.place[:2] else None


def before_last_step(retry: Retry, small: Verdict) -> tuple[Retry, Verdict] | None:
    """Returns an earlier step's failure, if a step has crashed on what that one spoiled."""
    route = small.route
    if not (small.status == "crash" and small.place.stage == "compile" and route.steps[1:]):
        return None
    earlier = replace(retry, oracle=EXACT).examine(small.case, route.with_steps(route.steps[:-1]))
    if not earlier or not earlier.has_failed or earlier.is_incidental:
        return None
    retry, earlier = _blamed_exactly(retry, earlier)
    return (retry, earlier) if earlier.place.stage == "compile" else None


def in_the_sdks_exporter(retry: Retry, small: Verdict) -> tuple[Retry, Verdict] | None:
    """Returns the SDK's own wrong export, if the guilty hop of a converter only passes that on."""
    hop = small.detail.hop if isinstance(small.detail, ConversionDetail) else None
    if not (hop and hop.given.payload and hop.made.text):
        return None
    exporter = Part("qasm2" if re.search(r"OPENQASM\s+2", hop.made.text) else "qasm3")
    if exporter.name not in retry.engine.catalogue(small.route).steps:
        return None
    route, written = small.route.with_steps((*small.route.steps[:-1], exporter)), small.case.written
    turns = general_turns(written.num_qubits, free_qubits(written))
    for case in (
        small.case,
        Case.of(replace(written, body=(*turning_gates(turns), *written.body))),
    ):
        own = replace(retry, oracle=EXACT).examine(case, route)
        if own and own.status == "differ" and own.detail.exported:
            return _blamed_exactly(retry, own)
    return None


def _blamed_exactly(retry: Retry, failure: Verdict) -> tuple[Retry, Verdict]:
    retry = replace(retry, oracle=EXACT, symptom=failure.symptom)
    return retry, blame(retry, failure)


def miswritten(retry: Retry, small: Verdict) -> frozenset[str]:
    """Returns the gates that a wrong export has for the last operation of its reduced circuit.

    An SDK writes many gates by way of a few, so one mistake shows in all that share one of these.
    So does a reset, or a measurement under a condition, that is written with gates.
    """

    def names_in(verdict: Verdict | None) -> list[str]:
        program = verdict.detail.exported if verdict else None
        return [op.name for op in walk(program.circuit.body) if type(op) is Gate] if program else []

    written = small.case.written
    gates = [place for place, op in enumerate(written.body) if not isinstance(op, Measure)]
    if not (gates and (whole := names_in(small))):
        return frozenset()
    last = written.body[gates[-1]]
    if type(last) is not Gate and any(type(op) is Gate for op in walk([last])):
        return frozenset()  # the fault may lie in the condition, and not in its gates
    body = written.body[: gates[-1]] + written.body[gates[-1] + 1 :]
    before = names_in(retry.examine(Case.of(replace(written, body=body)), small.route))
    return frozenset(Counter(whole) - Counter(before))


def compiled(
    engine: Engine, options: Options, case: Case, route: Route
) -> tuple[Reply, Circuit | None]:
    """Returns the reply of a route's steps, and the circuit that they make if it has a meaning."""
    reply = engine.sender.send(Request(case, route, Compilation(lifted=True)), options).reply
    if isinstance(reply.result, Placed):
        with contextlib.suppress(ValueError):
            return reply, lifted.decode(reply.result.payload)
    return reply, None


def built_in_twin(retry: Retry, verdict: Verdict) -> Verdict:
    """Blames the SDK's own pass, if one goes wrong just as the user's does, which calls it."""
    if verdict.place.part != USER_PASS:
        return verdict
    catalogue = retry.engine.catalogue(verdict.route)
    request = Request(verdict.case, verdict.route, Compilation(traced=True))
    # A pass that makes the SDK's mistake by itself is still wrong.
    called = () if verdict.died else retry.engine.sender.send(request, retry.options).reply.called
    for route in catalogue.routes:
        if catalogue.stages(route) == ["compile"]:
            name = route.steps[0].name
            if not (verdict.died or name in called or catalogue.steps[name].splits):
                continue
            other = retry.again(verdict.case, verdict.route.with_steps(route.steps))
            if other and (
                verdict.message_tells_cause or _is_wrong_alike(verdict.detail, other.detail)
            ):
                other = blame(retry, other)
                if verdict.died or name in called or single_pass(retry, other).place.part in called:
                    return other
    return verdict


def _is_wrong_alike(one: Detail, other: Detail) -> bool:
    if not (one.probabilities and other.probabilities):
        return False
    gap = stats.total_variation(one.probabilities, other.probabilities)
    return max(gap, abs(one.error - other.error)) <= min(_ALIKE, one.error / 10)


def blame_device(engine: Engine, options: Options, verdict: Verdict) -> Verdict:
    """Blames the compiler if what it made is wrong even without noise. This spends no shot."""
    device = verdict.route.device
    assert device
    if verdict.place.stage:
        return verdict
    ideal = replace(device, factory=device.factory._replace(ideal=True))
    task = engine.task(verdict.case, replace(verdict.route, device=ideal), options)
    again = engine.run(examine(task, SAMPLED))
    if again.has_failed and (again.detail.evidence or again.place.stage == "compile"):
        return verdict.at("compile", "compiler")
    return verdict.at("simulate", device.name)


def _shortened(retry: Retry, catalogue: Catalogue, verdict: Verdict) -> Verdict:
    while True:
        tries = (retry.again(verdict.case, each) for each in _simpler(catalogue, verdict.route))
        shorter = next(filter(None, tries), None)
        if shorter is None:
            return verdict
        verdict = shorter


def _simpler(catalogue: Catalogue, route: Route) -> Iterator[Route]:
    steps = route.steps
    for index in reversed(range(len(steps) - catalogue.exports(route))):
        shorter = route.with_steps(steps[:index] + steps[index + 1 :])
        yield shorter
        if index == 0 and catalogue.imports(route):
            yield replace(shorter, modifiers=True)
    if route.modifiers:
        yield replace(route, modifiers=False)
    if route.simulator:
        yield replace(route, simulator=None)
        for fewer in _with_fewer_options(route.simulator):
            yield replace(route, simulator=fewer)
    for index, step in enumerate(steps):
        for fewer in _with_fewer_options(step):
            yield route.with_steps((*steps[:index], fewer, *steps[index + 1 :]))


def _with_fewer_options(part: Part) -> Iterator[Part]:
    for option in part.options:
        if part.name not in TAKE_FORMS or option[0] == "form":  # the others say what it is
            yield replace(part, options=tuple(e for e in part.options if e != option))


def _is_wrong_on_every_simulator(retry: Retry, catalogue: Catalogue, verdict: Verdict) -> bool:
    """Says whether all are wrong alike, so that the circuit was wrong before any of them saw it.

    Of a dynamic circuit that cannot be told: the simulators that take one share too much.
    """
    seen = verdict.detail.probabilities
    if retry.options.asked.noise or not (seen and is_static(verdict.ran.circuit)):
        return False
    witnesses = 0
    for name in sorted(catalogue.simulators.keys() - {catalogue.simulator(verdict.route).name}):
        other = retry.examine(verdict.case, replace(verdict.route, simulator=Part(name)))
        if other and other.status == "unsupported":
            continue
        if not (other and other.symptom == verdict.symptom and other.detail.probabilities):
            return False
        if stats.total_variation(other.detail.probabilities, seen) > _ALIKE:
            return False
        witnesses += 1
    return witnesses > 0


def _is_right_somewhere(retry: Retry, catalogue: Catalogue, verdict: Verdict) -> bool:
    """Says whether another of the SDK's simulators gets the right answer after the same steps."""
    simulators = dict.fromkeys(route.simulator for route in catalogue.routes)
    for simulator in simulators:
        route = replace(verdict.route, simulator=simulator)
        # A Clifford circuit has so few results that two faults may cancel.
        if route != verdict.route and catalogue.simulator(route).holds != "stabilizers":
            other = retry.examine(verdict.case, route)
            if other is None or other.status != "agree":
                continue
            # One that is merely allowed more error has not done better.
            is_as_sharp = not verdict.oracle or verdict.oracle.could_object_to(other)
            if is_as_sharp and other.detail.error <= (verdict.detail.tolerance or 1.0):
                return True
    return False


def single_pass(retry: Retry, verdict: Verdict) -> Verdict:
    """Where a pipeline is at fault, blames the first pass after which the result is wrong."""
    case, route = verdict.ran, verdict.route
    catalogue = retry.engine.catalogue(route)
    is_pipeline = bool(route.steps) and catalogue.steps[route.steps[-1].name].splits
    if not is_pipeline or verdict.place.stage != "compile" or verdict.status != "differ":
        return verdict
    if verdict.oracle and verdict.oracle.places_faults:
        return verdict
    unchanged = retry.verdict(case, route, Exact(passes=0)).answer
    limit = retry.oracle.limit if isinstance(retry.oracle, Exact) else EXACT.limit
    for count, name in enumerate(unchanged.reply.passes if unchanged else (), 1):
        if retry.verdict(case, route, Exact(count, limit=limit)).status != "differ":
            continue
        alone = route.with_steps((*route.steps[:-1], Part(name)))
        simpler = retry.again(verdict.case, alone) if name in catalogue.steps else None
        return (simpler or verdict).at("compile", name)
    return verdict
