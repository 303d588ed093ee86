"""What a user's QNode returns, when it is called on its own device, must be the reference's."""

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
)
from qdiff.checks.answer import seed_of
from qdiff.checks.quantities import real_if_close
from qdiff.checks.returned_values import Due, due
from qdiff.ir.compact import is_static
from qdiff.ir.matrices import Amplitudes
from qdiff.ir.noise import MAX_QUBITS as MAX_NOISY_QUBITS
from qdiff.oracles.estimation import shots_to_show
from qdiff.oracles.exact import EXACT
from qdiff.results.model import Value
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with
from qdiff.stats import Evidence
from qdiff_adapters.returned_values import CALL, Call, Returned, Returns

_MOST_SHOTS = 1_000_000
_OPERATIONS_OF_ALL_SHOTS = 20_000  # which take about two seconds


@dataclass(frozen=True, kw_only=True)
class _Miss(Detail):
    """This is the entry of one returned value that is furthest off."""

    number: int  # among the returned values
    shots: int  # behind it: of a shot vector, one entry
    message: str
    query: Call
    chance: float  # of so large a miss: 0 or 1 without shots
    expression: str  # for it in a script
    right: complex
    spread: float = 0.0
    values: Sequence[Value] = ()  # all that are single numbers

    def result_fields(self) -> dict[str, Any]:
        return {**super().result_fields(), "values": self.values}


class ReturnedValues(Oracle):
    """This oracle calls the user's function, and asks for the state to tell an earlier fault."""

    name = "returned"
    fault = "wrong returned value"
    shows_in_outcomes = False
    places_faults = True

    def judges(self, task: Task) -> dict[int, Returned]:
        """Returns the values that it can judge, by their place among all that are returned."""
        case, route, options, _ = task
        if not case.original_for(route) or route.steps or route.simulator or options.asked.noise:
            return {}
        is_in_reach = options.reference and case.written.num_qubits <= options.max_qubits
        if not (is_in_reach and case.returned):
            return {}
        if case.has_channels and case.written.num_qubits > MAX_NOISY_QUBITS:
            return {}
        if not (is_static(case.written) or case.expected(options)):
            return {}
        return {number: each for number, each in enumerate(case.returned) if not each.obstacle}

    def requests(self, task: Task) -> Sequence[Request]:
        case, route, options, _ = task
        if not (values := self.judges(task)):
            return []
        own, seed = next(iter(values.values())).shots, seed_of(case, route, options)
        vectors, most = [tuple(own)], _most_shots(case)
        if own:
            # Its own shots may be too few to show a bias.
            ours = _scaled(own, options.planned_shots / max(own), most)
            if sum(own) > most:
                vectors = [ours]
            elif sum(own) < sum(ours):
                vectors.append(ours)
        return [*(task.request(Call(shots, seed)) for shots in vectors), *EXACT.requests(task)]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        *calls, of_state = answers
        verdict = self.compared(task, calls, of_state.tolerance, Place("simulate", CALL))
        if verdict.has_failed and (earlier := EXACT.judge(task, [of_state])).has_failed:
            return earlier
        return verdict

    def compared(
        self, task: Task, calls: Sequence[Answer], tolerance: float, place: Place
    ) -> Verdict:
        """Returns the verdict on the value that is furthest off, if the state may be off so far."""
        misses = [
            (miss, answer)
            for number, value in self.judges(task).items()
            for right in [due(task.case, value)]
            for answer in calls
            for miss in _misses(number, right, answer, tolerance)
        ]
        worst, answer = min(misses, key=lambda pair: (pair[0].chance, -pair[0].error))
        listed = [value for miss, each in misses if each is calls[-1] for value in miss.values]
        worst, chance = replace(worst, values=listed), min(1.0, len(misses) * worst.chance)
        if chance == 1:
            return held(answer, worst)
        if gaps := [miss.gaps for miss, _ in misses if miss.gaps is not None]:
            worst = replace(worst, gaps=np.concatenate(gaps))
        if worst.shots and worst.distance is not None:
            worst = replace(worst, evidence=Evidence(chance, None, None, "", worst.shots))
        worst = replace(worst, stands_for=task.case.returned[worst.number].stands_for)
        return failed(answer, self, worst.message, worst, place)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        assert isinstance(failure.detail, _Miss)
        return failure.status, self.name, failure.case.returned[failure.detail.number].kind

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        miss = failure.detail
        assert isinstance(miss, _Miss)
        query, gap = miss.query._replace(seed=miss.query.seed % 1000), min(miss.error, 1e3)
        if miss.shots and miss.distance and gap:
            needed = shots_to_show(gap, miss.spread)
            most = min(10 * _most_shots(task.case), _MOST_SHOTS)
            query = query._replace(shots=_scaled(query.shots, needed / miss.shots, most))

        def ending(answer: Answer) -> str:
            if miss.distance is None:
                check = last_lines.fail_if(f"not {miss.expression}.size", "the wrong shape")
                return f"print(results)\n{check}"
            return last_lines.two_numbers(answer, miss.expression, miss.right, gap)

        yield ending_with(ending, task.request(query))


def _scaled(vector: Sequence[int], factor: float, most: int) -> tuple[int, ...]:
    """Returns a shot vector of the same proportions, with about `most` shots in all or fewer."""
    factor = min(factor, most / sum(vector))
    return tuple(max(1, round(factor * shots)) for shots in vector)


def _most_shots(case: Case) -> int:
    """After a mid-circuit measurement, each shot is a run of its own."""
    if all(each.readouts is None for each in case.returned):
        return _MOST_SHOTS
    width = max(case.written.num_qubits, case.returned[0].width)
    cost = (case.written.size + 10) * (1 + 2**width / 10_000)
    return max(16, int(_OPERATIONS_OF_ALL_SHOTS / cost))


def _misses(number: int, right: Due, answer: Answer, tolerance: float) -> list[_Miss]:
    """Returns one for each entry of the shot vector."""
    query = answer.request.query
    assert isinstance(query, Call)
    return [_miss(number, part, right, answer, tolerance) for part in range(len(query.shots) or 1)]


def _miss(number: int, part: int, right: Due, answer: Answer, tolerance: float) -> _Miss:
    query, result = answer.request.query, answer.reply.result
    assert isinstance(query, Call) and isinstance(result, Returns)
    value, place = answer.case.returned[number], part * len(answer.case.returned) + number
    shots = query.shots[part] if query.shots else 0
    label = value.label + (f" for part {part + 1} of the shot vector" if query.shots[1:] else "")
    seen, expected = np.frombuffer(result.values[place], dtype=np.complex128), right.numbers
    whole, factor = f"values[{place}]", ""
    if len(seen) != len(expected):
        message = f"{label} has the wrong shape or keys"
        return _Miss(
            number=number,
            shots=shots,
            message=message,
            query=query,
            chance=0,
            expression=whole,
            right=0,
        )
    if value.kind == "state":  # which is compared up to a global phase, as everywhere
        top = int(np.argmax(np.abs(expected).round(9)))
        seen, expected = (e * np.exp(-1j * np.angle(e[top])) for e in (seen, expected))
        factor = f" * np.exp(-1j * np.angle({whole}[{top}]))"
    allowed = (tolerance + result.error) * right.scale
    gaps = np.nan_to_num(np.abs(seen - expected), nan=math.inf, posinf=math.inf)
    chances = np.where(gaps <= allowed, 1.0, _chances(seen, gaps, right, shots, allowed))
    entry = int(np.lexsort((-gaps, chances))[0])
    ours, theirs = real_if_close(expected[entry]), real_if_close(seen[entry])
    name = label if len(seen) == 1 else f"entry {entry} of {label}"
    shown = float(seen[0].real) if np.isfinite(seen[0]) else None
    return _Miss(
        number=number,
        shots=shots,
        message=f"{name} should be {ours:.10g}, but is {theirs:.10g}",
        query=query,
        chance=min(1.0, len(seen) * float(chances[entry])),
        expression=f"{whole}[{entry}]{factor}",
        right=ours,
        spread=0.5 if right.spread is None else right.spread,
        values=[Value(name, float(ours.real), shown)] if len(seen) == 1 else [],
        distance=float(gaps[entry]),
        tolerance=None if shots else allowed,
        gaps=None if shots else seen - expected,
    )


def _chances(seen: Amplitudes, gaps: Any, right: Due, shots: int, allowed: float) -> Any:
    """Returns Chernoff's bound on each frequency's gap, or Hoeffding's on each estimate's."""
    if not shots or right.spread == 0:
        return np.zeros(len(gaps))
    if not right.spread:
        return _chernoff(seen, right.numbers.real, shots, allowed)
    chances = 4 * np.exp(-shots * np.clip((gaps - allowed) / right.spread, 0, 1e3) ** 2 / 2)
    if (word := right.word) and np.isfinite(seen[0]):
        # Its estimate tells a frequency, whose bound is far tighter near an eigenstate.
        miss = (seen[0] - right.numbers[0]).real
        nearest = seen[0].real - np.clip(miss, -allowed, allowed)
        frequencies, slack = np.array(word.frequencies(nearest)), allowed / right.scale
        bounds = _chernoff(frequencies, (1 + word.mean) / 2, shots, slack)
        chances[0] = min(1.0, 2 * chances[0], 2 * bounds.max(initial=0.0))
    return chances


def _chernoff(seen: Any, due: Any, shots: int, allowed: float) -> Any:
    p, f = np.clip(due, allowed, 1 - allowed), np.clip(seen.real, 1e-300, 1 - 1e-16)
    divergence = f * np.log(f / p) + (1 - f) * np.log((1 - f) / (1 - p))
    is_frequency = (np.abs(seen - 0.5) <= 0.5 + allowed) & (np.abs(seen.imag) <= allowed)
    return np.where(is_frequency, 2 * np.exp(-shots * divergence), 0.0)


RETURNED = ReturnedValues()
