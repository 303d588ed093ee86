"""After a run that ends by measuring every qubit, the state must be the one that was recorded."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from qdiff.checks import Answer, Detail, Law, Request, ScriptDraft, Task, Verdict, failed, held
from qdiff.checks.oracle import asks_laws_of_calls, short_seed
from qdiff.oracles.crash import place_of
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun
from qdiff_adapters.law_messages import Collapse, RecordedWeight

_RUNS = 4  # a wrong state may be right for some outcomes


class CollapsedState(Law):
    """This law simulates the circuit with its measurements, which an exact result leaves out."""

    name = "collapse"
    fault = "wrong state after measurements"
    order = 50
    shows_in_outcomes = False
    places_faults = True

    def requests(self, task: Task) -> Sequence[Request]:
        queries = (Collapse(short_seed(task) + each) for each in range(_RUNS))
        return [*map(task.request, queries)] if asks_laws_of_calls(task) else []

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        answer = max(answers, key=_gap)
        gap, allowed = _gap(answer), 2 * answer.tolerance
        detail = Detail(distance=gap, tolerance=allowed)
        if gap <= allowed:
            return held(answer, detail)
        message = f"in the final state, the probability of the recorded outcome is {gap:.3g} off 1"
        return failed(answer, self, message, detail, place_of(answer.reply))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        assert failure.answer
        gap = min(1.0, failure.detail.error)
        request = rerun(failure, failure.answer.request.query)
        yield ending_with(lambda answer: last_lines.two_numbers(answer, "weight", 1, gap), request)


def _gap(answer: Answer) -> float:
    weight = answer.reply.result
    assert isinstance(weight, RecordedWeight)
    return math.inf if math.isnan(weight.probability) else abs(1 - weight.probability)
