"""A route must compile the circuit. No simulator runs, and a device spends no shot."""

from __future__ import annotations

from collections.abc import Sequence

from qdiff.checks import Answer, Oracle, Request, Task, Verdict, held
from qdiff_adapters.protocol import Compilation


class Compiles(Oracle):
    """This oracle asks only that no guard objects. Plans read the figures in its answer."""

    name = "compiles"

    def requests(self, task: Task) -> Sequence[Request]:
        return [task.request(Compilation())]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        return held(answers[0])


COMPILES = Compiles()
