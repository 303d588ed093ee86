"""A call that makes a new state must leave the one that it was given as it was."""

from __future__ import annotations

from collections.abc import Sequence

from qdiff.checks import Answer, Detail, Oracle, Place, Task, Verdict, failed
from qdiff_adapters.recorded_calls import ChangedStart


class RecordedArgument(Oracle):
    """This oracle reports what the recorder saw when it read the state before and after."""

    name = "repeatability"
    fault = "call that changes its input"
    shows_in_outcomes = False

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), result = answers, answers[0].reply.result
        assert isinstance(result, ChangedStart)
        message = f"it changes the state that it is given, by {result.distance:.3g}"
        place = Place("simulate", answer.reply.part)
        return failed(answer, self, message, Detail(state_distance=result.distance), place)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name


RECORDED_ARGUMENT = RecordedArgument()
