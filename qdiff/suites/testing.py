"""A suite on the reference and on every backend that was asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from qdiff.compare.harness import Harness, Tell
from qdiff.config.options import Options
from qdiff.equiv.shots import simulating_routes
from qdiff.ir.circuit import Circuit
from qdiff.suites.running import REFERENCE, Result, on_backend, on_reference
from qdiff.suites.suite import Suite


def with_shots(suite: Suite, shots: int | None) -> Suite:
    return replace(suite, cases=[replace(c, shots=shots) for c in suite.cases]) if shots else suite


def run_suite(
    circuit: Circuit,
    suite: Suite,
    options: Options,
    tell: Tell,
    update: Callable[[float, str], None],
) -> Iterator[Result]:
    """By backend, and then in the suite's order. `-b reference` alone starts no SDK."""
    specs = tuple(spec for spec in options.backends if spec != REFERENCE)
    endless: dict[int, str] = {}
    if options.reference or specs != options.backends:
        for result in on_reference(circuit, suite, options.max_qubits):
            if result.status == "timeout":
                endless[id(result.case)] = "not run, since it would never end"
            yield result
    if options.backends and not specs:
        return
    with Harness(replace(options, backends=specs), 2 * len(suite.cases), tell=tell) as harness:
        runner, submit = harness.examiner.runner, harness.threads.submit
        routes = simulating_routes(harness, circuit)
        # Submitted test by test, so that all the SDKs have work at once.
        jobs = {
            (route, id(case)): submit(on_backend, runner, route, circuit, suite, case)
            for case in suite.cases
            if id(case) not in endless
            for route in routes
        }
        for done, job in enumerate(jobs.values(), 1):
            job.result()
            update(done / len(jobs), f"{done:,} of {len(jobs):,} runs")
        for route in routes:
            for case in suite.cases:
                if id(case) in endless:
                    yield Result(case, str(route), "inconclusive", message=endless[id(case)])
                else:
                    yield jobs[route, id(case)].result()


def exit_status(suite: Suite, results: Sequence[Result]) -> int:
    if len({id(result.case) for result in results if result.ran}) < len(suite.cases):
        return 2
    return int(any(result.failed for result in results))
