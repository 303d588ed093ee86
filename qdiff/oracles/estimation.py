"""An SDK's expectation values, gradients and Pauli algebra must be the reference's."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from qdiff.config.options import Options
from qdiff.ir.compact import is_static
from qdiff.ir.lowering import TooManyGates
from qdiff.oracles import scripts
from qdiff.oracles.answer import Answer, Request, seed_of
from qdiff.oracles.case import Case
from qdiff.oracles.exact import EXACT
from qdiff.oracles.observed import Observed, gradients_of, observed
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.quantities import ALGEBRA, QUANTITIES, Array, Question
from qdiff.oracles.verdict import Verdict
from qdiff.results.model import Value
from qdiff.stats import Evidence
from qdiff.workers import Catalogue, Route
from qdiff_adapters.protocol import Estimates, Values

_LISTED = 64
_CENTRAL_DIFFERENCES = 1e-6  # of the reference, where an SDK's own circuit has parameters
_SCRIPT_RISK = 1e-6


@dataclass(frozen=True)
class Estimation(Oracle):
    """Of one estimator. The route's state is asked for too, so that no earlier fault is its."""

    estimator: str
    quantity: str

    name = "expectation"
    shows_in_outcomes = False
    places_faults = True

    def question(self, case: Case, route: Route, options: Options) -> Question | None:
        if not (case.written.observables and options.reference and is_static(case.written)):
            return None
        if observed(case).num_qubits > options.max_qubits or self.quantity not in QUANTITIES:
            return None
        try:
            question = case.once(self.quantity, lambda: QUANTITIES[self.quantity](case))
        except TooManyGates:
            return None
        if not question or self.quantity in ALGEBRA:
            return question
        is_own = bool(case.original_for(route))
        if not question.points:
            is_imported = case.has_own_text and any(s.name == "import" for s in route.steps[:1])
            is_whole = case.circuit.num_qubits == case.written.num_qubits <= 16
            return (
                question._replace(sent=case) if is_whole and (is_own or is_imported) else question
            )
        if route.steps:
            return None
        is_returned = case.native and case.native.lifted.returns_values and not options.observables
        if self.quantity == "gradient" and is_own and is_returned and case.trainable:
            return question._replace(sent=case)
        return question if observed(case).point else None

    def plan(self, case: Case, route: Route, options: Options) -> Sequence[Request]:
        question = self.question(case, route, options)
        if not question:
            return []
        query = _query(self.estimator, question)
        if self.quantity == "sampled value":
            query = query._replace(shots=options.planned_shots, seed=seed_of(case, route, options))
        return [Request(question.sent, route, query), *EXACT.plan(case, route, options)]

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict:
        answer, of_state = answers
        question, result = self.question(case, answer.route, options), answer.reply.result
        assert question
        if not isinstance(result, Values):
            return answer.verdict("unsupported", "an export has no expectation values")
        seen = _entries(question, result)
        if seen is None:
            return self._failure(answer, "the result has the wrong shape")
        precision = of_state.tolerance + result.error
        precision += _CENTRAL_DIFFERENCES if question.points and case.native else 0
        allowed = precision * np.maximum(question.scales, 1.0)
        excess = np.nan_to_num(np.abs(seen - question.expected), nan=math.inf) - allowed
        evidence, worst = None, int(np.argmax(excess))
        if shots := _shots(answer):
            chances = [
                chance_of(e, r, shots) for e, r in zip(excess, _ranges(question), strict=True)
            ]
            worst = int(np.argmin(chances))
            evidence = Evidence(min(1.0, len(chances) * chances[worst]), None, None, "", shots)
        listed = [] if self.quantity in ALGEBRA else range(min(len(seen), _LISTED))
        figures: dict[str, Any] = {
            "values": [_value(question, seen, index) for index in listed],
            "distance": float(excess[worst] + allowed[worst]),
            "tolerance": None if shots else float(allowed[worst]),
        }
        if excess[worst] <= 0 or (evidence and evidence.p_value == 1):
            return answer.verdict("agree", **figures)
        if not answer.keeps_state:
            return answer.verdict("unsupported", "a step promises to keep only what is measured")
        if question.points and question.sent is not case and _has_lost_symbols(case, answer):
            return answer.verdict("unsupported", "a symbol cannot be lowered to this SDK's gates")
        if (earlier := EXACT.judge(case, [of_state], options)).failed:
            return earlier
        right, wrong = _plain(question.expected[worst]), _plain(seen[worst])
        message = f"{question.name_of(worst)} is {right:.10g}, but it gives {wrong:.10g}"
        return replace(self._failure(answer, message), **figures, evidence=evidence, entry=worst)

    def _failure(self, answer: Answer, message: str) -> Verdict:
        result = answer.reply.result
        if isinstance(result, Values) and result.misplaced_by:
            return answer.verdict(
                "differ", message, oracle=self, stage="compile", part=result.misplaced_by
            )
        return answer.verdict("differ", message, oracle=self, stage="simulate", part=self.estimator)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.estimator

    def plainer(self, catalogue: Catalogue, route: Route) -> Sequence[Oracle]:
        first = [Estimation(*each) for each in catalogue.estimators_on(route)[:1]]
        return [each for each in first if each != self and self.quantity not in ALGEBRA]

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        question, query = self.question(failure.case, failure.route, options), failure.query
        if not question or not isinstance(query, Estimates):
            return
        if failure.entry is None:  # the wrong shape
            count = _count(question)
            check = scripts.fail_if(f"np.size(values) != {count}", f"{count} values are due")
            sent = replace(failure, ran=question.sent)
            yield scripts.ending_with(lambda answer: scripts.numpy(answer) + check, sent, query)
            return
        entry, gap = failure.entry, min(failure.distance or 0.0, 1e3)
        if query.shots:
            spread = _ranges(question)[entry]
            needed = math.ceil(8 * math.log(2 / _SCRIPT_RISK) * (spread / gap) ** 2)
            query = query._replace(shots=max(1000, needed), seed=options.seed_for("script") % 1000)
        picked = f"np.ravel(values)[{entry}]"
        if question.weights is not None:
            column, row = divmod(entry, len(question.weights))
            rows = f"np.reshape(values, ({len(question.points)}, -1))[:, {column}]"
            picked = f"np.dot({question.weights[row].tolist()}, {rows})"

        def ending(answer: Answer) -> str:
            return scripts.two_numbers(answer, picked, _plain(question.expected[entry]), gap)

        yield scripts.ending_with(ending, replace(failure, ran=question.sent), query)


def _query(estimator: str, question: Question) -> Estimates:
    observables = [
        [(w, "".join(letter for _, letter in f), [qubit for qubit, _ in f]) for w, f in each]
        for each in question.observables
    ]
    return Estimates(estimator, observables, question.points)


def _shots(answer: Answer) -> int:
    query = answer.request.query
    return query.shots if isinstance(query, Estimates) else 0


def _count(question: Question) -> int:
    """Of the numbers that the SDK must give."""
    if question.weights is None:
        return len(question.expected)
    return len(question.points) * len(question.observables)


def _entries(question: Question, result: Values) -> Array | None:
    numbers = np.frombuffer(result.numbers, dtype=np.complex128)
    if len(numbers) != _count(question):
        return None
    if question.weights is not None:
        used = question.weights.any(axis=0)  # another row need not even be a number
        rows = numbers.reshape(len(question.points), -1)[used]
        numbers = (question.weights[:, used] @ rows).T.ravel()
    return numbers if len(numbers) == len(question.expected) else None


def _ranges(question: Question) -> list[float]:
    """How far one shot of every term can put each estimate from the middle."""
    return [sum(abs(weight) for weight, factors in e if factors) for e in question.observables]


def chance_of(excess: float, spread: float, shots: int) -> float:
    """Hoeffding's bound, which holds however the terms are grouped, and for any state."""
    if excess <= 0:
        return 1.0
    return 2 * math.exp(-shots * min(excess / spread, 1e3) ** 2 / 2) if spread else 0.0


def _has_lost_symbols(case: Case, answer: Answer) -> bool:
    """Lowering may go through a gate's matrix."""
    inputs, expected = gradients_of(case)
    sent = Observed(replace(answer.given, observables=observed(case).observables))
    return not np.allclose(sent.gradients(inputs), expected, rtol=1e-9, atol=1e-9)


def _plain(number: complex) -> complex | float:
    return complex(number) if abs(number.imag) > 1e-12 else float(number.real)


def _value(question: Question, seen: Array, index: int) -> Value:
    number = float(seen[index].real)
    finite = number if math.isfinite(number) else None
    return Value(question.name_of(index), float(question.expected[index].real), finite)
