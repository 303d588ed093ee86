"""This module puts the result of `qdiff equiv` in words, and in the JSON keys that only it has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from qdiff.equiv.conclusion import Conclusion, Limits, Witness
from qdiff.equiv.question import Question
from qdiff.report.wording import one_line
from qdiff.results.model import CircuitReport, Result
from qdiff.results.status import Failed, Held, Untested

CLAIMS = {
    "states": "the same output state on every input, up to a global phase",
    "channels": "the same output state, pure or mixed, on every input",
    "outcomes": "the same distribution of outcomes on every input",
}
_DISTANCES = {"outcomes": "total variation", "channels": "trace distance"}


def overall(answers: Sequence[Conclusion]) -> Conclusion:
    """Returns the answer that counts most: a fault first, and a backend that gave none last."""
    return min(answers, key=lambda answer: (Failed, Held, Untested).index(type(answer.ending)))


def lines(question: Question, answers: Sequence[Conclusion], limits: Limits) -> Iterator[str]:
    for answer in answers:
        heading = f"{answer.backend}: {answer.verdict}" if answer.backend else answer.verdict
        heading += question.where if answer.sees_no_difference else ""
        if answer.verdict == "equivalent":
            yield f"{heading}: {CLAIMS[question.kind]}"
            yield f"  {grounds(answer, limits)}"
        elif answer.confidence:
            yield from (heading, f"  {grounds(answer, limits)}")
        else:
            yield f"{heading}: {grounds(answer, limits)}"
        if answer.witness:
            yield from (
                f"  {term}: {text}" for term, text in witness_facts(question, answer.witness)
            )
    yield from question.notes


def grounds(answer: Conclusion, limits: Limits) -> str:
    """Returns what the answer rests on, and how sure it is."""
    if answer.verdict == "equivalent":
        risk = 1 - (answer.confidence or 0)
        chance = f"; the chance of a wrong answer is {risk:.0e} at most" if risk else ""
        return f"{answer.message}, to within {limits.tolerance:g}{chance}"
    if answer.confidence:
        return f"with {answer.confidence:.0%} confidence, {answer.message}"
    return one_line(answer.message, 400)


def witness_facts(question: Question, witness: Witness) -> Iterator[tuple[str, str]]:
    """Yields the input that tells the circuits apart, and by how much, as terms and texts."""
    names = question.input_names[::-1]
    order = " ".join(names if len(names) <= 6 else [*names[:2], "...", *names[-2:]])
    inputs = " and ".join(state.label for state in (witness.state, witness.partner) if state)
    yield "input", f"{inputs} ({order})" if names else "all zeros"
    if witness.state.gates:
        yield "then", one_line(witness.state.gate_text, 300)
    if witness.distance is not None:
        measure = _DISTANCES.get(question.kind, "distance between the states")
        yield measure, f"{witness.distance:.3g}"
    for outcome, first, second in witness.outcomes:
        yield outcome, f"{first:.6g} in A, {second:.6g} in B"


def name_of(names: Sequence[str]) -> str:
    """Returns the name under which the circuits are reported together."""
    return " and ".join(names)


def circuit_report(names: Sequence[str], answers: Sequence[Conclusion]) -> CircuitReport:
    results = []
    for answer in answers:
        backend, message = answer.backend or "reference", f"{answer.verdict}: {answer.message}"
        results.append(Result.of(backend, answer.ending, message))
    return CircuitReport.of(name_of(names), results)


def document(
    names: Sequence[str], question: Question, answers: Sequence[Conclusion], limits: Limits
) -> dict[str, Any]:
    return {
        "circuits": list(names),
        "compared": question.kind,
        "inputs": list(question.input_names),
        "tolerance": limits.tolerance,
        "verdict": overall(answers).verdict,
        "results": [
            {
                "backend": answer.backend or "reference",
                "verdict": answer.verdict,
                "method": answer.method,
                "message": answer.message,
                "bound": answer.bound,
                "confidence": answer.confidence,
                "witness": answer.witness and _witness(answer.witness),
            }
            for answer in answers
        ],
        "notes": list(question.notes),
    }


def _witness(witness: Witness) -> dict[str, Any]:
    return {
        "input": witness.state.label,
        "prepare": witness.state.gate_text or None,
        "other_input": witness.partner and witness.partner.label,
        "distance": witness.distance,
        "outcomes": {outcome: [first, second] for outcome, first, second in witness.outcomes},
    }
