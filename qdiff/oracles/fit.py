"""A compiler's output must fit the gate set, the coupling map and the timing that were asked for.

The output stays in the worker, so the rules are applied there: see `qdiff_adapters/misfits.py`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from qdiff.checks import Answer, Guard, Place, Request, ScriptDraft, Task, Verdict, failed
from qdiff.checks.oracle import WRONG
from qdiff_adapters.law_messages import LAYOUT_METHODS
from qdiff_adapters.protocol import Probabilities


class Fit(Guard):
    """This guard objects when the worker reports a misfit."""

    name = "fit"
    fault = "output that does not fit"
    order = 20
    shows_in_outcomes = False

    def objection(self, answer: Answer) -> Verdict | None:
        reply = answer.reply
        if reply.status != "unfit":
            return None
        message = f"the output does not fit the {reply.message}"
        return failed(answer, self, message, place=Place(reply.stage, reply.part))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, failure.message.partition(":")[0]

    def is_of_any_step(self, failure: Verdict) -> bool:
        return self.symptom(failure)[1].endswith(LAYOUT_METHODS)

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        def write(answers: Sequence[Answer]) -> str | None:
            reply = answers[0].reply
            ending = f'assert not misfit, f"{WRONG}: the output does not fit the {{misfit}}"\n'
            return f"{reply.script}\n{ending}" if reply.status == "unfit" else None

        yield ScriptDraft([Request(failure.ran, failure.route, Probabilities(), "script")], write)
