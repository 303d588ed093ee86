"""This module runs a suite on the reference, and on routes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from qdiff import reference
from qdiff.checks import Case, Plan, Task, Verdict
from qdiff.ir.distribution import Distribution
from qdiff.oracles.stated import Stated
from qdiff.plan import examine
from qdiff.plan.devices import examine_on_device, noise_oracle
from qdiff.results.model import Result
from qdiff.results.status import Failed, Held, Untested
from qdiff.run import Run
from qdiff.run.summaries import result_of
from qdiff.suites.simulation import Simulation
from qdiff.suites.suite import Suite, SuiteTest
from qdiff.workers import Route
from qdiff_adapters.circuit import Circuit

REFERENCE = "reference"


class Tested(NamedTuple):
    """This is the result of one test on one backend."""

    test: SuiteTest
    result: Result
    # Of a pass by shots alone: the smallest total variation that they could have seen.
    detectable: float | None = None


def on_reference(circuit: Circuit, suite: Suite, max_qubits: int) -> Iterator[Tested]:
    """Yields each test's result on the reference, lazily and in the suite's order."""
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
    started = prepared(circuit, suite, test).circuit
    try:
        if (width := started.num_qubits) > max_qubits:
            raise reference.OutOfReach(f"{width} active qubits; --max-qubits is {max_qubits}")
        return _judged(circuit, test, reference.simulate(started).probabilities)
    except reference.EndlessLoop as error:
        return Tested(test, Result.of(REFERENCE, Failed.HUNG, error.located))
    except reference.OutOfReach as error:
        return Tested(test, Result.of(REFERENCE, Untested.LIMIT, str(error)))


def _judged(circuit: Circuit, test: SuiteTest, probabilities: Distribution) -> Tested:
    if objection := test.oracle().objection(circuit, probabilities):
        oracle, why = objection
        return Tested(test, Result.of(REFERENCE, Failed.WRONG, why, oracle=oracle.name))
    return Tested(test, Result.of(REFERENCE, Held.AGREED))


def prepared(circuit: Circuit, suite: Suite, test: SuiteTest) -> Case:
    """Returns the circuit as it runs from the test's input."""
    return Case.of(replace(circuit, body=(*test.state.preparation(suite.inputs), *circuit.body)))


def examine_test(task: Task, test: SuiteTest) -> Plan[Tested]:
    """Plans one test on the task's route, whose case has been `prepared` for it."""
    quiet = task.using(reference=False)  # the test says what is right
    if task.route.device:
        oracle = partial(noise_oracle, stated=test.oracle())
        verdict = yield from examine_on_device(task.using(shots=test.shots), oracle)
        result = result_of(quiet, verdict)
        return Tested(
            test, replace(result, oracle=Stated.name) if verdict.detail.evidence else result
        )
    verdicts: list[Verdict] = []
    for mode, shots in (("exact", None), ("sampled", test.shots)):
        if task.options.mode in (mode, "both") and not any(each.has_failed for each in verdicts):
            verdicts.append((yield from examine(task, test.oracle(shots))))
    verdict = min(verdicts, key=lambda each: (not each.has_failed, not each.has_held))
    drawn = verdict.has_held and verdict.detail.counts
    detectable = test.oracle().detectable(min(test.shots, int(drawn.total))) if drawn else None
    return Tested(test, result_of(quiet, verdict), detectable)


def on_routes(
    run: Run,
    name: str,
    circuit: Circuit,
    suite: Suite,
    by_reference: Sequence[Tested],
    update: Callable[[float, str], None],
) -> Iterator[Tested]:
    """Yields each test's result by route, and then in the suite's order."""
    engine, routes = run.engine, run.selection.simulating_routes(Case.of(circuit))
    statuses = {id(each.test): each.result.status for each in by_reference}

    def tested_on(route: Route, test: SuiteTest) -> Tested:
        return engine.run(examine_test(run.task(prepared(circuit, suite, test), route), test))

    # Submitted test by test, so that all the SDKs have work at once.
    jobs = {
        (route, id(test)): engine.threads.submit(tested_on, route, test)
        for test in suite.tests
        if statuses.get(id(test)) != "timeout"
        for route in routes
    }
    for done, job in enumerate(jobs.values(), 1):
        job.result()
        update(done / len(jobs), f"{done:,} of {len(jobs):,} runs")
    for route, test in product(routes, suite.tests):
        if (route, id(test)) not in jobs:
            why = "not run, since it would never end"
            yield Tested(test, Result.of(str(route), Untested.INVALID_CASE, why, sdk=route.sdk))
            continue
        tested = jobs[route, id(test)].result()
        if tested.result.has_failed and statuses.get(id(test)) == "agree":
            task = run.task(prepared(circuit, suite, test), route).using(shots=test.shots)
            result = explained(run, f"{name}, {test.name}", task, tested.result)
            tested = tested._replace(result=result)
        yield tested
    for device, test in product(run.selection.devices, suite.tests):
        yield tested_on(device, test)


def explained(run: Run, origin: str, task: Task, result: Result) -> Result:
    """Returns a result that the SDK is to blame for, with the findings behind it.

    A test's claim does not hold of a smaller circuit, so from here on the reference judges.
    """
    verdict = run.engine.run(examine(task.using(reference=True, deep=False)))
    if not verdict.has_failed:
        return result
    (findings,) = run.explain(origin, [verdict]).values()
    first, ids = findings[0], [finding.id for finding in findings]
    return replace(result, findings=ids, stage=first.stage, part=first.part)
