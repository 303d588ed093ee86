"""From verdicts, which hold whole states, to the small records that reports keep."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from qdiff import qasm, reference
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.ir import observables
from qdiff.ir.distribution import label
from qdiff.oracles import Case, Verdict
from qdiff.oracles.observed import gradients_of, observed
from qdiff.results.finding import Finding
from qdiff.results.model import (
    CircuitReport,
    InputError,
    Reference,
    Result,
    verdict_of,
)
from qdiff.workers.user_pass import title_of

_LISTED_OUTCOMES = 1024
_WORST_OUTCOMES = 6
_DETECT_MARGIN = 1.05  # the planning rounds


def invalid(name: str, error: qasm.QasmError) -> CircuitReport:
    where = InputError(error.message, error.file or name, error.line, error.column, error.excerpt())
    return CircuitReport(name, "invalid", where)


def endless(name: str, case: Case, loop: reference.EndlessLoop) -> CircuitReport:
    line, column = loop.position or (None, None)
    source = "".join(case.text.split("\n")[line - 1 : line]) if line else ""
    # Includes are inlined in the text, and may have moved the line.
    shown = source if column and source[column - 1 :].startswith("while") else None
    return invalid(name, qasm.QasmError(str(loop), name, line, column, shown))


def summarise(name: str, case: Case, options: Options, results: Sequence[Result]) -> CircuitReport:
    expected = case.expected(options)
    notes = list(case.notes)
    listed = _with_values(_reference(case, expected), case, options) if expected else None
    if (
        methods := []
        if expected
        else sorted({each.method for each in results if each.method and not each.variant})
    ):
        notes.append(f"no state vector could hold it, so it was judged by {' and '.join(methods)}")
        from qdiff.oracles.wide_references import wide_expected

        outcomes = wide_expected(case)
        listed = _reference(case, outcomes) if outcomes else Reference({}, 1.0)
    elif not expected:
        notes.append(f"there was no reference: {_why_no_reference(options, case)}")
    reach = options.detect and options.detect * _DETECT_MARGIN
    if reach and (short := [r for r in results if r.sampled and r.sampled.detectable > reach]):
        sees = max(each.sampled.detectable for each in short if each.sampled)
        where = short[0].backend + (f" and {len(short) - 1} more" if short[1:] else "")
        notes.append(
            f"--detect {options.detect:g} was not reached: on {where}, shots see {sees:.2g}"
        )
    return CircuitReport(
        name,
        verdict_of(results),
        reference=listed,
        results=results,
        qubits=case.circuit.num_qubits,
        operations=case.written.size,
        notes=notes,
        trusted=list(case.native.lifted.trusted) if case.native else [],
    )


def _why_no_reference(options: Options, case: Case) -> str:
    if not options.reference:
        return "it was switched off"
    if case.circuit.num_qubits > options.max_qubits:
        return f"{case.circuit.num_qubits} active qubits are more than --max-qubits"
    return str(case.simulated(options.noise_model))


def _reference(case: Case, expected: reference.Expected) -> Reference:
    likeliest = expected.probabilities.likeliest(_LISTED_OUTCOMES)
    listed = {label(case.circuit, key): round(p, 15) for key, p in likeliest if p >= 5e-16}
    is_whole = len(likeliest) == len(expected.probabilities.keys)
    return Reference(listed, 0.0 if is_whole else max(0.0, 1 - math.fsum(listed.values())))


def _with_values(plain: Reference, case: Case, options: Options) -> Reference:
    asked = case.written.observables
    if not asked or observed(case).num_qubits > options.max_qubits:
        return plain
    inputs, gradients = gradients_of(case) if case.trainable else ((), None)
    return replace(
        plain,
        observables=[observables.label(each, number) for number, each in enumerate(asked)],
        expectations=observed(case).values.tolist(),
        gradients={} if gradients is None else dict(zip(inputs, gradients.T.tolist(), strict=True)),
    )


def result_of(
    engine: Engine, options: Options, verdict: Verdict, findings: Sequence[Finding] = ()
) -> Result:
    oracle, worst = verdict.oracle, []
    if verdict.status in ("differ", "convention") and (not oracle or oracle.shows_in_outcomes):
        worst = verdict.worst_outcomes(options, _WORST_OUTCOMES)
    culprit = findings[0] if findings else verdict
    return Result(
        str(verdict.backend),
        verdict.backend.sdk,
        engine.catalogue(verdict.backend).version,
        verdict.status,
        stage=culprit.stage,
        part=culprit.part and title_of(culprit.part, verdict.backend),
        oracle=oracle.name if oracle else None,
        message=verdict.message,
        distance=_finite(verdict.distance),
        state_distance=_finite(verdict.state_distance),
        tolerance=_finite(verdict.tolerance),
        sampled=verdict.sampled,
        worst_outcomes=worst,
        lowered=verdict.lowered,
        notes=verdict.notes,
        variant=verdict.variant,
        findings=[finding.id for finding in findings],
        values=verdict.values,
        method=verdict.method,
        quality=verdict.quality,
    )


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None
