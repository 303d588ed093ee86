"""What every result must obey, whatever the circuit: these need no reference."""

from __future__ import annotations

import numpy as np

from qdiff.oracles.runner import Run
from qdiff.oracles.verdict import Verdict
from qdiff.workers import Catalogue


def check_probabilities(run: Run) -> Verdict | None:
    weights, margin = run.reply.weights, 2 * run.tolerance
    if not np.isfinite(weights).all():
        return run.verdict("differ", oracle="validity", message="a probability is not a number")
    total, lowest = weights.sum(), weights.min(initial=0.0)
    if abs(total - 1) > margin:
        message = f"the probabilities sum to {total:.10g}"
    elif lowest < -margin:
        message = f"a probability is {lowest:.10g}"
    else:
        return None
    return run.verdict(
        "differ",
        oracle="validity",
        message=message,
        probabilities=run.distribution(),
        tolerance=run.tolerance,
    )


def check_counts(run: Run) -> Verdict | None:
    counts, shots = run.reply.weights, run.reply.shots
    if counts.sum() == shots and (counts >= 0).all() and (counts == counts.round()).all():
        return None
    message = f"the counts of {shots:,} shots sum to {counts.sum():,.10g}"
    return run.verdict("differ", oracle="validity", message=message)


def check_conservation(run: Run, catalogue: Catalogue) -> Verdict | None:
    """No step may lose or invent a qubit or a bit, unless its documentation says that it widens."""
    sizes, steps = run.reply.sizes, list(zip(run.backend.steps, run.reply.promises, strict=False))
    if steps and catalogue.imports(run.backend):
        importer, _ = steps.pop(0)
        is_declared = not (run.case.program and run.case.program.is_physical)
        if sizes and is_declared and sizes[0].qubits != run.qubits:
            return _broken(run, catalogue, importer.name, "qubits", run.qubits, sizes[0].qubits)
    for (step, promise), before, after in zip(steps, sizes, sizes[1:], strict=False):
        if after.qubits < before.qubits or (after.qubits > before.qubits and not promise.widens):
            return _broken(run, catalogue, step.name, "qubits", before.qubits, after.qubits)
        if after.bits != before.bits:
            return _broken(run, catalogue, step.name, "bits", before.bits, after.bits)
    return None


def _broken(run: Run, catalogue: Catalogue, step: str, kind: str, had: int, has: int) -> Verdict:
    return run.verdict(
        "differ",
        oracle="conservation",
        message=f"the number of {kind} went from {had} to {has}",
        stage=catalogue.steps[step].stage,
        part=step,
    )
