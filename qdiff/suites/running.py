"""Runs a suite on the reference, and on routes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from qdiff import reference
from qdiff.compare.comparison import Comparison
from qdiff.compare.devices import Planned, examine_on_device
from qdiff.compare.summaries import result_of
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.ir.circuit import Circuit
from qdiff.ir.distribution import Distribution
from qdiff.oracles import Case, Verdict
from qdiff.oracles.stated import Stated
from qdiff.results.model import Result
from qdiff.results.status import FAILURES, Status
from qdiff.suites.simulation import Simulation
from qdiff.suites.suite import Suite, SuiteTest
from qdiff.workers import Route

REFERENCE = "reference"


class Tested(NamedTuple):
    """One test on one backend."""

    test: SuiteTest
    result: Result
    # Of a pass by shots alone: the smallest total variation that they could have seen.
    detectable: float | None = None

    @property
    def failed(self) -> bool:
        return self.result.status in FAILURES

    @property
    def ran(self) -> bool:
        return self.failed or self.result.status == "agree"


def on_reference(circuit: Circuit, suite: Suite, max_qubits: int) -> Iterator[Tested]:
    """Lazily, in the suite's order."""
    try:
        simulation = Simulation(circuit, suite.inputs, max_qubits)
    except reference.OutOfReach:  # one input may leave many qubits idle
        yield from (_alone(circuit, suite, test, max_qubits) for test in suite.tests)
        return
    done = 0
    for batch in simulation.batches([test.state for test in suite.tests]):
        tests = suite.tests[done : done + len(batch)]
        try:
            found = simulation.run(batch)
        except (reference.EndlessLoop, reference.OutOfReach):
            # One input at a time shows whose trouble it is.
            yield from (_alone(circuit, suite, test, max_qubits) for test in tests)
        else:
            yield from (_judged(circuit, *each) for each in zip(tests, found, strict=True))
        done += len(batch)


def _alone(circuit: Circuit, suite: Suite, test: SuiteTest, max_qubits: int) -> Tested:
    prepared = _prepared(circuit, suite, test).circuit
    try:
        if (width := prepared.num_qubits) > max_qubits:
            raise reference.OutOfReach(f"{width} active qubits; --max-qubits is {max_qubits}")
        return _judged(circuit, test, reference.simulate(prepared).probabilities)
    except reference.EndlessLoop as error:
        return _of_reference(test, "timeout", error.located)
    except reference.OutOfReach as error:
        return _of_reference(test, "limit", str(error))


def _judged(circuit: Circuit, test: SuiteTest, probabilities: Distribution) -> Tested:
    if objection := test.oracle().objection(circuit, probabilities):
        return _of_reference(test, "differ", objection[1], objection[0].name)
    return _of_reference(test, "agree")


def _of_reference(
    test: SuiteTest, status: Status, why: str = "", oracle: str | None = None
) -> Tested:
    return Tested(test, Result(REFERENCE, REFERENCE, None, status, oracle=oracle, message=why))


def _prepared(circuit: Circuit, suite: Suite, test: SuiteTest) -> Case:
    return Case.of(replace(circuit, body=(*test.state.preparation(suite.inputs), *circuit.body)))


def on_route(
    engine: Engine, options: Options, route: Route, circuit: Circuit, suite: Suite, test: SuiteTest
) -> Tested:
    case, verdicts = _prepared(circuit, suite, test), list[Verdict]()
    for mode, shots in (("exact", None), ("sampled", test.shots)):
        if options.mode in (mode, "both") and not any(each.failed for each in verdicts):
            verdicts.append(engine.examine(case, route, options, test.oracle(shots)))
    verdict = min(verdicts, key=lambda each: (not each.failed, each.status != "agree"))
    drawn = verdict.status == "agree" and verdict.counts
    detectable = test.oracle().detectable(min(test.shots, int(drawn.total))) if drawn else None
    return Tested(test, result_of(engine, options.using(reference=False), verdict), detectable)


def on_routes(
    comparison: Comparison,
    name: str,
    circuit: Circuit,
    suite: Suite,
    by_reference: Sequence[Tested],
    update: Callable[[float, str], None],
) -> Iterator[Tested]:
    """By route, and then in the suite's order."""
    engine, options = comparison.engine, comparison.options
    routes = comparison.selection.simulating_routes(Case.of(circuit))
    statuses = {id(each.test): each.result.status for each in by_reference}
    # Submitted test by test, so that all the SDKs have work at once.
    jobs = {
        (route, id(test)): engine.threads.submit(
            on_route, engine, options, route, circuit, suite, test
        )
        for test in suite.tests
        if statuses.get(id(test)) != "timeout"
        for route in routes
    }
    for done, job in enumerate(jobs.values(), 1):
        job.result()
        update(done / len(jobs), f"{done:,} of {len(jobs):,} runs")
    for route in routes:
        for test in suite.tests:
            if (route, id(test)) not in jobs:
                why = "not run, since it would never end"
                yield Tested(test, Result(str(route), route.sdk, None, "inconclusive", message=why))
                continue
            tested = jobs[route, id(test)].result()
            if tested.failed and statuses.get(id(test)) == "agree":
                case = _prepared(circuit, suite, test)
                result = explained(
                    comparison, f"{name}, {test.name}", case, route, tested.result, test.shots
                )
                tested = tested._replace(result=result)
            yield tested
    for device, test in product(comparison.selection.devices, suite.tests):
        case, stated = (
            _prepared(circuit, suite, test),
            partial(Planned.oracle, stated=test.oracle()),
        )
        verdict, figures = examine_on_device(
            engine, options.using(shots=test.shots), case, device, stated
        )
        result = replace(result_of(engine, options.using(reference=False), verdict), device=figures)
        yield Tested(test, replace(result, oracle=Stated.name) if verdict.evidence else result)


def explained(
    comparison: Comparison,
    origin: str,
    case: Case,
    route: Route,
    result: Result,
    shots: int | None = None,
) -> Result:
    """The fault is the SDK's. A test's claim does not hold of a smaller circuit, so from here on
    the reference judges.
    """
    options = comparison.options.using(
        reference=True, deep=False, shots=shots or comparison.options.shots
    )
    verdict = comparison.engine.examine(case, route, options)
    if not verdict.failed:
        return result
    (findings,) = comparison.explain(origin, [verdict]).values()
    first, ids = findings[0], [finding.id for finding in findings]
    return replace(result, findings=ids, stage=first.stage, part=first.part)


def exit_status(suite: Suite, results: Sequence[Tested], devices: int = 0) -> int:
    """A device is named in order to be tested, so another backend cannot stand in for it."""
    if sum(each.ran for each in results if each.result.device) < devices * len(suite.tests):
        return 1 if any(each.failed for each in results) else 2
    if len({id(each.test) for each in results if each.ran}) < len(suite.tests):
        return 2
    return int(any(each.failed for each in results))
