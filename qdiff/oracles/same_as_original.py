"""Where there is no reference, a rewritten circuit must give the outcomes of its original."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from qdiff import stats
from qdiff.checks import Answer, Detail, Oracle, Task, Verdict, failed, held, untested
from qdiff.generate import Variant
from qdiff.oracles.exact import EXACT
from qdiff.results.status import Untested


@dataclass(frozen=True)
class SameAsOriginal(Oracle):
    """This oracle asks nothing new: it compares what one route gave for each circuit."""

    name = "exact"

    variant: Variant
    original: Detail
    parts: Sequence[Detail]  # one for each circuit of the variant

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,) = answers
        parts = [each.probabilities for each in self.parts if each.probabilities]
        if not self.original.probabilities or len(parts) < len(self.parts):
            return untested(answer, Untested.NO_REFERENCE, "it needs exact results")
        distance = stats.total_variation(self.original.probabilities, self.variant.combine(parts))
        tolerance = sum(each.tolerance or 0.0 for each in [self.original, *self.parts])
        if distance <= tolerance:
            return held(answer, Detail(distance=distance, tolerance=tolerance))
        why = f"it and the original differ by {distance:.3g}"
        message = f"{why}; with no reference, either may be wrong"
        return failed(answer, EXACT, message, Detail(distance=distance))
