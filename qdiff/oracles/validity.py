"""Probabilities lie in [0, 1] and sum to 1, and counts sum to the shots."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from qdiff.checks import Answer, Detail, Guard, ScriptDraft, Task, Verdict, failed
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun, script_shots
from qdiff.scripts.outcomes import wrong_outcomes
from qdiff_adapters.protocol import Shots, Tally


class Validity(Guard):
    """This guard objects to a result that is no distribution."""

    name = "validity"
    order = 50

    def objection(self, answer: Answer) -> Verdict | None:
        if not isinstance(answer.reply.result, Tally):
            return None
        weights, shots = answer.weights, answer.tally.shots
        total, lowest = weights.sum(), weights.min(initial=0.0)
        if isinstance(answer.request.query, Shots):
            if total == shots and lowest >= 0 and (weights == weights.round()).all():
                return None
            return failed(answer, self, f"the counts of {shots:,} shots sum to {total:,.10g}")
        if not np.isfinite(total):
            return failed(answer, self, "a probability is not a number")
        if abs(total - 1) > 2 * answer.tolerance:
            message = f"the probabilities sum to {total:.10g}"
        elif lowest < -2 * answer.tolerance:
            message = f"a probability is {lowest:.10g}"
        else:
            return None
        detail = Detail(probabilities=answer.distribution, tolerance=answer.tolerance)
        return failed(answer, self, message, detail)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        yield ending_with(_sum_of_probabilities, rerun(failure))
        yield ending_with(_sum_of_counts, rerun(failure, script_shots(100, task.options)))
        yield from wrong_outcomes(failure, task.options, last_lines.probabilities)


def _sum_of_probabilities(answer: Answer) -> str | None:
    weights = last_lines.weights(answer)
    return weights and (
        f'{last_lines.numpy(answer)}weights = {weights}\nprint(weights, "sum to", weights.sum())\n'
    ) + last_lines.fail_if(
        f"not (abs(weights.sum() - 1) <= {2 * answer.tolerance:.1e} and weights.min() > -1e-6)",
        "these are no probabilities",
    )


def _sum_of_counts(answer: Answer) -> str | None:
    assert answer.reply.expressions
    (kind, values, *_), shots = answer.reply.expressions, answer.tally.shots
    total = f"sum({values}.values())" if kind == "counts" else f"len({values})"
    return last_lines.fail_if(f"{total} != {shots}", f"{shots} shots were asked for")
