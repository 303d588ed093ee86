"""These functions turn verdicts, which hold whole states, into the records that reports keep."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from qdiff import qasm, reference
from qdiff.checks import Case, Task, Verdict
from qdiff.checks.fingerprints import fingerprint_of
from qdiff.checks.observables import gradients_of, observed
from qdiff.checks.wide_references import wide_expected
from qdiff.config.options import Options
from qdiff.ir import observables
from qdiff.ir.distribution import label
from qdiff.plan.estimates import unjudged_values
from qdiff.results.finding import Finding
from qdiff.results.model import (
    CircuitReport,
    InputError,
    Quality,
    Reference,
    Result,
)
from qdiff.workers import Route
from qdiff.workers.user_pass import title_of

_LISTED_OUTCOMES = 1024
_WORST_OUTCOMES = 6
_DETECT_MARGIN = 1.05  # the planning rounds


def invalid(name: str, error: qasm.QasmError) -> CircuitReport:
    """Returns the report on an input that cannot be read."""
    where = InputError(error.message, error.file or name, error.line, error.column, error.excerpt())
    return CircuitReport(name, "invalid", where)


def endless(name: str, case: Case, loop: reference.EndlessLoop) -> CircuitReport:
    """Returns the report on a circuit whose loop never ends."""
    line, column = loop.position or (None, None)
    source = "".join(case.text.split("\n")[line - 1 : line]) if line else ""
    # Includes are inlined in the text, and may have moved the line.
    shown = source if column and source[column - 1 :].startswith("while") else None
    return invalid(name, qasm.QasmError(str(loop), name, line, column, shown))


def summarise(
    name: str,
    case: Case,
    options: Options,
    verdicts: Sequence[Verdict],
    results: Sequence[Result],
    owes_values: bool = True,
) -> CircuitReport:
    """Returns the report on a circuit, with what the reference says of it."""
    notes, listed = list(case.notes), None
    if expected := case.expected(options):
        listed = _with_values(_reference(case, expected), case, options)
    elif methods := sorted({each.method for each in results if each.method and not each.variant}):
        notes.append(f"no state vector could hold it, so it was judged by {' and '.join(methods)}")
        outcomes = wide_expected(case)
        listed = _reference(case, outcomes) if outcomes else Reference({}, 1.0)
        listed = _with_values(listed, case, options)
    else:
        notes.append(f"there was no reference: {_why_no_reference(options, case)}")
    unjudged = unjudged_values(case, verdicts) if owes_values else {}
    for reason in dict.fromkeys(why for e, why in unjudged.items() if e not in case.unaskable):
        values = ", ".join(value for value, why in unjudged.items() if why == reason)
        notes.append(f"nothing judged {values}: {reason}")
    return CircuitReport.of(
        name,
        results,
        unjudged=list(unjudged),
        reference=listed,
        qubits=case.circuit.num_qubits,
        operations=case.written.size,
        notes=[*notes, *_short_of_detect(options, results)],
        trusted=list(case.native.lifted.trusted) if case.native else [],
    )


def in_order(results: Sequence[Result], routes: Sequence[Route]) -> list[Result]:
    """Returns the results by the order of their routes, with those of any other route last."""
    places = {str(route): place for place, route in enumerate(routes)}
    return sorted(results, key=lambda each: places.get(each.backend, len(places)))


def _short_of_detect(options: Options, results: Sequence[Result]) -> list[str]:
    reach = (options.detect or math.inf) * _DETECT_MARGIN
    short = [each for each in results if each.sampled and each.sampled.detectable > reach]
    if not short:
        return []
    sees = max(each.sampled.detectable for each in short if each.sampled)
    where = short[0].backend + (f" and {len(short) - 1} more" if short[1:] else "")
    return [f"--detect {options.detect:g} was not reached: on {where}, shots see {sees:.2g}"]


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
    if not (asked and observed(case).has_values(options)):
        return plain
    has_gradients = case.trainable and observed(case).num_qubits <= options.max_qubits
    inputs, gradients = gradients_of(case) if has_gradients else ((), None)
    return replace(
        plain,
        observables=[observables.label(each, number) for number, each in enumerate(asked)],
        expectations=observed(case).values.tolist(),
        gradients={} if gradients is None else dict(zip(inputs, gradients.T.tolist(), strict=True)),
    )


def result_of(task: Task, verdict: Verdict, findings: Sequence[Finding] = ()) -> Result:
    """Returns a verdict's line of the report. The first finding, if any, says where it failed."""
    oracle, worst = verdict.oracle, []
    if verdict.status in ("differ", "convention") and (not oracle or oracle.shows_in_outcomes):
        worst = verdict.worst_outcomes(task.options, _WORST_OUTCOMES)
    culprit = findings[0] if findings else verdict.place
    quality = verdict.answer and verdict.answer.reply.quality
    measured: dict[str, Any] = {"quality": quality and Quality(*quality)}
    for detail in (*verdict.companions, verdict.detail):
        measured |= detail.result_fields()
    return Result.of(
        str(verdict.backend),
        verdict.ending,
        verdict.message,
        sdk=verdict.backend.sdk,
        version=task.catalogue.version,
        stage=culprit.stage,
        part=culprit.part and title_of(culprit.part, verdict.backend),
        oracle=oracle.name if oracle else None,
        worst_outcomes=worst,
        lowered=verdict.answer.lowered if verdict.answer else (),
        notes=verdict.notes,
        variant=verdict.variant,
        fingerprint=fingerprint_of(verdict),
        novelty=verdict.novelty,
        culprits=verdict.culprits,
        incidental=verdict.has_failed and verdict.is_incidental,
        findings=[finding.id for finding in findings],
        **measured,
    )
