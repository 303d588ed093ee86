"""Runs a suite, with two oracles: an outcome that must never occur, and a wrong distribution."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from qdiff import reference, stats
from qdiff.equiv.shots import NoResult, counts_of, probabilities_of
from qdiff.ir.circuit import Circuit
from qdiff.ir.distribution import Distribution, label, side_by_side
from qdiff.oracles import Case
from qdiff.oracles.runner import Runner
from qdiff.suites.bench import Bench
from qdiff.suites.suite import IMPOSSIBLE, Suite, SuiteTest
from qdiff.workers import Route

REFERENCE = "reference"

Status = Literal["pass", "fail", "crash", "timeout", "unsupported", "limit", "inconclusive"]
Oracle = Literal["forbidden outcome", "wrong distribution"]

# Past this, a backend's rounding could hide any fault.
_LOOSEST_SLACK = 0.1


class Failure(NamedTuple):
    oracle: Oracle
    message: str


@dataclass(frozen=True)
class Result:
    case: SuiteTest
    backend: str
    status: Status
    oracle: Oracle | None = None
    message: str = ""
    # Of a pass by shots alone: the smallest total variation that they could have seen.
    detectable: float | None = None

    @property
    def failed(self) -> bool:
        return self.status in ("fail", "crash", "timeout")

    @property
    def ran(self) -> bool:
        return self.failed or self.status == "pass"


def on_reference(circuit: Circuit, suite: Suite, max_qubits: int) -> Iterator[Result]:
    """Lazily, in the suite's order."""
    try:
        bench = Bench(circuit, suite.inputs, max_qubits)
    except reference.OutOfReach:  # one input may leave many qubits idle
        yield from (_alone(circuit, suite, case, max_qubits) for case in suite.cases)
        return
    done = 0
    for batch in bench.batches([case.state for case in suite.cases]):
        cases = suite.cases[done : done + len(batch)]
        try:
            found = bench.run(batch)
        except (reference.EndlessLoop, reference.OutOfReach):
            # One input at a time shows whose trouble it is.
            yield from (_alone(circuit, suite, case, max_qubits) for case in cases)
        else:
            for case, probabilities in zip(cases, found, strict=True):
                yield _result(case, REFERENCE, judge(circuit, case, probabilities))
        done += len(batch)


def _alone(circuit: Circuit, suite: Suite, case: SuiteTest, max_qubits: int) -> Result:
    prepared = _prepared(circuit, suite, case).circuit
    try:
        if (width := prepared.num_qubits) > max_qubits:
            raise reference.OutOfReach(f"{width} active qubits; --max-qubits is {max_qubits}")
        probabilities = reference.simulate(prepared).probabilities
    except reference.EndlessLoop as error:
        return Result(case, REFERENCE, "timeout", message=error.located)
    except reference.OutOfReach as error:
        return Result(case, REFERENCE, "limit", message=str(error))
    return _result(case, REFERENCE, judge(circuit, case, probabilities))


def _prepared(circuit: Circuit, suite: Suite, case: SuiteTest) -> Case:
    return Case.of(replace(circuit, body=(*case.state.preparation(suite.inputs), *circuit.body)))


def on_backend(
    runner: Runner, backend: Route, circuit: Circuit, suite: Suite, case: SuiteTest
) -> Result:
    subject, results = _prepared(circuit, suite, case), []
    for view, run in (("exact", _exactly), ("sampled", _by_shots)):
        if runner.settings.mode in (view, "both"):
            try:
                results.append(run(runner, backend, subject, case))
            except NoResult as failure:
                results.append(_without_result(case, failure))
            if results[-1].failed:
                return results[-1]
    return next((result for result in results if result.ran), results[0])


def _without_result(case: SuiteTest, failure: NoResult) -> Result:
    verdict = failure.verdict
    status: Status = "inconclusive"
    if verdict.status in ("crash", "timeout", "unsupported", "limit"):
        status = verdict.status
    elif verdict.failed:
        status = "crash"  # its result is no distribution at all
    return Result(case, str(verdict.backend), status, message=verdict.message)


def _exactly(runner: Runner, backend: Route, subject: Case, case: SuiteTest) -> Result:
    probabilities, slack = probabilities_of(runner, subject, backend)
    failure = judge(subject.circuit, case, probabilities, slack)
    if slack > _LOOSEST_SLACK and not failure:
        message = f"its precision allows an error of {slack:.2g} on a circuit of this size"
        return Result(case, str(backend), "inconclusive", message=message)
    return _result(case, str(backend), failure)


def judge(
    circuit: Circuit, case: SuiteTest, probabilities: Distribution, slack: float = 0.0
) -> Failure | None:
    """`slack` is how far rounding may have moved `probabilities`."""
    forbidden = _forbidden(case, probabilities)
    if forbidden.total > IMPOSSIBLE + slack:
        ((key, weight),) = forbidden.likeliest(1)
        message = f"{label(circuit, key)} must never occur, but has probability {weight:.3g}"
        return Failure("forbidden outcome", message)
    if case.expect:
        expected, found = side_by_side(case.expect, probabilities)
        if (distance := np.abs(expected - found).sum() / 2) > case.tolerance + slack:
            worst = _worst(circuit, case.expect, probabilities)
            return Failure("wrong distribution", f"off by {distance:.3g}: {worst}")
    return None


def _by_shots(runner: Runner, backend: Route, subject: Case, case: SuiteTest) -> Result:
    settings, circuit, expect = runner.settings, subject.circuit, case.expect
    drawn: list[Distribution] = []

    @cache  # both oracles judge the same shots
    def draw(shots: int, attempt: int) -> tuple[Distribution, float]:
        counts, slack = counts_of(runner, subject, backend, shots, attempt)
        drawn.append(counts)
        return counts, slack

    def occurrence(shots: int, attempt: int) -> stats.Evidence:
        counts, slack = draw(shots, attempt)
        hits = _forbidden(case, counts).total
        split = Distribution.of(1, {0: counts.total - hits, 1: hits})
        return stats.compare_to_exact(split, Distribution.of(1, {0: 1}), slack=slack + IMPOSSIBLE)

    def fit(shots: int, attempt: int) -> stats.Evidence:
        assert expect
        counts, slack = draw(shots, attempt)
        return stats.compare_to_exact(counts, expect, slack=min(1.0, slack + case.tolerance))

    if stats.decide(occurrence, case.shots, settings.comparisons).differs:
        ((key, hits),) = _forbidden(case, drawn[-1]).likeliest(1)
        seen = f"{hits:,.0f} of {drawn[-1].total:,.0f} shots"
        message = f"{label(circuit, key)} must never occur, but did in {seen}"
        return Result(case, str(backend), "fail", "forbidden outcome", message)
    if expect and (decision := stats.decide(fit, case.shots, settings.comparisons)).differs:
        worst = _worst(circuit, expect, drawn[-1])
        message = f"the shots do not fit (p = {decision.evidence.p_value:.1e}): {worst}"
        return Result(case, str(backend), "fail", "wrong distribution", message)
    certain = Distribution.of(1, {0: 1})
    detectable = stats.detectable(int(drawn[0].total), expect or certain) + case.tolerance
    return Result(case, str(backend), "pass", detectable=min(1.0, detectable))


def _result(case: SuiteTest, backend: str, failure: Failure | None) -> Result:
    return Result(case, backend, "fail", *failure) if failure else Result(case, backend, "pass")


def _forbidden(case: SuiteTest, found: Distribution) -> Distribution:
    if case.expect:
        is_forbidden = case.expect.at(found.keys) == 0
    else:
        is_forbidden = np.isin(found.keys, np.array(case.never, dtype=found.keys.dtype))
    return Distribution(found.width, found.keys[is_forbidden], found.weights[is_forbidden])


def _worst(circuit: Circuit, expected: Distribution, found: Distribution) -> str:
    shares = found.at(expected.keys) / found.total
    place = np.abs(shares - expected.weights).round(12).argmax()
    outcome = label(circuit, int(expected.keys[place]))
    return f"{outcome} has {shares[place]:.6g}, not {expected.weights[place]:.6g}"
