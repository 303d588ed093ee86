"""An SDK's expectation values, gradients and Pauli algebra must be the reference's."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from qdiff.checks import (
    Answer,
    Case,
    Detail,
    Oracle,
    Place,
    Request,
    ScriptDraft,
    Task,
    Verdict,
    failed,
    held,
    untested,
)
from qdiff.checks.answer import seed_of
from qdiff.checks.observables import Observed, gradients_of, observed
from qdiff.checks.quantities import (
    ALGEBRA,
    FROM_SHOTS,
    OF_WHAT_IS_RETURNED,
    QUANTITIES,
    UNASKED,
    Array,
    Question,
    real_if_close,
)
from qdiff.checks.verdict import NO_DETAIL
from qdiff.ir.lowering import TooManyGates
from qdiff.ir.observables import as_pauli_sum
from qdiff.oracles.exact import EXACT
from qdiff.results.model import Value
from qdiff.results.status import Untested
from qdiff.results.values import MOST_VALUES
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with
from qdiff.stats import Evidence
from qdiff_adapters.protocol import Estimates, Values

_MISTYPED = "a real value comes as a complex number"
_NO_NUMBER = "a value is no number"
_CENTRAL_DIFFERENCES = 1e-6  # of the reference, where an SDK's own circuit has parameters
_SCRIPT_RISK = 1e-6
_FEWEST_SCRIPT_SHOTS = 1000


@dataclass(frozen=True, kw_only=True)
class _EstimationDetail(Detail):
    values: Sequence[Value]  # the first few
    worst: int  # of all the entries

    def result_fields(self) -> dict[str, Any]:
        return {**super().result_fields(), "values": self.values}


class _Mistyped(Detail):
    """This is the detail of values that are right but for their type."""


class _NoNumber(_Mistyped):
    """This is the detail of a value that is some other object."""


@dataclass(frozen=True)
class Estimation(Oracle):
    """This oracle tests one estimator. It asks for the state too, to tell an earlier fault."""

    estimator: str
    quantity: str

    name = "expectation"
    fault = "wrong value"
    shows_in_outcomes = False
    places_faults = True

    def question(self, task: Task) -> Question | None:
        """Returns what to ask the estimator, or None if it does not apply."""
        case, route, options, catalogue = task
        if not (case.written.observables and options.reference):
            return None
        is_dynamic = observed(case).is_dynamic
        # A compiler may take away all that follows a measurement, which SDKs then drop or refuse.
        is_compiled = "compile" in catalogue.stages(route)
        if is_dynamic and (is_compiled or not catalogue.takes_dynamic(self.estimator)):
            return None
        if self.quantity not in QUANTITIES or not observed(case).has_values(options):
            return None
        if _is_wide(task) and not (self.quantity == "value" and catalogue.simulator(route).holds):
            return None
        make = QUANTITIES[self.quantity]
        try:
            question = case.once(make, lambda: make(case))
        except TooManyGates:
            return None
        if not question or self.quantity in ALGEBRA:
            return question
        is_own = bool(case.original_for(route))
        if not question.points:
            is_imported = case.has_own_text and catalogue.imports(route)
            is_whole = case.circuit.num_qubits == case.written.num_qubits <= 16
            # A compiler may change the state before a measurement, so it gets a circuit with none.
            is_whole &= not (is_dynamic or is_compiled)
            return (
                question._replace(sent=case) if is_whole and (is_own or is_imported) else question
            )
        if not catalogue.takes_symbols(route):
            return None
        if question.sent is case:  # only the user's function can be asked
            return question if is_own and not route.steps else None
        is_returned = (
            case.native and case.native.lifted.returns_values and not options.asked.observables
        )
        if self.quantity == "gradient" and is_own and is_returned and case.trainable:
            return question._replace(sent=case)
        return question if observed(case).point else None

    def requests(self, task: Task) -> Sequence[Request]:
        case, route, options, _ = task
        question = self.question(task)
        if not question:
            return []
        query = _query(self.estimator, question)
        if self.quantity in FROM_SHOTS:
            query = query._replace(shots=options.planned_shots, seed=seed_of(case, route, options))
            if observed(case).is_dynamic:  # so each shot may be a run of its own
                query = query._replace(seconds=options.shot_seconds)
        return [
            Request(question.sent, route, query),
            *([] if _is_wide(task) else EXACT.requests(task)),
        ]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer, *of_state), case = answers, task.case
        question, result = self.question(task), answer.reply.result
        assert question
        if not isinstance(result, Values):
            return untested(answer, Untested.NOT_APPLICABLE, "an export has no expectation values")
        if result.stranger:
            return self._failure(answer, f"{_NO_NUMBER}: {result.stranger}", _NoNumber())
        seen = _entries(question, result)
        if seen is None:
            return self._failure(answer, "the result has the wrong shape")
        precision = answers[-1].tolerance + result.error
        precision += _CENTRAL_DIFFERENCES if question.points and case.native else 0
        allowed = precision * np.maximum(question.scales, 1.0)
        excess = np.nan_to_num(np.abs(seen - question.expected), nan=math.inf) - allowed
        evidence, worst = None, int(np.argmax(excess))
        if shots := result.shots:
            chances = [
                chance_of(e, r, shots) for e, r in zip(excess, question.spreads, strict=True)
            ]
            worst = int(np.argmin(chances))
            evidence = Evidence(min(1.0, len(chances) * chances[worst]), None, None, "", shots)
        listed = [] if self.quantity in UNASKED else range(min(len(seen), MOST_VALUES))
        detail = _EstimationDetail(
            values=[_value(question, seen, index) for index in listed],
            worst=worst,
            distance=float(excess[worst] + allowed[worst]),
            tolerance=None if shots else float(allowed[worst]),
            gaps=None if shots else seen - question.expected,
        )
        if excess[worst] <= 0 or (evidence and evidence.p_value == 1):
            if result.is_mistyped:
                return self._failure(answer, _MISTYPED, _Mistyped())
            return held(answer, detail)
        if not answer.keeps_state:
            why = "a step promises to keep only what is measured"
            return untested(answer, Untested.NOT_APPLICABLE, why)
        if question.points and question.sent is not case and _has_lost_symbols(case, answer):
            why = "a symbol cannot be lowered to this SDK's gates"
            return untested(answer, Untested.NOT_APPLICABLE, why)
        if of_state and (earlier := EXACT.judge(task, of_state)).has_failed:
            return earlier
        right, wrong = real_if_close(question.expected[worst]), real_if_close(seen[worst])
        message = f"{question.name_of(worst)} is {right:.10g}, but it gives {wrong:.10g}"
        return self._failure(answer, message, replace(detail, evidence=evidence))

    def _failure(self, answer: Answer, message: str, detail: Detail = NO_DETAIL) -> Verdict:
        result = answer.reply.result
        if isinstance(result, Values) and result.misplaced_by:
            return failed(answer, self, message, detail, Place("compile", result.misplaced_by))
        if answer.route.steps and _query_of(answer).points:  # triage drops the innocent steps
            place = Place("compile", answer.route.steps[-1].name)
            return failed(answer, self, f"with symbols, {message}", detail, place)
        return failed(answer, self, message, detail, Place("simulate", self.estimator))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        plain = failure.status, self.estimator
        return (*plain, "type") if isinstance(failure.detail, _Mistyped) else plain

    def simpler(self, task: Task) -> Sequence[Oracle]:
        """Returns the route's first estimator, and the one of which this is a variety."""
        offered = [Estimation(*each) for each in task.catalogue.estimators_on(task.route)]
        plain = [each for each in offered if self.estimator.startswith(f"{each.estimator}, ")]
        if self.quantity == OF_WHAT_IS_RETURNED:
            alike = {each.gradient_as for each in task.case.returned}
            plain = [each for each in offered if each.estimator in alike]
        return [e for e in (*offered[:1], *plain) if e != self and self.quantity not in ALGEBRA]

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        assert failure.answer
        question, query, detail = self.question(task), failure.answer.request.query, failure.detail
        if not question or not isinstance(query, Estimates):
            return
        if not isinstance(detail, _EstimationDetail):  # the shape or the type was wrong
            count = _count(question)
            is_wrong = f"np.size(values) != {count}"
            check = last_lines.fail_if(is_wrong, f"the result should have the size {count}")
            if isinstance(detail, _NoNumber):
                check = last_lines.fail_if("np.asarray(values).dtype == object", _NO_NUMBER)
            elif isinstance(detail, _Mistyped):
                check = last_lines.fail_if("np.iscomplexobj(values)", _MISTYPED)
            request = Request(question.sent, task.route, query)
            yield ending_with(lambda answer: last_lines.numpy(answer) + check, request)
            return
        entry, gap = detail.worst, min(detail.distance or 0.0, 1e3)
        if query.shots:
            seed = task.options.seed_for("script") % 1000
            shots = shots_to_show(gap, question.spreads[entry])
            query = query._replace(shots=shots, seed=seed, seconds=None)
        picked = f"np.ravel(values)[{entry}]"
        if question.weights is not None:
            column, row = divmod(entry, len(question.weights))
            rows = f"np.reshape(values, ({len(question.points)}, -1))[:, {column}]"
            picked = f"np.dot({question.weights[row].tolist()}, {rows})"

        def ending(answer: Answer) -> str:
            return last_lines.two_numbers(
                answer, picked, real_if_close(question.expected[entry]), gap
            )

        yield ending_with(ending, Request(question.sent, task.route, query))


def _is_wide(task: Task) -> bool:
    return observed(task.case).num_qubits > task.options.max_qubits


def _query(estimator: str, question: Question) -> Estimates:
    return Estimates(estimator, [*map(as_pauli_sum, question.observables)], question.points)


def _query_of(answer: Answer) -> Estimates:
    assert isinstance(answer.request.query, Estimates)
    return answer.request.query


def _count(question: Question) -> int:
    """Returns how many numbers the SDK must give."""
    if question.weights is None:
        return len(question.expected)
    return len(question.points) * len(question.expected) // len(question.weights)


def _entries(question: Question, result: Values) -> Array | None:
    numbers = np.frombuffer(result.numbers, dtype=np.complex128)
    if len(numbers) != _count(question):
        return None
    if question.weights is not None:
        used = question.weights.any(axis=0)  # another row need not even be a number
        rows = numbers.reshape(len(question.points), -1)[used]
        numbers = (question.weights[:, used] @ rows).T.ravel()
    return numbers if len(numbers) == len(question.expected) else None


def chance_of(excess: float, spread: float, shots: int) -> float:
    """Returns Hoeffding's bound, which holds however the terms are grouped, and for any state."""
    if excess <= 0:
        return 1.0
    return 2 * math.exp(-shots * min(excess / spread, 1e3) ** 2 / 2) if spread else 0.0


def shots_to_show(gap: float, spread: float) -> int:
    """Returns a script's shots, with which a sound estimate hardly ever strays by half the gap."""
    needed = math.ceil(8 * math.log(2 / _SCRIPT_RISK) * (spread / gap) ** 2)
    return max(_FEWEST_SCRIPT_SHOTS, needed)


def _has_lost_symbols(case: Case, answer: Answer) -> bool:
    """Says whether lowering went through a gate's matrix, and so dropped a symbol."""
    inputs, expected = gradients_of(case)
    sent = Observed(replace(answer.given, observables=observed(case).observables))
    return not np.allclose(sent.gradients(inputs), expected, rtol=1e-9, atol=1e-9)


def _value(question: Question, seen: Array, index: int) -> Value:
    number = float(seen[index].real)
    finite = number if math.isfinite(number) else None
    return Value(question.name_of(index), float(question.expected[index].real), finite)
