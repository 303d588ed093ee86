"""A run that gives both counts and a list of its shots must give the same shots in both."""

from __future__ import annotations

from collections.abc import Sequence

from qdiff._text import counted
from qdiff.checks import Answer, Oracle, Place, Task, Verdict, failed
from qdiff_adapters.recorded_calls import ShotsApart


class RecordedMemory(Oracle):
    """This oracle reports a run whose two accounts of its shots the recorder has found apart."""

    name = "memory"
    fault = "counts that are not those of the shots"
    shows_in_outcomes = False

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), result = answers, answers[0].reply.result
        assert isinstance(result, ShotsApart)
        message = f"its counts and its memory differ in {counted(result.shots, 'shot')}"
        return failed(answer, self, message, place=Place("simulate", answer.reply.part))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name


RECORDED_MEMORY = RecordedMemory()
