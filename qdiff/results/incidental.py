"""`diff` is about the user's circuit, so it excuses a known fault that leaves that right."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

from qdiff.results.model import CircuitReport, Result
from qdiff.results.status import Excuse


def with_known_faults_excused(circuit: CircuitReport, known: Set[str]) -> CircuitReport:
    """Excuses each incidental failure whose findings are all among those that are `known`."""

    def is_excused(result: Result) -> bool:
        return result.incidental and bool(result.findings) and known >= set(result.findings)

    if not any(map(is_excused, circuit.results)):
        return circuit
    results = [
        replace(each, excuse=Excuse.KNOWN_ISSUE) if is_excused(each) else each
        for each in circuit.results
    ]
    verdict = CircuitReport.of(circuit.name, results, circuit.unjudged).verdict
    return replace(circuit, results=results, verdict=verdict)
