"""The values that a program got from an estimator or a QNode must be the reference's."""

from __future__ import annotations

from collections.abc import Sequence

from qdiff import reference
from qdiff.checks import Answer, Place, Task, Verdict, untested
from qdiff.oracles.returned import ReturnedValues
from qdiff.results.status import Untested
from qdiff_adapters.returned_values import Returned


class RecordedValues(ReturnedValues):
    """This oracle judges recorded values as those of a QNode are, with no state to go by."""

    def judges(self, task: Task) -> dict[int, Returned]:
        return {number: each for number, each in enumerate(task.case.returned) if not each.obstacle}

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), case = answers, task.case
        obstacles = [f"{each.label}: {each.obstacle}" for each in case.returned if each.obstacle]
        if not self.judges(task):
            return untested(answer, Untested.NOT_APPLICABLE, "; ".join(obstacles) or "no value")
        try:
            reference.check_reach(case.written)
            place = Place("simulate", answer.reply.part)
            verdict = self.compared(task, answers, answer.tolerance, place)
        except reference.OutOfReach as error:
            return untested(answer, Untested.OUT_OF_REACH, str(error))
        if obstacles and verdict.has_held:
            return untested(answer, Untested.PARTLY_CHECKED, obstacles[0], verdict.detail)
        return verdict


RECORDED_VALUES = RecordedValues()
