"""Probabilities lie in [0, 1] and sum to 1, and counts sum to the shots."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from qdiff.config.options import Options
from qdiff.oracles import scripts
from qdiff.oracles.answer import Answer
from qdiff.oracles.case import Case
from qdiff.oracles.oracle import Check, Oracle
from qdiff.oracles.verdict import Verdict
from qdiff_adapters.protocol import Shots, Tally


class Validity(Oracle):
    name = "validity"

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict | None:
        (answer,) = answers
        if not isinstance(answer.reply.result, Tally):
            return None
        weights, shots = answer.weights, answer.tally.shots
        total, lowest = weights.sum(), weights.min(initial=0.0)
        if isinstance(answer.request.query, Shots):
            if total == shots and lowest >= 0 and (weights == weights.round()).all():
                return None
            message = f"the counts of {shots:,} shots sum to {total:,.10g}"
            return answer.verdict("differ", message, oracle=self)
        if not np.isfinite(total):
            return answer.verdict("differ", "a probability is not a number", oracle=self)
        if abs(total - 1) > 2 * answer.tolerance:
            message = f"the probabilities sum to {total:.10g}"
        elif lowest < -2 * answer.tolerance:
            message = f"a probability is {lowest:.10g}"
        else:
            return None
        figures = {"probabilities": answer.distribution, "tolerance": answer.tolerance}
        return answer.verdict("differ", message, oracle=self, **figures)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        yield scripts.ending_with(_sum_of_probabilities, failure)
        yield scripts.ending_with(_sum_of_counts, failure, scripts.script_shots(100, options))
        yield from scripts.wrong_outcomes(failure, options, scripts.probabilities)


def _sum_of_probabilities(answer: Answer) -> str | None:
    weights = scripts.weights(answer)
    return weights and (
        f'{scripts.numpy(answer)}weights = {weights}\nprint(weights, "sum to", weights.sum())\n'
    ) + scripts.fail_if(
        f"not (abs(weights.sum() - 1) <= {2 * answer.tolerance:.1e} and weights.min() > -1e-6)",
        "these are no probabilities",
    )


def _sum_of_counts(answer: Answer) -> str | None:
    assert answer.reply.expressions
    (kind, values, *_), shots = answer.reply.expressions, answer.tally.shots
    total = f"sum({values}.values())" if kind == "counts" else f"len({values})"
    return scripts.fail_if(f"{total} != {shots}", f"{shots} shots were asked for")


VALIDITY = Validity()
