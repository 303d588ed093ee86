"""From verdicts, which hold whole states, to the small records that reports keep."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from qdiff import qasm, reference
from qdiff.compare.harness import Harness
from qdiff.ir.distribution import label
from qdiff.oracles import Case, Verdict
from qdiff.oracles.verdict import Sampled, worst_outcomes
from qdiff.results.finding import Finding
from qdiff.results.model import (
    CircuitReport,
    InputError,
    Outcome,
    Reference,
    Result,
    SampledTest,
)
from qdiff.results.status import FAILURES, SUCCESSES

_LISTED_OUTCOMES = 1024
_WORST_OUTCOMES = 6


def invalid(name: str, error: qasm.QasmError) -> CircuitReport:
    where = InputError(error.message, error.file or name, error.line, error.column, error.excerpt())
    return CircuitReport(name, "invalid", where)


def endless(name: str, case: Case, loop: reference.EndlessLoop) -> CircuitReport:
    line, column = loop.position or (None, None)
    source = "".join(case.text.split("\n")[line - 1 : line]) if line else ""
    # Includes are inlined in the text, and may have moved the line.
    shown = source if column and source[column - 1 :].startswith("while") else None
    return invalid(name, qasm.QasmError(str(loop), name, line, column, shown))


def summarise(
    harness: Harness,
    name: str,
    case: Case,
    verdicts: Sequence[Verdict],
    explanations: Mapping[int, Sequence[Finding]],
    from_devices: Sequence[Result],
) -> CircuitReport:
    results = [result_of(harness, each, explanations.get(id(each), ())) for each in verdicts]
    results += from_devices
    results += [
        Result(str(backend), backend.sdk, None, "unsupported", message=why)
        for backend in harness.requested
        if (why := harness.unavailable.get(backend.installation))
    ]
    expected = harness.examiner.expected(case)
    notes = list(case.program.notes if case.program else ())
    if not expected:
        notes.append(f"there was no reference: {_why_no_reference(harness, case)}")
    # That a backend agrees with itself on variants does not make it right.
    agrees = any(r.status in SUCCESSES and not r.variant for r in results)
    differs = any(result.status in FAILURES for result in results)
    return CircuitReport(
        name,
        "differ" if differs else "agree" if agrees else "inconclusive",
        reference=_reference(case, expected) if expected else None,
        results=results,
        qubits=case.circuit.num_qubits,
        operations=case.written.size,
        notes=notes,
    )


def _why_no_reference(harness: Harness, case: Case) -> str:
    if not harness.settings.reference:
        return "it was switched off"
    if case.circuit.num_qubits > harness.settings.max_qubits:
        return f"{case.circuit.num_qubits} active qubits are more than --max-qubits"
    return str(case.simulated(harness.settings.noise))


def _reference(case: Case, expected: reference.Expected) -> Reference:
    likeliest = expected.probabilities.likeliest(_LISTED_OUTCOMES)
    listed = {label(case.circuit, key): round(p, 15) for key, p in likeliest if p >= 5e-16}
    is_whole = len(likeliest) == len(expected.probabilities.keys)
    return Reference(listed, 0.0 if is_whole else max(0.0, 1 - math.fsum(listed.values())))


def result_of(harness: Harness, verdict: Verdict, findings: Sequence[Finding]) -> Result:
    worst = []
    if verdict.status in ("differ", "convention") and verdict.oracle != "state":
        expected = harness.examiner.expected(verdict.case)
        circuit = verdict.case.circuit
        if expected:
            worst = worst_outcomes(circuit, expected.probabilities, verdict, _WORST_OUTCOMES)
    culprit = findings[0] if findings else verdict
    return Result(
        str(verdict.backend),
        verdict.backend.sdk,
        harness.pool.catalogue(verdict.backend).version,
        verdict.status,
        stage=culprit.stage,
        part=culprit.part,
        oracle=verdict.oracle,
        message=verdict.message,
        distance=_finite(verdict.distance),
        state_distance=_finite(verdict.state_distance),
        tolerance=_finite(verdict.tolerance),
        sampled=_sampled(verdict.sampled) if verdict.sampled else None,
        worst_outcomes=[Outcome(*row) for row in worst],
        lowered=verdict.lowered,
        notes=verdict.notes,
        variant=verdict.variant,
        findings=[finding.id for finding in findings],
    )


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _sampled(sampled: Sampled) -> SampledTest:
    evidence = sampled.evidence
    return SampledTest(
        evidence.shots,
        evidence.p_value,
        evidence.chi2_p,
        evidence.ks_p,
        sampled.total_variation,
        sampled.hellinger,
        sampled.cross_entropy,
        sampled.detectable,
        sampled.pooled,
    )
