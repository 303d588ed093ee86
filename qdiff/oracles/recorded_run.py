"""The values that a program got from one random run must be those of a run that can happen."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from qdiff import reference
from qdiff.checks import Answer, Case, Detail, Oracle, Place, Task, Verdict, failed, held, untested
from qdiff.checks.returned_values import Due, due_of
from qdiff.oracles.exact import LOOSEST_TOLERANCE
from qdiff.oracles.recorded_state import final_branches, least_step
from qdiff.reference.subsystems import purified
from qdiff.results.status import Untested
from qdiff_adapters.recorded_calls import RunValues

_MOST_RUNS = 256  # among more, a wrong value would too often fit one


class RecordedRun(Oracle):
    """This oracle looks for an outcome after which all the values are as they were returned."""

    name = "one run"
    fault = "wrong returned value"
    shows_in_outcomes = False

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,), result = answers, answers[0].reply.result
        assert isinstance(result, RunValues)
        place, seen = Place("simulate", answer.reply.part), np.array(result.values)
        if len(seen) != len(task.case.returned):
            return failed(answer, self, "it gives the wrong number of values", place=place)
        try:
            fits = []
            for growth, rights in _runs(task.case):
                gaps = (abs(e - r.numbers[0]) / r.scale for e, r in zip(seen, rights, strict=True))
                gap = float(np.nan_to_num(np.max([0, *gaps]), nan=math.inf))
                fits.append((gap, answer.tolerance * growth + result.error))
        except reference.OutOfReach as error:
            return untested(answer, Untested.OUT_OF_REACH, str(error))
        gap, tolerance = min(fits, key=lambda fit: (fit[0] > fit[1], fit[0]))
        detail = Detail(distance=gap, tolerance=tolerance)
        if gap > tolerance:
            shown = ", ".join(f"{each:.7g}" for each in seen[:4])
            return failed(answer, self, f"no run of the circuit gives {shown}", detail, place)
        if tolerance > LOOSEST_TOLERANCE + result.error:
            why = f"its precision allows an error of {tolerance:.2g} here"
            return untested(answer, Untested.TOO_COARSE, why, detail)
        return held(answer, detail)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name


def _runs(case: Case) -> Iterator[tuple[float, list[Due]]]:
    """Yields how far each outcome magnifies rounding, and its values. Raises OutOfReach."""
    branches = final_branches(case.written)
    if len(keys := set(branches.keys.tolist())) > _MOST_RUNS:
        raise reference.OutOfReach("one random run of it has too many outcomes")
    for key in keys:
        own = branches.where(branches.keys == key)
        chance = float(own.weights().sum())
        state = purified(own) / math.sqrt(chance)
        growth = least_step(chance, (len(keys) - 1).bit_length()) ** -0.5
        yield growth, [due_of(state, each) for each in case.returned]


RECORDED_RUN = RecordedRun()
