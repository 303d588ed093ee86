"""Runs a variant of a circuit: one that is rewritten, and must give the same outcomes."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from qdiff import generate, stats
from qdiff.backends import Backend
from qdiff.generate.derivation import Source
from qdiff.ir.circuit import Circuit
from qdiff.oracles import Examiner, Subject, Verdict


def derive(
    examiner: Examiner, subject: Subject, rng: Random, sources: Sequence[Source]
) -> generate.Variant:
    def reached(circuit: Circuit) -> frozenset[int] | None:
        candidate = subject if circuit is subject.circuit else Subject.of(circuit)
        expected = examiner.expected(candidate) if candidate.circuit is circuit else None
        return expected.reached if expected else None

    return generate.derive(subject.circuit, rng, reached, tuple(sources))


def examine_variant(
    examiner: Examiner, original: Subject, variant: generate.Variant, backend: Backend
) -> Verdict:
    """By the reference; and where there is none, against the same backend on the original."""
    verdicts = [examiner.examine(Subject.of(part), backend) for part in variant.circuits]
    for verdict in verdicts:
        if verdict.status != "agree" and not verdict.unjudged:
            return verdict
    if all(verdict.status == "agree" for verdict in verdicts):
        return verdicts[0]
    before = examiner.using(mode="exact").examine(original, backend)
    parts = [verdict.probabilities for verdict in verdicts if verdict.probabilities]
    if not before.probabilities or len(parts) < len(verdicts):
        return Verdict(backend, "inconclusive", original, backend, "it needs exact results")
    combined = variant.combine(parts)
    distance = stats.total_variation(before.probabilities, combined)
    tolerance = sum(verdict.tolerance or 0.0 for verdict in [before, *verdicts])
    if distance <= tolerance:
        return Verdict(backend, "agree", original, backend, distance=distance, tolerance=tolerance)
    message = (
        f"it and the original differ by {distance:.3g}; with no reference, either may be wrong"
    )
    return Verdict(backend, "differ", original, backend, message, "exact", distance=distance)
