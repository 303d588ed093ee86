"""A compiler's output must fit the gate set, the coupling map and the timing that were asked for.

The output stays in the worker, so the rules are applied there: see `qdiff_adapters/fitting.py`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from qdiff.config.options import Options
from qdiff.oracles import scripts
from qdiff.oracles.answer import Answer, Request
from qdiff.oracles.case import Case
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.verdict import Verdict
from qdiff_adapters.protocol import Probabilities


class Fit(Oracle):
    name = "fit"
    shows_in_outcomes = False

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict | None:
        (answer,) = answers
        reply = answer.reply
        if reply.status != "unfit":
            return None
        message = f"the output does not fit the {reply.message}"
        return answer.verdict("differ", message, oracle=self, stage=reply.stage, part=reply.part)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, failure.message.partition(":")[0]

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        def write(answers: Sequence[Answer]) -> str | None:
            reply = answers[0].reply
            ending = "print(misfit)\n" + scripts.fail_if("misfit", self.symptom(failure)[1])
            return f"{reply.script}\n{ending}" if reply.status == "unfit" else None

        yield Check([Request(failure.ran, failure.route, Probabilities(), "script")], write)


FIT = Fit()
